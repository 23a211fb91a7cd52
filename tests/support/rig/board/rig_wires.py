"""The fake board at the end of two pipes: its clock runs only when CPython lets it.

The display and the LEDs are modelled at the far end, so that their work is neither weighed nor counted.
Nothing here allocates in a pass of the loop, so a locked heap can blame only the firmware.
"""

import binascii
import struct

from fake_board.board import Board
from fake_board.chip import Chip
from fake_board.clock import WRAP_US, Clock

_FIRST_WRAP_US = 9_000_000  # both tick counters wrap this long after power-on
_OVERSLEEP_US = 28_000  # idle passes are all alike, so most are skipped until the next order is due
_SET_BACK_US = 1 << 26
_TRANSFER_US, _BYTES_A_US = 30, 5  # on the touch board's display bus
_TOUCH_PINS, _LCD_PINS = (25, 32, 39), (14, 13, 12)


class FarLeds:
    def __init__(self, wires):
        self._wires = wires

    def receive(self, data, timing_ns, started_us, disturbed):
        self._wires.milestone(b"l")
        if not self._wires.profiling:  # where it would count as the firmware's time
            self._wires.send(b"D" if disturbed else b"L", data)


class FarDisplay:
    def __init__(self, wires):
        self.address, self.answers, self.fault = 0x3C, True, None
        self._wires = wires

    def plug(self, address, answers):
        """An address of 0 unplugs it."""
        self.address, self.answers, self.fault = address, answers, None if address else "absent"

    def hear(self, data, start, end, begins):
        if not begins:
            raise ValueError("the rigs take a message in one write")
        if end > start:
            self._wires.send(b"I", data, start, end - start)

    def hear_stop(self):
        pass


class FarLcd:
    """Takes anything. While profiling it stands in for the bus too, whose model would count as firmware."""

    def __init__(self, wires):
        self._wires = wires

    def exchange(self, sent, answer, is_data, hertz, mode):
        pass

    def deselect(self):
        pass

    def write(self, data):
        wires = self._wires
        wires.writes += 1
        wires.chip.bus_us += _TRANSFER_US + len(data) // _BYTES_A_US
        if len(data) > 4:
            wires.milestone(b"l")


class Wires(Clock):
    """What falls due on this clock is the next order. Time in the flash puts it off."""

    def __init__(self, orders, reports, led_pin, i2c_pins):
        super().__init__()
        self.next_due_us = 0
        self.wish = 0  # an order that has to wait for the end of the loop's pass
        self.flash_us = self.slept_us = self.spends = self.writes = 0
        self.profiling = False
        self.mark = None
        self._orders = orders
        self._reports = reports
        self._order = bytearray(4)
        self._head = bytearray(3)
        self._times = bytearray(21)
        self._uptime_at_zero_us = WRAP_US - _FIRST_WRAP_US
        self.board = board = Board(self, b"\x24\x0a\xc4\x12\x34\x56")
        board.led_chains[led_pin] = FarLeds(self)
        board.i2c_parts[i2c_pins] = self._display = FarDisplay(self)
        self.device = self.touch = None
        if led_pin is None:
            self._wire_touch_board()
        board.uart.carry = lambda data, start, count: self.send(b"S", data, start, count)
        self.chip = Chip(board, self._uptime_at_zero_us)

    def _wire_touch_board(self):
        from fake_board.parts.touch import Touch

        self.touch = Touch(self.board, (3900, 300, 200, 3700), False, 36)
        self.board.spi_parts[_TOUCH_PINS] = self.touch, 33, 33
        self.board.spi_parts[_LCD_PINS] = FarLcd(self), 15, 2
        self._slot = bytearray(7)

    def _tell_screen(self):
        device = self.device
        buttons = device.display.buttons
        for slot in range(buttons.count):
            struct.pack_into(
                "<Bih", self._slot, 0, buttons.keys[slot], buttons.boxes[slot], buttons.numbers[slot]
            )
            self.send(b"B", self._slot)
            self.send(b"N", buttons.labels[slot])
        changing = buttons.fresh or device.panel.stale or device.panel.screen is device.switcher.loading
        self.send(b"C" if changing else b"T", device.display.cells)

    def lasting(self):
        """What outlives a soft reset, as JSON can hold it."""
        uart = self.board.uart
        return (
            (self._uptime_at_zero_us + self.now_us, self.next_due_us - self.now_us, self.wish),
            (self._display.address, self._display.answers),
            self.board.switches.closed,
            [uart.take() for _ in range(uart.waiting())],
            binascii.hexlify(self.chip.rtc_memory).decode(),
        )

    def carry_on(self, numbers, display, closed, unread, rtc_memory):
        self._uptime_at_zero_us, self.next_due_us, self.wish = numbers
        self.chip.set_uptime(self._uptime_at_zero_us)
        self._display.plug(*display)
        self.board.switches.closed = closed
        for byte in unread:
            self.board.uart.receive(byte)
        self.chip.rtc_memory = binascii.unhexlify(rtc_memory)

    def keep_time_small(self):
        """Between passes, set the clock back, but not the ticks. A time past 31 bits would allocate."""
        if self.now_us > _SET_BACK_US:
            by_us, self.now_us = self.now_us, 0
            self.next_due_us -= by_us
            for deadline in self.deadlines:
                deadline.us = max(0, deadline.us - by_us)
            self._uptime_at_zero_us += by_us
            self.chip.set_uptime(self._uptime_at_zero_us)

    def end_of_sleep_us(self, duration_us, key_is_held):
        self.slept_us += duration_us
        if self.touch and self.board.switches.closed[1]:  # a stray reading has to be taken again
            return self.now_us + duration_us
        if self.touch and self.device and (self.board.switches.closed[1] or self.device.keys.down):
            return self.now_us + duration_us  # a stray reading is tried again, and a lift is timed
        return max(self.now_us + duration_us, min(self.next_due_us - 1, self.now_us + _OVERSLEEP_US))

    def advance_to(self, time_us, stalled=False):
        if stalled:
            self.next_due_us += time_us - self.now_us
        elif self.next_due_us <= time_us:
            self.milestone(b"c")
            while self.next_due_us <= time_us:
                self.now_us = self.next_due_us
                self._obey()
            self.milestone(b"o")
        self.now_us = time_us

    def send(self, kind, data=b"", start=0, count=None):
        count = len(data) if count is None else count
        struct.pack_into("<BH", self._head, 0, kind[0], count)
        self._reports.write(self._head)
        if count:
            self._reports.write(data, start, count)

    def start_profiling(self):
        """Keeping the virtual time and handing out interrupts are the rig's work, and not the firmware's."""
        spend, run_pending = self.chip.spend, self.chip._run_pending

        def counted(duration_us, stalled=False):
            self.spends += 1
            spend(duration_us, stalled)

        def left_out():
            self.milestone(b"c")
            run_pending()
            self.milestone(b"o")

        self.chip.spend, self.chip._run_pending = counted, left_out
        self.profiling = True
        if self.touch:
            exchange = self.touch.exchange

            def exchanging(sent, answer, is_data, hertz, mode):
                self.milestone(b"c")
                exchange(sent, answer, is_data, hertz, mode)
                self.milestone(b"o")

            self.touch.exchange = exchanging
            wires = self.device.display.canvas.wires
            wires.bus, wires.select, wires.is_data = FarLcd(self), abs, abs

    def milestone(self, kind, flags=0):
        """While profiling, end a stretch of counted instructions. profile.py explains the kinds."""
        if self.profiling:
            self.mark()
            struct.pack_into(
                "<BIIIII",
                self._times,
                0,
                flags,
                self.spends,
                self.writes,
                self.chip.bus_us,
                self.flash_us,
                self.slept_us,
            )
            self.send(kind, self._times)
        self.spends = self.writes = self.chip.bus_us = self.flash_us = self.slept_us = 0

    def _obey(self):
        order = self._order
        if self._orders.readinto(order) != len(order):
            raise SystemExit
        verb = order[0]
        if verb == 71:  # G: a GPIO and its level
            self.board.switches.contact(order[1], not order[2])
        elif verb == 87:  # W: microseconds to run for
            self.next_due_us = self.now_us + (order[1] | order[2] << 8 | order[3] << 16)
        elif verb == 85:  # U: the display's address, and whether it acknowledges
            self._display.plug(order[1], order[2])
        elif verb == 84:  # T: the pixel that a finger is over
            self.touch.aim(order[1], order[2] | order[3] << 8)
        elif verb == 66:  # B: tell the touch board's buttons and text
            if self.device:
                self._tell_screen()
        elif verb == 75:  # K: say that the orders so far are done
            self.send(b"K")
        elif verb == 83:  # S: a byte from the host
            self.board.uart.receive(order[1])
        else:
            self.wish = verb
