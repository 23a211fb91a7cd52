"""Keeps the library in step with what the follower sees, on a thread of its own.

During a game it files the follower's copy, and asks the device for nothing. It syncs only when it meets a
device or the game changes.
"""

import threading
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
from .follower import Follower, Sighting

_PAUSE_S = 0.5  # between two saves of a record, and so that the screen is served first
_RETRY_S = 10.0


class _Errands:
    """Stands in for the connection, which the follower's thread alone may use."""

    name = "the pyramid"
    chunk_bytes = CHUNK_BYTES

    def __init__(self, follower: Follower) -> None:
        self._follower = follower

    def request(self, words: str | Callable[[], str], timeout_s: float = 0) -> Reply:
        return self._follower.request(words if isinstance(words, str) else words()).result()


class Keeper:
    """`warn` is told of each problem once."""

    def __init__(self, library: Library, follower: Follower, warn: Callable[[str], None]) -> None:
        self._library = library
        self._remote = Remote(_Errands(follower))
        self._warn = warn
        self._warned: set[str] = set()
        self._dated: set[str] = set()
        self._lock = threading.Lock()
        # By journal, the latest copy and the day on which it was played.
        self._unfiled: dict[int, tuple[Copy, date]] = {}
        self._latest = Sighting()
        self._sync_due = False
        self._news = threading.Event()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="keeper", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Files what is left. The follower must be closed first."""
        self._stop.set()
        self._news.set()
        if self._thread.is_alive():
            self._thread.join()

    def note(self, sighting: Sighting) -> None:
        with self._lock:
            before, self._latest = self._latest, sighting
            if sighting.copy and sighting.copy != before.copy and sighting.played:
                self._unfiled[sighting.copy.mark.number] = sighting.copy, date.today()
            elif sighting.copy != before.copy or sighting.device_id != before.device_id:
                self._sync_due = True
        self._news.set()

    def _run(self) -> None:
        kept = True
        while not self._stop.is_set():
            self._news.wait(None if kept else _RETRY_S)
            self._stop.wait(_PAUSE_S)
            self._news.clear()
            kept = self._keep()
        self._keep()

    def _keep(self) -> bool:
        try:
            self._file_all()
            self._sync()
        except DeviceError:  # the screen says that it is out of touch
            return False
        except Exception as error:  # a full disk, or a fault in one game's notation, must not stop the screen
            self._report(f"the library is not in step: {error_message(error)}")
            return False
        return True

    def _file_all(self) -> None:
        with self._lock:
            unfiled = self._unfiled.copy()
        for number, (copy, played) in unfiled.items():
            self._file(copy, played)
            with self._lock:
                if self._unfiled[number][0] is copy:
                    del self._unfiled[number]

    def _file(self, copy: Copy, played: date) -> None:
        try:
            journal = decode(copy.data)
        except UnreadableJournal:  # a sync reports it
            return
        report = SyncReport("")
        self._library.private.mkdir(parents=True, exist_ok=True)
        filer = Filer(self._library, report, date.today())
        filer.file(journal, copy.data)
        if journal.id not in self._dated:
            filer.date_if_undated(journal.id, played)
            self._dated.add(journal.id)
        self._report(*report.warnings, *report.failures)

    def _sync(self) -> None:
        with self._lock:
            device_id = self._latest.device_id
            if not (self._sync_due and device_id) or self._stop.is_set():
                return
            self._sync_due = False
        try:
            report = sync(self._remote, device_id, self._library)
        except BaseException:
            self._sync_due = True
            raise
        if not self._stop.is_set():
            self._report(*report.warnings, *report.failures)

    def _report(self, *problems: str) -> None:
        for problem in problems:
            if problem not in self._warned:
                self._warned.add(problem)
                self._warn(problem)
