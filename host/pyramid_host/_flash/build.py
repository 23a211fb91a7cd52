"""Compiles the firmware, since the board has too little RAM to compile it itself."""

import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from .._errors import DeviceError
from .._firmware import firmware_sources

MAIN = "main.py"  # the board looks for it by that name, so it stays source


def compile_firmware() -> dict[str, bytes]:
    """The files to install, by their paths on the board."""
    files = {}
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder, "out.mpy")
        for name, source in firmware_sources().items():
            if name == MAIN:
                files[name] = source.read_bytes()
                continue
            # Tracebacks get the file's name without its folders, since the name takes up the board's RAM.
            arguments = ("-march=xtensawin", "-s", source.name, "-o", str(target), str(source))
            compiler = mpy_cross.run(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
            output = compiler.communicate()[0]
            if compiler.returncode:
                raise DeviceError(f"mpy-cross cannot compile {name}: {output}")
            files[name.removesuffix(".py") + ".mpy"] = target.read_bytes()
    return files
