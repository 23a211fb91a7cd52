"""What a story says after a move. A game's `account` module exports `outcome(move, before, after)`."""

from collections.abc import Sequence
from typing import NamedTuple


class Outcome(NamedTuple):
    lines: Sequence[str] = ()  # what the move led to, beyond what its line says, in `rich` markup
    worth_a_picture: bool = False  # whether to draw the table now, as a story does at its end
