"""Answers `follow`, `move`, `fix`, `undo` and `back`, which come in mid-play and so allocate nothing.

The reply is built over the request, in the listener's own buffer.
"""

import struct
import sys

from pyramid_rules.actions import DICE, HOST, KEYS, PLAYER
from pyramid_rules.catalog import GAMES
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

from .. import modules, moves
from ..drivers.clock import ticks_diff
from ..storage.journal import ENTRY_BYTES
from ..storage.match import QUEUE_BYTES
from ..ui.keys import BACK, CAPSTONE, ROW_KEYS
from ..ui.pixels import copy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device

_LONGEST_TAG = const(11)  # with the two marks before it and the space after it
_CRC_DIGITS = const(8)
_MOST_DIGITS = const(10)
_HIGHEST_TENTH = const(0x3FFFFFFF // 10)  # of a number that can take another digit and stay a small integer
_HEAD_BYTES = const(15)
_MOST_ENTRIES = const(6)  # so that a reply fits the port's 128-byte FIFO
_PAYLOAD_AT = const(160)  # in the line, beyond the longest reply
_SAME_MOMENT_MS = const(500)  # a key this soon after a phone's move was meant for the turn before
_SAME_ENTRY_MS = const(1500)  # and so was the rest of what that key began

_SPACE = const(32)
_ZERO = const(48)
_EQUALS = const(61)
_LINE_FEED = const(10)
_BASE64 = const(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
# The CRC-32 of each four bits: the low halves, then the high.
_CRCS = const((
    0x0000, 0x1064, 0x20C8, 0x30AC, 0x4190, 0x51F4, 0x6158, 0x713C,
    0x8320, 0x9344, 0xA3E8, 0xB38C, 0xC2B0, 0xD2D4, 0xE278, 0xF21C,
    0x0000, 0x1DB7, 0x3B6E, 0x26D9, 0x76DC, 0x6B6B, 0x4DB2, 0x5005,
    0xEDB8, 0xF00F, 0xD6D6, 0xCB61, 0x9B64, 0x86D3, 0xA00A, 0xBDBD,
))  # fmt: skip


class Live:
    def __init__(self, device: "Device", line: bytearray) -> None:
        self._device = device
        self._line = line
        self._at = self._moved_at = self._guard_ms = 0
        self._game = device.match.game
        self._senders = bytearray([KEYS] * (KIND_MASK + 1))  # by kind of move
        self._has_dice = False
        if device.match.rules:
            modules.briefly(self._read_actions)
        else:
            self._game = -1

    def _read_actions(self) -> None:
        for action in modules.load(GAMES[self._game].folder + ".actions", "pyramid_rules.").ACTIONS:
            self._senders[action.kind] = action.sender
            self._has_dice |= action.sender == DICE

    def answer(self, verb: bytes, length: int, now: int) -> bool:
        """Returns False, with the line untouched, if this was made for another game than the one in hand."""
        device = self._device
        match = device.match
        line = self._line
        if match.rules and match.game != self._game:
            return False
        at = line.find(b" ", 0, length) + 1
        if at > _LONGEST_TAG or length < at + _CRC_DIGITS or not self.checksum(length - _CRC_DIGITS):
            return True
        self._at = at + len(verb)
        first = self.number()
        size = 0
        if first < 0:
            status = b"bad"
        elif match.unsaved or not match.rules or device.panel.screen.deaf:
            status = b"busy"
        elif verb == b"follow ":
            status = b"ok"
            size = self._pack_news(first, now)
        elif first != device.store.listed[0].number or self.number() != match.entries:
            status = b"stale"
        elif self.number() != match.crc:
            status = b"stale"
        elif verb == b"back ":
            device.switcher.return_to_game()
            status = b"ok"
        else:
            status = self._act(verb, length - _CRC_DIGITS, now)
        self._reply(at, status, size)
        return True

    def _pack_news(self, first: int, now: int) -> int:
        """The journal's mark, the keys' state, and the entries from the `first` on. Returns their size."""
        device = self._device
        match = device.match
        home = device.switcher.home
        line = self._line
        size = min(max(match.entries - first, 0), _MOST_ENTRIES) * ENTRY_BYTES
        number = device.store.listed[0].number
        quiet = 0xFFFF if device.idle.stage else device.idle.keep_time(now) // 100
        held = 1 if device.panel.screen is not home or match.typing else home.cancels() << home.turned
        struct.pack_into("<IIIHB", line, _PAYLOAD_AT, number, match.entries, match.crc, quiet, held)
        for index in range(size):
            line[_PAYLOAD_AT + _HEAD_BYTES + index] = match.queue[(first * ENTRY_BYTES + index) % QUEUE_BYTES]
        return _HEAD_BYTES + size

    def _reply(self, at: int, status: bytes, size: int) -> None:
        line = self._line
        line[1] = _EQUALS
        at = copy(line, at, status, 0, len(status)) + 1
        line[at - 1] = _SPACE
        for index in range(_PAYLOAD_AT, _PAYLOAD_AT + size, 3):
            bits = line[index] << 16 | line[index + 1] << 8 | line[index + 2]
            for shift in range(18, -1, -6):
                line[at] = _BASE64[bits >> shift & 63]
                at += 1
        line[at] = _SPACE
        self.checksum(at + 1)
        line[at + 1 + _CRC_DIGITS] = _LINE_FEED
        sys.stdout.buffer.write(line, 0, at + 2 + _CRC_DIGITS)

    def _act(self, verb: bytes, end: int, now: int) -> bytes:
        device = self._device
        match = device.match
        home = device.switcher.home
        move = moves.A_ROLL
        if self._at < end:
            move = self.number()
            sender = PLAYER if verb == b"move " else HOST
            if move < 0 or verb == b"undo " or self._senders[move & KIND_MASK] != sender:
                return b"bad"
        elif verb == b"fix " or verb == b"move " and not self._has_dice:
            return b"bad"
        if home is None or device.panel.screen is not home:
            return b"menu"
        if match.typing:
            match.phone_waits = True
            key = b". Back lets it go first" if device.text.numbered else b""
            device.panel.notice(b"A phone waits").put(key)
            return b"keys"
        if home.cancels() and not home.turned or device.keys.down >> BACK & 1:
            return b"keys"
        device.idle.wake()
        device.dice.stir(now)
        device.panel.notice(b"")
        if verb == b"move ":
            status = moves.play(device, move)
        else:
            status = moves.fix(device, move) if verb == b"fix " else moves.undo(device)
        if status == b"ok":
            device.save()
            self._moved_at = now
            self._guard_ms = _SAME_MOMENT_MS
        return status

    def swallows_keys(self, now: int) -> bool:
        """Just after a phone's move, refuse keys that would make another. Returns whether it took them."""
        if not self._guard_ms or ticks_diff(now, self._moved_at) > self._guard_ms:
            self._guard_ms = 0
            return False
        device = self._device
        key = device.keys.scan(now)
        if ROW_KEYS <= key < CAPSTONE:  # it begins no move, so it is put back for the screen
            self._guard_ms = 0
            device.keys.pressed |= 1 << key
        elif 0 <= key <= CAPSTONE:
            self._guard_ms = _SAME_ENTRY_MS
            device.panel.screen.refuse(b"A phone just moved. See whose turn it is")
        return True

    def number(self) -> int:
        """The next argument, or -1."""
        number = 0
        for at in range(self._at, self._at + _MOST_DIGITS + 1):
            if self._line[at] == _SPACE and at > self._at:
                self._at = at + 1
                return number
            digit = self._line[at] - _ZERO
            if not 0 <= digit <= 9 or number >= _HIGHEST_TENTH:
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
