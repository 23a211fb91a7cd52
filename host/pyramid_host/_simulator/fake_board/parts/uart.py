"""The serial line at 115200 baud, and the board's small input ring."""

from collections import deque
from collections.abc import Callable

from ..clock import Clock

BYTE_US = 87
RING_BYTES = 259
CTRL_C = 3
_FIFO_BYTES = 128


class Uart:
    def __init__(self, clock: Clock) -> None:
        self.dropped = 0  # bytes lost because the ring was full
        # Returns whether it consumed the Ctrl-C. It is None while the board is not receiving.
        self.on_ctrl_c: Callable[[], bool] | None = None
        self._clock = clock
        self._on_the_wire: deque[tuple[int, int]] = deque()  # pairs of arrival time and byte
        self._wire_free_us = 0
        self._ring: deque[int] = deque()
        self._output = bytearray()
        self._fifo_empty_us = 0

    def host_write(self, data: bytes) -> None:
        time_us = max(self._wire_free_us, self._clock.now_us)
        for byte in data:
            time_us += BYTE_US
            if byte == CTRL_C:
                self._clock.at(time_us, self._ctrl_c)
            else:
                self._on_the_wire.append((time_us, byte))
        self._wire_free_us = time_us
        self._clock.last_activity_us = time_us

    def host_read(self) -> bytes:
        data = bytes(self._output)
        self._output.clear()
        return data

    @property
    def backlog_us(self) -> int:
        """How long the bytes already written will take to arrive."""
        return max(0, self._wire_free_us - self._clock.now_us)

    def listen(self, on_ctrl_c: Callable[[], bool] | None) -> None:
        """Start or stop receiving. Whatever came before is lost."""
        self.waiting()
        self._ring.clear()
        self.on_ctrl_c = on_ctrl_c

    def waiting(self) -> int:
        """How many bytes the ring holds. Only reads empty it, so filling it late gives the same result."""
        wire = self._on_the_wire
        while wire and wire[0][0] <= self._clock.now_us:
            self._receive(wire.popleft()[1])
        return len(self._ring)

    def take(self) -> int:
        return self._ring.popleft()

    def send(self, data: bytes) -> int:
        """Returns the microseconds for which the sender is blocked by a full FIFO."""
        now_us = self._clock.now_us
        self._output += data
        self._fifo_empty_us = max(self._fifo_empty_us, now_us) + len(data) * BYTE_US
        self._clock.mark_activity()
        return max(0, self._fifo_empty_us - _FIFO_BYTES * BYTE_US - now_us)

    def _ctrl_c(self) -> None:
        self.waiting()
        if not (self.on_ctrl_c and self.on_ctrl_c()):
            self._receive(CTRL_C)

    def _receive(self, byte: int) -> None:
        if len(self._ring) < RING_BYTES:
            self._ring.append(byte)
        elif self.on_ctrl_c:
            self.dropped += 1
