"""The review as one page. Only stepping through the game needs its script."""

from collections.abc import Iterator
from importlib.resources import files
from xml.etree.ElementTree import Element

from .._games.snapshot import as_json
from .._pages import document, tag
from .._pages.colours import seat_colour
from .._pages.scripts import Program
from .._pages.sources import board_style
from .._records.record import Record
from .._text.phrases import listed
from . import words
from .graph import Line, graph
from .moments import Moment, moments_of
from .review import SLIGHT, Progress, Review, for_onlookers, review_of

# Lighter than on the track, to show as thin lines on a dark ground.
_CAMEL_LINES = {
    "red": "#ff6257",
    "green": "#3cd06a",
    "blue": "#5a9cff",
    "yellow": "#ffcd1f",
    "purple": "#c58cff",
}


def review_page(record: Record, progress: Progress = lambda share: None) -> str:
    """The page's text. It is for the whole group, so it holds no card that is still face down."""
    return page_of(review_of(for_onlookers(record), progress))


def page_of(review: Review) -> str:
    record = review.record
    page = _Page(review, moments_of(record))
    played = f" by {listed(record.names)}" * bool(record.names) + f" on {record.played}" * bool(record.played)
    subtitle = words.result(review) + f" Played{played}." * bool(played)
    style = files(__package__).joinpath("review.css").read_text(encoding="utf-8")
    program = Program("_review/review.js", page.data())
    return document(f"{page.title} review", subtitle, page.sections(), style, program)


class _Page:
    def __init__(self, review: Review, moments: list[Moment]) -> None:
        self.title = review.record.title or review.end.facts().get("title") or review.record.kind.title
        self._review = review
        self._moments = moments
        self._moment_after = {moment.moves: at for at, moment in enumerate(moments)}
        self._verdicts = {verdict.at + 1: verdict for verdict in review.verdicts}  # by the moves made

    def data(self) -> dict[str, object]:
        """What review.js reads."""
        review = self._review
        return {
            "title": self.title,
            "boardStyle": board_style(),
            "seats": [
                {"name": name, "colour": seat_colour(seat), "bot": review.is_bot(seat)}
                for seat, name in enumerate(review.record.names)
            ],
            "moments": [self._moment_data(moment) for moment in self._moments],
        }

    def _moment_data(self, moment: Moment) -> dict[str, object]:
        chances, verdict = self._review.race.chances.get(moment.moves), self._verdicts.get(moment.moves)
        lucks = [
            f"{name} {luck:+.1f}"
            for name, account in zip(self._review.record.names, self._review.accounts, strict=False)
            if abs(luck := account.luck_by_roll.get(moment.moves - 1, 0)) >= SLIGHT
        ]
        notes = [words.judgement(verdict)] if verdict else moment.outcome[:1]
        return {
            "table": as_json(moment.snapshot),
            "odds": chances and chances.leg,
            "deed": moment.deed,
            "note": "\n".join(notes + [f"Luck: {', '.join(lucks)}"] * bool(lucks)),
        }

    def sections(self) -> Iterator[Element]:
        review = self._review
        points = [
            self._highlight(tag("b", title), text, moves)
            for title, text, moves in words.turning_points(review)
        ]
        costliest = [
            self._highlight(tag("b", f"£{each.loss:.2f} lost"), words.choice(review, each), each.at + 1)
            for each in review.costliest(words.COSTLIEST)
        ]
        lists = [
            _section(title, tag("ul", *items, class_="highlights card"))
            for title, items in (("Turning points", points), ("The costliest choices", costliest))
            if items
        ]
        if review.accounts:
            sums = words.sums(review)
            parts = _section("Where the money came from", _table(sums.headings, sums.rows), _note(sums.note))
            yield tag("div", self._skill_and_luck(), *lists, parts, class_="columns")
        elif lists:
            yield tag("div", *lists)
        yield _section("Move by move", self._stepper(), tag("div", *self._graphs(), class_="columns graphs"))
        yield self._story()

    def _skill_and_luck(self) -> Element:
        review = self._review
        rows = [
            [
                words.label(review, seat),
                f"£{account.money}",
                words.best_choices(review, seat),
                f"{review.loss(seat):.1f}",
                f"{account.parts['luck']:+z.1f}",
            ]
            for seat, account in sorted(enumerate(review.accounts), key=lambda each: -each[1].money)
        ]
        table = _table(["Player", "Money", "Best choices", "Lost", "Luck"], rows)
        return _section("Skill and luck", table, _note(f"{words.LOSS} {words.LUCK} Both are in pounds."))

    def _highlight(self, title: Element, text: str, moves: int) -> Element:
        button = tag("button", "Show", data_moment=str(self._moment_after[moves]), hidden="")
        return tag("li", tag("p", title, text), button)

    def _stepper(self) -> Element:
        last = len(self._moments) - 1
        controls = tag(
            "div",
            tag("p", tag("b", id="deed"), tag("span", id="note"), role="status"),
            tag("button", "Back", id="back"),
            tag("input", type="range", id="moment", max=str(last), value="0", aria_label="Move"),
            tag("button", "Next", id="next"),
            id="controls",
            hidden="",
        )
        no_script = tag("p", "To step through the game, open this file in a web browser.", id="no-script")
        return tag("div", no_script, tag("div", id="board"), controls, id="stepper")

    def _graphs(self) -> Iterator[Element]:
        review, moments = self._review, self._moments
        last = len(moments) - 1
        if not last:
            return
        chances = {
            at: each for at, moment in enumerate(moments) if (each := review.race.chances.get(moment.moves))
        }
        legs: dict[int, int] = {}
        for at, each in chances.items():
            if each.leg:
                ended = getattr(moments[at].snapshot, "last_leg", None)
                legs.setdefault(ended.number + 1 if ended else 1, at)
        stages = {at: f"Leg {leg}" if leg == 1 else str(leg) for leg, at in legs.items()}
        for title, odds in (
            ("Each camel's chance to win the race", {at: each.race for at, each in chances.items()}),
            (
                "Each camel's chance to win the leg",
                {at: each.leg["first"] for at, each in chances.items() if each.leg},
            ),
        ):
            if odds:
                yield graph(title, _camel_lines(odds), last, "{}%", stages)
        scores = [
            {
                at: float(each.snapshot.scores[name])
                for at, each in enumerate(moments)
                if name in each.snapshot.scores
            }
            for name in review.record.names
        ]
        if any(scores):
            title, unit = ("Money", "£{}") if review.accounts else ("Scores", "{}")
            yield graph(title, self._seat_lines(scores), last, unit, stages)
        if review.accounts:
            prospects = [
                {
                    at: account.prospects[each.moves]
                    for at, each in enumerate(moments)
                    if each.snapshot.players
                }
                for account in review.accounts
            ]
            yield graph(
                "Money, with what the open bets are worth", self._seat_lines(prospects), last, "£{}", stages
            )

    def _seat_lines(self, values: list[dict[int, float]]) -> list[Line]:
        names = self._review.record.names
        return [
            Line(names[seat], str(seat + 1), f"color-mix(in srgb,{seat_colour(seat)} 65%,#fff)", each)
            for seat, each in enumerate(values)
            if each
        ]

    def _story(self) -> Element:
        items = []
        for moment in self._moments[1:]:
            verdict = self._verdicts.get(moment.moves)
            cost = [tag("em", words.judgement(verdict))] if verdict and verdict.loss >= SLIGHT else []
            items.append(tag("li", moment.deed, *cost, *(tag("small", line) for line in moment.outcome)))
        story = tag("details", tag("summary", "Every move"), tag("ol", *items), class_="story card")
        if not self._review.race.chances:
            story.set("open", "")
        return _section("The story", story)


def _camel_lines(odds: dict[int, dict[str, float]]) -> list[Line]:
    return [
        Line(
            colour.capitalize(),
            colour[0].upper(),
            paint,
            {at: 100 * each[colour] for at, each in odds.items()},
        )
        for colour, paint in _CAMEL_LINES.items()
    ]


def _section(title: str, *children: Element) -> Element:
    return tag("section", tag("h2", title), *children)


def _note(text: str) -> Element:
    return tag("p", text, class_="note")


def _table(headings: list[str], rows: list[list[str]]) -> Element:
    """Each row is a name and then numbers."""
    head = (tag("th", text, scope="col", class_="number" * bool(at)) for at, text in enumerate(headings))
    body = (
        tag(
            "tr",
            tag("th", tag("bdi", name), scope="row"),
            *(tag("td", each, class_="number") for each in rest),
        )
        for name, *rest in rows
    )
    table = tag("table", tag("thead", tag("tr", *head)), tag("tbody", *body))
    return tag("div", table, class_="card scrolls", tabindex="0")
