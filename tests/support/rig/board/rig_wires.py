"""The rig's side of the cable to CPython, and the virtual clock, which only runs when CPython lets it.

Runs on MicroPython. Nothing here allocates after import, so a locked heap can blame only the firmware.
"""

import binascii
import struct

from micropython import const

TICKS_MAX = const(0x3FFFFFFF)
_FIRST_WRAP_MS = 9_000  # both tick counters wrap this long after power-on
_RING_BYTES = const(259)


class Wires:
    def __init__(self, orders, reports):
        self.ms = TICKS_MAX - _FIRST_WRAP_MS + 1
        self.us = TICKS_MAX - _FIRST_WRAP_MS * 1000 + 1
        self.closed = bytearray(40)  # by GPIO: whether a switch grounds it
        self.on_edge = None
        self.display_address = 0x3C  # 0 with none
        self.display_answers = 1
        self.disturbed = False  # whether the LED frame under way has met a late interrupt
        self.flash_written_ms = self.ms - 1000
        self.wish = 0  # an order that has to wait for the end of the loop's pass
        self.bus_us = self.flash_us = self.slept_us = 0
        self.profiling = False
        self.mark = None
        self._orders = orders
        self._reports = reports
        self._order = bytearray(4)
        self._head = bytearray(3)
        self._times = bytearray(17)
        self._sub_ms = 0
        self.allowed_us = 0
        self.rtc_memory = b""
        self.ring = bytearray(_RING_BYTES)  # serial input, where the board has no pty
        self.ring_start = self.ring_count = 0

    def lasting(self):
        """What outlives a soft reset, as JSON can hold it."""
        numbers = [self.ms, self.us, self.allowed_us, self.wish, self.ring_start, self.ring_count]
        return numbers + [self.display_address, self.display_answers], [
            binascii.hexlify(data).decode() for data in (self.closed, self.ring, self.rtc_memory)
        ]

    def carry_on(self, numbers, buffers):
        self.ms, self.us, self.allowed_us, self.wish, self.ring_start, self.ring_count = numbers[:-2]
        self.display_address, self.display_answers = numbers[-2:]
        self.closed[:], self.ring[:], self.rtc_memory = map(binascii.unhexlify, buffers)

    def send(self, kind, payload=b""):
        struct.pack_into("<BH", self._head, 0, kind[0], len(payload))
        self._reports.write(self._head)
        if payload:
            self._reports.write(payload)

    def spend(self, us):
        """Let time pass, stopping for orders whenever the time allowed runs out."""
        if us > self.allowed_us:
            self.milestone(b"c")
            while us > self.allowed_us:
                us -= self.allowed_us
                self.stall(self.allowed_us)
                self.allowed_us = 0
                self._obey()
            self.milestone(b"o")
        self.allowed_us -= us
        self.stall(us)

    def milestone(self, kind, flags=0):
        """While profiling, end a stretch of counted instructions. profile.py explains the kinds."""
        if self.profiling:
            self.mark()
            struct.pack_into(
                "<BIIII", self._times, 0, flags, self.ms, self.bus_us, self.flash_us, self.slept_us
            )
            self.send(kind, self._times)
        self.bus_us = self.flash_us = self.slept_us = 0

    def stall(self, us):
        """Let time pass that does not count as the firmware's running time."""
        # Subtracting first keeps each sum within a 32-bit build's small integers.
        self.us = self.us - TICKS_MAX - 1 + us & TICKS_MAX
        us += self._sub_ms
        if us >= 1000:
            self.ms = self.ms - TICKS_MAX - 1 + us // 1000 & TICKS_MAX
        self._sub_ms = us % 1000

    def _obey(self):
        order = self._order
        if self._orders.readinto(order) != len(order):
            raise SystemExit
        verb = order[0]
        if verb == 71:  # G: a GPIO and its level
            self.closed[order[1]] = 1 - order[2]
            self.on_edge(order[1], order[2])
        elif verb == 87:  # W: microseconds to run for
            self.allowed_us = order[1] | order[2] << 8 | order[3] << 16
        elif verb == 85:  # U: the display's address, and whether it acknowledges
            self.display_address, self.display_answers = order[1], order[2]
        elif verb == 75:  # K: say that the orders so far are done
            self.send(b"K")
        elif verb == 83:  # S: a byte from the host, lost if the ring is full
            if self.ring_count < _RING_BYTES:
                self.ring[(self.ring_start + self.ring_count) % _RING_BYTES] = order[1]
                self.ring_count += 1
        else:
            self.wish = verb
