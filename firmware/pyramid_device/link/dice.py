"""Answers `dice`: what the menus do to a game's dice, where that is not one move that the host could send."""

from pyramid_rules.catalog import GAMES

from .. import modules
from .requests import UPLOAD, upload_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device


def carry_out(device: "Device", words: list[bytes]) -> bytes:
    """The words are the journal's count of entries, what to do, and for a set the upload's CRC."""
    match = device.match
    if words[0] != b"%d" % match.entries:
        return b"stale"
    done = True
    if words[1] == b"back":
        match.put_back()
    else:
        try:
            remote = modules.load("games.%s.remote" % GAMES[match.game].folder)
        except ImportError:  # its menus do nothing to its dice
            return b"bad"
        done = remote.change_dice(device, words[1], _uploaded(words[2]) if words[1] == b"set" else b"")
    match.save()
    return b"ok" if done else b"refused"


def _uploaded(expected_crc: bytes) -> bytes:
    upload_size(expected_crc)
    with open(UPLOAD, "rb") as file:
        data: bytes = file.read()
    return data
