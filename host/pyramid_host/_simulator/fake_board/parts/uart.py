"""The serial line at 115200 baud, and the board's small input ring."""

from collections import deque

from ..clock import Clock, Deadline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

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
        self._on_the_wire = b""
        self._wire_free = Deadline(clock)  # when the last of those bytes arrives
        self._ring: deque[int] = deque((), RING_BYTES)
        self._output = bytearray()
        self._fifo_empty = Deadline(clock)

    def host_write(self, data: bytes) -> None:
        self.waiting()
        time_us = max(self._wire_free.us, self._clock.now_us)
        for byte in data:
            time_us += BYTE_US
            if byte == CTRL_C:  # which interrupts, whether or not anyone reads
                self._clock.at(time_us, self.waiting)
        self._on_the_wire += data
        self._wire_free.us = self._clock.last_activity_us = time_us

    def host_read(self) -> bytes:
        data, self._output = self._output, bytearray()
        return bytes(data)

    @property
    def backlog_us(self) -> int:
        """How long the bytes already written will take to arrive."""
        return max(0, self._wire_free.us - self._clock.now_us)

    def listen(self, on_ctrl_c: "Callable[[], bool] | None") -> None:
        """Start or stop receiving. Whatever came before is lost."""
        while self.waiting():
            self.take()
        self.on_ctrl_c = on_ctrl_c

    def waiting(self) -> int:
        """How many bytes the ring holds. Only reads empty it, so filling it late gives the same result."""
        if wire := self._on_the_wire:
            arrived = len(wire) - (self.backlog_us + BYTE_US - 1) // BYTE_US
            self._on_the_wire = wire[arrived:]
            for byte in wire[:arrived]:
                self.receive(byte)
        return len(self._ring)

    def receive(self, byte: int) -> None:
        if byte == CTRL_C and self.on_ctrl_c and self.on_ctrl_c():
            return
        if len(self._ring) < RING_BYTES:
            self._ring.append(byte)
        elif self.on_ctrl_c:
            self.dropped += 1

    def take(self) -> int:
        return self._ring.popleft()

    def send(self, data: bytes, start: int = 0, count: int | None = None) -> int:
        """Returns the microseconds for which the sender is blocked by a full FIFO."""
        count = len(data) if count is None else count
        self.carry(data, start, count)
        now_us = self._clock.now_us
        self._fifo_empty.us = max(self._fifo_empty.us, now_us) + count * BYTE_US
        self._clock.mark_activity()
        return max(0, self._fifo_empty.us - _FIFO_BYTES * BYTE_US - now_us)

    def carry(self, data: bytes, start: int, count: int) -> None:
        self._output += memoryview(data)[start : start + count]
