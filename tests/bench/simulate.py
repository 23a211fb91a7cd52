"""Simulating games

`pyramid simulate` with two worker processes. Memory is the peak resident size of the command plus that of its
largest worker.
"""

import json
import subprocess
import sys
import time

from pyramid_host._games import DEALT_GAMES
from pyramid_host._play.lineup import Lineup
from tests.bench import Figure

_FEW, _MANY = 1_000, 100_000
_SECONDS_EACH = 1.5
_QUICKEST = "camper-damper --players 2 --bots random --seed 1 --jobs 2"

# ru_maxrss would begin at the size of the process that started this one; VmHWM begins afresh.
_WATCHED = """
import re, resource, sys
from pyramid_host._cli import main
assert main(sys.argv[1:]) == 0
own = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
print(own + resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def measure():
    for slug, kind in DEALT_GAMES.items():
        for bot in kind.dealer.BOTS:
            name = f"{kind.title}, 4 {bot} bots"
            yield Figure(name, _games_a_second(slug, bot), "games a second", method="CPU time on one core")
    few, many = _peak_mb(_FEW), _peak_mb(_MANY)
    method = f"`pyramid simulate {_QUICKEST}`"
    yield Figure(f"Memory for {_FEW:,} games", few, "MB", method=method)
    yield Figure(f"Memory for {_MANY:,} games", many, "MB", method=method)
    yield Figure("Growth between them", many - few, "MB", method="the same runs", at_most=2)


def _games_a_second(slug, bot):
    lineup = Lineup(slug, tuple("ABCD"), (bot,) * 4)
    lineup.deal("loads the game")
    began, games = time.process_time(), 0
    while (spent := time.process_time() - began) < _SECONDS_EACH:
        dealer = lineup.deal(games)
        dealer.watched = False  # as in `pyramid simulate`
        lineup.run_bots(dealer)
        games += 1
    return games / spent


def _peak_mb(games):
    command = [
        sys.executable,
        "-c",
        _WATCHED,
        "simulate",
        *_QUICKEST.split(),
        "--games",
        str(games),
        "--json",
    ]
    report, peak_kb = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    played = json.loads(report)
    assert played["finished"] + played["stalled"] == games
    return int(peak_kb) / 1024
