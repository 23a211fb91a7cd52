"""Starts a MicroPython process as the board, and stops it again."""

import json
import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Self

from pyramid_device.modules import flat_name
from pyramid_host._flash.edits import module_name
from pyramid_host._flash.names import in_full
from pyramid_host._simulator.fake_board.devkit import I2C_PINS, LED_PIN
from pyramid_host._simulator.fake_board.parts.uart import BYTE_US
from pyramid_host._simulator.installing import set_up_files
from pyramid_host._simulator.volume import formatted_image, mounted, read_files
from pyramid_host._system.firmware import firmware_sources

from ..micropython import UnixPort, Wasm32, built_for_unix, built_for_wasm, fake_board_sources, write_files
from .panel import WiredPanel

_BOARD = Path(__file__).with_name("board")
_BOOT_MS = 300
_FLAT_NAMES = {
    name: flat_name(f"pyramid_device.{name}") for name in ("startup", "device", "loop", "link.listener")
}
_BLOCK_BYTES = 16  # of a 32-bit heap
_ROOM_FOR_THE_RIG = 320 * 1024
_HEAP_REPORT = re.compile(r"^(stack:|GC:| No. of|qstr pool:) .*\n", re.MULTILINE)

# Left uncaught, a traceback would go down the serial port.
_UNIX_MAIN = """
try:
    board.load()
    board.boot()
    while True:
        board.run()
        board.report()
except Exception as error:
    import sys
    sys.print_exception(error, sys.stderr)
"""


class FirmwareCrash(AssertionError):
    """The message is MicroPython's traceback. A MemoryError there is an allocation during play."""


class Rig(WiredPanel):
    BOARD = "devkit"

    def __init__(
        self,
        seed: int = 0,
        *,
        lock: bool = True,  # without it the firmware may allocate at any time
        changed: Mapping[str, str] | None = None,  # replaces firmware sources, by path
    ) -> None:
        self._facts: dict | None = None
        self._seed = seed
        self._lock = lock
        self._changed = (changed or {}).items()
        self._scratch = tempfile.TemporaryDirectory(prefix="rig-")
        self.folder = Path(self._scratch.name)
        self._process: subprocess.Popen | None = None
        write_files(self.folder, {path.name: path.read_bytes() for path in _BOARD.glob("*.py")})
        write_files(self.folder, fake_board_sources())

    def __enter__(self) -> Self:
        try:
            self.power_on()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.power_off()
        self._scratch.cleanup()

    def power_on(self) -> None:
        self._their_orders, orders = os.pipe()  # kept open, so that no order is lost at a soft reset
        super().__init__(open(orders, "wb"), self._start_interpreter(None))
        self.wait(_BOOT_MS)

    def _start_interpreter(self, before: dict | None) -> BinaryIO:
        """Returns its reports."""
        reports, their_reports = os.pipe()
        with open(self.folder / "errors", "ab") as errors:
            self._process = self._start(self._their_orders, their_reports, errors, before)
        os.close(their_reports)
        self._seed += 1
        return open(reports, "rb")

    def power_off(self) -> None:
        """The board stops at its next order, with nothing flushed."""
        if self._process:
            self._orders.close()
            os.close(self._their_orders)
            self._reports.close()
            try:
                self._process.wait(30)
            finally:
                self._process.kill()
                self._process = None

    def facts(self) -> dict:
        """What `Board.report` tells, such as `heap_used` after a collection."""
        self._facts = None
        self._order(b"M")
        # They come when the loop's pass ends, which in a slap race is seconds away.
        while self._facts is None:
            self.wait(1)
        return self._facts

    def _take(self, kind: bytes, payload: bytes) -> None:
        super()._take(kind, payload)
        if kind == b"M":
            self._facts = facts = json.loads(payload)
            names = map(module_name, firmware_sources())
            facts["modules"] = [name for name in names if flat_name(name) in facts["modules"]]
        elif kind == b"R":  # a soft reset, which takes a new process here
            self._reports.close()
            self._process.wait(30)
            self._reports = self._start_interpreter(json.loads(payload))

    def _start(self, orders: int, reports: int, errors, before: dict | None) -> subprocess.Popen:
        raise NotImplementedError

    def _installed(self, built) -> dict[str, bytes]:
        return {**built(*self._changed, board=self.BOARD), **(set_up_files() if self.BOARD == "cyd" else {})}

    def _set_up(self, orders: str, reports: str, image: str | None, before: dict | None) -> str:
        pins = (LED_PIN, I2C_PINS) if self.BOARD == "devkit" else (None, None)
        arguments = orders, reports, pins, image, self._seed, self._lock, before, _FLAT_NAMES
        return f"import rig_board\nboard = rig_board.Board{arguments}\n"

    def _catch_up(self) -> None:
        try:
            super()._catch_up()
        except EOFError:
            self._process.wait(30)
            raise FirmwareCrash(in_full(_HEAP_REPORT.sub("", self._printed()))) from None

    def _printed(self) -> str:
        return (self.folder / "errors").read_text(errors="replace")


class UnixRig(Rig):
    """The 64-bit unix port, with viper, real littlefs at the board's geometry, and its serial port on a pty.

    `under` is a command, such as valgrind, to run the interpreter in. `saves` are more files for its flash.
    """

    def __init__(
        self, seed: int = 0, *, under: Sequence[str] = (), saves: Mapping[str, bytes] | None = None, **options
    ) -> None:
        import tty

        self._command = [*under, *UnixPort().command(heap="1M")]
        super().__init__(seed, **options)
        self._image = self.folder / "flash"
        self._image.write_bytes(_image_with({**self._installed(built_for_unix), **(saves or {})}))
        self._uart, self._host_end = os.openpty()  # the host's end stays open, or the board would read EIO
        tty.setraw(self._host_end)
        self.port = os.ttyname(self._host_end)

    def close(self) -> None:
        super().close()
        os.close(self._uart)
        os.close(self._host_end)

    def cut_power(self) -> None:
        self.power_off()
        self.power_on()

    def files(self) -> dict[str, bytes]:
        """What a power cut would leave, by paths that start with a slash."""
        return read_files(self._image.read_bytes())

    @contextmanager
    def running(self) -> Iterator[None]:
        """Let the board run by itself, so that the block can talk to `port`. Keys must wait."""
        done, crashes = threading.Event(), []

        def keep_time() -> None:
            try:
                while not done.is_set():
                    self.wait(5)
                    time.sleep(0.001)
            except FirmwareCrash as crash:
                crashes.append(crash)

        clock = threading.Thread(target=keep_time)
        clock.start()
        try:
            yield
        finally:
            done.set()
            clock.join()
            if crashes:
                raise crashes[0]

    def _start(self, orders: int, reports: int, errors, before: dict | None) -> subprocess.Popen:
        script = self._set_up(f"/dev/fd/{orders}", f"/dev/fd/{reports}", self._image.name, before)
        script += _UNIX_MAIN
        return subprocess.Popen(
            [*self._command, "-c", script],
            cwd=self.folder,
            stdin=self._uart,
            stdout=self._uart,
            stderr=errors,
            pass_fds=(orders, reports),
        )


class WasmRig(Rig):
    """The 32-bit build: the board's integers and object sizes, but viper as bytecode and files in memory.

    With `heap_areas` the firmware has only those bytes. Garbage is then collected after each pass of the
    loop that made any, since this build cannot collect in the middle of one.
    """

    def __init__(self, seed: int = 0, *, heap_areas: Sequence[int] = (), **options) -> None:
        self._command = [*Wasm32().command(), "--keep=saves"]
        self._heap_areas = heap_areas
        if heap_areas:
            self._command.append(f"--heap={sum(heap_areas) + _ROOM_FOR_THE_RIG}")
        self._received = b""
        super().__init__(seed, **options)
        write_files(self.folder, self._installed(built_for_wasm))

    def serial_open(self) -> None:
        """This board does not reboot when its port is opened."""

    def serial_write(self, data: bytes) -> None:
        for byte in data:
            self._order(b"S", byte)
        self.wait(len(data) * BYTE_US / 1000)

    def serial_read(self) -> bytes:
        data, self._received = self._received, b""
        return data

    def heap_extremes(self) -> tuple[int, int]:
        """Ends a run under a cap. Returns the least that the largest free block was, and the most names."""
        self.power_off()
        blocks, names = (
            [int(number) for number in re.findall(rf"{label}(\d+)", self._printed())]
            for label in ("max free sz: ", "n_qstr=")
        )
        return _BLOCK_BYTES * min(blocks), max(names) - min(names)

    def _take(self, kind: bytes, payload: bytes) -> None:
        super()._take(kind, payload)
        if kind == b"S":
            self._received += payload

    def _start(self, orders: int, reports: int, errors, before: dict | None) -> subprocess.Popen:
        steps = [self._set_up("/dev/orders", "/dev/reports", None, before)]
        if self._heap_areas:
            steps.append(f"import rig_heap; board.cap = rig_heap.Cap({self._heap_areas})")
            steps += ["board.cap.fill_the_rest()", "board.cap.fence_the_areas()"]
        steps += ["board.load()", "board.boot()", "board.run()", "board.report()"]
        scripts = {f"_step{index}.py": step for index, step in enumerate(steps)}
        write_files(self.folder, scripts)
        pipes = [f"--pipe=orders={orders}", f"--pipe=reports={reports}"]
        return subprocess.Popen(
            [*self._command, *pipes, "--repeat-last=2", *scripts],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=errors,
            stderr=errors,
            pass_fds=(orders, reports),
        )


def _image_with(files: Mapping[str, bytes]) -> bytes:
    volume = mounted(formatted_image())
    for name, content in files.items():
        if folder := name.rpartition("/")[0]:
            volume.fs.makedirs(folder, exist_ok=True)
        with volume.fs.open(name, "wb") as file:
            file.write(content)
    volume.release()
    return bytes(volume.buffer)
