"""Keeps a copy of the device's current journal in step, on a thread that alone uses the port.

Others hand it requests, and it sends one between two polls. So the device never has two requests at once.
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
from .._link.follow import FREE, POLL_S, SILENCE_S, Copy, follow_words, read_news
from .._link.frames import Reply
from .._link.remote import Remote
from .._system.errors import DeviceError

Job = Callable[[Remote], None]
Opener = Callable[[], AbstractContextManager[Connection]]

_LONGEST_SILENCE_S = 8.0  # which outlasts a slap race; then the port is opened afresh
_PAST_A_TUMBLE_S = 1.1
_PAST_A_RESTART_S = 10.0
_REOPEN_S = 0.5
_MOVE_WAIT_S = 0.7  # a move that could not be sent in this time is refused, rather than made late
_PAUSED_S = 3.0
_REQUEST_ATTEMPTS = 8
_MOVE, _OTHER = range(2)

_DONE = Reply(b"", "ok", b"")
UNANSWERED = Reply(b"", "unanswered", b"")
_FLASH_IT = "the pyramid's firmware is too old: update it with 'make flash', which keeps its games"


@dataclass(frozen=True)
class DeviceStatus:
    """All that is known of the device. The copy outlasts the connection."""

    copy: Copy | None = None
    device_id: str | None = None  # None while the port is lost
    silent_s: float = 0  # for how long it has left polls unanswered
    trouble: str = ""  # why the port is lost
    played: bool = False  # whether the copy has grown while it was watched
    left_open: int = FREE  # a menu or a page, once the keys have paused


@dataclass(order=True)
class _Request:
    priority: int
    place: int
    words: str | Job = field(compare=False)
    attempts: int = field(compare=False)
    send_by: float = field(compare=False, default=float("inf"))
    result: "Future[Reply]" = field(compare=False, default_factory=Future)

    def fail(self) -> None:
        self.result.set_exception(DeviceError("the pyramid went out of touch. See whether it was done"))


class _Stopped(Exception):
    pass


def _refusal_of(job: Job, connection: Connection) -> DeviceError | None:
    try:
        job(Remote(connection))
    except LostConnection:
        raise
    except DeviceError as error:
        return error
    return None


class Follower:
    """`on_change` is called on the follower's thread, at each change."""

    def __init__(self, opener: Opener, on_change: Callable[[DeviceStatus], None]) -> None:
        self.status = DeviceStatus()
        self.quiet_s = 0.0  # for how long nobody has used the keys
        self._panel = FREE
        self._opener = opener
        self._on_change = on_change
        self._requests: PriorityQueue[_Request] = PriorityQueue()
        self._places = count()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="follower", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(SILENCE_S * 2)
        self._fail_requests()

    def act(self, words: str) -> "Future[Reply]":
        """A move, a fix or an undo, sent once. It is answered once the copy shows what came of it."""
        return self._queue(_Request(_MOVE, next(self._places), words, 1, time.monotonic() + _MOVE_WAIT_S))

    def run(self, job: Job) -> "Future[Reply]":
        """Likewise for a command of several requests, which has the line to itself."""
        return self._queue(_Request(_MOVE, next(self._places), job, 1))

    def request(self, words: str) -> "Future[Reply]":
        """It is answered once no die is tumbling, so that a journal read this way gives no roll away."""
        return self._queue(_Request(_OTHER, next(self._places), words, _REQUEST_ATTEMPTS))

    def _queue(self, request: _Request) -> "Future[Reply]":
        self._requests.put(request)
        if self._stop.is_set() or self.status.device_id is None:
            self._fail_requests()
        return request.result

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
            self._fail_requests()
            self._stop.wait(_REOPEN_S)

    def _follow(self, connection: Connection) -> None:
        greeting = Remote(connection).hello()
        if mismatch := greeting.mismatch():
            raise DeviceError(mismatch)
        if self._poll(connection, None).status == "unknown":
            raise DeviceError(_FLASH_IT)
        self._catch_up(connection)  # a device in its self-test has no game to show, but it is in touch
        self._tell(device_id=greeting.device_id, silent_s=0, trouble="")
        while True:
            try:
                request = self._requests.get(timeout=POLL_S)
            except Empty:
                self._pause(0)
                self._look(connection)
            else:
                self._send(request, connection)

    def _send(self, request: _Request, connection: Connection) -> None:
        refusal = None
        try:
            if isinstance(request.words, str):
                in_time = time.monotonic() <= request.send_by
                reply = connection.ask(request.words, SILENCE_S) if in_time else None
                self._catch_up(connection)
            else:
                reply, refusal = _DONE, _refusal_of(request.words, connection)
                self._catch_up(connection, _PAST_A_RESTART_S)
        except BaseException:
            request.fail()
            raise
        request.attempts -= 1
        if refusal:
            request.result.set_exception(refusal)
        elif reply or not request.attempts:
            request.result.set_result(reply or UNANSWERED)
        else:
            self._requests.put(request)

    def _catch_up(self, connection: Connection, patience_s: float = 2 * _PAST_A_TUMBLE_S) -> None:
        give_up = time.monotonic() + patience_s
        while not self._look(connection) and time.monotonic() < give_up:
            self._pause(POLL_S)

    def _look(self, connection: Connection) -> bool:
        copy = self._read(connection)
        if copy:
            self._see(copy)
            self._tell(left_open=self._panel if self.quiet_s >= _PAUSED_S else FREE)
        return copy is not None

    def _read(self, connection: Connection) -> Copy | None:
        """All that the device has saved and shown, or None while it tumbles a die or has no game in hand."""
        copy = self.status.copy
        while (reply := self._poll(connection, copy)).status != "busy":
            try:
                mark, entries, self.quiet_s, self._panel = read_news(reply.payload)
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
        self.quiet_s = 0
        return None

    def _poll(self, connection: Connection, copy: Copy | None) -> Reply:
        began = time.monotonic()
        while not (reply := connection.ask(follow_words(copy), SILENCE_S)):
            if time.monotonic() - began > _LONGEST_SILENCE_S:
                raise DeviceError(f"no answer from the pyramid on {connection.name}")
            self.quiet_s = 0
            self._tell(silent_s=time.monotonic() - began)
            self._pause(POLL_S)
        self._tell(silent_s=0)
        return reply

    def _see(self, copy: Copy) -> None:
        before = self.status.copy
        if copy != before:
            grew = before is not None and copy.data.startswith(before.data)
            self._tell(copy=copy, played=grew and self.status.device_id is not None)

    def _tell(self, **changes: Any) -> None:
        status = replace(self.status, **changes)
        if status != self.status:
            self.status = status
            self._on_change(status)

    def _pause(self, length_s: float) -> None:
        if self._stop.wait(length_s):
            raise _Stopped

    def _fail_requests(self) -> None:
        while True:
            try:
                self._requests.get_nowait().fail()
            except Empty:
                return
