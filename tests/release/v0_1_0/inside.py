"""The private names of release 0.1.0 that the scripts need. Later releases bring their own inside.py."""

from pyramid_host._sim import Simulator

from pyramid_host._flash.build import compile_firmware
from tests.support.players import game_players

__all__ = ["Simulator", "compile_firmware", "game_players"]


def begin_first_dice(sim):
    """Where a new device begins, and so where every player expects to."""
    sim.settle()
    sim.device.store.make_room(dice_only=True)  # which also shelves finished games
    sim.device.begin(0, 0, 0, 0, 0, [])
    sim.settle()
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
    return {
        "header": [match.game, match.level, match.seats, match.options, match.bots],
        "names": [match.name(seat).decode() for seat in seats],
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
        "roster": [name.decode() for name in store.roster()],
        "recent": [list(game) for game in store.recent()],
    }
