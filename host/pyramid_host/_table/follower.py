"""Keeps a copy of the device's current journal in step, on a thread that alone uses the port.

Others hand it errands, and it runs one between two polls. So the device never has two requests at once.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from queue import Empty, PriorityQueue

from .._errors import DeviceError
from .._link.connection import Connection, LostConnection
from .._link.follow import Copy, Mark, follow_words, move_words, read_news
from .._link.frames import Reply
from .._link.remote import Remote

Opener = Callable[[], AbstractContextManager[Connection]]

POLL_S = 0.04
# A poll that has no answer is not repeated sooner, so that ten seconds' worth fit the device's input ring.
SILENCE_S = 1.2
_MOST_SILENCES = 7  # which outlast a slap race; then the port is opened afresh
_REOPEN_S = 0.5
_HELLO_S = 4.0
_MOVE_WAIT_S = 0.7  # a move that could not be sent in this time is refused, rather than made late
_OLD_POLL_S = 1.1  # longer than any tumble
_MOVE, _REQUEST = range(2)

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
    run: Callable[[Connection], Reply] = field(compare=False)
    result: "Future[Reply]" = field(compare=False, default_factory=Future)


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
        self._watching = False  # whether the copy has been in step since the port was opened
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="follower", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(SILENCE_S * 2)

    def move(self, mark: Mark, move: int | None) -> "Future[Reply]":
        """Ask for a move, or with None for a roll. It is answered once the copy shows what came of it."""
        asked_at = time.monotonic()

        def run(connection: Connection) -> Reply:
            if time.monotonic() - asked_at > _MOVE_WAIT_S:
                return Reply(b"", "late", b"")
            return connection.ask(move_words(mark, move), SILENCE_S) or Reply(b"", "unanswered", b"")

        return self._queue(_MOVE, run)

    def request(self, words: str | Callable[[], str]) -> "Future[Reply]":
        """It is answered once no die is tumbling, so that a journal read this way gives no roll away."""
        return self._queue(_REQUEST, lambda connection: connection.request(words, _HELLO_S * 2))

    def _queue(self, priority: int, run: Callable[[Connection], Reply]) -> "Future[Reply]":
        errand = _Errand(priority, next(self._places), run)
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
        greeting = Remote(connection).hello(_HELLO_S)
        if mismatch := greeting.mismatch():
            raise DeviceError(mismatch)
        read_only = connection.request(follow_words(None), _HELLO_S * 2).status == "unknown"
        catch_up = (
            _OldFirmware(connection, self._see, self._pause).catch_up
            if read_only
            else partial(self._catch_up, connection)
        )
        self._watching = False
        catch_up()
        self._tell(device_id=greeting.device_id, silent_s=0, read_only=read_only, trouble="")
        self._watching = True
        while True:
            try:
                errand = self._errands.get(timeout=POLL_S)
            except Empty:
                errand = None
            try:
                reply = errand.run(connection) if errand else None
                catch_up()
            except (DeviceError, _Stopped):
                if errand:
                    _fail(errand)
                raise
            if errand and reply:
                errand.result.set_result(reply)

    def _catch_up(self, connection: Connection) -> None:
        """Returns once the copy is all that the device has saved and shown."""
        copy = self.sighting.copy
        while True:
            reply = self._poll(connection, copy)
            if reply.status == "busy":
                self._pause(POLL_S)
                continue
            try:
                mark, entries = read_news(reply.payload)
            except ValueError:
                raise DeviceError(f"the reply from {connection.name} makes no sense") from None
            longer = copy.extended(entries) if copy and copy.mark.number == mark.number else None
            if longer and longer.mark == mark:
                self._see(longer)
                return
            if longer and longer != copy and longer.mark.entries < mark.entries:
                copy = longer
                continue
            # What is read may run on to a die that is still tumbling, so it is cut at the mark.
            copy = Copy.of(Remote(connection).read(mark.number) or b"", mark.entries)
            if copy is None or copy.mark != mark:
                raise DeviceError("the pyramid's save of this game cannot be read: replug it")

    def _poll(self, connection: Connection, copy: Copy | None) -> Reply:
        for silences in range(1, _MOST_SILENCES + 1):
            self._pause(0)
            if reply := connection.ask(follow_words(copy), SILENCE_S):
                self._tell(silent_s=0)
                return reply
            self._tell(silent_s=silences * SILENCE_S)
        raise DeviceError(f"no answer from the pyramid on {connection.name}")

    def _see(self, copy: Copy) -> None:
        before = self.sighting.copy
        if copy != before:
            grew = before is not None and copy.data.startswith(before.data)
            self._tell(copy=copy, played=grew and self._watching)

    def _tell(self, **changes: object) -> None:
        sighting = replace(self.sighting, **changes)  # type: ignore[arg-type]
        if sighting != self.sighting:
            self.sighting = sighting
            self._on_sighting(sighting)

    def _pause(self, length_s: float) -> None:
        if self._stop.wait(length_s):
            raise _Stopped

    def _fail_errands(self) -> None:
        while True:
            try:
                _fail(self._errands.get_nowait())
            except Empty:
                return


def _fail(errand: _Errand) -> None:
    errand.result.set_exception(DeviceError("the pyramid is out of touch"))


class _OldFirmware:
    """Follows a firmware with no `follow`. It cannot say when a die lands, so what it saves is held back."""

    def __init__(
        self, connection: Connection, see: Callable[[Copy], None], pause: Callable[[float], None]
    ) -> None:
        self._remote = Remote(connection)
        self._see = see
        self._pause = pause
        self._held: Copy | None = None
        self._due = 0.0

    def catch_up(self) -> None:
        self._pause(0)
        if time.monotonic() < self._due:
            return
        if self._held:
            self._see(self._held)
        for number in self._remote.state().recent[:1]:
            self._held = self._read(number)
        self._due = time.monotonic() + _OLD_POLL_S

    def _read(self, number: int) -> Copy | None:
        held = self._held
        if held and held.mark.number == number:
            tail = self._remote.read(number, len(held.data) - 2) or b""
            if tail[:2] == held.data[-2:]:
                return held.extended(tail[2:])
        return Copy.of(self._remote.read(number) or b"")
