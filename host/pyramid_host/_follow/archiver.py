"""Keeps the library in step with what the follower sees, on a thread of its own.

During a game it files the follower's copy, and asks the device for nothing. A sync is due when it meets a
device or the game changes. Answering one holds up the device's keys, so it waits until they have been
quiet, and gives way to the next press or move.
"""

import tempfile
import threading
import time
from collections.abc import Callable
from datetime import date

from .._library.filing import Filer, SyncReport
from .._library.journals import UnreadableJournal, decode
from .._library.library import Library
from .._library.sync import sync
from .._link.follow import CHUNK_BYTES, Copy
from .._link.frames import Reply
from .._link.remote import Remote
from .._system.errors import DeviceError
from .._text.phrases import error_message
from .follower import DeviceStatus, Follower

_PAUSE_S = 0.5  # between two saves of a record, and so that the screen is served first
_RETRY_S = 10.0
QUIET_S = 10.0  # with no press and no move, before a sync


class _Interrupted(Exception):
    """Play has gone on, or the device is out of touch. A sync carries on later from where it was."""


class _QuietLine:
    """Stands in for the connection, which the follower's thread alone may use."""

    name = "the pyramid"
    chunk_bytes = CHUNK_BYTES

    def __init__(self, follower: Follower, is_quiet: Callable[[], bool]) -> None:
        self._follower = follower
        self._is_quiet = is_quiet

    def request(self, words: str | Callable[[], str], timeout_s: float = 0) -> Reply:
        if not self._is_quiet():
            raise _Interrupted
        try:
            return self._follower.request(words if isinstance(words, str) else words()).result()
        except DeviceError:
            raise _Interrupted from None


class Archiver:
    """`warn` is told of each problem once, and `on_change` after each piece of work, both on its thread."""

    def __init__(
        self, library: Library, follower: Follower, warn: Callable[[str], None], on_change: Callable[[], None]
    ) -> None:
        self.problem = ""  # why the library is behind, if it is
        self.synced = threading.Event()  # set by each sync
        self._library = library
        self._follower = follower
        self._remote = Remote(_QuietLine(follower, self._is_quiet))
        self._warn = warn
        self._on_change = on_change
        self._file_failures: list[str] = []
        self._sync_failures: list[str] = []
        self._warned: set[str] = set()
        self._dated: set[str] = set()
        self._lock = threading.Lock()
        # By journal, the latest copy and the day on which it was seen played, if it was.
        self._unfiled: dict[int, tuple[Copy, date | None]] = {}
        self._latest = DeviceStatus()
        self._sync_due = False
        self._quiet_at = 0.0
        self._news = threading.Event()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="archiver", daemon=True)

    @property
    def is_filed(self) -> bool:
        return not self._unfiled

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Files what is left. The follower must be closed first."""
        self._stop.set()
        self._news.set()
        if self._thread.is_alive():
            self._thread.join()

    def note(self, status: DeviceStatus) -> None:
        with self._lock:
            before, self._latest = self._latest, status
            if (status.copy, status.device_id) == (before.copy, before.device_id):
                return
            self._quiet_at = time.monotonic() + QUIET_S
            played = status.played and status.copy != before.copy
            self._sync_due |= not played
            if status.copy and status.copy != before.copy and status.copy.mark.entries:
                number = status.copy.mark.number
                _, day = self._unfiled.get(number, (None, None))
                self._unfiled[number] = status.copy, date.today() if played else day
        self._news.set()

    def _is_quiet(self) -> bool:
        return not (self._until_quiet_s() or self._stop.is_set())

    def _until_quiet_s(self) -> float:
        """A bot moves with no press, and a menu takes presses with no move."""
        return max(self._quiet_at - time.monotonic(), QUIET_S - self._follower.quiet_s, 0)

    def _run(self) -> None:
        wait_s = None
        while not self._stop.is_set():
            self._news.wait(wait_s)
            self._stop.wait(_PAUSE_S)
            self._news.clear()
            is_done = self._update_library()
            self._on_change()
            if not is_done:
                wait_s = _RETRY_S
            elif self._sync_due and self._latest.device_id:
                wait_s = self._until_quiet_s()
            else:
                wait_s = None
        self._update_library()

    def _update_library(self) -> bool:
        """Returns False if it must be tried again."""
        if not (self._unfiled or self._latest.device_id):
            return True
        try:
            # This finds a library that cannot be written before any game is played, or any key held up.
            self._library.private.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self._library.private).close()
            self._file_all()
            self._sync()
        except _Interrupted:
            pass
        except DeviceError:  # the screen says that it is out of touch
            return False
        except Exception as error:  # a full disk, or a fault in one game's notation, must not stop the screen
            self._report(f"the library is not in step: {error_message(error)}")
            self.problem = error_message(error)
            return False
        self.problem = next(iter(self._file_failures + self._sync_failures), "")
        return True

    def _file_all(self) -> None:
        with self._lock:
            unfiled = self._unfiled.copy()
        for number, (copy, played) in unfiled.items():
            self._file(copy, played)
            with self._lock:
                if self._unfiled[number][0] is copy:
                    del self._unfiled[number]

    def _file(self, copy: Copy, played: date | None) -> None:
        try:
            journal = decode(copy.data)
        except UnreadableJournal:  # a sync reports it
            return
        report = SyncReport("")
        filer = Filer(self._library, report, date.today())
        filer.file(journal, copy.data)
        if played and journal.id not in self._dated:
            filer.date_if_undated(journal.id, played)
            self._dated.add(journal.id)
        self._file_failures = report.failures
        self._report(*report.warnings, *report.failures)

    def _sync(self) -> None:
        with self._lock:
            device_id = self._latest.device_id
            if not (self._sync_due and device_id and self._is_quiet()):
                return
            self._sync_due = False
        try:
            report = sync(self._remote, device_id, self._library)
        except BaseException:
            self._sync_due = True
            raise
        self._sync_failures = report.failures
        self.synced.set()
        self._report(*report.warnings, *report.failures)

    def _report(self, *problems: str) -> None:
        for problem in problems:
            if problem not in self._warned:
                self._warned.add(problem)
                self._warn(problem)
