"""Every private name of today's code, and every helper from other tests, that this folder uses.

When code moves, only this file follows it. What its functions return must stay as it is, since the
scripts compare it with what a release's own copy returns.
"""

from dataclasses import replace

from pyramid_device.storage import journal, saves
from pyramid_device.storage.match import panel_name
from pyramid_host._cli import main
from pyramid_host._flash import image, repl, steps
from pyramid_host._flash.build import compile_firmware
from pyramid_host._simulator import Simulator
from tests.host.flash.boards import real_repl
from tests.support.players import game_players
from tests.support.table import LAN_ADDRESS
from tests.support.tools import Unavailable, checkout

__all__ = [
    "LAN_ADDRESS",
    "Simulator",
    "Unavailable",
    "checkout",
    "compile_firmware",
    "game_players",
    "real_repl",
]


def begin_first_dice(sim):
    """Where a new device begins, and so where every player expects to."""
    sim.settle()
    store = sim.device.store
    rules = sim.device.switcher.load_rules(0)
    store.make_room(True)  # which also shelves finished games
    store.begin(journal.Header(0, 0, 0, 0), rules)
    sim.cut_power()


def save_settings(sim, values):
    sim.device.settings[: len(values)] = bytes(values)
    sim.device.store.save_settings()


def move_count(sim):
    return sim.device.match.count


def state_of(sim):
    """All that an owner would miss, in terms that do not depend on how the rules lay out their cells."""
    store, match = sim.device.store, sim.device.match
    rules, seats = match.rules, range(match.rules.seats())
    roster = journal.unseal(sim.files().get("/" + saves.ROSTER, b""))
    return {
        "header": [match.game, match.level, match.seats, match.options, match.bots],
        "names": [match.names[seat].decode() for seat in seats],
        "moves": [match.move(index) for index in range(match.count)],
        "undone rolls": match.pending_count(),
        "next roll": match.pending_roll(),
        "warned": bool(match.warning),
        "level": rules.level(),
        "turn": rules.turn(),
        "over": bool(rules.over()),
        "scores": [rules.score(seat) for seat in seats],
        "won": [bool(rules.won(seat)) for seat in seats],
        "settings": dict(enumerate(store.settings)),
        "roster": [panel_name(line).decode() for line in roster.splitlines()],
        "recent": [[each.number, each.game, each.level, each.seats] for each in store.recent()],
    }


def flash(port, monkeypatch):
    """The exit status of `pyramid flash`, with the unix port passing for an ESP32 that needs no new image."""
    inspect = repl.Repl.inspect
    esp32 = {"platform": "esp32", "machine": "ESP32", "version": image.VERSION, "runs_our_code": True}
    with monkeypatch.context() as patch:
        patch.setattr(repl.Repl, "inspect", lambda session: replace(inspect(session), **esp32))
        patch.setattr(repl.Repl, "reset", lambda session: None)
        patch.setattr(steps, "greet", lambda port, timeout_s: None)
        return main(["flash", "--port", port])


def install_these(files, monkeypatch):
    """Makes `pyramid flash` take these for the compiled firmware."""
    monkeypatch.setattr(steps, "compile_firmware", lambda kind: files)
