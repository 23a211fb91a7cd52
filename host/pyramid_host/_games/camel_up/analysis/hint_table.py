"""Hints as `pyramid hint` prints them."""

from collections.abc import Sequence

from rich.markup import escape
from rich.table import Table

from pyramid_rules.camel_up.rules import CARD, RACING, SETTING, Rules
from pyramid_rules.game import KIND_MASK

from ...._system.console import Console
from .. import picture
from ..ink import MARKUP
from ..position import Position
from ..snapshot import course_of
from .hints import Hint

_SHOWN = 10
_PLACES = 6  # of decimals in JSON


def why_no_hint(rules: Rules) -> str:
    if rules.phase() == SETTING:
        return "the race has not started; a hint needs the 'players' and 'start' lines"
    if not rules.seats():
        return "a hint needs players, and this game is not at the Referee level"
    return "" if rules.phase() == RACING else "the race is over; --at LINE gives the hint for an earlier turn"


def facts(rules: Rules, names: Sequence[str], hints: Sequence[Hint]) -> dict[str, object]:
    actions = [
        {
            "move": hint.spelling,
            "worth": _rounded(hint.worth),
            "exact": hint.exact,
            "value": _rounded(hint.value),
            "gains": dict(zip(names, map(_rounded, hint.gains), strict=True)),
        }
        for hint in hints
    ]
    return {"player": names[rules.turn()], "position": str(Position.of(rules)), "actions": actions}


def _rounded(pounds: float) -> float:
    return round(pounds, _PLACES) + 0.0  # which turns -0.0 into 0.0


def print_hints(rules: Rules, names: Sequence[str], hints: Sequence[Hint], every_one: bool) -> None:
    console = Console()
    seat = rules.turn()
    course = course_of(Position.of(rules), tile_owners={})
    console.print(picture.draw_track(course, MARKUP), soft_wrap=True)
    console.print(picture.draw_dice(course, MARKUP))
    console.print(f"\n[bold]{escape(names[seat])} to move[/], best first, in pounds")
    table = Table(box=None, pad_edge=False)
    table.add_column("action", no_wrap=True)
    table.add_column("worth", justify="right", no_wrap=True)
    table.add_column("all told", justify="right", no_wrap=True)
    table.add_column("to the others")
    shown = hints if every_one else hints[:_SHOWN]
    for hint in shown:
        others = (
            f"{names[other]} {gain:+.2f}"
            for other, gain in enumerate(hint.gains)
            if other != seat and round(gain, 2)
        )
        worth = f"{'' if hint.exact else '~'}{hint.worth:+z.2f}"
        table.add_row(escape(hint.spelling), worth, f"{hint.value:+z.2f}", escape(", ".join(others)))
    console.print(table)
    if len(shown) < len(hints):
        console.print(f"and {len(hints) - len(shown)} more, which --all lists")
    console.print("\nWorth is what it pays on average; ~ marks an estimate.")
    console.print("All told also counts the rivals, the tickets left to them and a card's timing.")
    untold = rules.hand(seat).bit_count() > rules.cards_left(seat)
    if untold and any(hint.move & KIND_MASK == CARD for hint in shown):
        console.print(f"{escape(names[seat])} has laid a card marked '?', so skip any card that is gone.")
