"""Sends one request at a time, and repeats it if the line loses or damages it or its reply."""

import secrets
import time
from collections import Counter
from collections.abc import Callable
from typing import Protocol

from pyramid_device.link.protocol import MOST_READ_BYTES

from .._system.errors import DeviceError
from .bootloader import PROBE, InBootloader, is_bootloader
from .frames import REPLY_MARK, REQUEST_MARK, Reply, parse_reply, request_line

TIMEOUT_S = 30.0  # outlasts a reboot, a slap race, and making room on a slow flash
_FIRST_SILENCE_S = 0.4
_LONGEST_SILENCE_S = 4.0
_FEWEST_ATTEMPTS = 8  # even with a short timeout
_LONGEST_NOISE_S = 2.5  # the extra wait in each attempt for a port that sends bytes but no reply
_PROBES = 3  # for the bootloader, once a request has had no answer
_MOST_BUFFERED_BYTES = 8192
_LEAST_CHUNK_BYTES = 24
_RESTART = b"\x03\x02\x04"  # abandon the line, leave the raw prompt, and soft-reset into main.py


class NotRunning(DeviceError):
    """Nothing on the port answers as the pyramid's firmware does."""


class LostConnection(DeviceError):
    def __init__(self, name: str, error: OSError) -> None:
        self.cause = f"lost the connection to {name} ({error})"
        super().__init__(f"{self.cause}: check the cable and run the command again; nothing is lost")


class Port(Protocol):
    """The part of a pyserial port that the link uses. `read` gives up after a short while."""

    @property
    def in_waiting(self) -> int: ...
    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes, /) -> int | None: ...


class Connection:
    def __init__(self, port: Port, name: str, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = name
        self.retries = 0
        self.chunk_bytes = MOST_READ_BYTES  # shrinks on a bad line, where long replies seldom arrive whole
        self._port = port
        self._clock = clock
        self._tag = secrets.randbelow(0x10000)  # so that a reply meant for an earlier run is not taken
        self._unread = b""
        self._noise = b""
        self._restarted = False
        self._first_silence_s = _FIRST_SILENCE_S
        self._unanswered: Counter[bytes] = Counter()  # copies sent, by tag
        self._last_progress = 0.0

    def request(self, words: str | Callable[[], str], timeout_s: float = TIMEOUT_S) -> Reply:
        """Repeat a request until it is answered. A callable is asked for the words before each attempt."""
        tag = self._next_tag()
        self._last_progress = self._clock()
        silence_s = self._first_silence_s
        try:
            while self._clock() < self._last_progress + timeout_s:
                self._port.write(request_line(tag, words if isinstance(words, str) else words()))
                self._unanswered[tag] += 1
                if reply := self._listen(tag, silence_s):
                    self.chunk_bytes = min(self.chunk_bytes * 5 // 4, MOST_READ_BYTES)
                    self._unanswered -= Counter([tag])
                    return reply
                self.retries += 1
                silence_s = min(silence_s * 1.5, _LONGEST_SILENCE_S, timeout_s / _FEWEST_ATTEMPTS)
                self._restart_from_prompt()
            for _ in range(_PROBES):
                if REPLY_MARK in self._noise or is_bootloader(self._noise):
                    break
                self._port.write(PROBE)
                if reply := self._listen(tag, _FIRST_SILENCE_S):
                    return reply
        except OSError as error:
            raise LostConnection(self.name, error) from None
        raise self._diagnosis()

    def ask(self, words: str, silence_s: float) -> Reply | None:
        """Send a request just once, for a caller that paces its own repeats."""
        tag = self._next_tag()
        try:
            self._port.write(request_line(tag, words))
            return self._listen(tag, silence_s)
        except OSError as error:
            raise LostConnection(self.name, error) from None

    def _next_tag(self) -> bytes:
        self._tag = self._tag + 1 & 0xFFFF
        self._noise = b""
        return b"%x" % self._tag

    def _listen(self, tag: bytes, silence_s: float) -> Reply | None:
        started = last_byte_at = self._clock()
        while True:
            while b"\n" in self._unread:
                line, _, self._unread = self._unread.partition(b"\n")
                reply = parse_reply(line)
                if reply and reply.tag == tag:
                    return reply
                if reply:
                    self._allow_for_backlog(reply.tag)
                elif self._is_damaged_reply(line):
                    return None
            now = self._clock()
            if now - last_byte_at > silence_s or now - started > silence_s + _LONGEST_NOISE_S:
                line, self._unread = self._unread, b""  # its line feed may be all that was lost
                reply = parse_reply(line)
                if reply is None:
                    self._is_damaged_reply(line)
                return reply if reply and reply.tag == tag else None
            if data := self._port.read(max(1, min(self._port.in_waiting, _MOST_BUFFERED_BYTES))):
                self._unread = (self._unread + data)[-_MOST_BUFFERED_BYTES:]
                last_byte_at = self._clock()

    def _allow_for_backlog(self, tag: bytes) -> None:
        """A second reply to an earlier request shows that the device is slow, and that nothing was lost."""
        if self._unanswered[tag]:
            self._unanswered[tag] -= 1
            self._last_progress = self._clock()
            self._first_silence_s = min(self._first_silence_s * 1.5, _LONGEST_SILENCE_S)

    def _is_damaged_reply(self, line: bytes) -> bool:
        self._noise = (self._noise + line + b"\n")[-_MOST_BUFFERED_BYTES:]
        if REPLY_MARK in line:
            self.chunk_bytes = max(self.chunk_bytes // 2, _LEAST_CHUNK_BYTES)
        return REPLY_MARK in line

    def _restart_from_prompt(self) -> None:
        """Restart a board that a stray Ctrl-C left at the Python prompt, where it echoes requests."""
        if REQUEST_MARK + b"%x " % self._tag in self._noise and not self._restarted:
            self._restarted = True
            self._noise = b""
            self._port.write(_RESTART)

    def _diagnosis(self) -> DeviceError:
        name = self.name
        if is_bootloader(self._noise):
            return InBootloader(name)
        if b"filesystem appears to be corrupted" in self._noise:
            return DeviceError(
                f"the board on {name} has a corrupted filesystem: 'make flash' offers to erase it"
            )
        if REQUEST_MARK + b"%x " % self._tag in self._noise:
            return NotRunning(
                f"{name} only echoes, so the pyramid's firmware is not running: run 'make flash'"
            )
        if REPLY_MARK in self._noise:
            return DeviceError(
                f"the replies on {name} keep arriving damaged: try another cable or USB socket"
            )
        return NotRunning(f"no answer from a pyramid on {name}: replug it; a new board needs 'make flash'")
