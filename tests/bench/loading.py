"""Loading

Each figure is the longest that the loading screen stays up. The code is in real littlefs, beside the longest
roster and 16 games to go on with. The device goes back to a whole game of Bikepacking and one of Camel Up,
and then changes to every level in turn. A restart's boot counts, but MicroPython's own start does not.
"""

import json
import tempfile
from collections import defaultdict
from pathlib import Path

from pyramid_host._games import GAMES
from pyramid_host._simulator import Simulator
from pyramid_host._simulator.fake_board.chip import READ_US
from tests.players.menus import choose, new_game, through_menu
from tests.runtimes import heap
from tests.support.instructions import METHOD, board_ms, callgrind, read_counts
from tests.support.players import game_players
from tests.support.rig import UnixRig

from . import Figure

# On the real image under emulation a read takes 9,000 instructions of the two cores together. At 2.2 cycles
# each and 240 MHz that is 0.08 ms, and the wire takes up to 0.01 more.
READ_MS = 0.09
_METHOD = f"{METHOD}, {READ_MS} ms for each flash read, and the time of writes, erases and wires"
_TRIAL_READS = 100

# Ends a stretch of counted instructions at each pass of the loop. The first three are the rig's own start,
# some reads that tell what its flash costs, and the boot.
_STOPWATCH = f"""
import json
wires, flash, plain_pass = board.wires, board.flash, board._pass
wires.milestone = lambda *_: None
def lap(loading):
    wires.mark()
    wires.send(b"t", json.dumps((loading, flash.reads, wires.flash_us + wires.chip.bus_us)).encode())
    flash.reads = wires.flash_us = wires.chip.bus_us = 0
def is_loading():
    return board.device.panel.screen is board.device.switcher.loading
def timed_pass(loop):
    was_loading = is_loading()
    plain_pass(loop)
    lap(was_loading or is_loading())
board._pass = timed_pass
mounting = flash.reads
lap(None)
buffer = bytearray(128)
for _ in range({_TRIAL_READS}):
    flash.readblocks(0, buffer, 0)
lap(None)
flash.reads = mounting
"""


class _TimedRig(UnixRig):
    def __init__(self, folder, saves):
        super().__init__(lock=False, under=callgrind(folder / "%p"), saves=saves)
        self.doing = None
        self.laps = defaultdict(list)  # by process

    def _set_up(self, *arguments):
        return super()._set_up(*arguments) + _STOPWATCH

    def _take(self, kind, payload):
        if kind == b"t":
            self.laps[self._process.pid].append((self.doing, *json.loads(payload)))
        super()._take(kind, payload)


def _saves():
    players = game_players()
    with Simulator() as sim:
        heap.crowd(sim)
        for name in ("bikepacking.referee", "camel_up.bots"):
            players[name].play(sim, players[name].SEATS[-1])
            heap.open_first_dice(sim)
        return {path[1:]: data for path, data in sim.files().items()}


def _change_about(rig):
    for title in ("Bike", "Camel"):
        rig.doing = "change"
        through_menu(rig, "Continue", title)
        rig.wait(500)
    rig.doing = "menu"
    rig.tap("ok")
    choose(rig, "Settings")
    rig.tap("back")
    rig.tap("back")
    rig.wait(300)
    rig.doing = "change"
    for kind in reversed(GAMES.values()):
        for level in kind.levels:
            new_game(rig, kind.title, level.label.decode(), level.most_seats)


def _longest_ms():
    longest, so_far = defaultdict(float), 0
    with tempfile.TemporaryDirectory(prefix="callgrind-") as folder:
        with _TimedRig(Path(folder), _saves()) as rig:
            _change_about(rig)
        for process, laps in rig.laps.items():
            counts = read_counts(Path(folder, str(process)))
            rigs_own_ms = board_ms(counts[1]) / _TRIAL_READS + READ_US / 1000
            for count, (doing, loading, reads, busy_us) in list(zip(counts, laps, strict=True))[2:]:
                spent = board_ms(count) + reads * (READ_MS - rigs_own_ms) + busy_us / 1000
                so_far = so_far + spent if loading and doing else 0
                longest[doing] = max(longest[doing], so_far)
    return longest


def measure():
    longest = _longest_ms()
    for name, doing, most in (
        ("A change of game", "change", 1500),
        ("From a menu to Camel Up's race", "menu", 300),
    ):
        if not longest[doing]:
            raise AssertionError(f"{name}: the loading screen never showed")
        yield Figure(name, longest[doing], "ms", method=_METHOD, at_most=most, estimate=True)
