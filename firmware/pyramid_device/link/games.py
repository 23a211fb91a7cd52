"""The requests that change the game in hand, or who plays it. Each begins with that game's number."""

import os

from pyramid_rules.catalog import EASY_BOTS, GAMES
from pyramid_rules.compat import const

from .. import commands, modules
from ..storage import journal, saves
from ..storage.state import in_catalog
from .requests import UPLOAD, upload_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device

_MOST_SEATS = const(10)


def carry_out(device: "Device", verb: bytes, words: list[bytes]) -> bytes:
    """Returns the reply's status. Raises ValueError or IndexError for wrong arguments."""
    if _number(words[0]) != device.store.current_number():
        return b"stale"
    device.idle.wake()
    if verb == b"resume":
        for recent in device.store.recent():
            if recent.number == _number(words[1]):
                return commands.resume(device, recent.number, recent.game)
        return b"missing"
    if verb == b"push":
        upload_size(words[1])
        return _push(device)
    if verb == b"begin":
        game, level, seats, options, bots = [_number(word) for word in words[1:-1]]
        header = journal.Header(game, level, seats, options, bots, _uploaded_names(words[-1], _MOST_SEATS))
        everyone = (1 << min(seats, _MOST_SEATS)) - 1
        if not in_catalog(header) or bots & ~(everyone | EASY_BOTS):
            raise ValueError
        if bots and (bots & everyone == everyone or not GAMES[game].levels[level].has_bots):
            raise ValueError
        return commands.begin(device, header)
    if not device.match.rules or verb == b"name" and device.panel.screen.deaf:
        return b"busy"
    if verb == b"dice":
        return bytes(modules.load("link.dice").carry_out(device, words[1:]))
    if verb == b"again":
        return commands.begin(device, *commands.rematch(device))
    if _number(words[1]) >= _MOST_SEATS:
        raise ValueError
    return commands.name(device, _number(words[1]), _uploaded_names(words[3], 1), words[2] == b"1")


def _number(word: bytes) -> int:
    if not word.isdigit():
        raise ValueError
    return int(word.decode())


def _uploaded_names(expected_crc: bytes, most_lines: int) -> bytes:
    if upload_size(expected_crc) > most_lines * journal.MOST_NAME_BYTES:
        raise ValueError
    with open(UPLOAD, "rb") as file:
        names: bytes = file.read()
    if names.count(b"\n") >= most_lines:
        raise ValueError
    return names


def _push(device: "Device") -> bytes:
    """Take the upload as a whole journal, and go on with it."""
    store = device.store
    with open(UPLOAD, "rb") as file:
        header = journal.read_header(file)
    if not in_catalog(header):
        raise ValueError
    if not store.make_room():
        os.remove(UPLOAD)
        return b"full"
    if header.number != store.next_number(header):  # only now, since making room may move the counter
        return b"stale"
    path = saves.journal_path(header.number)
    os.rename(UPLOAD, path)
    if commands.resume(device, header.number, header.game) != b"ok":
        os.remove(path)  # the loading screen brings back the game before
        raise ValueError
    device.panel.notice(b"Game received")
    return b"ok"
