"""Answers `follow` and `move`, which come in the middle of play and so allocate nothing.

The reply is built over the request, in the listener's own buffer. The host keeps no part of this in memory
once it has stopped asking.
"""

import struct
import sys

from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

from ..drivers.clock import ticks_diff, ticks_us
from ..drivers.pins import BACK, CAPSTONE, ROW_KEYS
from ..storage.journal import ENTRY_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device

# By game, a bit for each kind of move that a phone may send: no roll's result, no fix and no slap.
_PHONE_KINDS = const((0x7C, 0x3C, 0xD0, 0xDFE))

_HEAD_BYTES = const(12)
_MOST_BYTES = const(60)  # of a payload, so that the reply fits the port's 128-byte FIFO
_PAYLOAD_AT = const(160)  # in the line, beyond the longest reply
_SAME_MOMENT_MS = const(500)  # a key this soon after a phone's move was meant for the turn before
_SAME_ENTRY_MS = const(1500)  # and so was the rest of what that key began

_BASE64 = const(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
_SPACE = const(32)
# The halves of the CRC-32 of each four bits.
_CRC_LOWS = (
    0x0000, 0x1064, 0x20C8, 0x30AC, 0x4190, 0x51F4, 0x6158, 0x713C,
    0x8320, 0x9344, 0xA3E8, 0xB38C, 0xC2B0, 0xD2D4, 0xE278, 0xF21C,
)  # fmt: skip
_CRC_HIGHS = (
    0x0000, 0x1DB7, 0x3B6E, 0x26D9, 0x76DC, 0x6B6B, 0x4DB2, 0x5005,
    0xEDB8, 0xF00F, 0xD6D6, 0xCB61, 0x9B64, 0x86D3, 0xA00A, 0xBDBD,
)  # fmt: skip


class Follower:
    def __init__(self, device: "Device", line: bytearray) -> None:
        self._device = device
        self._line = line
        self._length = self._since = self._due = 0

    def answer(self, length: int, now: int) -> bool:
        """Returns False, with the line untouched, if it has another verb."""
        line = self._line
        at = 2
        while at < length and line[at - 1] != _SPACE:
            at += 1
        moving = line.startswith(b"move ", at)
        if at > 11 or not (moving or line.startswith(b"follow ", at)):
            return False
        if length > at + 8 and self.checksum(length - 8):
            self._length = at + (5 if moving else 7)
            match = self._device.match
            first = self._number()
            if not 0 <= first or match.unsaved or not match.rules or self._device.panel.screen.deaf:
                self._reply(at, b"bad " if first < 0 else b"busy ", 0)
            elif moving:
                self._reply(at, self.move(first, length - 8, now), 0)
            else:
                size = min(_HEAD_BYTES + max(match.entries - first, 0) * ENTRY_BYTES, _MOST_BYTES)
                number = self._device.store.listed[0].number
                struct.pack_into("<III", line, _PAYLOAD_AT, number, match.entries, match.crc)
                for index in range(size - _HEAD_BYTES):
                    line[_PAYLOAD_AT + _HEAD_BYTES + index] = match.queue[
                        (first & 31) * ENTRY_BYTES + index & 255
                    ]
                self._reply(at, b"ok ", size)
        return True

    def move(self, number: int, end: int, now: int) -> bytes:
        device = self._device
        match = device.match
        home = device.switcher.home
        if (
            number != device.store.listed[0].number
            or self._number() != match.entries
            or self._number() != match.crc
        ):
            return b"stale "
        if home is None or device.panel.screen is not home:
            return b"menu "
        if home.cancels() or match.draft or device.keys.down >> BACK & 1:
            return b"keys "
        if match.bots << 1 >> match.rules.turn() + 1 & 1:
            return b"bot "
        rolling = self._length == end
        move = 0 if rolling else self._number()
        kinds = _PHONE_KINDS[match.game] if match.game < len(_PHONE_KINDS) and move >= 0 else 0
        if not (kinds and match.rules.seats() and (rolling or kinds >> (move & KIND_MASK) & 1)):
            return b"bad "
        device.idle.wake()
        device.dice.stir(ticks_us())
        device.panel.notice(b"")
        if not (home.roll() if rolling else home.play(move)):
            return b"refused "
        device.sound.tone(0)
        match.save()
        self._since = now
        self._due = _SAME_MOMENT_MS
        return b"ok "

    def follow(self, now: int) -> bool:
        """Just after a phone's move, refuse keys that would make another. Returns whether it took them."""
        if not self._due:
            return False
        device = self._device
        key = device.keys.scan(now)
        if ticks_diff(now, self._since) > self._due or ROW_KEYS <= key < CAPSTONE:
            self._due = 0
            device.keys.pressed |= 1 << key + 1 >> 1
        elif 0 <= key <= CAPSTONE:
            self._due = _SAME_ENTRY_MS
            device.panel.screen.refuse(b"A phone just moved. See whose turn it is")
        return True

    def _number(self) -> int:
        """The next argument, or -1."""
        number = 0
        for at in range(self._length, self._length + 10):
            digit = self._line[at] - 48
            if digit == _SPACE - 48 and at > self._length:
                self._length = at + 1
                return number
            if not 0 <= digit <= 9 or number > 99_999_999:
                break
            number = number * 10 + digit
        return -1

    def _reply(self, at: int, status: bytes, size: int) -> None:
        line = self._line
        line[1] = 61  # =
        for index in range(len(status)):
            line[at] = status[index]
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

    def checksum(self, end: int) -> bool:
        """Write the line's CRC-32 at `end`. Returns whether it was there already.

        It is worked in halves, since the whole would not be a small integer.
        """
        line = self._line
        low = high = 0xFFFF
        for at in range(end):
            low ^= line[at]
            for _ in range(2):
                nibble = low & 15
                low = (low >> 4 | (high & 15) << 12) ^ _CRC_LOWS[nibble]
                high = high >> 4 ^ _CRC_HIGHS[nibble]
        same = True
        for at in range(8):
            nibble = ~(high if at < 4 else low) >> 12 - at % 4 * 4 & 15
            digit = nibble + (48 if nibble < 10 else 87)
            same = same and line[end + at] == digit
            line[end + at] = digit
        return same
