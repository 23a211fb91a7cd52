"""Counts the unix port's instructions with callgrind, and estimates board time from them.

A script calls `mark()`, which is defined for it, between the stretches that it wants counted:

    before_setup, solving = count_between_marks(unix, "setup(); mark(); solve(); mark()")
"""

import re
import tempfile
from pathlib import Path

from pyramid_host._flash.constants import inline_constants

from . import tools
from .micropython import Files, Script, UnixPort, firmware_sources, source_of

# The ESP32 needs 1.0 to 1.5 times the x86-64 instructions, at about 2.2 cycles each and 240 MHz.
# For viper this is about twice too slow.
BOARD_NS_PER_INSTRUCTION = 15
METHOD = f"unix-port instructions (callgrind) x {BOARD_NS_PER_INSTRUCTION} ns"

# Callgrind starts a new count at each call of this C function, which nothing else on the unix port uses.
# Calling it allocates nothing, so marks cause no garbage collection.
_MARK_FUNCTION = "unsetenv"
_PRELUDE = "from os import unsetenv as _unsetenv; mark = lambda: _unsetenv('CALLGRIND_MARK')\n"


def board_ms(instructions: float) -> float:
    return instructions * BOARD_NS_PER_INSTRUCTION / 1e6


def count_between_marks(
    unix: UnixPort, script: Script, *, files: Files | None = None, timeout_s: float = 900
) -> list[int]:
    """One count for each `mark()`: the instructions since the mark before it, or since the start.

    The firmware has its constants inlined, as on the board, and so has the script.
    """
    with tempfile.TemporaryDirectory(prefix="callgrind-") as folder:
        profile = Path(folder, "profile")
        built = inline_constants(firmware_sources() | {"script.py": _PRELUDE + source_of(script)})
        unix.run(
            built.pop("script.py"),
            files=built | dict(files or {}),
            under=callgrind(profile),
            timeout_s=timeout_s,
        )
        return read_counts(profile)


def callgrind(profile: Path) -> list[str]:
    return [
        str(tools.valgrind()),
        "--quiet",
        "--tool=callgrind",
        f"--callgrind-out-file={profile}",
        f"--dump-before={_MARK_FUNCTION}",
        "--combine-dumps=yes",
    ]


def read_counts(profile: Path) -> list[int]:
    totals = re.findall(rb"^totals: (\d+)", profile.read_bytes(), re.MULTILINE)
    return [int(total) for total in totals[:-1]]  # the last runs from the final mark to the exit
