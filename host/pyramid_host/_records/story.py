"""Tells a record of any game as a readable account, in `rich` markup."""

from collections.abc import Iterator
from typing import Any

from rich.console import Console
from rich.markup import escape

from .._games.notation import Notation
from .._wording import listed
from .record import Record
from .writer import legal_count, move_lines


def print_story(record: Record) -> None:
    console = Console(highlight=False, emoji=False)
    console.print("\n".join(story(record)), soft_wrap=not console.is_terminal)


def story(record: Record) -> Iterator[str]:
    """The account, a line or a picture at a time. It stops at a move that the rules refuse, and says so."""
    yield from _heading(record)
    table = record.begin()
    outcomes: list[str] = []
    pictured = False
    refused = len(record.moves) - legal_count(record)
    for line, moves in move_lines(record, table, lambda move: outcomes.extend(table.outcome(move))):
        if moves:
            yield escape(line)
            yield from (f"    {outcome}" for outcome in outcomes)
            outcomes.clear()
            pictured = table.worth_a_picture(moves[-1])
            if pictured:
                yield f"\n{table.picture()}\n"
        elif line.startswith("#"):
            yield f"[dim]{escape(line)}[/]"
    if not pictured and (picture := table.picture()):
        yield f"\n{picture}\n"
    if refused:
        yield f"[bold]The rules refuse the next move, so {refused} of the record's moves are not told.[/]"
    yield f"[bold]{escape(_standing(table))}[/]"


def _heading(record: Record) -> Iterator[str]:
    played = f", played on {record.played}" if record.played else ""
    yield f"[bold]{record.kind.title}[/], {record.first_level.label.decode()} level{played}"
    if record.names:
        names = (name + " (bot)" * (record.bots >> seat & 1) for seat, name in enumerate(record.names))
        yield escape("Players: " + ", ".join(names))
    yield ""


def _standing(table: Notation[Any]) -> str:
    rules = table.rules
    winners = [seat for seat in range(rules.seats()) if rules.won(seat)]
    if len(winners) == 1:
        return f"{table.names[winners[0]]} wins with {rules.score(winners[0])}."
    if winners:
        return f"{listed([table.names[seat] for seat in winners])} share the win."
    if rules.over():
        return "The game is over."
    if rules.turn() >= 0:
        return f"The game is not over: it is {table.names[rules.turn()]}'s turn."
    return "The game is not over." if rules.seats() else "The record ends here."
