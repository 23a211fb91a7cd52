"""Reading a record, for programs."""

import os
from dataclasses import dataclass
from pathlib import Path

from .._records.reader import read_record
from .._records.record import facts
from .._records.writer import move_lines


@dataclass(frozen=True)
class Replay:
    facts: dict[str, object]  # what `pyramid replay --json` prints
    moves: list[str]  # each line of play, as this program spells it


def replay(path: str | os.PathLike[str]) -> Replay:
    """Check a record against the rules. Raises InputError, which names the line and the rule broken."""
    record, table = read_record(Path(path))
    return Replay(
        facts(record.game, table, record.title), [line for line, _ in move_lines(record, record.begin())]
    )
