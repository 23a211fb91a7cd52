"""What a story says after a move."""

from collections.abc import Sequence
from typing import NamedTuple


class Outcome(NamedTuple):
    """Its lines are in `rich` markup."""

    lines: Sequence[str] = ()  # what the move led to
    worth_a_picture: bool = False  # whether to draw the table now, as a story does at its end
    glosses: Sequence[str] = ()  # what a record's line leaves out, and the action's own sentence says
