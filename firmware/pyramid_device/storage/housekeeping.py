"""The store's occasional jobs, loaded only when one is due: freeing flash, moving on and rewriting."""

import errno
import os
import struct

from pyramid_rules.compat import const

from . import journal, saves, shelves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .match import Match
    from .store import Store

_MENDED = const("saves/mending")
_COPY_BYTES = const(512)
_CARRIED_MOVES = const(5)  # a whole leg of Camel Up
_MOST_SHELVED = const(2)  # at a time; each new game retires at most one, and shelving takes an erase

# Free blocks wanted before a game begins: its longest journal, littlefs's own needs and a firmware update.
_GAME_BLOCKS = const(32)
_DICE_BLOCKS = const(16)  # less, so that dice still roll on a device that is full of unsynced games

# The order in which files go. One is added for a game that could be continued.
_DICE_ONLY = const(0)
_SYNCED = const(2)
_UNSYNCED = const(4)


def cut_off_damage(match: "Match", path: str, sound: int, size: int) -> None:
    """Replace a loaded journal by its sound beginning and a note of the loss. Files cannot be truncated."""
    with open(path, "rb") as source, open(_MENDED, "wb") as match.file:
        _copy(source, match.file, sound)
        match.note(journal.CUT_OFF, size - sound)
        match.save()
    match.file = None
    os.rename(_MENDED, path)
    match.warning = b"Save damaged: back at move %d" % match.count


def name_seat(store: "Store", seat: int, line: bytes, bots: int) -> None:
    """Replace the journal by a copy with this name and these bots in its header."""
    match = store.match
    rules = match.rules
    number = store.listed[0].number
    path = saves.journal_path(number)
    match.note_draft()
    match.save()
    with open(path, "rb") as source, open(_MENDED, "wb") as target:
        header = journal.read_header(source)
        lines = header.names.split(b"\n")
        lines += journal.DEFAULT_NAMES.split()[len(lines) :]
        lines[seat] = line
        header.names, header.bots = b"\n".join(lines), bots
        target.write(header.pack(rules, header.number, header.chip, header.salt))
        crc = header.crc
        entry = bytearray(journal.ENTRY_BYTES)
        while source.readinto(entry) == journal.ENTRY_BYTES:
            crc = journal.crc16(entry, 0, journal.ENTRY_BYTES - 2, crc)
            struct.pack_into(">H", entry, journal.ENTRY_BYTES - 2, crc)
            target.write(entry)
    match.close()
    os.rename(_MENDED, path)
    if not store.resume(number, rules):
        raise OSError(errno.EIO)


def carry_on(store: "Store", options: int) -> None:
    """The new journal begins with the last moves and the undone rolls, so that undo still reaches them."""
    match = store.match
    moves = [match.move(index) for index in range(max(match.count - _CARRIED_MOVES, 0), match.count)]
    undone = [match.pending_roll(index) for index in range(match.pending_count())]

    def repeat() -> None:
        for move in moves + undone:
            match.play(move)  # which refuses a die that the leg before had already brought out
        if match.count:
            match.note(journal.PUSHED, match.count)
        for _ in undone:
            match.undo()

    make_room(store, True)
    store.begin(journal.Header(match.game, match.level, 0, options), match.rules, repeat)


def make_room(store: "Store", dice_only: bool) -> bool:
    """Delete dice-only journals, then synced games, until enough blocks are free. Then shelve old ones."""
    loose = shelves.numbers_in(saves.JOURNALS)
    store.counter = shelves.counter_past_all(store.counter, loose)
    marks = saves.read_sealed(saves.SYNCED)
    if marks and (len(marks) % 8 != 4 or struct.unpack_from("<I", marks)[0] > store.counter * 2):
        os.remove(saves.SYNCED)  # no sync wrote this, and it would pass off games to come as synced
    while os.statvfs(saves.FOLDER)[3] < (_DICE_BLOCKS if dice_only else _GAME_BLOCKS):
        if not delete_least(store, _UNSYNCED - 1):
            return False
        loose = shelves.numbers_in(saves.JOURNALS)
    try:
        _shelve_retired(store, loose)
    except OSError:  # the journal stays in its own file, where it is just as safe
        pass
    return True


def _shelve_retired(store: "Store", loose: list[int]) -> None:
    recent = store.recent_numbers()
    retired = [each for each in loose if not (each in recent or _is_newer(each))]
    for number in retired[:_MOST_SHELVED]:
        shelve(number)


def _copy(source: "Any", target: "Any", size: int) -> None:
    for at in range(0, size, _COPY_BYTES):
        target.write(source.read(min(_COPY_BYTES, size - at)))


def shelve(number: int) -> None:
    """If this is cut short it is simply done again: a journal's own file, and then its last copy, count."""
    path = saves.journal_path(number)
    size = saves.size(path)
    with open(path, "rb") as source, open(shelves.shelf_path(number), "ab") as shelf:
        shelf.write(shelves.label(number, size))
        _copy(source, shelf, size)
    os.remove(path)


def delete_least(store: "Store", highest_rank: int = _UNSYNCED + 1) -> bool:
    """Delete the journal or shelf that matters least. Returns False if only the current game is left."""
    recent = store.recent_numbers()
    marks = saves.read_sealed(saves.SYNCED)
    synced_below = struct.unpack_from("<I", marks)[0] if len(marks) >= 4 else 0
    synced_sizes = dict(struct.unpack_from("<II", marks, at) for at in range(4, len(marks) - 7, 8))

    def rank_of(sizes: "Iterable[tuple[int, int]]") -> int:
        synced = all(each < synced_below and synced_sizes.get(each, size) == size for each, size in sizes)
        return _SYNCED if synced else _UNSYNCED

    least = (highest_rank + 1, 0, "")  # its rank, its number and its path
    for number in shelves.numbers_in(saves.JOURNALS):
        path = saves.journal_path(number)
        rank = _DICE_ONLY if journal.is_dice_only(number) else rank_of([(number, saves.size(path))])
        if number not in recent[:1]:
            least = min(
                least, ((_UNSYNCED if _is_newer(number) else rank) + (number in recent), number, path)
            )
    for number in sorted(shelves.numbers_in(saves.SHELVES)):
        rank = _DICE_ONLY if journal.is_dice_only(number) else _UNSYNCED
        if rank and number < synced_below and (_SYNCED, number) < least[:2]:  # reading a shelf takes time
            rank = rank_of((each, size) for each, (_, size) in shelves.contents(number).items())
        least = min(least, (rank, number, shelves.shelf_path(number)))
    _, number, path = least
    if not path:
        return False
    os.remove(path)
    if path == saves.journal_path(number):
        from .state import forget

        forget(store, number)
    return True


def _is_newer(number: int) -> bool:
    with open(saves.journal_path(number), "rb") as file:
        return journal.is_newer(file.read(4))
