"""Keeps a copy of the device's current journal in step, on a thread that alone uses the port.

Others hand it errands, and it sends one between two polls. So the device never has two requests at once.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from itertools import count
from queue import Empty, PriorityQueue
from typing import Any

from .._link.connection import Connection, LostConnection
from .._link.follow import POLL_S, SILENCE_S, Copy, Mark, follow_words, move_words, read_news
from .._link.frames import Reply
from .._link.remote import Remote
from .._system.errors import DeviceError

Opener = Callable[[], AbstractContextManager[Connection]]

_LONGEST_SILENCE_S = 8.0  # which outlasts a slap race; then the port is opened afresh
_PAST_A_TUMBLE_S = 1.1
_REOPEN_S = 0.5
_MOVE_WAIT_S = 0.7  # a move that could not be sent in this time is refused, rather than made late
_REQUEST_ATTEMPTS = 8
_MOVE, _REQUEST = range(2)

UNANSWERED = Reply(b"", "unanswered", b"")
FLASH_IT = "This pyramid's firmware is old, so the screen lags and phones cannot move. Run 'make flash'."


@dataclass(frozen=True)
class Sighting:
    """All that is known of the device. The copy outlasts the connection."""

    copy: Copy | None = None
    device_id: str | None = None  # None while the port is lost
    silent_s: float = 0  # for how long it has left polls unanswered
    read_only: bool = False
    trouble: str = ""  # why the port is lost
    played: bool = False  # whether the copy has grown while it was watched


@dataclass(order=True)
class _Errand:
    priority: int
    place: int
    words: str = field(compare=False)
    attempts: int = field(compare=False)
    send_by: float = field(compare=False, default=float("inf"))
    result: "Future[Reply]" = field(compare=False, default_factory=Future)

    def fail(self) -> None:
        self.result.set_exception(DeviceError("the pyramid is out of touch"))


class _Stopped(Exception):
    pass


class Follower:
    """`on_sighting` is called on the follower's thread, at each change."""

    def __init__(self, opener: Opener, on_sighting: Callable[[Sighting], None]) -> None:
        self.sighting = Sighting()
        self._opener = opener
        self._on_sighting = on_sighting
        self._errands: PriorityQueue[_Errand] = PriorityQueue()
        self._places = count()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="follower", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(SILENCE_S * 2)
        self._fail_errands()

    def move(self, mark: Mark, move: int | None) -> "Future[Reply]":
        """Ask for a move, or with None for a roll. It is answered once the copy shows what came of it."""
        send_by = time.monotonic() + _MOVE_WAIT_S
        return self._queue(_Errand(_MOVE, next(self._places), move_words(mark, move), 1, send_by))

    def request(self, words: str) -> "Future[Reply]":
        """It is answered once no die is tumbling, so that a journal read this way gives no roll away."""
        return self._queue(_Errand(_REQUEST, next(self._places), words, _REQUEST_ATTEMPTS))

    def _queue(self, errand: _Errand) -> "Future[Reply]":
        self._errands.put(errand)
        if self._stop.is_set() or self.sighting.device_id is None:
            self._fail_errands()
        return errand.result

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                with self._opener() as connection:
                    self._follow(connection)
            except LostConnection as error:
                self._tell(device_id=None, trouble=f"{error.cause}: check the cable")
            except DeviceError as error:
                self._tell(device_id=None, trouble=str(error))
            except _Stopped:
                pass
            self._fail_errands()
            self._stop.wait(_REOPEN_S)

    def _follow(self, connection: Connection) -> None:
        greeting = Remote(connection).hello()
        if mismatch := greeting.mismatch():
            raise DeviceError(mismatch)
        read_only = self._poll(connection, None).status == "unknown"
        old_firmware = _OldFirmware(Remote(connection)) if read_only else None

        def look() -> bool:
            copy = old_firmware.look() if old_firmware else self._look(connection)
            if copy:
                self._see(copy)
            return copy is not None

        # A device in its self-test has no game to show, but it is in touch.
        give_up = time.monotonic() + 2 * _PAST_A_TUMBLE_S
        while not look() and time.monotonic() < give_up:
            self._pause(POLL_S)
        self._tell(device_id=greeting.device_id, silent_s=0, read_only=read_only, trouble="")
        while True:
            try:
                errand = self._errands.get(timeout=POLL_S)
            except Empty:
                self._pause(0)
                look()
            else:
                self._run_errand(errand, connection, look)

    def _run_errand(self, errand: _Errand, connection: Connection, look: Callable[[], bool]) -> None:
        try:
            in_time = time.monotonic() <= errand.send_by
            reply = connection.ask(errand.words, SILENCE_S) if in_time else None
            give_up = time.monotonic() + 2 * _PAST_A_TUMBLE_S
            while not look() and not self.sighting.read_only and time.monotonic() < give_up:
                self._pause(POLL_S)
        except BaseException:
            errand.fail()
            raise
        errand.attempts -= 1
        if reply or not errand.attempts:
            errand.result.set_result(reply or UNANSWERED)
        else:
            self._errands.put(errand)

    def _look(self, connection: Connection) -> Copy | None:
        """All that the device has saved and shown, or None while it tumbles a die or has no game in hand."""
        copy = self.sighting.copy
        while (reply := self._poll(connection, copy)).status != "busy":
            try:
                mark, entries = read_news(reply.payload)
            except ValueError:
                raise DeviceError(f"the reply from {connection.name} makes no sense") from None
            longer = copy.extended(entries) if copy and copy.mark.number == mark.number else None
            if longer and longer.mark == mark:
                return longer
            if longer is None or longer == copy:
                # What is read may run on to a die that is still tumbling, so it is cut at the mark.
                copy = Copy.of(Remote(connection).read(mark.number) or b"", mark.entries)
                if copy is None or copy.mark != mark:
                    raise DeviceError("the pyramid's save of this game cannot be read: replug it")
                return copy
            copy = longer
        return None

    def _poll(self, connection: Connection, copy: Copy | None) -> Reply:
        began = time.monotonic()
        while not (reply := connection.ask(follow_words(copy), SILENCE_S)):
            if time.monotonic() - began > _LONGEST_SILENCE_S:
                raise DeviceError(f"no answer from the pyramid on {connection.name}")
            self._tell(silent_s=time.monotonic() - began)
            self._pause(POLL_S)
        self._tell(silent_s=0)
        return reply

    def _see(self, copy: Copy) -> None:
        before = self.sighting.copy
        if copy != before:
            grew = before is not None and copy.data.startswith(before.data)
            self._tell(copy=copy, played=grew and self.sighting.device_id is not None)

    def _tell(self, **changes: Any) -> None:
        sighting = replace(self.sighting, **changes)
        if sighting != self.sighting:
            self.sighting = sighting
            self._on_sighting(sighting)

    def _pause(self, length_s: float) -> None:
        if self._stop.wait(length_s):
            raise _Stopped

    def _fail_errands(self) -> None:
        while True:
            try:
                self._errands.get_nowait().fail()
            except Empty:
                return


class _OldFirmware:
    """Follows a firmware with no `follow`. It cannot say when a die lands, so what it saves is held back."""

    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._held: Copy | None = None
        self._due = 0.0

    def look(self) -> Copy | None:
        if time.monotonic() < self._due:
            return None
        landed = self._held
        for number in self._remote.state().recent[:1]:
            self._held = self._read(number)
        self._due = time.monotonic() + _PAST_A_TUMBLE_S
        return landed

    def _read(self, number: int) -> Copy | None:
        held = self._held
        if held and held.mark.number == number:
            tail = self._remote.read(number, len(held.data) - 2) or b""
            if tail[:2] == held.data[-2:]:
                return held.extended(tail[2:])
        return Copy.of(self._remote.read(number) or b"")
