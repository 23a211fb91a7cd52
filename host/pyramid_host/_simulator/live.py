"""Keeps a simulator in step with the wall clock, for people and for programs on its serial port."""

import base64
import sys
import time

from .fake_board.cyd import Cyd
from .fake_board.devkit import SWITCH_PINS, DevKit
from .fake_board.hand import Hand
from .fake_board.parts.piezo import Note
from .fake_board.touch_page import TouchPage
from .serial_port import SerialPort
from .simulator import Simulator
from .table_cable import TableCable

View = dict[str, object]

_LONGEST_CATCH_UP_US = 250_000  # after the computer has slept, the device carries on from where it was
_SHORTEST_STEP_US = 50  # so that presses which arrive together still keep their order
_SHORTEST_MOVEMENT_US = 45_000  # a mouse or a touch screen can click faster than any finger
_LONGEST_QUEUE_US = 2_000_000
_SERIAL_AHEAD_US = 50_000
_LINE_KEPT_US = 2_000_000  # a program on the serial port has the line until it has been quiet for this long


def _wall_us() -> int:
    return time.perf_counter_ns() // 1000


class Live:
    def __init__(self, simulator: Simulator, port: SerialPort | None) -> None:
        self._simulator = simulator
        self._port = port
        self.cable = TableCable()
        self._port_has_line_until_us = 0
        self._cable_spoke_last = False
        self._caught_up_us = self._worked_since_us = _wall_us()
        self._key_free_at_us = dict.fromkeys(SWITCH_PINS, 0)
        parts = simulator.board.parts
        self._screen = TouchPage(parts) if isinstance(parts, Cyd) else None
        self._hand = Hand(simulator.board, self._screen)
        self._touch_view: View = {}
        self._touch_frame: object = None
        # Count real computing time, or 10 ms of the firmware's work could freeze the page for seconds.
        simulator.board.stopwatch = self._real_work_us

    def advance(self) -> list[Note]:
        """Catch up with the wall clock. Returns the notes played since the last call."""
        simulator = self._simulator
        self._carry_to_board()
        self._catch_up()
        self._hand.move_next(simulator.device, simulator.now_us)
        self._carry_from_board()
        for problems in (simulator.crashes, simulator.board.faults):
            while problems:
                print("The firmware failed:", problems.pop(0).rstrip(), sep="\n", file=sys.stderr, flush=True)
        simulator.flash.operations.clear()
        return simulator.board.parts.take_notes()

    def _carry_to_board(self) -> None:
        """The board has one serial line, and the table screen gives way to any other program."""
        simulator = self._simulator
        if self._port and simulator.uart.backlog_us < _SERIAL_AHEAD_US and (data := self._port.read()):
            self._port_has_line_until_us = simulator.now_us + _LINE_KEPT_US
            self._cable_spoke_last = False
            simulator.serial_write(data)
        if not simulator.powered:
            self.cable.cut("the simulated pyramid is switched off")
        elif simulator.now_us < self._port_has_line_until_us or simulator.at_repl:
            self.cable.cut("another program is using the simulated pyramid's serial port")
        else:
            self.cable.cut("")
        if data := self.cable.take():
            self._cable_spoke_last = True
            simulator.serial_write(data)

    def _carry_from_board(self) -> None:
        if output := self._simulator.serial_read():
            if self._cable_spoke_last:
                self.cable.give(output)
            elif self._port:
                self._port.write(output)

    def move(self, key: str | tuple[int, int], press: bool) -> None:
        """A pair is a pixel of the touch board."""
        if self._screen:
            self._hand.add(key, press)
        elif isinstance(key, str) and key in SWITCH_PINS:
            self._move_switch(key, press)

    def hold_for_self_test(self, press: bool) -> None:
        if self._screen:
            self._simulator.switches.move("boot", press)
        else:
            self._move_switch("capstone", press)

    def _move_switch(self, key: str, press: bool) -> None:
        self._catch_up()
        simulator = self._simulator
        delay_us = max(0, self._key_free_at_us[key] - simulator.now_us)
        if delay_us > _LONGEST_QUEUE_US:
            press = False  # too many movements are queued, so this one only releases the key
        else:
            self._key_free_at_us[key] = simulator.now_us + delay_us + _SHORTEST_MOVEMENT_US
        (simulator.down if press else simulator.up)(key, after_us=delay_us)

    def switch_power(self, on: bool) -> None:
        self._catch_up()
        if on:
            self._simulator.board.power_on()
        else:
            self._simulator.board.power_off()

    def view(self) -> View:
        """What the page draws. It is the same object for as long as nothing changes."""
        simulator = self._simulator
        state = "stopped" if simulator.at_repl else "on" if simulator.powered else "off"
        parts = simulator.board.parts
        if isinstance(parts, DevKit):
            return parts.frame(state)
        assert self._screen
        frame = self._screen.frame(simulator.device, state)
        if frame is not self._touch_frame:
            self._touch_frame = frame
            self._touch_view = frame | {"screen": base64.b64encode(parts.lcd.memory).decode()}
        return self._touch_view

    def _catch_up(self) -> None:
        self._worked_since_us = now_us = _wall_us()
        behind_us, self._caught_up_us = now_us - self._caught_up_us, now_us
        self._simulator.board.run_for(min(max(behind_us, _SHORTEST_STEP_US), _LONGEST_CATCH_UP_US))

    def _real_work_us(self) -> int:
        since_us, self._worked_since_us = self._worked_since_us, _wall_us()
        return self._worked_since_us - since_us
