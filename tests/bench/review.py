"""Review"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from . import Figure

GAMES = 2  # by each bot
BOTS = ("sensible", "random")
METHOD = (
    f"wall time of the whole command, the slowest of {GAMES * len(BOTS)} games by {' and '.join(BOTS)} bots"
)


def pyramid(*arguments, fast="1"):
    command = [Path(sys.executable).with_name("pyramid"), *map(str, arguments)]
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYRAMID_FAST": fast})
    return time.perf_counter() - started


def measure():
    with TemporaryDirectory() as folder:
        for bot in BOTS:
            pyramid("simulate", "camel-up", "--games", GAMES, "--seed", 1, "--bots", bot, "--save", folder)
        records = sorted(Path(folder).glob("*.txt"))
        pyramid("review", records[0])  # so that the compiled solver is in its cache
        for fast, words, limit in (("1", "with", 3), ("0", "without", 30)):
            slowest = max(pyramid("review", each, "-o", f"{each}.html", fast=fast) for each in records)
            name = f"`pyramid review -o`, four players, {words} `fast`"
            yield Figure(name, slowest, "s", method=METHOD, at_most=limit)
