"""Draws the track and the table in `rich` markup. Every colour comes with its letter or name."""

from rich.cells import cell_len
from rich.markup import escape

from pyramid_rules.camel_up.bets import LOSER, WINNER
from pyramid_rules.camel_up.rules import Rules
from pyramid_rules.camel_up.track import RACERS, SPACES

from ..._wording import counted
from .position import COLOURS, DIE_LETTERS, LETTERS, SIGNS, Position

_STYLES = (
    "bright_white on red",
    "black on green",
    "bright_white on blue",
    "black on yellow",
    "bright_white on magenta",
    "bright_white on grey23",
    "black on bright_white",
)
_WIDTH = 4  # of a space
_TICKETS_A_PILE = 4


def paint(camel: int, label: str = "") -> str:
    return f"[{_STYLES[camel]}]{label or COLOURS[camel]}[/]"


def draw_track(position: Position) -> str:
    spaces = sorted({*range(1, SPACES + 1), *position.stacks})
    rows = []
    for height in reversed(range(max(map(len, position.stacks.values()), default=0))):
        cells = (_cell(position, space, height) for space in spaces)
        rows.append(" ".join(cells).rstrip())
    rows.append("[dim]" + "".join(_space_label(space) for space in spaces).rstrip() + "[/]")
    return "\n".join(rows)


def _cell(position: Position, space: int, height: int) -> str:
    stack = position.stacks.get(space, [])
    if height < len(stack):
        return paint(stack[height], f" {LETTERS[stack[height]]} ")
    if not height and space in position.tiles:
        return f"[bold]({SIGNS[position.tiles[space]]})[/]"
    return " " * (_WIDTH - 1)


def _space_label(space: int) -> str:
    """Its number, and the finish line where that is on its right."""
    return f"{space:>2} " + ("|" if space < 1 or space == SPACES else " ")


def draw_dice(position: Position) -> str:
    names = (*map(paint, range(RACERS)), "grey")
    return "In the pyramid: " + " ".join(
        names[die] for die in range(len(DIE_LETTERS)) if position.dice >> die & 1
    )


def draw_offer(rules: Rules) -> str:
    tickets = [
        paint(racer, f"{COLOURS[racer]} {rules.ticket(racer)}")
        for racer in range(RACERS)
        if rules.ticket(racer)
    ]
    return "Tickets on offer: " + (" ".join(tickets) or "none")


def draw_players(rules: Rules, names: list[str]) -> str:
    """Money, and what each player has on the table. No finish card's colour is shown."""
    width = max(map(cell_len, names))
    rows = []
    for seat, name in enumerate(names):
        padded = escape(f"{name} ") + " " * (width - cell_len(name))
        rows.append(f"{padded}{rules.score(seat):>3}  {_holdings(rules, names, seat)}".rstrip())
    rows.append(
        f"Finish cards: {rules.pile_size(WINNER)} for the winner, {rules.pile_size(LOSER)} for the loser"
    )
    return "\n".join(rows)


def _holdings(rules: Rules, names: list[str], seat: int) -> str:
    held = [
        paint(racer, f"{COLOURS[racer]} {rules.ticket_value(depth)}")
        for racer in range(RACERS)
        for depth in range(_TICKETS_A_PILE)
        if rules.tickets(seat) >> racer * _TICKETS_A_PILE + depth & 1
    ]
    if rolls := rules.pyramid_tickets(seat):
        held.append(counted(rolls, "pyramid ticket"))
    if rules.tile_of(seat):
        held.append(f"tile on {rules.tile_of(seat)}")
    if rules.partner(seat) >= 0:
        held.append(escape(f"partner {names[rules.partner(seat)]}"))
    return ", ".join(held)
