"""The rare jobs of the store: freeing flash and recovering from damage. Loaded only when one is due."""

import os
import struct

from pyramid_rules.compat import const

from . import journal, saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .match import Match
    from .store import Recent, Store

_MENDING = const("saves/mending")
_COPY_BYTES = const(512)
_BATCH = const(8)  # journals deleted after one scan, so that a full device does not scan before every game
_REBUILT_RECENT = const(4)

# The order in which journals go. The lowest bit of a rank is set for a game that could be continued.
_DICE_ONLY = const(0)
_SYNCED = const(2)
_UNSYNCED = const(4)


def journals() -> "Iterator[tuple[int, int]]":
    """Each journal's number and size. The scan is slow, so neither a boot nor a routine sync makes one."""
    for entry in os.ilistdir(saves.JOURNALS):
        name = entry[0]
        if len(name) == 6 and not name.strip("0123456789abcdef"):
            yield saves.LAST_NUMBER - int(name, 16), entry[-1]


def remove(path: str) -> None:
    try:
        os.remove(path)
    except OSError:  # it was not there
        pass


def rebuild() -> "tuple[int, list[Recent]]":
    """The counter and the recent games of a device that is new, or whose state file is damaged."""
    for folder in (saves.FOLDER, saves.JOURNALS):
        try:
            os.mkdir(folder)
        except OSError:  # it exists
            pass
    remove(saves.SYNCED)  # it holds only while no older game can be continued
    newest = [0]
    try:
        for number, _ in journals():
            newest = sorted(newest + [number], reverse=True)[:_REBUILT_RECENT]
    except OSError:  # flash was too full even for the folders; beginning a game will say so
        pass
    recent: list[Recent] = []
    for number in newest:
        recent += _describe(number)
    return newest[0] // 2 + 1, recent


def _describe(number: int) -> "list[Recent]":
    try:
        with open(saves.journal_path(number), "rb") as file:
            fields = journal.read_header(file)[0]
    except (OSError, ValueError):
        return []
    return [(number, fields[0], fields[1], fields[2])]


def mend(match: "Match", path: str, sound: int, size: int) -> None:
    """Replace a loaded journal by its sound beginning and a note of the loss. Files cannot be truncated."""
    with open(path, "rb") as source, open(_MENDING, "wb") as match.file:
        for at in range(0, sound, _COPY_BYTES):
            match.file.write(source.read(min(_COPY_BYTES, sound - at)))
        match.note(journal.MENDED, size - sound)
        match.save()
    match.file = None
    os.rename(_MENDING, path)
    match.warning = b"Save damaged: back at move %d" % match.count


def free_blocks(store: "Store", wanted: int) -> bool:
    """Delete dice-only journals, then synced games, until that many blocks are free."""
    while os.statvfs(saves.FOLDER)[3] < wanted:
        ranked = [each for each in _first_to_go(store) if each[0] < _UNSYNCED and not _is_newer(each[1])]
        if not ranked:
            return False
        for rank, number in ranked:
            if rank == ranked[0][0]:
                _delete(store, number)
    return True


def drop_oldest(store: "Store") -> bool:
    ranked = _first_to_go(store)
    if ranked:
        _delete(store, ranked[0][1])
    return bool(ranked)


def _first_to_go(store: "Store") -> list[tuple[int, int]]:
    """The ranks and numbers of the few journals that matter least. The current game is never one."""
    recent = [each[0] for each in store.recent()]
    marks = saves.read_sealed(saves.SYNCED)
    synced_below = struct.unpack_from("<I", marks)[0] if len(marks) >= 4 else 0
    synced_sizes = dict(struct.unpack_from("<II", marks, at) for at in range(4, len(marks) - 7, 8))
    ranked = []
    for number, size in journals():
        if number in recent[:1]:
            continue
        if number & 1 or not size:
            rank = _DICE_ONLY
        elif number < synced_below and synced_sizes.get(number, size) == size:
            rank = _SYNCED
        else:
            rank = _UNSYNCED
        ranked.append((rank + (number in recent), number))
        if len(ranked) > _BATCH:
            ranked.remove(max(ranked))
    return sorted(ranked)


def _is_newer(number: int) -> bool:
    with open(saves.journal_path(number), "rb") as file:
        return journal.is_newer(file.read(4))


def _delete(store: "Store", number: int) -> None:
    os.remove(saves.journal_path(number))
    store.forget(number)
