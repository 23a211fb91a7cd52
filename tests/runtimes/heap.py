"""The board's heap at its fullest, on the 32-bit build: what the capped tests and the memory bench play."""

import tempfile
from functools import cache
from pathlib import Path

from pyramid_device.link.protocol import MOST_ROSTER_NAMES
from pyramid_host import Library
from pyramid_host._games import GAMES
from pyramid_host._records.writer import format_record
from pyramid_host._simulator import Simulator
from tests.players.menus import choose, has_entry, key_for_more, listed, new_game
from tests.support.micropython import write_files
from tests.support.rig import WasmRig
from tests.support.saves import camel_game, plug
from tests.support.watcher import Watcher

# Measured on the stock image under emulation. docs/reference/performance.md holds the estimate against it.
_BOARD_AREAS = (53_680, 56_000, 51_968, 11_264)  # free in each, once the heap has taken all that it can
MOST_NAMES = 1_260  # that MicroPython can intern before it takes another table, of 9 KB
_NAME_TABLES_BYTES = 8_916  # for that many
_VIPER_AS_BYTECODE_BYTES = 4_000  # in this build's heap, where the board has machine code outside its own

_ROSTER = [f"{number} Name".ljust(120, "e") for number in range(MOST_ROSTER_NAMES)]  # which fills its file
_RECENT_GAMES = 16
_MENUS = ("Fix", "Continue", "Other dice", "Tonight's wins", "Settings", "New game")


def board_areas(less_bytes=0):
    """The board's heap in this build's terms, with some taken off its end."""
    first, *others = _BOARD_AREAS
    areas = [first - _NAME_TABLES_BYTES + _VIPER_AS_BYTECODE_BYTES, *others]
    while less_bytes >= areas[-1]:
        less_bytes -= areas.pop()
    areas[-1] -= less_bytes
    return areas


def crowd(sim):
    """The longest roster, the longest list of games to go on with, and Camel Up's dice in hand."""
    plug(sim).set_roster(_ROSTER)
    kinds = list(GAMES.values())
    for count in range(_RECENT_GAMES):
        kind = kinds[count % len(kinds)]
        new_game(sim, kind.title, kind.levels[-1].label.decode())
        sim.device.match.draft = 1  # Continue leaves out a game that never began
    open_first_dice(sim)


@cache
def _crowded_saves():
    with Simulator() as sim:
        crowd(sim)
        return {path[1:]: data for path, data in sim.files().items()}


def open_first_dice(panel):
    """Where every player expects to begin."""
    new_game(panel, "Camel Up", "Pyramid")


def crowded_rig(heap_areas, kind=WasmRig, **options):
    rig = kind(heap_areas=heap_areas, **options)
    write_files(rig.folder, _crowded_saves())
    return rig


def play_and_open_everything(panel, player, followed=False):
    """A whole game with the most seats, then every menu over a game under way, with the host talking.

    If it is `followed`, a table screen polls throughout, just often enough to keep that code in memory.
    """
    watcher = Watcher(panel, poll_ms=2000) if followed else None
    player.play(panel, player.SEATS[-1])
    panel.tap("back")
    panel.tap("ok")
    if has_entry(panel, "Again"):
        choose(panel, "Again")
        choose(panel, "Yes")
        panel.tap("capstone")
        panel.wait(2000)
        panel.tap("ok")
    with tempfile.TemporaryDirectory() as folder:
        host = plug(panel)
        panel.tap("back")
        panel.wait(500)
        if watcher:
            watcher.ask("follow 0")  # in case a change of game has just dropped that code
        host.sync(Library(Path(folder, "library")))
        panel.tap("ok")
        labels = _labels(panel)
        for menu in [menu for menu in _MENUS if menu in labels]:
            choose(panel, menu)
            host.health()
            if menu != "New game":
                panel.tap("back")
        for label in ("Camel Up", "Referee", "Names", "", "Spell"):
            choose(panel, label)
        host.health()
        panel.tap("back")
        panel.hold("back", 800)
        panel.wait(500)
        panel.tap("ok")
        record = Path(folder, "pushed.txt")
        record.write_text(format_record(camel_game(1, seats=8, moves=60)))
        host.push(record)
        panel.wait(500)
    if watcher:
        watcher.stop()


def _labels(panel):
    """The open menu's, from both of its pages."""
    found = listed(panel)
    if more := key_for_more(panel):
        panel.tap(more)
        found += listed(panel)
    return [label for _, _, label in found]
