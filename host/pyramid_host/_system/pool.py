"""A pool of processes that prints nothing on Ctrl-C and does not outlive its parent."""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, parent_process
from threading import Thread, Timer
from typing import Any, TypeVar

ResultT = TypeVar("ResultT")

_GRACE_SECONDS = 3


@contextmanager
def worker_pool(jobs: int | None = None) -> Iterator[ProcessPoolExecutor]:
    """Work that has not begun is dropped on the way out, so that Ctrl-C need not wait for it."""
    others = set(active_children())
    pool = _Pool(jobs, initializer=_follow_the_parent)

    def end_workers() -> None:
        for worker in set(active_children()) - others:
            worker.kill()

    patience = Timer(_GRACE_SECONDS, end_workers)
    try:
        yield pool
    except BaseException:
        patience.start()  # a user's bot may never return
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        patience.cancel()


class _Pool(ProcessPoolExecutor):
    def submit(self, work: Callable[..., ResultT], /, *args: Any, **kwargs: Any) -> Future[ResultT]:
        """Workers start here. They inherit the blocked signal, which covers them until they ignore it."""
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(work, *args, **kwargs)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(work, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_the_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it: a pool's workers would wait for ever."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_after_the_parent, daemon=True).start()


def _exit_after_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
