"""Prints a position's odds as tables with bars."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt

from rich.table import Table

from pyramid_rules.camel_up.bot import ticket_payout
from pyramid_rules.camel_up.rules import TRACK, Rules
from pyramid_rules.camel_up.track import RACERS

from ...._system.console import Console
from .. import picture
from ..ink import MARKUP
from ..position import COLOURS, Position
from ..snapshot import course_of
from .chances import Chances, LegOdds, RaceEstimate

_BAR_WIDTH = 12
_NARROW_BAR_WIDTH = 3
_BAR_STYLES = ("red", "green", "blue", "yellow", "magenta")
_EIGHTHS = " ▏▎▍▌▋▊▉"
_FULL_WIDTH = 70


def print_odds(position: Position, leg: LegOdds, race: RaceEstimate | None) -> None:
    console = Console()
    course = course_of(position, tile_owners={})
    console.print(picture.draw_track(course, MARKUP), soft_wrap=True)
    console.print(picture.draw_dice(course, MARKUP))
    racers = sorted(range(RACERS), key=lambda racer: (-leg.first[racer], -leg.second[racer], leg.last[racer]))
    console.print("\n[bold]The leg, exactly[/]" + (" (no roll is left)" if position.decided() else ""))
    console.print(_bars(console, racers, {"first": leg.first, "second": leg.second, "last": leg.last}))
    console.print(f"The race ends in this leg: {_percent(leg.race_ends).strip()}")
    console.print("\n[bold]What a ticket pays on average[/] (a roll pays 1)")
    console.print(_tickets(racers, leg))
    if race and not position.race_over():
        margin = 98 / sqrt(race.races)  # points, at 95% confidence and the worst case of even odds
        console.print(f"\n[bold]The race, estimated[/] from {race.races:,} samples")
        console.print(_bars(console, racers, {"wins": race.wins, "loses": race.loses}))
        console.print(f"Each is within {margin:.1f} points, 19 times in 20.")


def _bars(console: Console, racers: Sequence[int], columns: dict[str, Chances]) -> Table:
    table = Table("", *columns, box=None, pad_edge=False)
    for racer in racers:
        cells = (
            f"{_percent(odds[racer])} [{_BAR_STYLES[racer]}]{_bar(console, odds[racer])}[/]"
            for odds in columns.values()
        )
        table.add_row(MARKUP.camel(COLOURS[racer]), *cells)
    return table


def _tickets(racers: Sequence[int], leg: LegOdds) -> Table:
    rules = Rules()
    rules.start(TRACK, 0, 1)  # the house rule's piles have a ticket of every value
    values = [rules.ticket_value(depth) for depth in range(4)]
    table = Table("", *(f"{value:>5}" for value in values), box=None, pad_edge=False)
    for racer in racers:
        chances = (leg.first[racer], leg.second[racer])
        whole = chances[0].denominator * chances[1].denominator
        first, second = (int(chance * whole) for chance in chances)
        worths = (ticket_payout(value, first, second, whole) / whole for value in values)
        table.add_row(MARKUP.camel(COLOURS[racer]), *(f"{worth:+z.2f}" for worth in worths))
    return table


def _percent(chance: Fraction) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    text = f"{float(chance):.1%}"
    if 0 < chance < 1:
        text = {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)
    return text.rjust(6)


def _bar(console: Console, chance: Fraction) -> str:
    width = _BAR_WIDTH if console.width >= _FULL_WIDTH else _NARROW_BAR_WIDTH
    if console.options.ascii_only:
        return ("#" * round(chance * width)).ljust(width)
    whole, eighths = divmod(round(chance * width * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths].strip()).ljust(width)
