"""Tells a record of any game as a readable account, in `rich` markup."""

from collections.abc import Iterator
from itertools import islice

from .._games.account import Outcome
from .._games.snapshot import Snapshot
from .._system.console import Console
from .._text.phrases import escape, listed
from .record import Record
from .writer import legal_count, move_lines

_PARTS_AT_ONCE = 100  # so that a long story begins at once, and is never all in memory


def print_story(record: Record) -> None:
    console = Console()
    parts = story(record)
    while batch := list(islice(parts, _PARTS_AT_ONCE)):
        console.print("\n".join(batch), soft_wrap=not console.is_terminal)


def story(record: Record) -> Iterator[str]:
    """The account, a line or a picture at a time. It stops at a move that the rules refuse, and says so."""
    yield from _heading(record)
    kind, table = record.kind, record.begin()
    snapshot = kind.snapshot(table.rules, table.names)
    outcomes: list[Outcome] = []  # of the moves in the line being told

    def played(move: int) -> None:
        nonlocal snapshot
        before, snapshot = snapshot, kind.snapshot(table.rules, table.names)
        outcomes.append(kind.outcome(move, before, snapshot))

    pictured = False
    refused = len(record.moves) - legal_count(record)
    for line, moves in move_lines(record, table, played):
        if moves:
            yield escape(line)
            yield from (f"    {told}" for outcome in outcomes for told in (*outcome.glosses, *outcome.lines))
            pictured = outcomes[-1].worth_a_picture
            outcomes.clear()
            if pictured:
                yield f"\n{kind.picture(snapshot)}\n"
        elif line.startswith("#"):
            yield f"[dim]{escape(line)}[/]"
    if not pictured and (picture := kind.picture(snapshot)):
        yield f"\n{picture}\n"
    if refused:
        yield f"[bold]The rules refuse the next move, so {refused} of the record's moves are not told.[/]"
    yield f"[bold]{escape(_standing(snapshot))}[/]"


def _heading(record: Record) -> Iterator[str]:
    played = f", played on {record.played}" if record.played else ""
    title = escape(record.title or record.kind.title)
    yield f"[bold]{title}[/], {record.first_level.label.decode()} level{played}"
    if record.names:
        names = (name + " (bot)" * (record.bots >> seat & 1) for seat, name in enumerate(record.names))
        yield escape("Players: " + ", ".join(names))
    yield ""


def _standing(snapshot: Snapshot) -> str:
    winners = snapshot.winners
    if len(winners) == 1:
        return f"{winners[0]} wins{f' with {snapshot.scores[winners[0]]}' * snapshot.has_scores()}."
    if winners:
        return f"{listed(winners)} share the win."
    if snapshot.over:
        return "Nobody wins." if snapshot.players else "The game is over."
    if snapshot.turn:
        return f"The game is not over: it is {snapshot.turn}'s turn."
    return "The game is not over." if snapshot.players else "The record ends here."
