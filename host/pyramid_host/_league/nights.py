"""Each night's results, for the league's page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from xml.etree.ElementTree import Element

from .._library.results import places
from .._library.summary import GameSummary, Seat
from .._pages import tag
from .._text.phrases import counted


def nights(games: Sequence[GameSummary]) -> Iterator[Element]:
    """A section, if any game has a result. The latest night comes first, and only it is unfolded."""
    by_night = defaultdict(list)
    for game in games:
        if game.has_result:
            by_night[game.day or date.min, game.played is not None].append(game)
    cards = [_night(by_night[night]) for night in sorted(by_night, reverse=True)]
    if cards:
        cards[0].set("open", "")
        yield tag("section", tag("h2", "Results"), *cards)


def _night(games: Sequence[GameSummary]) -> Element:
    heading = tag("summary", f"{_when(games[0])}: {counted(len(games), 'game')}")
    results = tag("dl")
    for game in games:
        ranked = sorted(zip(places(game), game.seats, strict=True), key=lambda pair: pair[0])
        together = f", {'won' if game.winners else 'lost'} together" if game.cooperative else ""
        finishers = (_finisher(None if together else place, seat) for place, seat in ranked)
        results.append(tag("dt", tag("bdi", game.name), together))
        results.append(tag("dd", *(part for finisher in finishers for part in (finisher, " "))))
    return tag("details", heading, results, class_="night card")


def _when(game: GameSummary) -> str:
    if not (day := game.day):
        return "Date unknown"
    spelt = f"{day:%A} {day.day} {day:%B %Y}"
    return spelt if game.played else f"On or before {spelt}"


def _finisher(place: int | None, seat: Seat) -> Element:
    number = [tag("span", f"{place}. ", class_="place")] if place else []
    name = tag("bdi", f"{seat.name} (bot)" if seat.bot else seat.name)
    score = "" if seat.score is None else f" {seat.score}"
    return tag("strong" if seat.won else "span", *number, name, score)
