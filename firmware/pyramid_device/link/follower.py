"""Answers `follow` and `move`, which come in the middle of play and so allocate nothing.

The reply is built over the request, in the listener's own buffer.
"""

import struct
import sys

from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

from ..drivers.clock import ticks_diff
from ..storage.journal import ENTRY_BYTES
from ..ui.keys import BACK, CAPSTONE, ROW_KEYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device

_ASKS_FOR_ROLL = const(1 << 17)  # beyond the kinds, of which all from 16 on share a bit
# By game, a bit for each kind of move that a phone may send: no roll's result, no fix and no slap.
_PHONE_KINDS = const((0x2007C, 0x2003C, 0xD0, 0x20DFE, 0x20340))

# One object for all the statuses takes less room than one each. The constants are where they begin.
_STATUSES = const(b"ok bad busy stale menu keys bot refused ")
_OK = const(0)
_BAD = const(3)
_BUSY = const(7)
_STALE = const(12)
_MENU = const(18)
_KEYS = const(23)
_BOT = const(28)
_REFUSED = const(32)

_HEAD_BYTES = const(12)
_MOST_ENTRIES = const(6)  # so that a reply fits the port's 128-byte FIFO
_PAYLOAD_AT = const(160)  # in the line, beyond the longest reply
_SAME_MOMENT_MS = const(500)  # a key this soon after a phone's move was meant for the turn before
_SAME_ENTRY_MS = const(1500)  # and so was the rest of what that key began

_SPACE = const(32)
_BASE64 = const(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
# The CRC-32 of each four bits: the low halves, then the high.
_CRCS = const((
    0x0000, 0x1064, 0x20C8, 0x30AC, 0x4190, 0x51F4, 0x6158, 0x713C,
    0x8320, 0x9344, 0xA3E8, 0xB38C, 0xC2B0, 0xD2D4, 0xE278, 0xF21C,
    0x0000, 0x1DB7, 0x3B6E, 0x26D9, 0x76DC, 0x6B6B, 0x4DB2, 0x5005,
    0xEDB8, 0xF00F, 0xD6D6, 0xCB61, 0x9B64, 0x86D3, 0xA00A, 0xBDBD,
))  # fmt: skip


class Follower:
    def __init__(self, device: "Device", line: bytearray) -> None:
        self._device = device
        self._line = line
        self._at = self._since = self._due = 0

    def answer(self, length: int, now: int) -> bool:
        """Returns False, with the line untouched, if it has another verb."""
        line = self._line
        at = line.find(b" ", 0, length) + 1
        moving = line.startswith(b"move ", at)
        if at > 11 or not (moving or line.startswith(b"follow ", at)):
            return False
        if length < at + 8 or not self.checksum(length - 8):
            return True
        device = self._device
        match = device.match
        self._at = at + (5 if moving else 7)
        first = self.number()
        status = size = _OK
        if first < 0:
            status = _BAD
        elif match.unsaved or not match.rules or device.panel.screen.deaf:
            status = _BUSY
        elif moving:
            status = self.move(first, length - 8, now)
        else:
            size = _HEAD_BYTES + min(max(match.entries - first, 0), _MOST_ENTRIES) * ENTRY_BYTES
            struct.pack_into(
                "<III", line, _PAYLOAD_AT, device.store.listed[0].number, match.entries, match.crc
            )
            for index in range(size - _HEAD_BYTES):
                line[_PAYLOAD_AT + _HEAD_BYTES + index] = match.queue[first * ENTRY_BYTES + index & 255]
        line[1] = 61  # =
        for index in range(status, _STATUSES.find(b" ", status) + 1):
            line[at] = _STATUSES[index]
            at += 1
        for index in range(_PAYLOAD_AT, _PAYLOAD_AT + size, 3):
            bits = line[index] << 16 | line[index + 1] << 8 | line[index + 2]
            for shift in range(18, -1, -6):
                line[at] = _BASE64[bits >> shift & 63]
                at += 1
        line[at] = _SPACE
        self.checksum(at + 1)
        line[at + 9] = 10
        sys.stdout.buffer.write(line, 0, at + 10)
        return True

    def move(self, number: int, end: int, now: int) -> int:
        device = self._device
        match = device.match
        home = device.switcher.home
        if (
            number != device.store.listed[0].number
            or self.number() != match.entries
            or self.number() != match.crc
        ):
            return _STALE
        rolling = self._at == end
        move = 0 if rolling else self.number()
        kind = _ASKS_FOR_ROLL if rolling else 1 << min(move & KIND_MASK, 16)
        if move < 0 or match.game >= len(_PHONE_KINDS) or kind & ~_PHONE_KINDS[match.game] or not match.seats:
            return _BAD
        if home is None or device.panel.screen is not home:
            return _MENU
        if match.typing:
            match.phone_waits = True
            device.panel.notice(b"A phone waits. Back lets it go first")
            return _KEYS
        if home.cancels() and not home.turned or device.keys.down >> BACK & 1:
            return _KEYS
        if match.bots << 1 >> match.rules.turn() + 1 & 1:  # shifted, since NOBODY is -1
            return _BOT
        device.idle.wake()
        device.dice.stir(now)
        device.panel.notice(b"")
        if not (home.roll() if rolling else home.play(move)):
            return _REFUSED
        device.sound.tone(0)
        match.save()
        self._since = now
        self._due = _SAME_MOMENT_MS
        return _OK

    def follow(self, now: int) -> bool:
        """Just after a phone's move, refuse keys that would make another. Returns whether it took them."""
        if not self._due or ticks_diff(now, self._since) > self._due:
            self._due = 0
            return False
        device = self._device
        key = device.keys.scan(now)
        if ROW_KEYS <= key < CAPSTONE:  # it begins no move, so it is put back for the screen
            self._due = 0
            device.keys.pressed |= 1 << key
        elif 0 <= key <= CAPSTONE:
            self._due = _SAME_ENTRY_MS
            device.panel.screen.refuse(b"A phone just moved. See whose turn it is")
        return True

    def number(self) -> int:
        """The next argument, or -1."""
        number = 0
        for at in range(self._at, self._at + 10):
            digit = self._line[at] - 48
            if digit == _SPACE - 48 and at > self._at:
                self._at = at + 1
                return number
            if not 0 <= digit <= 9 or at == self._at + 9:
                break
            number = number * 10 + digit
        return -1

    def checksum(self, end: int) -> bool:
        """Write the line's CRC-32 at `end`, and return whether it was there already.

        It is worked in halves, since the whole would not be a small integer.
        """
        line = self._line
        low = high = 0xFFFF
        for at in range(end):
            low ^= line[at]
            for _ in range(2):
                nibble = low & 15
                low = (low >> 4 | (high & 15) << 12) ^ _CRCS[nibble]
                high = high >> 4 ^ _CRCS[16 + nibble]
        same = True
        for at in range(8):
            nibble = ~(high if at < 4 else low) >> 12 - at % 4 * 4 & 15
            digit = nibble + (48 if nibble < 10 else 87)
            same = same and line[end + at] == digit
            line[end + at] = digit
        return same
