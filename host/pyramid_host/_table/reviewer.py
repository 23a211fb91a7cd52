"""Makes a finished game's review page when it is first asked for, off the event loop."""

import asyncio
import threading

from .._records.record import Record


class _Unwanted(Exception):
    pass


class Reviewer:
    """It keeps one game's page. Work on any other is stopped, as it can take seconds."""

    def __init__(self) -> None:
        self._job: tuple[Record, asyncio.Future[bytes | None]] | None = None
        self._unwanted = threading.Event()

    async def page(self, record: Record) -> bytes | None:
        """None if the work was stopped."""
        if self._job is None or self._job[0] != record:
            self.stop()
            self._unwanted = threading.Event()
            self._job = record, asyncio.ensure_future(asyncio.to_thread(_make, record, self._unwanted))
        return await asyncio.shield(self._job[1])  # others may be waiting for it too

    def stop(self) -> None:
        self._unwanted.set()


def _make(record: Record, unwanted: threading.Event) -> bytes | None:
    from .._review.page import review_page

    def check(share: float) -> None:
        if unwanted.is_set():
            raise _Unwanted

    try:
        return review_page(record, check).encode(errors="replace")
    except _Unwanted:
        return None
