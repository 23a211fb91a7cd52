"""Any game after each line of its record, as an onlooker saw it and as the table screen told it."""

from dataclasses import dataclass

from rich.text import Text

from .._games.snapshot import Snapshot
from .._games.telling import tell
from .._records.record import Record
from .._records.writer import move_lines


@dataclass(frozen=True)
class Moment:
    moves: int  # how many have been made
    snapshot: Snapshot
    deed: str
    outcome: list[str]  # what it led to


def moments_of(record: Record) -> list[Moment]:
    kind, table = record.kind, record.begin()
    snapshot = kind.snapshot(table.rules, table.names)
    moments = [Moment(0, snapshot, "The game begins", [])]
    outcome: list[str] = []

    def played(move: int) -> None:
        nonlocal snapshot
        before, snapshot = snapshot, kind.snapshot(table.rules, table.names)
        told = kind.outcome(move, before, snapshot).lines
        outcome.extend(Text.from_markup(line, emoji=False).plain.strip() for line in told)

    for line, moves in move_lines(record, table, played):
        if moves:
            last = moments[-1]
            _, deed = tell(kind, line, moves[-1], last.snapshot, snapshot)
            moments.append(Moment(last.moves + len(moves), snapshot, deed, outcome[:]))
            outcome.clear()
    return moments
