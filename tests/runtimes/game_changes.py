"""Part of `make soak`: on real MicroPython, 200 changes of game leave as much heap as the first round did."""

import math
import sys

from pyramid_host._games import GAMES
from pyramid_rules.catalog import DICE_ONLY
from tests.players import menus
from tests.support.rig import UnixRig
from tests.support.tools import Unavailable

CHANGES = 200
# Every level three times, which fills the device's list of games to go on with.
ROUND = [(kind.title, level) for kind in GAMES.values() for level in kind.levels] * 3


def play_round(panel):
    for title, (name, _, flags, *_) in ROUND:
        menus.new_game(panel, title, name.decode())
        if flags & DICE_ONLY:
            panel.tap("capstone")
            panel.wait(1200)


def heap_after_first_and_last(rig, rounds):
    used = []
    with rig:
        for _ in range(rounds):
            play_round(rig)
            used.append(rig.facts()["heap_used"])
    return used[0], used[-1]


def main():
    rounds = math.ceil(CHANGES / len(ROUND))
    try:
        first, last = heap_after_first_and_last(UnixRig(seasoned=True), rounds)
    except Unavailable as reason:
        sys.exit(str(reason))
    print(f"Unix-port heap in use: {first:,} bytes after {len(ROUND)} changes of game, ", end="")
    print(f"{last:,} after {rounds * len(ROUND)}")
    if last > first:
        sys.exit("Changing game leaks memory")


if __name__ == "__main__":
    main()
