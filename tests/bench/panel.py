"""Panel

Each figure is the worst over a whole game at that level, played by keys on the unix port. A pass of the
loop does one job. A press waits for the longest pass of the game, another press's included, and is then
acknowledged before anything else. An animation frame (a tumble, a hop, the banner) sets the lights and sends
them, and two pages of the display may follow. A new picture, after a press or a landing, also writes all the
text; it is no animation and has no target. Passes that use the flash are left out: a save can take an erase
of 70 to 500 ms, during which a press is latched.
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
_METHOD = f"{METHOD}, those of the fake drivers included, plus time on the LED and I2C wires"


def _passes(player):
    return profile_passes(lambda rig: player.play(rig, player.SEATS[-1]))


def _pictures(passes):
    """Each one's time up to its second page, whether it was an animation frame, and its screen."""
    for at, each in enumerate(passes[1:-1], 1):
        if each.in_play and each.lit and not each.used_flash and passes[at + 1].only_sent_leds:
            first = at - 1 if passes[at - 1].lit else at  # the banner covers the lights in a pass of its own
            drawing = [
                before for before in passes[max(first - 2, 0) : first] if before.drew
            ]  # and laying out
            pages = [page for page in passes[at + 2 : at + 2 + PAGES_PER_FRAME] if page.only_sent_a_page]
            yield (
                sum(part.ms for part in (*drawing, *passes[first : at + 2], *pages)),
                not drawing,
                each.screen,
            )


def worst_times(passes):
    """What each figure measures, its time, its target and the screen that it was at."""
    acknowledgement_ms = max(each.first_light_ms or 0 for each in passes if each.took_press)
    longest = max((each for each in passes if each.in_play and not each.used_flash), key=lambda each: each.ms)
    yield "press to first light", longest.ms + acknowledgement_ms, TARGET_MS, longest.screen
    pictures = sorted(_pictures(passes), reverse=True)
    for what, is_frame, target_ms in (("animation frame", True, TARGET_MS), ("new picture", False, None)):
        for ms, _, screen in [picture for picture in pictures if picture[1] == is_frame][:1]:
            yield what, ms, target_ms, screen


def measure():
    players = game_players()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, passes in zip(players, pool.map(_passes, players.values()), strict=True):
            level = name.replace("_", " ").title().replace(".", ", ")
            for what, ms, target_ms, _ in worst_times(passes):
                yield Figure(f"{level}: {what}", ms, "ms", method=_METHOD, at_most=target_ms, estimate=True)


if __name__ == "__main__":  # for tuning: `python -m tests.bench.panel camel_up.dice` also names the screens
    for name in sys.argv[1:]:
        for what, ms, _, screen in worst_times(_passes(game_players()[name])):
            print(f"{name}: {what} {ms:.1f} ms, before the display showed {screen!r}", flush=True)
