"""A simulated device, worked by hand: time passes only inside these methods."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self

from littlefs import LittleFS

from .._system.errors import DeviceError
from .._system.firmware import BOARDS, firmware_sources
from .board import PoweredBoard
from .fake_board.chip import ERASE_US
from .fake_board.devkit import SWITCH_PINS, DevKit
from .fake_board.parts.leds import Colour
from .fake_board.parts.reading import read_highlights, read_lines
from .fake_board.parts.switches import BOUNCE_US
from .fake_board.parts.uart import CTRL_C
from .fake_board.wiring import Wiring
from .installing import installed
from .volume import formatted_image, mounted, read_files

TAP_MS = 60
_RELEASE_MS = 60  # of running time, which is more than the firmware's debouncing needs
_STEP_US = 2000
_BOOT_LIMIT_US = 20_000_000
_PAGE_GAP_US = 12_000  # with no page for this long, none is waiting
_SETTLE_LIMIT_US = 120_000  # an animation never stops sending pages


class FirmwareFault(DeviceError):
    """The firmware crashed, cut text off, or drove a part beyond its limits."""


class Simulator:
    """Boots when it is made. Its parts are `flash`, `leds`, `oled`, `piezo`, `uart` and `switches`.

    With `strict`, any method that lets time pass raises FirmwareFault as soon as there is one.
    """

    BOARD = "devkit"

    def __new__(cls, *arguments: Any, board: str = BOARD, **options: Any) -> "Simulator":
        """Another board's simulator is a subclass that names it."""
        kinds = {kind.BOARD: kind for kind in cls.__subclasses__()} | {cls.BOARD: cls}
        return super().__new__(kinds.get(board, cls))

    def __init__(
        self,
        data: Path | str | None = None,
        seed: int = 0,
        *,
        board: str = "devkit",  # or "cyd", which makes a TouchSimulator
        first_run: bool = False,  # whether a touch board has yet to be set up, whatever its flash holds
        wiring: Wiring | None = None,
        held: Iterable[str] = (),  # keys that are down at power-on, until `up`
        image: bytes | None = None,  # the flash to start from when there is no `data` folder
        bounce_ms: float = BOUNCE_US / 1000,
        erase_ms: float = ERASE_US / 1000,
        boot_ms: float = 300,  # how long the board is deaf after a reset
        uptime_us: int = 0,  # the clock at each boot; both kinds of ticks wrap at WRAP_US
        urandom: Callable[[int], bytes] | None = None,
        reboot_on_open: bool = False,
        strict: bool = True,
        sources: Mapping[str, Path] | None = None,
    ) -> None:
        if board not in BOARDS:
            raise ValueError(f"there is no board '{board}'")
        wiring = wiring or Wiring()
        self.strict = strict
        self._reboot_on_open = reboot_on_open
        self._folder = None
        chip_id = random.Random(f"chip {seed}").randbytes(6)
        if data is not None:
            from .data_folder import DataFolder

            self._folder = DataFolder(Path(data))
            image, chip_id = self._folder.image, self._folder.chip_id
        image = image or formatted_image()
        self.board = made = PoweredBoard(sources or firmware_sources(), wiring, image, chip_id, seed, board)
        self.clock, self.flash, self.uart, self.switches = made.clock, made.flash, made.uart, made.switches
        self.piezo, self.crashes = made.parts.piezo, made.crashes
        self._take_parts()
        self.flash.on_change = self._folder.write if self._folder else None
        if (flashed := installed(image, board, wiring, first_run)) != image:
            self.flash.overwrite(0, flashed)
        self.flash.erase_us = round(erase_ms * 1000)
        self.switches.bounce_us = round(bounce_ms * 1000)
        made.boot_us = round(boot_ms * 1000)
        made.uptime_us = uptime_us
        made.urandom = urandom or made.urandom
        try:
            for key in held:
                self.down(key)
            self.power_on()
        except BaseException:
            self.close()
            raise

    def _take_parts(self) -> None:
        assert isinstance(self.board.parts, DevKit)
        self.leds, self.oled = self.board.parts.leds, self.board.parts.oled

    def _writes(self) -> int:
        return self.oled.writes

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.board.power_off()
        self.flash.on_change = None
        if self._folder:
            self._folder.close()
            self._folder = None

    # Time

    @property
    def now_us(self) -> int:
        return self.clock.now_us

    def wait(self, duration_ms: float) -> None:
        self.board.run_for(round(duration_ms * 1000))
        self._check()

    def run(self, duration_ms: float) -> None:
        """Wait until the firmware has had this long to run, not counting its waits for the flash."""
        end_us = self._running_us() + round(duration_ms * 1000)
        while (left_us := end_us - self._running_us()) > 0:
            self.board.run_for(max(left_us, _STEP_US))
        self._check()

    def settle(self) -> None:
        """Let a save in progress and the display's waiting pages finish. An idle device needs no time."""
        started_us = quiet_since_us = self._running_us()
        writes = self._writes()
        while (chip := self.board.chip) and not chip.sleeping:
            running_us = self._running_us()
            if writes != self._writes():
                writes, quiet_since_us = self._writes(), running_us
            if running_us - quiet_since_us > _PAGE_GAP_US or running_us - started_us > _SETTLE_LIMIT_US:
                break
            self.board.run_for(_STEP_US)
        self._check()

    def finish_loading(self) -> None:
        """Wait for any boot or change of game, as a person would: the device drops keys meanwhile."""
        give_up_us = self.now_us + _BOOT_LIMIT_US
        while self._is_loading() and not self.crashes:
            if self.now_us > give_up_us:
                self.board.faults.append(
                    "the firmware is still loading, or has not looked at its serial port"
                )
                break
            self.board.run_for(_STEP_US)
        self._check()

    def _is_loading(self) -> bool:
        chip, device = self.board.chip, self.device
        if chip is None or self.at_repl:
            return False
        return not chip.listening or (device is not None and device.panel.screen is device.switcher.loading)

    def _running_us(self) -> int:
        return self.clock.now_us - self.clock.stalled_us

    # Keys

    def down(self, key: str | int, after_us: int = 0) -> None:
        """Press a key, or `shake`. No time passes; `after_us` times the edge within a later wait."""
        self._move(str(key), True, after_us)

    def up(self, key: str | int, after_us: int = 0) -> None:
        self._move(str(key), False, after_us)

    def hold(self, key: str | int, duration_ms: float) -> None:
        self.down(key)
        self.wait(duration_ms)
        self.up(key)
        self._after_release()

    def _after_release(self) -> None:
        self.run(_RELEASE_MS)
        self.finish_loading()

    def tap(self, key: str | int) -> None:
        self.hold(key, TAP_MS)

    def _move(self, key: str, press: bool, after_us: int) -> None:
        if key not in SWITCH_PINS:
            raise ValueError(f"there is no key '{key}'")
        if after_us:
            self.clock.at(self.now_us + after_us, partial(self.switches.move, key, press))
        else:
            self.switches.move(key, press)

    # Power

    @property
    def powered(self) -> bool:
        """False after `power_off`, and after the cut that `flash.cut_power_at` asked for."""
        return self.board.chip is not None

    def power_off(self) -> None:
        self._check()
        self.board.power_off()

    def power_on(self) -> None:
        """Returns once the firmware's loop is running and the display is drawn."""
        self.board.power_on()
        self.board.run_for(self.board.boot_us)
        self.finish_loading()
        self.run(_RELEASE_MS)
        self.settle()

    def cut_power(self) -> None:
        """Cut the power this instant, tearing any flash operation under way, and boot again."""
        self.power_off()
        self.power_on()

    # What it shows

    def text(self) -> list[str]:
        """The display's 8 lines, read from its pixels once it has settled, without trailing spaces."""
        self.settle()
        return self._lines()

    def _lines(self) -> list[str]:
        return read_lines(self.oled.pixels())

    def brightness(self) -> float:
        return self.oled.brightness()

    def highlights(self) -> list[str]:
        """For each line, what it shows dark on light."""
        self.settle()
        return read_highlights(self.oled.pixels())

    def pips(self) -> list[Colour]:
        return self.leds.pips()

    def matrix(self) -> list[list[Colour]]:
        """8 rows of 16, from the top left."""
        return self.leds.matrix()

    def shot(self, path: Path | str) -> None:
        from .picture import draw_device

        self.settle()
        picture = draw_device(self.pips(), self.matrix(), self.oled.pixels(), self.oled.brightness())
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        picture.save(path, "PNG", optimize=True)

    def clear_logs(self) -> None:
        """Empty `leds.frames`, `piezo.notes` and `flash.operations`, which otherwise only grow."""
        self.board.parts.take_notes()
        self.flash.operations.clear()

    # The serial port

    @property
    def at_repl(self) -> bool:
        return self.board.at_repl

    def serial_open(self) -> None:
        if self._reboot_on_open:
            self.board.reset()

    def serial_write(self, data: bytes) -> None:
        """The bytes arrive at 115200 baud, during the waits that follow."""
        self.uart.host_write(data)

    def serial_read(self) -> bytes:
        """All that the device has sent since the last call."""
        return self.uart.host_read()

    def ctrl_c(self) -> None:
        self.serial_write(bytes([CTRL_C]))
        self.run(_RELEASE_MS + self.uart.backlog_us / 1000)

    # Inside

    @property
    def device(self) -> Any:
        """The running firmware's `Device`, or None."""
        startup = self.modules.get("pyramid_device.startup")
        return getattr(startup, "device", None) if self.powered and not self.at_repl else None

    @property
    def modules(self) -> Mapping[str, Any]:
        """The firmware's `sys.modules`."""
        return self.board.importer.modules

    def load(self, name: str) -> Any:
        """Import a firmware or stock module as the running firmware would."""
        return self.board.importer.load(name)

    def files(self) -> dict[str, bytes]:
        """What a power cut would leave, by paths that start with a slash."""
        return read_files(self.flash.image())

    @contextmanager
    def edit_flash(self) -> Iterator[LittleFS]:
        """Power off, lend the filesystem, and boot with whatever was done to it."""
        self.power_off()
        volume = mounted(self.flash.image())
        yield volume.fs
        volume.release()
        self.flash.overwrite(0, bytes(volume.buffer))
        self.power_on()

    def _check(self) -> None:
        if not self.strict:
            return
        device = self.device
        if device is not None and device.text.clipped:
            self.board.faults.append(f"{device.text.clipped} characters did not fit on the display")
            device.text.clipped = 0
        if problems := self.crashes + self.board.faults:
            self.crashes.clear()
            self.board.faults.clear()
            lines = "\n".join(f"  |{line:21}|" for line in self._lines())
            raise FirmwareFault(f"{problems[0].rstrip()}\nThe display shows:\n{lines}")
