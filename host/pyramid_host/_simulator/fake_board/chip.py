"""The processor from one reset to the next: it spends time, takes interrupts, and can lose power."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from .parts.uart import CTRL_C

if TYPE_CHECKING:
    from ..board import Board

CALL_US = 5  # about one call of a built-in function
RISING, FALLING = 1, 2
_QUEUE_DEPTH = 8
_IDLE_AFTER_US = 1_000_000
_LONGEST_OVERSLEEP_US = 500_000
_OVERSLEEP_SHARE = 32
_WAKE_EARLY_US = 50_000  # so that the firmware has caught up with the time before anyone looks


class Halt(BaseException):
    """Unwinds the firmware at a power cut or a reset. From then on nothing that it does has any effect."""


class CtrlC(KeyboardInterrupt):
    """Came over the simulated serial line, and not from the terminal that runs the simulator."""


class Chip:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self.clock = board.clock
        self.alive = True
        self.sleeping = False
        self.listening = False  # the firmware has looked at the serial port, so its loop is running
        self.unchanged_reads = 0  # of the input registers since the last sleep
        self.interrupt_character = CTRL_C
        self.pull_ups = 0
        self.rtc_memory = b""
        self.disturbed_until_us = 0  # until then the LEDs' interrupt may be served late
        self.pin_handlers: dict[int, tuple[int, Callable[[], object]]] = {}  # by GPIO, after their edges
        self._uptime_offset_us = board.uptime_us - self.clock.now_us
        self._queue: deque[Callable[[], object]] = deque()
        self._latched: set[int] | None = None  # while the GPIO interrupt is masked
        self._in_handler = False
        self._interrupted = False

    def halt(self) -> None:
        self.alive = False
        raise Halt

    def restart_interpreter(self, duration_us: int) -> None:
        """A soft reset keeps the clock, the pins' set-up and the serial port's input, but no handler."""
        self.listening = False
        self.pin_handlers.clear()
        self._queue.clear()
        self.sleeping = True
        self.clock.advance_to(self.clock.now_us + duration_us, stalled=True)
        self.sleeping = False

    def check_alive(self) -> None:
        if not self.alive:
            raise Halt

    def spend(self, duration_us: int, stalled: bool = False) -> None:
        """A blocking call. Handlers that fall due wait until it returns."""
        if not self.alive:
            raise Halt
        clock = self.clock
        end_us = clock.now_us + duration_us
        if end_us < clock.next_due_us and not stalled:
            clock.now_us = end_us
        else:
            clock.advance_to(end_us, stalled)
        if self._queue or self._interrupted:
            self.run_pending()

    def read_clock_us(self) -> int:
        stopwatch = self.board.stopwatch
        self.spend(CALL_US + stopwatch() if stopwatch else CALL_US)
        return self.clock.now_us + self._uptime_offset_us

    def spend_masked(self, duration_us: int) -> None:
        """With interrupts masked, as in flash. Each pin remembers one edge; the lowest is served first."""
        latched: set[int] = set()
        self._latched = latched
        try:
            self.clock.advance_to(self.clock.now_us + duration_us, stalled=True)
        finally:
            self._latched = None
        for pin in sorted(latched):
            self.schedule(self.pin_handlers[pin][1])

    def sleep(self, duration_us: int) -> None:
        """Handlers run on time. When nothing has changed for long, the sleep is stretched to skip ahead."""
        if not self.alive:
            raise Halt
        clock = self.clock
        self.unchanged_reads = 0
        end_us = clock.now_us + duration_us
        idle_us = clock.now_us - clock.last_activity_us
        if idle_us > _IDLE_AFTER_US and not self.board.switches.pressed:
            stretched_us = clock.now_us + min(idle_us // _OVERSLEEP_SHARE, _LONGEST_OVERSLEEP_US)
            end_us = max(end_us, min(stretched_us, clock.next_due_us - _WAKE_EARLY_US))
        while True:
            if self._queue or self._interrupted:
                self.run_pending()
            if end_us < clock.next_due_us:
                clock.now_us = max(clock.now_us, end_us)
                return
            self.sleeping = True
            clock.advance_to(clock.next_due_us)
            self.sleeping = False

    def schedule(self, handler: Callable[[], object]) -> bool:
        if len(self._queue) >= _QUEUE_DEPTH:
            return False
        self._queue.append(handler)
        return True

    def on_edge(self, pin: int, closed: bool) -> None:
        edges, handler = self.pin_handlers.get(pin, (0, None))
        if handler and edges & (FALLING if closed else RISING):
            self.disturb(0)
            if self._latched is None:
                self.schedule(handler)
            else:
                self._latched.add(pin)

    def disturb(self, duration_us: int) -> None:
        self.disturbed_until_us = max(self.disturbed_until_us, self.clock.now_us + duration_us)

    def on_ctrl_c(self) -> bool:
        if self.interrupt_character != CTRL_C:
            return False
        self._interrupted = True
        return True

    def run_pending(self) -> None:
        if self._interrupted:
            self._interrupted = False
            raise CtrlC
        if self._in_handler:
            return
        self._in_handler = True
        try:
            while self._queue:
                try:
                    self._queue.popleft()()
                except (Exception, CtrlC) as error:  # MicroPython prints it and carries on
                    self.board.report_crash(error)
        finally:
            self._in_handler = False
