"""Compiles the firmware, since the board has too little RAM to compile it itself."""

import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from .._system.errors import DeviceError
from .._system.firmware import firmware_sources
from .constants import inline_constants

MAIN = "main.py"  # the board looks for it by that name, so it stays source
BOARD_ARCH = "xtensawin"


def compile_firmware() -> dict[str, bytes]:
    """The files to install, by their paths on the board."""
    sources = {path: file.read_text(encoding="utf-8") for path, file in firmware_sources().items()}
    files = {MAIN: sources.pop(MAIN).encode()}
    for path, source in inline_constants(sources).items():
        files[path.removesuffix(".py") + ".mpy"] = compile_source(source, path)
    return files


def compile_source(source: str, path: str, arch: str = BOARD_ARCH) -> bytes:
    """The .mpy file for the source at this path on the board."""
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "module.py"), Path(folder, "module.mpy")
        given.write_text(source, encoding="utf-8")
        # Tracebacks get the file's name without its folders, since the name stays in the board's RAM.
        arguments = (f"-march={arch}", "-s", Path(path).name, "-o", str(made), str(given))
        compiler = mpy_cross.run(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        output = compiler.communicate()[0]
        if compiler.returncode:
            raise DeviceError(f"mpy-cross cannot compile {path}: {output}")
        return made.read_bytes()
