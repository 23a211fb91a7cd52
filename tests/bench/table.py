"""The table screen

The delay runs from the simulated pyramid's first picture of a landed die until the last of 20 pages has the
state that holds it. Device, server and pages share one process. The other figures are for a device that a
screen is polling 25 times a second. The background sync waits for the keys to be quiet, and stops at
the next press. Only a press that comes in the middle of one can be held up, by as much as its figure says.
The free heap with a screen following is under Memory.
"""

import tempfile
import time
from pathlib import Path

from pyramid_host import Library
from pyramid_host._follow import archiver
from pyramid_host._library.sync import sync
from pyramid_host._link.follow import CHUNK_BYTES
from pyramid_host._link.remote import Remote
from pyramid_host._simulator import Simulator
from pyramid_rules.camel_up import rules as camel
from tests.players.menus import new_game
from tests.players.sasquatch.judge import begin
from tests.support.instructions import METHOD
from tests.support.rig import UnixRig, WasmRig
from tests.support.rig.profile import profile_passes
from tests.support.saves import camel_game, connection_to
from tests.support.table import LiveTable, eventually
from tests.support.watcher import Watcher

from . import Figure
from .panel import TARGET_MS, worst_times

_ROLLS = 20
_PAGES = 20
_RACES = 20
_SLAP_GAP_US = 400
_WALL_CLOCK = f"the wall clock, over {_ROLLS} rolls of Camel Up with the odds on"


def _delays_ms():
    with tempfile.TemporaryDirectory() as folder:
        with LiveTable(Library(Path(folder)), camel_game(1, moves=1), quick=False) as table:
            pages = [table.screen() for _ in range(_PAGES)]
            landings = []
            table.on_device(lambda sim: _note_landings(sim.device.switcher.home, landings))
            for count in range(2, 2 + _ROLLS):
                table.on_device(lambda sim: (sim.down("capstone"), sim.up("capstone", 60_000)))
                for page in pages:
                    page.await_state(moves=count)
                yield 1000 * (max(_first_heard(page, count) for page in pages) - landings[-1])
                eventually(lambda: pages[0].state["odds"] or pages[0].state["over"])
                if pages[0].state["over"]:
                    return


def _note_landings(home, times):
    landed = home.landed
    home.landed = lambda: (times.append(time.perf_counter()), landed())


def _first_heard(page, moves):
    return next(
        at for at, message in zip(page.heard_at, page.heard, strict=False) if message.get("moves") == moves
    )


def _followed_race(rig):
    """With bots, whose thinking makes the longest passes. Every poll asks for the longest reply."""
    new_game(rig, "Camel Up", "Referee", 3, bots=(1, 2))
    watcher = Watcher(rig)
    while not watcher.mark or watcher.mark.entries < 10:
        rig.tap("capstone")
        rig.wait(1000)
    assert watcher.longest_reply > 100


def _sync_requests_in_play(*presses):
    """From the screen's connecting, with a press each second for twice the pause that a sync waits for."""
    with tempfile.TemporaryDirectory() as folder:
        with LiveTable(Library(Path(folder)), camel_game(1, moves=1)) as table:
            follower, asked = table.server.room.pyramid.follower, []
            request = follower.request
            follower.request = lambda words: asked.append(words) or request(words)
            table.screen()
            for _ in range(round(archiver.QUIET_S)):
                for press in presses:
                    press(table)
                    time.sleep(1)
            in_play = len(asked)
            eventually(lambda: asked, "the sync")
            return in_play


def _sync_in_a_race(rig):
    new_game(rig, "Camel Up", "Referee", 3)
    Watcher(rig)
    rig.tap("capstone")
    rig.wait(2000)
    connection = connection_to(rig)
    connection.chunk_bytes = CHUNK_BYTES
    with tempfile.TemporaryDirectory() as folder:
        assert sync(Remote(connection), "bench", Library(Path(folder))).new


def _heap_bytes():
    with WasmRig() as rig:
        new_game(rig, "Camel Up", "Referee", 3)
        rig.wait(4000)
        alone = rig.facts()["heap_used"]
        Watcher(rig, poll_ms=500)
        rig.wait(5000)
        return rig.facts()["heap_used"] - alone


def _locked_moves():
    """An allocation would end the run with a MemoryError."""
    with UnixRig() as rig:
        new_game(rig, "Camel Up", "Referee", 3)
        watcher = Watcher(rig)
        rig.wait(200)
        for move in [None] + [None, camel.move_of(camel.TICKET, 0, 0)] * 4:
            assert watcher.move(move) == "ok"
            rig.wait(1500)
            rig.tap("capstone")
        return rig.facts()["locked_moves"]


def _slap_races():
    """The worst error of a gap between two slaps, and the bytes that the input ring lost."""
    with Simulator() as sim:
        begin(sim, 3)
        Watcher(sim)
        errors_us = []
        for race in range(_RACES):
            sim.tap(1)
            for key, after_us in ((3, 0), (2, _SLAP_GAP_US)):
                at_us = 500_000 + race * 211_003 + after_us
                sim.down(key, at_us)
                sim.up(key, at_us + 60_000)
            sim.wait(6500)
            rules = sim.device.match.rules
            assert (rules.race_count(), rules.slapper(0)) == (race + 1, 2)
            errors_us.append(abs(rules.gap(1) * 10 - _SLAP_GAP_US))
        return max(errors_us), sim.uart.dropped


def measure():
    delays = sorted(_delays_ms())
    yield Figure(
        "From a die landing to every page, median", delays[len(delays) // 2], "ms", method=_WALL_CLOCK
    )
    yield Figure("The same, at worst", delays[-1], "ms", method=_WALL_CLOCK, at_most=250)
    _, press_ms, _, _ = next(worst_times(profile_passes(_followed_race)))
    method = f"{METHOD}, over ten moves of Camel Up with bots, as under Panel"
    yield Figure("Press to first light", press_ms, "ms", method=method, at_most=TARGET_MS, estimate=True)
    method = "the wall clock, with a move each second from the moment that a screen connects"
    requests = _sync_requests_in_play(lambda table: table.tap("1"), LiveTable.undo)
    yield Figure("Requests of a sync while play goes on", requests, "", method=method, at_most=0)
    method = "the same, but the presses only turn a page and open the menu"
    requests = _sync_requests_in_play(lambda table: table.tap("right"), lambda table: table.tap("ok", "back"))
    yield Figure("Requests of a sync while keys make no move", requests, "", method=method, at_most=0)
    longest_ms = max(each.ms for each in profile_passes(_sync_in_a_race) if each.in_play)
    method = f"{METHOD}, for the longest pass of a sync, less its waits for the flash"
    yield Figure(
        "Longest wait of a press in the middle of a sync", longest_ms, "ms", method=method, estimate=True
    )
    method = "the unix port, where one allocation ends the run"
    yield Figure(
        "Moves by phone and key with the heap locked", _locked_moves(), "", method=method, at_least=18
    )
    method = "the 32-bit WebAssembly build"
    yield Figure("Heap that following takes", _heap_bytes(), "bytes", method=method, estimate=True)
    error_us, dropped = _slap_races()
    method = f"the simulator's clock over {_RACES} races; it does not charge for the serial port's interrupt"
    yield Figure(
        "Error in the gap between two slaps", error_us, "us", method=method, at_most=100, estimate=True
    )
    yield Figure("Bytes lost to a full input ring", dropped, "", method=method, at_most=0)
