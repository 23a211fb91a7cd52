"""The cable from the simulated board to the table screen's follower, which runs on another thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from .._link.connection import Connection
from .._system.errors import DeviceError

_READ_TIMEOUT_S = 0.05


class TableCable:
    """Like a USB serial port, it fails while there is no board at its far end."""

    def __init__(self) -> None:
        self._change = threading.Condition()
        self._to_board = self._to_host = b""
        self._fault = ""

    # The board's end

    def cut(self, fault: str) -> None:
        """Say why the board cannot be reached, or with no words that it can."""
        with self._change:
            self._fault = fault
            if fault:
                self._to_board = self._to_host = b""

    def take(self) -> bytes:
        with self._change:
            data, self._to_board = self._to_board, b""
        return data

    def give(self, data: bytes) -> None:
        with self._change:
            self._to_host += data
            self._change.notify()

    # The host's end

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        if self._fault:
            raise DeviceError(self._fault)
        yield Connection(self, "the simulator")

    @property
    def in_waiting(self) -> int:
        return len(self._to_host)

    def read(self, size: int, /) -> bytes:
        with self._change:
            self._check()
            self._change.wait_for(lambda: self._to_host, _READ_TIMEOUT_S)
            data, self._to_host = self._to_host[:size], self._to_host[size:]
        return data

    def write(self, data: bytes, /) -> int:
        with self._change:
            self._check()
            self._to_board += data
        return len(data)

    def _check(self) -> None:
        if self._fault:
            raise DeviceError(self._fault)
