"""Gathers the device's games for a saved file, and adds a file's games to them."""

import io

from pyramid_device.storage import journal, saves, shelves

from . import saved_file
from .saved_file import EXTRAS, Saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _write(path: str, data: bytes) -> None:
    with open(path, "wb") as file:
        file.write(data)


def _stored() -> dict[int, bytes]:
    journals = {}
    for first in shelves.numbers_in(saves.SHELVES):
        shelf = _read(shelves.shelf_path(first))
        for number, (at, size) in shelves.contents(first).items():
            journals[number] = shelf[at : at + size]
    for number in shelves.numbers_in(saves.JOURNALS):
        journals[number] = _read(saves.journal_path(number))
    return journals


def _going_on(store: "Any") -> list[int]:
    """The games that have been begun and not finished, latest first."""
    match = store.match
    if match.rules:
        store.listed[0].over, store.listed[0].begun = match.rules.over(), match.begun()
    return [each.number for each in store.recent() if each.begun and not each.over]


def gathered(store: "Any", chip: bytes) -> str:
    paths = {name: f"{saves.FOLDER}/{name}" for name in EXTRAS}
    extras = {name: _read(path) for name, path in paths.items() if saves.exists(path)}
    return Saved(chip, _stored(), _going_on(store), extras).text()


class _Game:
    """Raises ValueError if the header is damaged."""

    def __init__(self, data: bytes) -> None:
        file = io.BytesIO(data)
        self.header = header = journal.read_header(file)
        self.id = header.chip, header.number, header.salt
        self._entries = data[file.tell() :]

    def play(self) -> bytes:
        """The entries without their CRCs, which change with a name."""
        entries = self._entries
        return b"".join([entries[at : at + 4] for at in range(0, len(entries), journal.ENTRY_BYTES)])


def _games(journals: dict[int, bytes]) -> dict[int, _Game]:
    games = {}
    for number, data in journals.items():
        try:
            games[number] = _Game(data)
        except ValueError:  # nothing can open it. It stays where it is, and in every file saved there
            pass
    return games


def add(store: "Any", state: "Any", text: str) -> dict[str, int]:
    """Count the games that were added, updated and already here. Raises Refused before changing anything.

    A game keeps its id. One that was played on both here and there is kept both ways. `state` is the
    firmware's module, and the firmware must be started again afterwards.
    """
    saved = saved_file.read(text)
    own = _going_on(store)
    store.release()
    here = _games(_stored())
    by_id: dict[object, list[int]] = {}
    for number, game in here.items():
        by_id.setdefault(game.id, []).append(number)
    counts = {"added": 0, "updated": 0, "known": 0}
    store.counter = shelves.counter_past_all(store.counter)
    placed = {}
    for theirs, game in sorted(_games(saved.journals).items()):
        if not (play := game.play()):
            continue
        versions = {number: here[number].play() for number in by_id.get(game.id, ())}
        if any(version.startswith(play) for version in versions.values()):
            counts["known"] += 1
            continue
        shorter = [number for number, version in versions.items() if play.startswith(version)]
        counts["updated" if shorter else "added"] += 1
        if shorter:
            number = shorter[0]
        else:
            number = store.counter * 2 + journal.is_dice_only(theirs)
            store.counter += 1
        _write(saves.journal_path(number), saved.journals[theirs])
        here[number], placed[theirs] = game, number
    for name in EXTRAS:
        if name in saved.extras and not saves.exists(f"{saves.FOLDER}/{name}"):
            _write(f"{saves.FOLDER}/{name}", saved.extras[name])
    # If the list of games to continue overflows, this browser's own stay on it.
    loaded = [placed[number] for number in saved.going_on if number in placed]
    own_dice = [number for number in own if journal.is_dice_only(number)]
    own_games = [number for number in own if number not in own_dice]
    first = own[:1] if own_games else loaded[:1]  # a few trial rolls give way to the game that was brought
    for number in reversed(first + own_games + own_dice + loaded):
        if number in here and state.in_catalog(here[number].header):
            state.make_current(store, number, here[number].header)
    return counts
