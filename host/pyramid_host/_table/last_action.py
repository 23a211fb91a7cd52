"""What an undo would take back, worked out from the journal as the device does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyramid_device.storage import journal
from pyramid_rules.actions import PLAYER

from .._records.record import Record


class LastAction(NamedTuple):
    text: str
    own_to: int | None  # the seat that may take it back without asking


def standing_before(entries: Sequence[tuple[int, int]]) -> int:
    """How many moves an undo leaves: it takes a joined move back with the one before."""
    joined: list[bool] = []
    for kind, value in entries:
        joined.append(kind == journal.JOINED)
        del joined[journal.moves_after(len(joined) - 1, kind, value) :]
    return max((at for at, each in enumerate(joined) if not each), default=0)


def undone_rolls(entries: Sequence[tuple[int, int]], is_roll: Callable[[int], bool]) -> list[int]:
    """Those that wait to come out again, the next first."""
    moves: list[int] = []
    waiting: list[int] = []
    for kind, value in entries:
        if kind == journal.UNDO:
            waiting[:0] = filter(is_roll, moves[value:])
        elif kind == journal.NOTE:
            waiting = [] if value & journal.TOPIC_MASK <= journal.SET_ASIDE else waiting
        elif is_roll(value):
            waiting = waiting[1:] if waiting[:1] == [value] else []
        moves.append(value)
        del moves[journal.moves_after(len(moves) - 1, kind, value) :]
    return waiting


def last_action(record: Record, standing: int, told: Sequence[str]) -> LastAction:
    """`told` is the story of the moves after the first `standing`, which all the table has heard."""
    table = record.begin()
    for move in record.moves[:standing]:
        table.rules.apply(move)
    actions = record.kind.actions(table.rules, table.names)
    hiding = list(filter(actions.has_secrets, range(table.rules.seats())))
    owners: set[int | None] = set()
    shown = False
    for move in record.moves[standing:]:
        is_plain = actions.action_of(move).sender == PLAYER and not actions.rolls_or_reveals(move)
        owners.add(actions.word(move).seat if is_plain else None)
        shown |= actions.word(move).reveals
        table.rules.apply(move)
    if len(record.moves) in record.undone:  # a die was seen after it
        owners.add(None)
    shown |= any(seat < table.rules.seats() and not actions.has_secrets(seat) for seat in hiding)
    text = (
        f"{', then '.join(told) or 'The last action'}."
        + " The cards that it turned up have been seen." * shown
    )
    return LastAction(text, owners.pop() if len(owners) == 1 else None)
