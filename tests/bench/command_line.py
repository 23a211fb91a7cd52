"""Command line"""

import subprocess
import sys
import time
from pathlib import Path

from . import Figure

RUNS = 11


def measure():
    command = [Path(sys.executable).with_name("pyramid"), "--help"]
    times_ms = []
    for _ in range(RUNS):
        started = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times_ms.append((time.perf_counter() - started) * 1000)
    median_ms = sorted(times_ms)[RUNS // 2]
    yield Figure("`pyramid --help`", median_ms, "ms", method=f"wall time, median of {RUNS} runs", at_most=300)
