"""The firmware as the board gets it: compiled by mpy-cross."""

import subprocess
import tempfile
from pathlib import Path

import mpy_cross

BOARD_ARCH = "xtensawin"


def compile_source(source: str, name: str, arch: str = BOARD_ARCH) -> bytes:
    """The .mpy file for the source at this path on the board. Raises SyntaxError."""
    with tempfile.TemporaryDirectory(prefix="mpy-") as folder:
        given, made = Path(folder, "module.py"), Path(folder, "module.mpy")
        given.write_text(source, encoding="utf-8")
        arguments = [f"-march={arch}", "-s", Path(name).name, "-o", str(made), str(given)]
        compiler = mpy_cross.run(*arguments, stderr=subprocess.PIPE, text=True)
        complaint = compiler.communicate()[1]
        if compiler.returncode:
            raise SyntaxError(f"{name}: {complaint}")
        return made.read_bytes()
