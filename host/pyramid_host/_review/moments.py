"""Any game after each line of its record, as an onlooker saw it and as the table screen told it."""

from dataclasses import dataclass

from rich.text import Text

from .._games.actions import copy_of
from .._games.snapshot import Snapshot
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
        outcome.extend(_sentence(line, snapshot) for line in told)

    rules, count = copy_of(table.rules), 0
    for _, moves in move_lines(record, table, played):
        count += len(moves)
        if moves and (deed := kind.actions(rules, table.names).tell(*moves).text):
            moments.append(Moment(count, snapshot, deed, outcome[:]))
        outcome.clear()
        rules.state[:] = table.rules.state
    return moments


def _sentence(markup: str, snapshot: Snapshot) -> str:
    text = Text.from_markup(markup, emoji=False).plain.strip()
    return text if text.startswith(snapshot.players) else text[:1].upper() + text[1:]
