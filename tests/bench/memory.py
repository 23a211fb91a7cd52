"""Memory

RAM is the tightest limit, so the device holds one game at a time. The free heap is the least seen while a
player works through each level of the game with the most seats, menus included, on a device that has
already loaded and dropped every module.
"""

from collections import Counter

from pyramid_host._flash.build import compile_source
from pyramid_host._games import GAMES
from tests.support.micropython import Wasm32, firmware_sources
from tests.support.players import game_players
from tests.support.rig import WasmRig

from . import Figure

BOARD_HEAP_KB = 159  # gc.mem_free() at boot, on the stock ESP32 image under emulation
LEAST_FREE_KB = 30
WORD_BYTES = 4

_HEAP_METHOD = (
    f"{BOARD_HEAP_KB} KB less the heap in use on the 32-bit WebAssembly build, with viper as bytecode"
)
_CORE_METHOD = "`mpy-cross -march=xtensawin` on the rules module and the game's own modules that it imports"
_STATE_METHOD = f"cells x {WORD_BYTES} bytes"

_IMPORTS = """
import sys
import pyramid_rules.game
shared = set(sys.modules)
import pyramid_rules.{module}
print(*(set(sys.modules) - shared))
"""


class _WeighedRig(WasmRig):
    def text(self):
        self.ask_for_facts()
        return super().text()


def _most_heap_used_by_game():
    most_used = Counter()
    for player in game_players().values():
        with _WeighedRig(seasoned=True) as rig:
            player.play(rig, player.SEATS[-1])
        for facts in rig.all_facts:
            most_used[facts["game"]] = max(most_used[facts["game"]], facts["heap_used"])
    return most_used


def _core_bytes(kind):
    sources = firmware_sources()
    paths = [
        name.replace(".", "/") + ".py" for name in Wasm32().run(_IMPORTS.format(module=kind.folder)).split()
    ]
    return sum(len(compile_source(sources[path], path)) for path in paths)


def measure():
    most_used = _most_heap_used_by_game()
    for kind in GAMES.values():
        yield Figure(f"{kind.title}: compiled core", _core_bytes(kind), "bytes", method=_CORE_METHOD)
        state_bytes = len(kind.new_rules().state) * WORD_BYTES
        yield Figure(f"{kind.title}: state", state_bytes, "bytes", method=_STATE_METHOD)
        yield Figure(
            f"{kind.title}: free heap on the board",
            BOARD_HEAP_KB - most_used[kind.index] / 1024,
            "KB",
            method=_HEAP_METHOD,
            at_least=LEAST_FREE_KB,
            estimate=True,
        )
