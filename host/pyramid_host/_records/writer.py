"""Writes a record as text that reads back to the same moves."""

from collections.abc import Callable, Iterator
from typing import Any

from .._games.notation import RAW_VERB, Notation
from .header import header_lines
from .record import Record


def format_record(record: Record) -> str:
    lines = [*header_lines(record), *(line for line, _ in move_lines(record, record.begin()))]
    return "\n".join(lines) + "\n"


def move_lines(
    record: Record, table: Notation[Any], played: Callable[[int], object] = lambda move: None
) -> Iterator[tuple[str, list[int]]]:
    """Each line of the body with its moves, yielded once `table` has played them and `played` has seen each.

    From the first move that the rules refuse, moves are written by number, so that none is lost.
    """
    moves = record.moves
    legal = legal_count(record)
    playable = moves[:legal]
    at = 0
    undone = sorted(record.undone.items(), reverse=True)
    while True:
        while undone and undone[-1][0] <= at:
            for roll in undone.pop()[1]:
                faces = " and ".join(f"{die} {face}" for die, face, _ in table.faces(roll))
                yield f"# undone roll: {faces or roll}", []
        if at >= legal:
            break
        line, count = table.write(playable, at)
        for move in moves[at : at + count]:
            table.rules.apply(move)
            played(move)
        yield line, moves[at : at + count]
        at += count
    for move in moves[legal:]:
        yield f"{RAW_VERB} {move}", []


def legal_count(record: Record) -> int:
    """How many of the record's moves the rules accept before they refuse one."""
    rules = record.begin().rules
    return next((at for at, move in enumerate(record.moves) if rules.apply(move)), len(record.moves))
