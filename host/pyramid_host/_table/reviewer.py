"""Makes a finished game's review page when it is first asked for, off the event loop."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from .._records.record import Record


class _Unwanted(Exception):
    pass


@dataclass
class _Job:
    record: Record
    percent: int = 0
    wanted: bool = True
    own: list[list[str]] = field(default_factory=list)  # by seat
    page: "asyncio.Future[bytes | None]" = field(init=False)


class Reviewer:
    """It keeps one game's page. Work on any other is stopped, as it can take seconds.

    `on_progress` may be called on any thread.
    """

    def __init__(self, on_progress: Callable[[], None] = lambda: None) -> None:
        self._on_progress = on_progress
        self._job: _Job | None = None

    def start(self, record: Record) -> "asyncio.Future[bytes | None]":
        if self._job is None or self._job.record != record:
            self.stop()
            self._job = job = _Job(record)
            job.page = asyncio.ensure_future(asyncio.to_thread(self._make, job))
            job.page.add_done_callback(lambda _: self._on_progress())
        return self._job.page

    async def page(self, record: Record) -> bytes | None:
        """None if the work was stopped."""
        return await asyncio.shield(self.start(record))  # others may be waiting for it too

    def percent(self, record: Record) -> int | None:
        """None until it is asked for, and 100 once there is nothing to wait for."""
        if self._job is None or self._job.record != record:
            return None
        return 100 if self._job.page.done() else self._job.percent

    def own(self, record: Record, seat: int) -> list[str] | None:
        return self._job.own[seat] if self.percent(record) == 100 and self._job and self._job.own else None

    def stop(self) -> None:
        if self._job:
            self._job.wanted = False

    def _make(self, job: _Job) -> bytes | None:
        from .._review.page import page_of
        from .._review.review import for_onlookers, review_of
        from .._review.words import own_review

        def note(share: float) -> None:
            if not job.wanted:
                raise _Unwanted
            if (percent := min(5 * int(20 * share), 95)) != job.percent:
                job.percent = percent
                self._on_progress()

        try:
            review = review_of(for_onlookers(job.record), note)
        except _Unwanted:
            return None
        job.own = [own_review(review, seat) for seat in range(len(review.end.players))]
        return page_of(review).encode(errors="replace")
