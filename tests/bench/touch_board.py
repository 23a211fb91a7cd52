"""The touch board

Each time is the worst over every level, played by random touches on the unix port. A touch waits for the
longest pass of the loop and for its own contact to settle, and is answered when its button begins to light.
An animation frame is a tumble, a hop or a word of the banner, and a new screen follows a press or a landing.
Both last until their last pixel is sent. Whatever uses the flash is left out, as for the panel.

The heap is weighed as for the DevKit: the longest roster, 16 games to go on with, and the most seats. A table
screen follows the game, and each menu is opened while the host syncs.
"""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pyramid_host import Library
from pyramid_host._games import GAMES
from tests.players import touch
from tests.runtimes import heap
from tests.support.instructions import METHOD
from tests.support.rig import TouchWasmRig
from tests.support.rig.profile import profile_passes
from tests.support.saves import plug
from tests.support.watcher import Watcher

from . import Figure
from .memory import LEAST_BLOCK_KB, LEAST_FREE_KB

TARGETS_MS = {"touch to first answer": 30, "animation frame": 33, "whole new screen": 150}
_SETTLING_MS = 2.5  # as the simulator's screen has it
_TOUCHES = 14
_METHOD = f"{METHOD}, plus time on the SPI wires at 40 MHz and 30 µs a transfer"
_HEAP_METHOD = "the 32-bit WebAssembly build, with a heap of the board's size and areas"
_LEVELS = [(kind, level) for kind in GAMES.values() for level in kind.levels]


def _begin(panel, kind, level):
    several = level.most_seats > level.fewest_seats
    touch.begin(panel, kind.title, level.label.decode(), level.most_seats * several)


def _passes(kind_and_level):
    def play(rig):
        _begin(rig, *kind_and_level)
        touch.wander(rig, _TOUCHES)
        touch.open_menu(rig)

    return profile_passes(play, "cyd")


def _pictures(passes):
    """The passes of each, from its drawing or lighting until all is sent or the next begins."""
    picture = []
    for before, each in zip(passes, passes[1:], strict=False):
        begins = each.drew and not before.drew or each.lit and not (before.drew or before.lit)
        if picture and (begins or not (before.drew or before.lit or before.behind)):
            yield picture
            picture = []
        if picture or begins:
            picture.append(each)


def worst_times(passes):
    """By what each figure measures: its time, and the screen that it was at."""
    answer_ms = max(each.first_light_ms or 0 for each in passes if each.took_press)
    longest = max((each for each in passes if each.in_play and not each.used_flash), key=lambda each: each.ms)
    worst = {"touch to first answer": (_SETTLING_MS + longest.ms + answer_ms, longest.screen)}
    for picture in _pictures(passes):
        if not any(each.used_flash for each in picture):
            what = "whole new screen" if picture[0].drew else "animation frame"
            worst[what] = max(worst.get(what, (0, "")), (sum(each.ms for each in picture), picture[0].screen))
    return worst


def _open_everything(rig, library):
    watcher = Watcher(rig, poll_ms=2000)
    touch.wander(rig, _TOUCHES)
    host = plug(rig)
    watcher.ask("follow 0")
    host.sync(library)
    for menu in ("Continue", "Other dice", "Tonight's wins", "Settings"):
        touch.open_menu(rig)
        touch.pick(rig, menu)
        host.health()
    touch.open_menu(rig)
    touch.pick(rig, "New game", "Camel Up", "Referee", "Names")
    rig.tap(1)
    touch.pick(rig, "Spell")
    host.health()
    watcher.stop()


def heap_figures():
    areas = heap.board_areas()
    with heap.crowded_rig(areas, TouchWasmRig) as rig, tempfile.TemporaryDirectory() as folder:
        for kind in GAMES.values():
            _begin(rig, kind, kind.levels[-1])
            _open_everything(rig, Library(Path(folder)))
        most_used = rig.facts()["most_heap_used"]
        block_bytes, names = rig.heap_extremes()
    for kind in GAMES.values():
        free_kb = (sum(areas) - most_used[str(kind.index)]) / 1024
        name = f"{kind.title}: free heap"
        yield Figure(name, free_kb, "KB", method=_HEAP_METHOD, at_least=LEAST_FREE_KB, estimate=True)
    yield Figure(
        "Largest free block",
        block_bytes / 1024,
        "KB",
        method=_HEAP_METHOD,
        at_least=LEAST_BLOCK_KB,
        estimate=True,
    )
    yield Figure("Interned names", names, "", method=_HEAP_METHOD, at_most=heap.MOST_NAMES, estimate=True)


def measure():
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        levels = [worst_times(passes) for passes in pool.map(_passes, _LEVELS)]
    for what, target_ms in TARGETS_MS.items():
        ms = max(worst[what][0] for worst in levels if what in worst)
        yield Figure(what.capitalize(), ms, "ms", method=_METHOD, at_most=target_ms, estimate=True)
    yield from heap_figures()


if __name__ == "__main__":  # for tuning: `python -m tests.bench.touch_board 0 2` names those levels' screens
    for index in sys.argv[1:]:
        print(_LEVELS[int(index)][1].label, worst_times(_passes(_LEVELS[int(index)])), flush=True)
