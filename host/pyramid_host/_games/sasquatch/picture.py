"""Draws a Sasquatch snapshot."""

from rich.cells import cell_len

from ..._text.phrases import counted, escape
from .deck import Card
from .snapshot import DealtSnapshot, GameSnapshot
from .wording import tally_text


def draw(snapshot: GameSnapshot) -> str:
    """The score sheet, in `rich` markup."""
    races = counted(snapshot.races, "slap race")
    if snapshot.phase in ("playing", "racing"):
        return f"{races} so far. The game has not been scored."
    width = max(map(cell_len, snapshot.players))
    lines = [races, f"{' ' * width}  out  collected  in hand  total"]
    for line in snapshot.sheet:
        out = f"+{line.out_points}" if line.out_points else ""
        sets, hand = (f"{tally.points:+}" if tally else "?" for tally in (line.collected, line.in_hand))
        padded = escape(line.player) + " " * (width - cell_len(line.player))
        lines.append(f"{padded}  {out:>3}  {sets:>9}  {hand:>7}  [bold]{snapshot.scores[line.player]:5}[/]")
    return "\n".join(lines)


def draw_dealt(snapshot: DealtSnapshot) -> str:
    """The table and the viewer's own cards, in plain text."""
    lines = [
        f"{name}: {snapshot.hand_sizes[name]} in hand, {tally_text('set', sets.count, sets.sasquatches)}"
        for name, sets in snapshot.collected.items()
    ]
    lines.append(f"Deck: {counted(snapshot.deck_size, 'card')}")
    laid = {category: ", ".join(pictures) or "-" for category, pictures in snapshot.piles.items()}
    width = max(map(len, [*laid, "Category"]))
    laid_width = max(map(len, [*laid.values(), "On the table"]))
    lines.append(f"{'Category':{width}}  {'On the table':{laid_width}}  Your hand")
    for category, shown in laid.items():
        held = ", ".join(card.picture for card in snapshot.hand or () if card.category == category)
        lines.append(f"{category:{width}}  {shown:{laid_width}}  {held or '-'}")
    if snapshot.slapped:
        cards = (str(Card(card.category, card.picture)) for card in snapshot.slapped)
        lines.append(f"Slapped down: {', '.join(cards)}")
    return "\n".join(lines)
