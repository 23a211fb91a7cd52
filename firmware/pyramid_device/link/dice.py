"""Answers `dice`: what the menus do to a game's dice, where that is not one move that the host could send."""

from pyramid_rules.catalog import GAMES

from .requests import UPLOAD, upload_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device


def carry_out(device: "Device", words: list[bytes]) -> bytes:
    """The words are the journal's count of entries, what to do, and for a set the upload's CRC."""
    match = device.match
    asked = GAMES[match.game].folder, words[1]
    if words[0] != b"%d" % match.entries:
        return b"stale"
    done = True
    if words[1] == b"back":
        match.put_back()
    elif asked == ("camel_up", b"start"):
        done = not match.play(match.rules.roll_start(device.dice))
    elif asked == ("any_dice", b"set"):
        done = _choose_set(device, words[2])
    else:
        raise ValueError
    match.save()
    return b"ok" if done else b"refused"


def _choose_set(device: "Device", expected_crc: bytes) -> bool:
    from pyramid_rules.any_dice import Rules

    from ..games.any_dice.describe import defines_a_set, sets_in

    upload_size(expected_crc)
    with open(UPLOAD, "rb") as file:
        moves = file.read()
    if sets_in(moves) != [moves] or not defines_a_set(moves, Rules()):
        raise ValueError
    return bool(device.switcher.fixer().choice().use(moves))
