"""The file of "Save my games", which the site writes and both the site and `pyramid sync` read."""

import binascii
import json

from pyramid_device.link.protocol import checksum
from pyramid_device.storage.journal import is_newer

MOST_BYTES = 20_000_000
EXTRAS = ("roster", "sets", "used", "settings")  # of the files in `saves/`

_KIND = "Dice Pyramid games"
_FORMAT = 1


class Refused(Exception):
    """Its one argument says why, to follow the file's name."""


class Saved:
    def __init__(
        self, chip: bytes, journals: dict[int, bytes], going_on: list[int], extras: dict[str, bytes]
    ) -> None:
        self.chip = chip  # of the browser that wrote it
        self.journals = journals  # by their numbers there. One that it had loaded has another in its header
        self.going_on = going_on  # the numbers of the unfinished games, latest first
        self.extras = extras

    def text(self) -> str:
        return json.dumps(
            {
                "kind": _KIND,
                "format": _FORMAT,
                "chip": self.chip.hex(),
                "going_on": self.going_on,
                "journals": {str(number): _encoded(data) for number, data in self.journals.items()},
                "extras": {name: _encoded(data) for name, data in self.extras.items()},
                "check": self.check(),
            }
        )

    def check(self) -> str:
        crc = binascii.crc32(self.chip + str(self.going_on).encode())
        for name, data in sorted(self.journals.items()) + sorted(self.extras.items()):
            crc = binascii.crc32(data, binascii.crc32(f"{name} {len(data)} ".encode(), crc))
        return checksum(crc).decode()


def _encoded(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()


def read(text: str) -> Saved:
    if _KIND not in text:
        raise Refused('is not a file from "Save my games", or is damaged')
    try:
        stored = json.loads(text)
        if stored["kind"] != _KIND:
            raise ValueError
        newer = stored["format"] != _FORMAT
        if not newer:
            saved = Saved(
                bytes.fromhex(stored["chip"]),
                {int(number): binascii.a2b_base64(data) for number, data in stored["journals"].items()},
                [int(number) for number in stored["going_on"]],
                {name: binascii.a2b_base64(data) for name, data in stored["extras"].items()},
            )
            if saved.check() != stored["check"]:
                raise ValueError
            newer = any(is_newer(data) for data in saved.journals.values())
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RuntimeError):
        raise Refused("is damaged or cut short") from None
    if newer:
        raise Refused("was saved by a newer version of Dice Pyramid, or is damaged")
    return saved
