"""Draws a Bikepacking snapshot."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from ..._text.phrases import escape
from .snapshot import DealtSnapshot, GameSnapshot, RiderOnRoute, SheetLine

_HEADINGS = {"ride": "riding to", "goblin": "Wood Goblin Rescue on the way to", "tally": "the tally at"}
_STYLES = {"riding": "default", "stopped": "red", "in camp": "green", "waiting": "dim"}


def draw(snapshot: GameSnapshot) -> str:
    """The score sheet, in `rich` markup."""
    if not snapshot.players:
        return "Dice: {} and {}".format(*snapshot.dice) if snapshot.dice else "No roll yet"
    if snapshot.over:
        lines = [f"[bold]The ride ended at {snapshot.camp}[/]"]
    else:
        lines = [f"[bold]Day {snapshot.day}: {_HEADINGS[snapshot.phase]} {snapshot.camp}[/]"]
    width = max(map(cell_len, ["Rider", *snapshot.players]))
    lines.append(f"  {'Rider':{width}}  Score  Pieces  Cringe")
    for line in snapshot.sheet:
        name = line.rider
        if snapshot.over:
            style, status = "default", "winner" * (name in snapshot.winners)
        else:
            style, status = _STYLES[line.status], _status(snapshot, line)
        lines.append(
            f"{'>' if name == snapshot.turn else ' '} {escape(set_cell_size(name, width))}"
            f"  {snapshot.scores[name]:5}  {line.spoon_pieces:6}  {line.cringe:6}"
            f"  [{style}]{escape(status)}[/]"
        )
    return "\n".join(lines)


def draw_dealt(snapshot: DealtSnapshot) -> str:
    """The route, the riders and the viewer's own cards, in plain text."""
    if snapshot.over:
        return f"The ride ended at {snapshot.camp}."
    lines = [
        f"Day {snapshot.day}: {snapshot.camp} is square {snapshot.camp_square}."
        f" The pack has {snapshot.pack_size} cards."
    ]
    for water in snapshot.waters:
        shore = ", ".join(map(str, water.shore))
        lines.append(f"{water.name}{' (a lake)' if water.lake else ''} touches squares {shore}.")
    for rider, line in zip(snapshot.riders, snapshot.sheet, strict=True):
        lines += _rider_lines(snapshot, rider, line)
    for rider in snapshot.riders:
        if rider.resources is not None:
            abilities = ["crosses water"] * rider.crosses_water + [f"solves {name}" for name in rider.solves]
            lines.append(f"Your ability: {', '.join(abilities) or 'none'}")
            lines.append(f"Your Resources: {', '.join(rider.resources) or 'none'}")
    return "\n".join(lines)


def _rider_lines(snapshot: DealtSnapshot, rider: RiderOnRoute, line: SheetLine) -> Iterator[str]:
    kept, cringe = (sum(card.points for card in cards) for cards in (rider.kept, rider.cringe))
    yield (
        f"{'>' if rider.name == snapshot.viewer else ' '} {rider.name} the {rider.rider_card}:"
        f" square {rider.square}, {_status(snapshot, line)}"
    )
    yield (
        f"    score {snapshot.scores[rider.name]}, cards {kept}, Cringe {cringe},"
        f" spoon pieces {line.spoon_pieces}, Resources {rider.resource_count}"
    )
    if stop := rider.stopped_by:
        remedies = [*stop.solved_by, *["the Filter beside a lake"] * stop.thirst]
        yield f"    {stop.label} needs {' or '.join(remedies)}"


def _status(snapshot: GameSnapshot, line: SheetLine) -> str:
    words = ["joins at the next camp" if line.status == "waiting" else line.status]
    if line.co_rider:
        words.append(f"paired with {line.co_rider}")
    if line.rider == snapshot.first_in:
        words.append("first in")
    return ", ".join(words)
