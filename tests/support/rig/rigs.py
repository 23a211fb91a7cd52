"""Starts a MicroPython process as the board, and stops it again."""

import json
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Self

from pyramid_host._sim.volume import formatted_image, mounted, read_files

from ..compiled import compile_source
from ..micropython import UnixPort, Wasm32, firmware_sources, without_viper, write_files
from .panel import WiredPanel

_BOARD = Path(__file__).with_name("board")
_BOOT_MS = 300
_compile = cache(compile_source)

# Left uncaught, a traceback would go down the serial port.
_UNIX_MAIN = """
try:
    board.boot(visited)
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
    def __init__(
        self,
        seed: int = 0,
        *,
        lock: bool = True,  # without it the firmware may allocate at any time
        changed: Mapping[str, str] | None = None,  # replaces firmware sources, by path
        seasoned: bool = False,  # as if every screen, menu and request had been used since power-on
    ) -> None:
        self.all_facts: list[dict] = []
        self._seed = seed
        self._lock = lock
        self._sources = firmware_sources() | dict(changed or {})
        del self._sources["main.py"]
        modules = [name[:-3].replace("/", ".") for name in self._sources if not name.endswith("__init__.py")]
        self._visited = modules if seasoned else []
        self._scratch = tempfile.TemporaryDirectory(prefix="rig-")
        self.folder = Path(self._scratch.name)
        self._process: subprocess.Popen | None = None
        write_files(self.folder, {path.name: path.read_bytes() for path in _BOARD.glob("*.py")})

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
        (their_orders, orders), (reports, their_reports) = os.pipe(), os.pipe()
        with open(self.folder / "errors", "wb") as errors:
            self._process = self._start(their_orders, their_reports, errors)
        os.close(their_orders)
        os.close(their_reports)
        super().__init__(open(orders, "wb"), open(reports, "rb"))
        self._seed += 1
        self.wait(_BOOT_MS)

    def power_off(self) -> None:
        """The board stops at its next order, with nothing flushed."""
        if self._process:
            with suppress(BrokenPipeError):
                self._orders.close()
            self._reports.close()
            try:
                self._process.wait(30)
            finally:
                self._process.kill()
                self._process = None

    def facts(self) -> dict:
        """What `Board.report` tells, such as `heap_used` after a collection."""
        asked = len(self.all_facts)
        self.ask_for_facts()
        while len(self.all_facts) == asked:
            self.wait(1)
        return self.all_facts[-1]

    def ask_for_facts(self) -> None:
        """They reach `all_facts` when the loop's pass ends, which in a slap race is seconds away."""
        self._order(b"M")

    def _take(self, kind: bytes, payload: bytes) -> None:
        super()._take(kind, payload)
        if kind == b"M":
            self.all_facts.append(json.loads(payload))

    def _start(self, orders: int, reports: int, errors) -> subprocess.Popen:
        raise NotImplementedError

    def _set_up(self, orders: str, reports: str, image: str | None) -> str:
        arguments = orders, reports, image, self._seed, self._lock
        return f"import rig_board\nboard = rig_board.Board{arguments}\nvisited = {self._visited}\n"

    def _compiled(self, arch: str, viper: bool) -> dict[str, bytes]:
        return {
            name.removesuffix(".py") + ".mpy": _compile(
                source if viper else without_viper(source), name, arch
            )
            for name, source in self._sources.items()
        }

    def _catch_up(self) -> None:
        try:
            super()._catch_up()
        except (EOFError, BrokenPipeError):
            self._process.wait(30)
            raise FirmwareCrash((self.folder / "errors").read_text(errors="replace")) from None


class UnixRig(Rig):
    """The 64-bit unix port, with viper, real littlefs at the board's geometry, and its serial port on a pty.

    `under` is a command, such as valgrind, to run the interpreter in.
    """

    def __init__(self, seed: int = 0, *, under: Sequence[str] = (), **options) -> None:
        import tty

        self._command = [*under, *UnixPort().command(heap="1M")]
        super().__init__(seed, **options)
        self._image = self.folder / "flash"
        self._image.write_bytes(_image_with(self._compiled("x64", viper=True)))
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

    def _start(self, orders: int, reports: int, errors) -> subprocess.Popen:
        script = self._set_up(f"/dev/fd/{orders}", f"/dev/fd/{reports}", self._image.name)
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
    """The 32-bit build: the board's integers and object sizes, but viper as bytecode and files in memory."""

    def __init__(self, seed: int = 0, **options) -> None:
        self._command = Wasm32().command()
        super().__init__(seed, **options)
        write_files(self.folder, self._compiled("xtensawin", viper=False))

    def _start(self, orders: int, reports: int, errors) -> subprocess.Popen:
        scripts = {
            "_set_up.py": self._set_up("/dev/orders", "/dev/reports", None),
            "_boot.py": "board.boot(visited)",
            "_run.py": "board.run()",
            "_report.py": "board.report()",
        }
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
        volume.fs.makedirs(name.rpartition("/")[0], exist_ok=True)
        with volume.fs.open(name, "wb") as file:
            file.write(content)
    volume.release()
    return bytes(volume.buffer)
