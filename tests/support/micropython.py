"""Runs scripts on real MicroPython, with the firmware's packages on the path.

    output = unix_micropython.run("from pyramid_rules.dice import Dice; print(Dice(b'1').below(6))")
    output = wasm_micropython.run(Path("script.py"), files={"games.json": json.dumps(games)})

`files` appear in the script's working directory, which is also on its path.
"""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from pyramid_host._flash.build import build, compile_source
from pyramid_host._flash.constants import inline_constants
from pyramid_host._simulator import fake_board
from pyramid_host._site.bundle import without_viper
from pyramid_host._system import firmware

from . import FIRMWARE, tools

Script = str | Path
Files = Mapping[str, str | bytes]
TIMEOUT_S = 200
# The rigs' board reaches into the firmware, so the build must leave the names that it uses.
_RIG_NAMES = [
    name
    for path in ("rig_board.py", "rig_wires.py")
    for name in re.findall(r'[."](\w+)', (Path(__file__).parent / "rig/board" / path).read_text("utf-8"))
]


class ScriptFailed(Exception):
    """The script raised or the interpreter died. The message holds the traceback."""


class UnixPort:
    """The 64-bit unix port: viper, `framebuf` and littlefs, but small integers up to 2**62."""

    def __init__(self) -> None:
        self.executable = tools.unix_port()
        self.environment = os.environ | {"MICROPYPATH": f":{FIRMWARE}:.frozen"}

    def command(self, heap: str = "8M") -> list[str]:
        """The interpreter's command line, to be run with `environment`."""
        return [str(self.executable), "-X", f"heapsize={heap}"]

    def run(
        self,
        script: Script,
        *,
        files: Files | None = None,
        heap: str = "8M",
        under: Sequence[str] = (),
        timeout_s: float = TIMEOUT_S,
    ) -> str:
        """What the script prints. `under` is a command, such as valgrind, to run the interpreter in."""
        with _folder_of({**(files or {}), "_script.py": source_of(script)}) as folder:
            return _output([*under, *self.command(heap), "_script.py"], folder, self.environment, timeout_s)


class Wasm32:
    """The 32-bit WebAssembly build: the board's small integers and object sizes, but no viper."""

    def __init__(self) -> None:
        self._node, self._build = tools.node(), tools.wasm_build()

    def command(self) -> list[str]:
        return [str(self._node), str(Path(__file__).with_name("run_wasm.mjs")), str(self._build)]

    def run(self, *scripts: Script, files: Files | None = None, timeout_s: float = TIMEOUT_S) -> str:
        """What the scripts print, run in turn with the same globals.

        This build puts off `gc.collect()` until the next script begins, so measuring the heap takes two.
        """
        steps = {f"_script{index}.py": source_of(script) for index, script in enumerate(scripts)}
        firmware = {name: without_viper(source) for name, source in firmware_sources().items()}
        with _folder_of({**firmware, **(files or {}), **steps}) as folder:
            return _output([*self.command(), *steps], folder, os.environ, timeout_s)


def firmware_sources() -> dict[str, str]:
    """The text of every firmware file, by its path on the board."""
    return firmware.firmware_texts()


def fake_board_sources() -> dict[str, bytes]:
    """The simulator's fake board, as a package of its own."""
    folder = Path(fake_board.__file__).parent
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in folder.rglob("*.py")}


@cache
def built_for_unix(*changed: tuple[str, str], board: str = "devkit") -> Mapping[str, bytes]:
    """The files that a board gets, with line numbers. `changed` replaces sources, by path."""
    return build(firmware_sources() | dict(changed), board, arch="x64", line_numbers=True, kept=_RIG_NAMES)


@cache
def built_for_wasm(*changed: tuple[str, str], board: str = "devkit") -> Mapping[str, bytes]:
    """The files that a board gets, with viper as bytecode."""
    sources = firmware_sources() | dict(changed)
    return build({path: without_viper(text) for path, text in sources.items()}, board, kept=_RIG_NAMES)


def compiled_bytes(*paths: str) -> int:
    """The size of these firmware files as the board gets them."""
    sources = inline_constants(firmware_sources())
    return sum(len(compile_source(sources[path], path)) for path in paths)


def source_of(script: Script) -> str:
    return script.read_text(encoding="utf-8") if isinstance(script, Path) else script


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def _folder_of(files: Files) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="micropython-") as name:
        write_files(Path(name), files)
        yield Path(name)


def _output(command: list[str], folder: Path, environment: Mapping[str, str], timeout_s: float) -> str:
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout_s,
    )
    if done.returncode:
        raise ScriptFailed(f"exit {done.returncode}\n{done.stdout[-2000:]}{done.stderr[-4000:]}")
    return done.stdout
