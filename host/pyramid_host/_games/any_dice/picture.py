"""Draws a snapshot of Any dice."""

from rich.cells import cell_len

from ..._text.phrases import counted, escape
from .snapshot import Bar, GameSnapshot, ShownDie

_BAR_WIDTH = 30
_FEWEST_CHARTED = 10


def draw(snapshot: GameSnapshot) -> str:
    """The dice, the chart and the scores, in `rich` markup."""
    heading = f"Dice: {snapshot.set_name}" if snapshot.set_name else "No dice have been chosen."
    needs_dice = bool(snapshot.set_name) or not snapshot.over
    parts = [
        [heading, *filter(None, [_showing(snapshot), bag_line(snapshot)])] * needs_dice,
        _chart(snapshot),
        _sheet(snapshot) * snapshot.scored,
    ]
    return escape("\n\n".join("\n".join(lines) for lines in parts if lines))


def bag_line(snapshot: GameSnapshot) -> str:
    bag = snapshot.bag
    return f"In the bag: {bag.left} of {bag.size} {bag.of}" if bag else ""


def _showing(snapshot: GameSnapshot) -> str:
    faces = ", ".join(_die(die, snapshot) for die in snapshot.dice if die.face)
    total = "" if snapshot.total is None else f". Total {snapshot.total}"
    return faces and f"Showing: {faces}" + (
        f". In all: {snapshot.counts_text()}" if snapshot.counts else total
    )


def _die(die: ShownDie, snapshot: GameSnapshot) -> str:
    name = "" if die.name == f"d{die.sides}" else f"{die.name} "
    note = " (held)" if die.held else "" if die.counted or snapshot.bag else " (dropped)"
    return f"{name}{die.face and die.face.text}{note}"


def _chart(snapshot: GameSnapshot) -> list[str]:
    throws = sum(bar.rolled for bar in snapshot.chart)
    if throws < _FEWEST_CHARTED:
        return []
    most = max(bar.rolled for bar in snapshot.chart)
    width = max(len(_totals(bar)) for bar in snapshot.chart)
    rows = [
        f"{_totals(bar):>{max(width, 5)}}  {bar.rolled:6}  {bar.chance * throws:8.1f}  "
        + "#" * -(-bar.rolled * _BAR_WIDTH // most)
        for bar in snapshot.chart
    ]
    return [f"{'Total':>{width}}  Rolled  Expected  in {counted(throws, 'throw')}", *map(str.rstrip, rows)]


def _totals(bar: Bar) -> str:
    return str(bar.lowest) if bar.lowest == bar.highest else f"{bar.lowest} to {bar.highest}"


def _sheet(snapshot: GameSnapshot) -> list[str]:
    width = max(map(cell_len, snapshot.players), default=0)
    rows = [f"{name}{' ' * (width - cell_len(name))}  {score:6}" for name, score in snapshot.scores.items()]
    return rows + ["The lowest score wins."] * (snapshot.lowest_wins and not snapshot.named_winners)
