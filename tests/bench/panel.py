"""Panel

Each figure is the worst over a whole game at that level, played by keys on the unix port. The loop sends
one thing a pass, the LEDs or a page of the display. A press waits for the pass that is under way, and is
then acknowledged before anything else is done. A frame is a pass that draws and sends the LEDs, plus the
two pages that may follow it. Passes that use the flash are left out: a save can take an erase of 70 to 500
ms, during which a press is latched.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.support.instructions import METHOD
from tests.support.players import game_players
from tests.support.rig.profile import profile_passes

from . import Figure

TARGET_MS = 20
PAGES_PER_FRAME = 2
_METHOD = f"{METHOD}, those of the fake pins and clock included, plus time on the LED and I2C wires"


def _passes(player):
    return profile_passes(lambda rig: player.play(rig, player.SEATS[-1]))


def _frames(passes):
    """Each frame's time and its first pass, slowest first."""
    frames = []
    for at, each in enumerate(passes):
        if each.first_light_ms and each.in_play and not each.used_flash:
            following = passes[at + 1 : at + 1 + PAGES_PER_FRAME]
            pages_ms = sum(page.ms for page in following if page.only_sent_a_page)
            frames.append((each.ms + pages_ms, each))
    return sorted(frames, key=lambda frame: -frame[0])


def _longest_wait(passes):
    return max((each for each in passes if each.in_play and not each.used_flash), key=lambda each: each.ms)


def _acknowledgement_ms(passes):
    return max(each.first_light_ms or 0 for each in passes if each.took_press)


def worst_times_ms(passes):
    """Press to first light, and a frame."""
    return _longest_wait(passes).ms + _acknowledgement_ms(passes), _frames(passes)[0][0]


def measure():
    players = game_players()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, passes in zip(players, pool.map(_passes, players.values()), strict=True):
            level = name.replace("_", " ").capitalize()
            for what, ms in zip(("press to first light", "frame"), worst_times_ms(passes), strict=True):
                yield Figure(f"{level}: {what}", ms, "ms", method=_METHOD, at_most=TARGET_MS, estimate=True)


def explain(name):
    """For tuning: `python -m tests.bench.panel camel_dice` says where one level's time goes."""
    passes = _passes(game_players()[name])
    longest = _longest_wait(passes)
    print(f"{name}: acknowledging a press takes {_acknowledgement_ms(passes):.1f} ms")
    print(f"  the longest pass takes {longest.ms:.1f} ms, at {longest.screen!r}")
    for ms, first in _frames(passes)[:5]:
        print(f"  a frame takes {ms:.1f} ms, {first.ms:.1f} of them before its pages, at {first.screen!r}")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        explain(name)
