"""The state file: the counter, and the games to go on with. This is loaded only to read or change it."""

import os
import struct

from pyramid_rules.catalog import GAMES
from pyramid_rules.compat import const

from . import journal, saves
from .store import NOT_IN_CATALOG, Recent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from .store import Store

_STATE = const("<4sI")
_STATE_BYTES = const(8)
_RECENT = const("<IBBB")
_RECENT_BYTES = const(7)
_OVER = const(0x80)  # added to a recent game's seats
_MOST_RECENT = const(16)  # which keeps the file small enough to be stored without an erase
_HIGHEST_COUNTER = const(0x400000)  # half of what a journal's name can hold, and more than flash can endure
_MOST_NAMES = const(10)


def read(store: "Store") -> None:
    """If the file cannot be believed, it is rebuilt from the folders."""
    state = saves.read_sealed(saves.STATE)
    if len(state) % _RECENT_BYTES == _STATE_BYTES % _RECENT_BYTES and len(state) >= _STATE_BYTES:
        store.epoch, store.counter = struct.unpack_from(_STATE, state)
        for at in range(_STATE_BYTES, len(state), _RECENT_BYTES)[:_MOST_RECENT]:
            number, _, _, seats = struct.unpack_from(_RECENT, state, at)
            _add(store, number, seats >= _OVER)
    if not store.listed or store.counter > _HIGHEST_COUNTER:
        store.epoch, store.listed = os.urandom(4), []
        store.counter, numbers = _rebuild()
        for number in numbers[:_MOST_RECENT]:
            _add(store, number, False)
        if store.listed:
            _try_to_save(store)


def _rebuild() -> tuple[int, list[int]]:
    """The counter and the unshelved journals, newest first, when there is no state file to believe."""
    from . import shelves  # only here, since a change of game loads this module too

    loose: list[int] = []
    highest = 0
    try:
        for folder in (saves.FOLDER, saves.JOURNALS, saves.SHELVES):
            if not saves.exists(folder):
                os.mkdir(folder)
        loose = sorted(shelves.numbers_in(saves.JOURNALS), reverse=True)
        highest = max([0] + loose + [shelf | shelves.SPAN - 1 for shelf in shelves.numbers_in(saves.SHELVES)])
        os.remove(saves.SYNCED)  # it holds only while no older game can be continued
    except OSError:  # there was no such file; or flash is full, which beginning a game will report
        pass
    return highest // 2 + 1, loose


def hand_over(store: "Store") -> bytes:
    """For `take_over` after a restart, which then need not open every journal again."""
    return _packed(store.epoch, store.counter, store.listed) + bytes(each.begun for each in store.listed)


def take_over(store: "Store", state: bytes) -> None:
    store.epoch, store.counter = struct.unpack_from(_STATE, state)
    count = (len(state) - _STATE_BYTES) // (_RECENT_BYTES + 1)
    for index in range(count):
        number, game, level, seats = struct.unpack_from(_RECENT, state, _STATE_BYTES + index * _RECENT_BYTES)
        begun = state[index - count] > 0 or not index  # the current game is judged when it is let go
        store.listed.append(Recent(number, game, level, seats % _OVER, seats >= _OVER, begun))


def _add(store: "Store", number: int, over: bool) -> None:
    """Only a journal's own header is believed about which game it holds."""
    try:
        with open(saves.journal_path(number), "rb") as file:
            header = journal.read_header(file)
            begun = _has_play(file) or not store.listed  # the current game is judged when it is let go
    except (OSError, ValueError):  # the next sync reports it
        return
    if number not in store.recent_numbers():
        game = header.game if in_catalog(header) else NOT_IN_CATALOG
        store.listed.append(Recent(number, game, header.level, header.seats, over, begun))


def _has_play(file: "BinaryIO") -> bool:
    """Whether more than the game's set-up follows the header."""
    if not file.read(1):
        return False
    file.seek(-journal.ENTRY_BYTES, 2)
    last = file.read()
    return last[3] >> 6 != journal.NOTE or last[0] & journal.TOPIC_MASK != journal.SET_UP


def in_catalog(header: journal.Header) -> bool:
    if header.game >= len(GAMES) or header.level >= len(GAMES[header.game].levels):
        return False
    level = GAMES[header.game].levels[header.level]
    return level.takes(header.seats, header.options) and header.names.count(b"\n") < _MOST_NAMES


def make_current(store: "Store", number: int, header: journal.Header) -> None:
    """Put a journal at the head of the list. This write is what decides where the next boot resumes."""
    listed = [Recent(number, header.game, header.level, header.seats, False, True)]
    for each in store.listed:
        superseded = (
            journal.is_dice_only(each.number) and each.game == header.game and each.level == header.level
        )
        if each.number != number and not superseded:
            listed.append(each)
    if len(listed) > _MOST_RECENT:  # a game that could still be played on goes last
        unbegun = [each for each in listed[2:] if not (each.begun or journal.is_dice_only(each.number))]
        listed.remove((unbegun or [each for each in listed[2:] if each.over] or listed)[-1])
    _save(store, max(store.counter, number // 2 + 1), listed)


def forget(store: "Store", number: int) -> None:
    if number in store.recent_numbers():
        store.listed = [each for each in store.listed if each.number != number]
        _try_to_save(store)


def _try_to_save(store: "Store") -> None:
    try:
        _save(store, store.counter, store.listed)
    except OSError:  # the next boot finds out again
        pass


def _packed(epoch: bytes, counter: int, listed: list[Recent]) -> bytes:
    state = struct.pack(_STATE, epoch, counter)
    for each in listed:
        state += struct.pack(_RECENT, each.number, each.game, each.level, each.seats | _OVER * each.over)
    return state


def _save(store: "Store", counter: int, listed: list[Recent]) -> None:
    saves.write_sealed(saves.STATE, _packed(store.epoch, counter, listed))
    store.counter = counter
    store.listed = listed
