"""The fake board under CPython: its power, its flash, and the firmware as a coroutine."""

import random
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path

from greenlet import getcurrent, greenlet

from . import stock
from .fake_board.board import Board
from .fake_board.chip import Chip, CtrlC, Halt
from .fake_board.clock import Clock
from .fake_board.cyd import Cyd
from .fake_board.devkit import DevKit
from .fake_board.wiring import Wiring
from .flash import Flash
from .importer import Importer
from .stock.files import Filesystem
from .stock.repl import BOOT_BANNER, run_repl
from .stock.rom import run_bootloader

_RESTART_US = (
    1_000_000  # from a soft reset until the firmware's imports are done; see docs/reference/performance.md
)


class PoweredBoard(Board):
    def __init__(
        self, sources: Mapping[str, Path], wiring: Wiring, image: bytes, chip_id: bytes, seed: int, name: str
    ) -> None:
        super().__init__(Clock(), chip_id)
        self.parts = Cyd(self, wiring) if name == "cyd" else DevKit(self, wiring)
        self.switches.randint = random.Random(f"bounce {seed}").randint
        self.urandom: Callable[[int], bytes] = random.Random(f"urandom {seed}").randbytes
        self.uptime_us = 0  # what the firmware's clock reads at each boot
        self.boot_us = 0  # how long the board is deaf after a reset
        self.boot_held = wiring.boot_held
        self.boots = 0
        self.at_repl = False
        self.crashes: list[str] = []  # tracebacks that the firmware printed, or that ended it
        self.flash = Flash(image, random.Random(f"flash {seed}"))
        self.chip: Chip | None = None  # None while the power is off
        self.importer = Importer(sources)
        self._sources = sources
        self._firmware: greenlet | None = None
        self._pause_at_us = 0

    def power_on(self) -> None:
        if self.chip is None:
            self._firmware = greenlet(self._run_while_powered)
            self.chip = Chip(self, self.uptime_us)

    def power_off(self) -> None:
        self.lose_power()
        self._unwind()

    def lose_power(self) -> None:
        self._stop_chip()
        self.chip = None
        self.parts.lose_power()

    def reset(self) -> None:
        """As the EN button does. The LEDs and the display keep their power, and so their pictures."""
        if self.chip is not None:
            self._stop_chip()
            self.chip = None
            self._unwind()
            self.power_on()

    def run_for(self, duration_us: int) -> None:
        self._pause_at_us = end_us = self.clock.now_us + duration_us
        self.clock.at(end_us, self._pause)
        if self._firmware is not None:
            self._firmware.parent = getcurrent()
            try:
                self._firmware.switch()
            finally:
                if self._firmware.dead:
                    self._firmware = None
                    self.lose_power()
        if self._firmware is None:
            self.clock.advance_to(end_us)

    def note_crash(self, error: BaseException) -> str:
        """Returns the traceback as MicroPython would word it."""
        if not isinstance(error, CtrlC):
            self.crashes.append("".join(traceback.format_exception(error)))
        names = {str(path): name for name, path in self._sources.items()}
        lines = ["Traceback (most recent call last):\n"]
        for frame, line in traceback.walk_tb(error.__traceback__):
            if name := names.get(frame.f_code.co_filename):
                lines.append(f'  File "{name}", line {line}, in {frame.f_code.co_name}\n')
        kind = "KeyboardInterrupt" if isinstance(error, CtrlC) else type(error).__name__
        return "".join(lines) + f"{kind}: {error}\n"

    def report_crash(self, error: BaseException) -> None:
        self.uart.send(self.note_crash(error).replace("\n", "\r\n").encode())

    def _pause(self) -> None:
        firmware = self._firmware
        if firmware is getcurrent() and firmware.parent and self.clock.now_us >= self._pause_at_us:
            firmware.parent.switch()

    def _stop_chip(self) -> None:
        if self.chip is not None:
            self.chip.alive = False
        self.at_repl = False
        self.switches.on_edge = None
        self.uart.listen(None)
        self._silence()
        for lamp in self.lamps.values():
            lamp.hold(0)

    def _silence(self) -> None:
        for speaker in self.speakers.values():
            speaker.drive(0, 0)
        for lamp in self.lamps.values():
            lamp.drive(0, 0)

    def _unwind(self) -> None:
        firmware, self._firmware = self._firmware, None
        if firmware:  # started, and not yet ended
            firmware.parent = getcurrent()
            firmware.throw(Halt)

    def _run_while_powered(self) -> None:
        while self.chip is not None:
            try:
                self._boot(self.chip)
            except Halt:
                if self.chip is not None:  # the firmware or its REPL asked for a reset
                    self._stop_chip()
                    self.chip = Chip(self, self.uptime_us)

    def _boot(self, chip: Chip) -> None:
        self.boots += 1
        if self.boot_held:
            run_bootloader(chip)
        self.uart.send(BOOT_BANNER)
        chip.spend(self.boot_us)
        self.switches.on_edge = chip.on_edge
        self.uart.listen(chip.on_ctrl_c)
        self.importer = Importer(self._sources)
        while True:
            try:
                self._run_interpreter(chip)
            except SystemExit:
                chip.check_alive()
                self._silence()
                self.uart.send(b"MPY: soft reboot\r\n")
                self.importer = Importer(self._sources)
                chip.restart_interpreter(_RESTART_US)

    def _run_interpreter(self, chip: Chip) -> None:
        filesystem = Filesystem(chip, self.flash, self.lose_power)
        stock.install(self, chip, filesystem)
        try:
            try:
                self.importer.run_main()
            except (Exception, CtrlC) as error:
                chip.check_alive()
                self.report_crash(error)
            chip.check_alive()
            self.at_repl = True
            run_repl(chip)
        finally:
            filesystem.release()
