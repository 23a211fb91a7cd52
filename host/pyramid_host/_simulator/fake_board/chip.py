"""The processor from one reset to the next: it spends time, takes interrupts, and can lose power."""

from collections import deque

from .board import Board
from .clock import TICKS_MASK, Deadline
from .parts.uart import CTRL_C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .modules.pin import Pin

CALL_US = 5  # about one call of a built-in function
GPIO_COUNT = 40
RISING, FALLING = 1, 2

# The filesystem's part of the flash.
BLOCK_BYTES = 4096
BLOCKS = 512
ERASE_US = 70_000
PROGRAM_US = 800
READ_US = 30  # an estimate; the data sheet gives only the erase and program times
COLD_CACHE_US = 20_000  # a guess at how long after a write the interrupts' code must come from flash again

_QUEUE_DEPTH = 8


class Halt(BaseException):
    """Unwinds the firmware at a power cut or a reset. From then on nothing that it does has any effect."""


class CtrlC(KeyboardInterrupt):
    """Came over the simulated serial line, and not from the terminal that runs the simulator."""


class Chip:
    def __init__(self, board: Board, uptime_us: int = 0) -> None:
        self.board = board
        self.clock = board.clock
        self.alive = True
        self.sleeping = False
        self.listening = False  # the firmware has looked at the serial port, so its loop is running
        self.unchanged_reads = 0  # of the input registers since the last sleep or edge
        self.interrupt_character = CTRL_C
        self.pins: list[Pin | None] = [None] * GPIO_COUNT  # those that this interpreter has made
        self.pull_ups = [0, 0]  # a bit for each GPIO, as in the two input registers
        self.inputs_off = bytearray(GPIO_COUNT)
        self.driven_low = bytearray(GPIO_COUNT)
        self.spi_hertz = [0, 0, 0]  # by bus
        self.rtc_memory = b""
        self.bus_us = 0  # the time spent waiting for hardware, for the rigs' profiles
        self.disturbed = Deadline(self.clock)  # until then the LEDs' interrupt may be served late
        self._queue: deque[Any] = deque((), 2 * _QUEUE_DEPTH)  # each handler, then its pin
        self._latched = bytearray(GPIO_COUNT)
        self._masked = self._any_latched = self._in_handler = self._interrupted = False
        self.set_uptime(uptime_us)

    def halt(self) -> None:
        self.alive = False
        raise Halt

    def restart_interpreter(self, duration_us: int) -> None:
        """A soft reset keeps the clock, the pins' set-up and the serial port's input, but no handler."""
        self.listening = False
        self.pins = [None] * GPIO_COUNT
        self._queue = deque((), 2 * _QUEUE_DEPTH)
        self.sleeping = True
        self.clock.advance_to(self.clock.now_us + duration_us, stalled=True)
        self.sleeping = False

    def check_alive(self) -> None:
        if not self.alive:
            raise Halt

    # Time

    def set_uptime(self, uptime_us: int) -> None:
        """The offsets are negative, so that adding the time to one leaves a small integer."""
        offset_us = uptime_us - self.clock.now_us
        self._offset_us = (offset_us & TICKS_MASK) - TICKS_MASK - 1
        self._offset_ms = (offset_us // 1000 & TICKS_MASK) - TICKS_MASK - 1
        self._odd_us = offset_us % 1000

    def ticks_us(self) -> int:
        stopwatch = self.board.stopwatch
        self.spend(CALL_US + stopwatch() if stopwatch else CALL_US)
        return self.clock.now_us + self._offset_us & TICKS_MASK

    def ticks_ms(self) -> int:
        stopwatch = self.board.stopwatch
        self.spend(CALL_US + stopwatch() if stopwatch else CALL_US)
        return (self.clock.now_us + self._odd_us) // 1000 + self._offset_ms & TICKS_MASK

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
            self._run_pending()

    def wait_for_bus(self, duration_us: int) -> None:
        self.bus_us += duration_us
        self.spend(duration_us)

    def spend_masked(self, duration_us: int) -> None:
        """With interrupts masked, as in flash. Each pin remembers one edge; the lowest is served first."""
        self._masked = True
        try:
            self.clock.advance_to(self.clock.now_us + duration_us, True)
        finally:
            self._masked = False
        if self._any_latched:
            self._any_latched = False
            for gpio in range(GPIO_COUNT):
                pin = self.pins[gpio]
                if pin and self._latched[gpio]:
                    self._latched[gpio] = 0
                    self._schedule(pin)

    def sleep(self, duration_us: int) -> None:
        """Handlers run on time."""
        if not self.alive:
            raise Halt
        clock = self.clock
        self.unchanged_reads = 0
        end_us = clock.end_of_sleep_us(duration_us, bool(self.board.switches.pressed))
        while True:
            if self._queue or self._interrupted:
                self._run_pending()
            if end_us < clock.next_due_us:
                clock.now_us = max(clock.now_us, end_us)
                return
            self.sleeping = True
            clock.advance_to(clock.next_due_us)
            self.sleeping = False

    # Pins and interrupts

    def levels(self, register: int) -> int:
        """A pin with no pull-up floats, and here floats low, so that forgetting one looks like a press."""
        board = self.board
        pulled_up = self.pull_ups[register] | board.pull_ups[register]
        return pulled_up & ~board.switches.closed[register] | board.held_high[register]

    def drive(self, gpio: int, level: int | None) -> None:
        """None lets the pin float."""
        rose = self.driven_low[gpio] and level != 0
        self.driven_low[gpio] = level == 0
        if gpio in self.board.lamps:
            self.board.lamps[gpio].hold(level or 0)
        if rose:
            for pins in self.board.spi_parts:
                part, select, _ = self.board.spi_parts[pins]
                if select == gpio:
                    part.deselect()

    def is_pulled_up(self, gpio: int) -> bool:
        return self.pull_ups[gpio >> 5] >> (gpio & 31) & 1 == 1

    def on_edge(self, gpio: int, closed: bool) -> None:
        self.unchanged_reads = 0
        pin = self.pins[gpio]
        if (
            pin
            and pin._handler
            and pin._trigger & (FALLING if closed else RISING)
            and self.is_pulled_up(gpio)
        ):
            self.disturb(0)
            if self._masked:
                self._latched[gpio] = self._any_latched = True
            else:
                self._schedule(pin)

    def disturb(self, duration_us: int) -> None:
        self.disturbed.us = max(self.disturbed.us, self.clock.now_us + duration_us)

    def on_ctrl_c(self) -> bool:
        if self.interrupt_character != CTRL_C:
            return False
        self._interrupted = True
        return True

    def _schedule(self, pin: "Pin") -> None:
        if len(self._queue) < 2 * _QUEUE_DEPTH:
            self._queue.append(pin._handler)
            self._queue.append(pin)

    def _run_pending(self) -> None:
        if self._interrupted:
            self._interrupted = False
            raise CtrlC
        if self._in_handler:
            return
        self._in_handler = True
        try:
            while self._queue:
                handler, pin = self._queue.popleft(), self._queue.popleft()
                try:
                    handler(pin)
                except (Exception, CtrlC) as error:
                    self.board.report_crash(error)
        finally:
            self._in_handler = False
