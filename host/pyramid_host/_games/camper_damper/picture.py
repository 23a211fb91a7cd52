"""Draws a Camper Damper snapshot."""

from collections import Counter

from rich.cells import cell_len

from ..._text.phrases import escape
from .snapshot import DealtSnapshot, GameSnapshot, Supply

_STYLES = {"food": "bright_blue", "shelter": "green", "fun": "magenta"}
_LEGEND = "# camping card, $ Store card, . still needed"


def draw(snapshot: GameSnapshot) -> str:
    """The collections, in `rich` markup."""
    if not snapshot.rolled:
        return "The dice have not been rolled."
    if not snapshot.players:
        return draw_needs(snapshot)
    width = max(map(cell_len, snapshot.players))
    columns = [(supply, f"{supply.kind} {supply.need}") for supply in snapshot.supplies]
    lines = [" " * width + "".join(f"  {_paint(supply, head)}" for supply, head in columns)]
    for name in snapshot.players:
        cells = (f"  {_paint(supply, _slots(supply, name).ljust(len(head)))}" for supply, head in columns)
        lines.append(escape(name) + " " * (width - cell_len(name)) + "".join(cells))
    return "\n".join([*lines, _LEGEND, _still_to_be_had(snapshot)])


def draw_needs(snapshot: GameSnapshot) -> str:
    needs = (_paint(supply, f"{supply.need} {supply.kind}") for supply in snapshot.supplies)
    return "Everyone needs " + ", ".join(needs)


def draw_dealt(snapshot: DealtSnapshot) -> str:
    """The table and the viewer's own cards, in plain text."""
    width = max(map(len, snapshot.players))
    lines = []
    for name in snapshot.players:
        cells = "  ".join(f"{supply.kind.title()} {_slots(supply, name)}" for supply in snapshot.supplies)
        lines.append(f"{name:{width}}  {cells}  ({snapshot.hand_sizes[name]} in hand)")
    hand = ", ".join(f"{count} {card}" for card, count in Counter(snapshot.hand).items())
    lines += [_LEGEND, _still_to_be_had(snapshot), f"Draw pile: {snapshot.pile_size}"]
    lines.append(f"Your hand: {hand or 'empty'}")
    if snapshot.drawn:
        lines.append(f"You drew: {snapshot.drawn}")
    return "\n".join(lines)


def _paint(supply: Supply, text: str) -> str:
    return f"[{_STYLES[supply.kind]}]{text}[/]"


def _slots(supply: Supply, player: str) -> str:
    """One mark of the legend for each card needed."""
    return ("$" * (supply.store_card_owner == player) + "#" * supply.cards[player]).ljust(supply.need, ".")


def _still_to_be_had(snapshot: GameSnapshot) -> str:
    for_sale = ", ".join(supply.kind for supply in snapshot.supplies if supply.store_card_owner is None)
    dampers = ", ".join(f"{supply.kind} {supply.dampers_left}" for supply in snapshot.supplies)
    return f"For sale: {for_sale or 'nothing'}. Dampers not yet played: {dampers}."
