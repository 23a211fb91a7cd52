"""Panel

Each figure is the worst over a whole game at that level, played by keys on the unix port. A pass of the
loop does one thing: it draws, sends the LEDs or sends a page of the display. A press waits for the longest
pass of the game, another press's included, and is then acknowledged before anything else. A picture is the
drawing, the LEDs and two pages; it is an animation frame if another follows within 400 ms with no press.
Passes that use the flash are left out: a save can take an erase of 70 to 500 ms, during which a press is
latched.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from pyramid_host._sim.clock import TICKS_PERIOD
from tests.support.instructions import METHOD
from tests.support.players import game_players
from tests.support.rig.profile import profile_passes

from . import Figure

TARGET_MS = 20
PAGES_PER_FRAME = 2
SLOWEST_ANIMATION_MS = 400
_METHOD = f"{METHOD}, those of the fake drivers included, plus time on the LED and I2C wires"


def _passes(player):
    return profile_passes(lambda rig: player.play(rig, player.SEATS[-1]))


def _redraws(passes):
    """Each picture's time, from its drawing to its second page, and the index of its first pass."""
    for at, first in enumerate(passes[:-1]):
        if not first.in_play or first.used_flash or not (first.drew or first.only_lit):
            continue
        acknowledging_ms = (first.first_light_ms or 0) if first.took_press else 0
        rest = passes[at + 1 : at + 2] if first.drew else []
        if all(each.only_lit for each in rest):
            following = passes[at + 1 + len(rest) : at + 1 + len(rest) + PAGES_PER_FRAME]
            rest += [page for page in following if page.only_sent_a_page]
            yield first.ms - acknowledging_ms + sum(each.ms for each in rest), at


def _is_animated(passes, at):
    """Whether another picture is soon drawn with no press to cause it."""
    for later in islice(passes, at + 1, None):
        if later.took_press or (later.ticks_ms - passes[at].ticks_ms) % TICKS_PERIOD > SLOWEST_ANIMATION_MS:
            break
        if later.drew:
            return True
    return False


def worst_times(passes):
    """What each figure measures, its time, its target and the screen that it was at."""
    acknowledgement_ms = max(each.first_light_ms or 0 for each in passes if each.took_press)
    longest = max((each for each in passes if each.in_play and not each.used_flash), key=lambda each: each.ms)
    yield "press to first light", longest.ms + acknowledgement_ms, TARGET_MS, longest.screen
    redraws = sorted(_redraws(passes), reverse=True)
    for ms, at in redraws:
        if _is_animated(passes, at):
            yield "animation frame", ms, TARGET_MS, passes[at].screen
            break
    yield "slowest picture", redraws[0][0], None, passes[redraws[0][1]].screen


def measure():
    players = game_players()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, passes in zip(players, pool.map(_passes, players.values()), strict=True):
            level = name.replace("_", " ").capitalize()
            for what, ms, target_ms, _ in worst_times(passes):
                yield Figure(f"{level}: {what}", ms, "ms", method=_METHOD, at_most=target_ms, estimate=True)


if __name__ == "__main__":  # for tuning: `python -m tests.bench.panel camel_dice` also names the screens
    for name in sys.argv[1:]:
        for what, ms, _, screen in worst_times(_passes(game_players()[name])):
            print(f"{name}: {what} {ms:.1f} ms, before the display showed {screen!r}", flush=True)
