"""Draws a Camel Up snapshot. Every colour comes with its letter or name."""

from itertools import groupby

from rich.cells import cell_len

from pyramid_rules.camel_up.track import SPACES

from ..._text.phrases import counted
from .ink import MARKUP, PLAIN, Ink
from .position import COLOURS, LETTERS, PILES
from .snapshot import Course, GameSnapshot, Holdings, Ticket

_EMPTY_CELL = "   "


def draw(snapshot: GameSnapshot, ink: Ink = MARKUP) -> str:
    """The open table: no finish card's colour is shown."""
    parts = [draw_track(snapshot.course, ink)] if snapshot.course.stacks else []
    if snapshot.phase in ("setting", "racing"):
        parts.append(draw_dice(snapshot.course, ink))
        if snapshot.players:
            parts.append(_offer(snapshot, ink))
    if snapshot.players:
        parts.append(_players(snapshot, ink))
    if snapshot.phase == "revealing":
        parts.append("The race has ended, and each face-down card needs a 'reveal' line (C19).")
    return "\n".join(parts)


def draw_dealt(snapshot: GameSnapshot) -> str:
    """The table and the viewer's own cards, in plain text."""
    lines = [draw(snapshot, PLAIN), f"Your finish cards: {', '.join(snapshot.hand or ['none'])}"]
    laid = [
        f"{card.colour} as {card.pile}" for card in snapshot.finish_cards if card.owner == snapshot.viewer
    ]
    if laid:
        lines.append(f"You have laid: {', '.join(laid)}")
    return "\n".join(lines)


def draw_track(course: Course, ink: Ink) -> str:
    cells = {(tile.space, 0): ink.styled("(+)" if tile.cheers else "(-)", "bold") for tile in course.tiles}
    for stack in course.stacks:
        for height, colour in enumerate(stack.camels):
            cells[stack.space, height] = ink.camel(colour, f" {LETTERS[COLOURS.index(colour)]} ")
    spaces = sorted({*range(1, SPACES + 1), *(stack.space for stack in course.stacks)})
    rows = []
    for row in reversed(range(max(len(stack.camels) for stack in course.stacks))):
        last = max(space for space, height in cells if height == row)
        rows.append(" ".join(cells.get((space, row), _EMPTY_CELL) for space in spaces if space <= last))
    rows.append(ink.styled("".join(map(_space_label, spaces)).rstrip(), "dim"))
    return "\n".join(rows)


def _space_label(space: int) -> str:
    """Its number, and the finish line where that is on its right."""
    return f"{space:>2} " + ("|" if space < 1 or space == SPACES else " ")


def draw_dice(course: Course, ink: Ink) -> str:
    return "In the pyramid: " + " ".join(ink.camel(die) if die in COLOURS else die for die in course.dice_in)


def _ticket(ticket: Ticket, ink: Ink) -> str:
    return ink.camel(ticket.colour, f"{ticket.colour} {ticket.value}")


def _offer(snapshot: GameSnapshot, ink: Ink) -> str:
    piles = groupby(snapshot.tickets_left, lambda ticket: ticket.colour)
    return "Tickets on offer: " + (" ".join(_ticket(next(pile), ink) for _, pile in piles) or "none")


def _players(snapshot: GameSnapshot, ink: Ink) -> str:
    width = max(map(cell_len, snapshot.players))
    rows = []
    for name, holdings in zip(snapshot.players, snapshot.holdings, strict=True):
        padded = ink.verbatim(f"{name} ") + " " * (width - cell_len(name))
        rows.append(f"{padded}{snapshot.scores[name]:>3}  {_held(holdings, snapshot.course, ink)}".rstrip())
    piles = (f"{sum(card.pile == pile for card in snapshot.finish_cards)} for the {pile}" for pile in PILES)
    return "\n".join([*rows, f"Finish cards: {', '.join(piles)}"])


def _held(holdings: Holdings, course: Course, ink: Ink) -> str:
    held = [_ticket(ticket, ink) for ticket in holdings.tickets]
    if holdings.pyramid_tickets:
        held.append(counted(holdings.pyramid_tickets, "pyramid ticket"))
    held += (f"tile on {tile.space}" for tile in course.tiles if tile.owner == holdings.player)
    if holdings.partner:
        held.append(ink.verbatim(f"partner {holdings.partner}"))
    return ", ".join(held)
