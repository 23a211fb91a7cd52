"""A line of a record as a sentence, for the table screen and the review."""

from .._text.words import split
from . import GameKind
from .snapshot import Snapshot


def tell(kind: GameKind, line: str, move: int, before: Snapshot, after: Snapshot) -> tuple[str | None, str]:
    """The player, if any, and the sentence. The game's `commentary` may word it, and else it is the line."""
    commentary = kind.optional("commentary", "tell")
    player, deed = (commentary and commentary(move, before, after)) or _from_line(line, after)
    return player, f"{player} {deed}" if player else deed[:1].upper() + deed[1:]


def _from_line(line: str, snapshot: Snapshot) -> tuple[str | None, str]:
    first, *rest = split(line)
    return (first, " ".join(rest)) if first in snapshot.players else (None, " ".join([first, *rest]))
