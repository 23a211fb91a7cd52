"""The statistics as one page, with no script."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element

from .._library.stats import Stats
from .._library.summary import GameSummary
from .._pages import document, tag
from .._text.phrases import counted
from . import tables
from .nights import nights
from .people import FIRST_RATING, Person

_RECENT_GAMES = 40  # in a rating's line
_LINE_WIDTH, _LINE_HEIGHT = 100, 36


def league_page(games: Sequence[GameSummary], stats: Stats, people: Sequence[Person], selection: str) -> str:
    sections = [_people(people), *nights(games), *map(_section, tables.details(stats, people))]
    style = files(__package__).joinpath("league.css").read_text(encoding="utf-8")
    return document("The league", tables.summary(stats, selection), sections, style)


def _people(people: Sequence[Person]) -> Element:
    if not people:
        return tag("p", "Nobody is in the league yet. It takes a finished game with named players.")
    table = tables.league(people)
    recent = [[FIRST_RATING, *person.ratings][-_RECENT_GAMES - 1 :] for person in people]
    reach = max(abs(rating - FIRST_RATING) for ratings in recent for rating in ratings) or 1
    entries = (
        _entry(person, place, _line(ratings, reach))
        for person, place, ratings in zip(people, _places(people), recent, strict=True)
    )
    note = f"{table.note} Each line follows a rating through the last {_RECENT_GAMES} games at most."
    return tag("section", tag("ol", *entries, class_="people card"), tag("p", note, class_="note"))


def _places(people: Sequence[Person]) -> Iterator[str]:
    """Equal ratings share a place, and no rating has none."""
    first: dict[str, int] = {}
    for place, person in enumerate(people, 1):
        yield "" if person.rating is None else str(first.setdefault(tables.rating_of(person), place))


def _entry(person: Person, place: str, line: Element) -> Element:
    share = f"{person.wins / person.played:.0%}"
    facts = [tag("span", f"{counted(person.wins, 'win')} in {counted(person.played, 'game')} ({share})")]
    if person.streak > 1:
        facts.append(tag("strong", f"won the last {person.streak}"))
    if person.best_streak > max(person.streak, 1):
        facts.append(tag("span", f"best streak {person.best_streak}"))
    return tag(
        "li",
        tag("span", place, class_="place"),
        tag("span", tag("bdi", person.name), class_="name"),
        line,
        tag("span", tables.rating_of(person), class_="rating"),
        tag("p", *(part for fact in facts for part in (fact, " ")), class_="facts"),
    )


def _line(ratings: Sequence[float], reach: float) -> Element:
    """Every line has one scale, with the first rating across its middle."""
    middle, step = _LINE_HEIGHT / 2, _LINE_WIDTH / max(len(ratings) - 1, 1)
    points = (
        f"{at * step:.1f},{middle - (rating - FIRST_RATING) / reach * middle:.1f}"
        for at, rating in enumerate(ratings)
    )
    return tag(
        "svg",
        tag("path", d=f"M0 {middle}H{_LINE_WIDTH}"),
        tag("polyline", points=" ".join(points)),
        viewBox=f"0 0 {_LINE_WIDTH} {_LINE_HEIGHT}",
        preserveAspectRatio="none",
        aria_hidden="true",
    )


def _section(table: tables.Table) -> Element:
    """A list goes below the rest of its row, as a phone has no room beside it."""
    columns = len(table.headings) - table.ends_in_a_list

    def cell(down: int, across: int, text: str) -> Element:
        lead = table.leads.get((down, across), 0)
        looks = {"number": across in table.numbers, "good": lead > 0, "bad": lead < 0}
        classes = " ".join(look for look, applies in looks.items() if applies)
        if down < 0 or across == 0:
            return tag("th", tag("bdi", text), scope="col" if down < 0 else "row", class_=classes)
        return tag("td", text, class_=classes)

    def line(down: int, row: Sequence[str]) -> Element:
        return tag("tr", *(cell(down, across, text) for across, text in enumerate(row[:columns])))

    body = tag("tbody")
    for down, row in enumerate(table.rows):
        body.append(line(down, row))
        body.extend(tag("tr", tag("td", each, colspan=str(columns), class_="list")) for each in row[columns:])
    look = "grid" if table.leads else "lists" if table.ends_in_a_list else ""
    grid = tag("table", tag("thead", line(-1, table.headings)), body, class_=look)
    scrolling = tag("div", grid, class_="card scrolls", tabindex="0")
    notes = [tag("p", table.note, class_="note")] if table.note else []
    return tag("section", tag("h2", table.title), scrolling, *notes)
