"""The device's requests as methods."""

import base64
import io
import re
import struct
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from pyramid_device.link.protocol import MOST_SEALED_BYTES, PROTOCOL
from pyramid_device.storage.journal import Header, read_header, seal

from .._system.errors import DeviceError
from .connection import Connection
from .frames import Reply, crc_word
from .ports import open_port

GREETING_TIMEOUT_S = 8.0  # opening the port may reboot the board
_MOST_PUT_BYTES = 144  # as base64, with the rest of its line, this fits the device's line buffer
_MOST_FILE_BYTES = 4 << 20  # the whole flash

_REFUSALS = {
    "full": "the device's flash is full of games that are not synced: run 'pyramid sync', then try again",
    "flash": "the device could not use its flash: try again, then run 'pyramid doctor'",
    "memory": "the device is short of memory: leave its menus or replug it, then try again",
    "stale": "a new game was begun on the device meanwhile: try again",
    "refused": "those players and house rules do not go together",
    "missing": "the device no longer has that",
    "busy": "the device is busy for a moment: try again",
}


@dataclass(frozen=True)
class Greeting:
    protocol: int
    firmware: str
    micropython: str
    device_id: str
    board: str = "devkit"  # releases that do not say ran on no other

    def mismatch(self) -> str | None:
        """Says which side to update, if the device and this program speak different protocols."""
        if self.protocol == PROTOCOL:
            return None
        if self.protocol < PROTOCOL:
            return f"the device's firmware {self.firmware} is older: run 'make flash', which keeps its games"
        return f"the device's firmware {self.firmware} is newer: update this program to match"


@dataclass(frozen=True)
class State:
    epoch: str  # changes when the device's numbering starts afresh
    counter: int  # every journal's number is below twice this
    recent: tuple[int, ...]  # the only journals that can still change, the current one first

    @property
    def current(self) -> int:
        return self.recent[0] if self.recent else 0


class Memory(NamedTuple):
    free_heap: int  # bytes, as are the other two
    free_flash: int
    total_flash: int


def _set_up(header: Header) -> tuple[object, ...]:
    return header.game, header.level, header.options, header.bots, header.names


def greet(port: str, timeout_s: float = GREETING_TIMEOUT_S) -> Greeting:
    with open_port(port) as opened:
        return Remote(Connection(opened, port)).hello(timeout_s)


class Requester(Protocol):
    """The part of a Connection that Remote uses."""

    name: str
    chunk_bytes: int

    def request(self, words: str | Callable[[], str], timeout_s: float = ...) -> Reply: ...


class Remote:
    def __init__(self, connection: Requester) -> None:
        self.connection = connection

    def hello(self, timeout_s: float = GREETING_TIMEOUT_S) -> Greeting:
        payload = self._checked_payload(self.connection.request("hello", timeout_s))
        found = re.match(rb"(\d{1,6}) ([!-~]{1,40}) ([!-~]{1,40}) ([0-9a-f]{2,32})\b ?(\w{,20})", payload)
        if not found:
            raise self._malformed_reply()
        protocol, firmware, micropython, device_id, board = (word.decode() for word in found.groups())
        return Greeting(int(protocol), firmware, micropython, device_id, board or Greeting.board)

    def state(self) -> State:
        payload = self._checked_payload(self.connection.request("state"))
        epoch, numbers = payload[:4], payload[4:]
        counter, *recent = self._numbers(numbers, at_least=1)
        return State(epoch.hex(), counter, tuple(recent))

    def health(self) -> Memory:
        payload = self._checked_payload(self.connection.request("health"))
        free_heap, free_flash, total_flash, *_ = self._numbers(payload, at_least=3)
        return Memory(free_heap, free_flash, total_flash)

    def journal_numbers(self, wanted: range) -> list[int]:
        found: list[int] = []
        while (lowest := found[-1] + 1 if found else wanted.start) < wanted.stop:
            page = self._numbers(self._checked_payload(self.connection.request(f"list {lowest}")))
            if not page:
                break
            if min(page) < lowest:
                raise self._malformed_reply()
            found += page
        return [number for number in found if number in wanted]

    def read(self, what: int | str, offset: int = 0) -> bytes | None:
        """A file from `offset` on, or None if there is no such file. Journals only ever grow."""
        connection = self.connection
        data = b""

        def next_piece() -> str:
            return f"read {what} {offset + len(data)} {connection.chunk_bytes}"

        while True:
            reply = connection.request(next_piece)
            if reply.status == "missing":
                return None
            payload = self._checked_payload(reply)
            size_field, piece = payload[:4], payload[4:]
            (size,) = self._numbers(size_field, at_least=1)
            data += piece
            if offset + len(data) >= size:
                return data
            if not piece or size > _MOST_FILE_BYTES:
                raise self._malformed_reply()

    def write_sealed(self, what: str, body: bytes) -> None:
        sealed = seal(body)
        if self.read(what) != sealed:
            reply = self._upload(f"keep {what}", sealed)
            if reply.status != "ok" and self.read(what) != sealed:  # perhaps only the first reply was lost
                self._checked_payload(reply)

    def write_journal(self, number: int, journal: bytes) -> None:
        reply = self._upload(f"push {self.state().current}", journal)
        if reply.status != "ok":
            kept = (self.read(number) or b"").startswith(journal) and number in self.state().recent
            if not kept:
                self._checked_payload(reply)

    # Each command names the `current` journal, so that two people who ask at once get one game. A repeat
    # after a lost reply is stale too, so then the device's state says whether the first one worked.

    def begin(self, current: int, header: Header) -> None:
        set_up = f"{header.game} {header.level} {header.seats} {header.options} {header.bots}"
        self._check_begun(self._upload(f"begin {current} {set_up}", header.names), header)

    def again(self, current: int) -> None:
        """Begin a game like the current one."""
        before = self._header(current)
        self._check_begun(self.connection.request(f"again {current}"), before)

    def resume(self, current: int, number: int) -> None:
        reply = self.connection.request(f"resume {current} {number}")
        if reply.status != "stale" or self.state().current != number:
            self._checked_payload(reply)

    def name(self, current: int, seat: int, line: bytes, bot: bool = False) -> None:
        """`line` is a name as a header holds it."""
        self._checked_payload(self._upload(f"name {current} {seat} {bot:d}", line))

    def dice(self, current: int, entries: int, what: str, packed_set: bytes = b"") -> None:
        """`what` is `set`, `start` or `back`. The journal must still have that many entries."""
        reply = self._upload(f"dice {current} {entries} {what}", packed_set)
        if reply.status in ("stale", "refused"):
            raise DeviceError("the game has moved on, or takes no other dice")
        self._checked_payload(reply)

    def _check_begun(self, reply: Reply, wanted: Header | None) -> None:
        found = self._header(self.state().current) if reply.status == "stale" else None
        if not (found and wanted and _set_up(found) == _set_up(wanted)):
            self._checked_payload(reply)

    def _header(self, number: int) -> Header | None:
        try:
            return read_header(io.BytesIO(self.read(number) or b""))
        except ValueError:
            return None

    def mark_synced(self, below: int, sizes: Mapping[int, int]) -> None:
        """Let the device delete journals numbered below `below`. One in `sizes` must still have that size."""
        pairs = sorted(sizes.items())
        room = (MOST_SEALED_BYTES - 6) // 8
        if len(pairs) > room:
            below = sorted(sizes)[room]
        body = struct.pack("<I", below) + b"".join(struct.pack("<II", *pair) for pair in pairs[:room])
        self.write_sealed("synced", body)

    def clear_crash(self) -> None:
        reply = self.connection.request("clear")
        if reply.status != "missing":
            self._checked_payload(reply)

    def _upload(self, request: str, data: bytes) -> Reply:
        offset = 0
        while offset < len(data):
            # Retries must repeat the same piece, so its size follows the line's quality only between pieces.
            piece = data[offset : offset + min(self.connection.chunk_bytes, _MOST_PUT_BYTES)]
            self._checked_payload(self.connection.request(f"put {offset} {base64.b64encode(piece).decode()}"))
            offset += len(piece)
        return self.connection.request(f"{request} {crc_word(data)}")

    def _checked_payload(self, reply: Reply) -> bytes:
        if reply.status != "ok":
            raise DeviceError(
                _REFUSALS.get(reply.status, f"the device refused a request ('{reply.status}'): try again")
            )
        return reply.payload

    def _numbers(self, payload: bytes, at_least: int = 0) -> tuple[int, ...]:
        if len(payload) % 4 or len(payload) < 4 * at_least:
            raise self._malformed_reply()
        return struct.unpack(f"<{len(payload) // 4}I", payload)

    def _malformed_reply(self) -> DeviceError:
        return DeviceError(f"the reply from {self.connection.name} makes no sense: run 'make flash'")
