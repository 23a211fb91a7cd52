"""Makes a journal the game in hand, for the store. It is loaded only for that."""

import os

import machine

from .. import modules
from . import journal, saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pyramid_rules.game import Game

    from .store import Store


def resume(store: "Store", number: int, rules: "Game") -> bool:
    match = store.match
    path = saves.journal_path(number)
    try:
        with open(path, "rb") as file:
            header = journal.read_header(file)
            match.start(rules, header)
            sound = file.tell() + match.load(file) * journal.ENTRY_BYTES
            size = file.seek(0, 2)
        if sound < size:
            modules.load("storage.housekeeping").cut_off_damage(match, path, sound, size)
        match.file = open(path, "ab")
    except (OSError, ValueError):
        match.close()
        modules.load("storage.state").forget(store, number)
        return False
    if not (store.listed and store.listed[0].number == number):
        modules.load("storage.state").make_current(store, number, header)
    return True


def begin(
    store: "Store", header: journal.Header, rules: "Game", prepare: "Callable[[], None] | None"
) -> None:
    match = store.match
    data = header.pack(rules, store.next_number(header), machine.unique_id(), os.urandom(3))
    match.start(rules, header)
    match.file = open(saves.journal_path(header.number), "wb")
    match.file.write(data)
    if prepare:
        prepare()
        match.save()
    match.file.flush()
    modules.load("storage.state").make_current(store, header.number, header)
