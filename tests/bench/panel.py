"""Panel

Each figure is the worst over a whole game at that level, played by keys on the unix port. The loop sends
one thing a pass, the LEDs or a page of the display. A press waits for the pass that is under way, and is
then acknowledged before anything else is done. A frame is a pass that draws and sends the LEDs, plus the
two pages that may follow it. Passes that use the flash are left out: a save can take an erase of 70 to 500
ms, during which a press is latched.
"""

import os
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


def worst_times_ms(passes):
    """Press to first light, and a frame."""
    unprompted = [each for each in passes if each.in_play and not each.used_flash]
    acknowledgement = max(each.first_light_ms or 0 for each in passes if each.took_press)
    frames = [
        each.ms + sum(page.ms for page in passes[at + 1 : at + 1 + PAGES_PER_FRAME] if page.pages)
        for at, each in enumerate(passes)
        if each.first_light_ms and each.in_play and not each.used_flash
    ]
    return max(each.ms for each in unprompted) + acknowledgement, max(frames)


def measure():
    players = game_players()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, passes in zip(players, pool.map(_passes, players.values()), strict=True):
            level = name.replace("_", " ").capitalize()
            for what, ms in zip(("press to first light", "frame"), worst_times_ms(passes), strict=True):
                yield Figure(f"{level}: {what}", ms, "ms", method=_METHOD, at_most=TARGET_MS, estimate=True)
