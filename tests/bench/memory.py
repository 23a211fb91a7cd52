"""Memory

One device, with the longest roster and 16 games to go on with, plays every level in turn with the most
seats. Over each game it then opens every menu while the host syncs. A table screen follows throughout.
The heap is weighed after every pass of the loop that allocated, and each figure is the worst.
A KB is 1,024 bytes.
"""

from pyramid_host._games import GAMES
from tests.runtimes import heap
from tests.support.micropython import Wasm32, compiled_bytes, firmware_sources
from tests.support.players import game_players

from . import Figure

LEAST_FREE_KB = 30  # on any board
_DEVKIT_FREE_KB = 45  # which leaves room for a board with larger drivers
LEAST_BLOCK_KB = 8
WORD_BYTES = 4

_HEAP_METHOD = "the 32-bit WebAssembly build, with a heap of the board's size and areas"
_CORE_METHOD = "the .mpy files of the rules, and of the game's own modules that they import"
_STATE_METHOD = f"cells x {WORD_BYTES} bytes"

_IMPORTS = """
import sys
import pyramid_rules.game
shared = set(sys.modules)
import pyramid_rules.{folder}
print(*(set(sys.modules) - shared))
"""


def _core_bytes(kind):
    modules = Wasm32().run(_IMPORTS.format(folder=kind.folder)).split()
    paths = [name.replace(".", "/") + end for name in modules for end in (".py", "/__init__.py")]
    return compiled_bytes(*set(paths) & firmware_sources().keys())


def measure():
    areas = heap.board_areas()
    players = game_players()
    with heap.crowded_rig(areas) as rig:
        for name in [*players, "camel_up.bots"]:  # the heaviest again, once every game has been loaded
            heap.open_first_dice(rig)
            heap.play_and_open_everything(rig, players[name], followed=True)
        most_used = rig.facts()["most_heap_used"]
        block_bytes, names = rig.heap_extremes()

    def estimate(name, size, least_kb):
        return Figure(name, size / 1024, "KB", method=_HEAP_METHOD, at_least=least_kb, estimate=True)

    for kind in GAMES.values():
        yield estimate(f"{kind.title}: free heap", sum(areas) - most_used[str(kind.index)], _DEVKIT_FREE_KB)
    yield estimate("Largest free block, in any game", block_bytes, LEAST_BLOCK_KB)
    yield Figure("Interned names", names, "", method=_HEAP_METHOD, at_most=heap.MOST_NAMES, estimate=True)
    for kind in GAMES.values():
        yield Figure(f"{kind.title}: compiled core", _core_bytes(kind), "bytes", method=_CORE_METHOD)
        yield Figure(
            f"{kind.title}: state", kind.new_rules().CELLS * WORD_BYTES, "bytes", method=_STATE_METHOD
        )
