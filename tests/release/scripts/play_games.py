"""Plays every level by keys on the simulator in `device/`, and copies it to `moments/` along the way.

Each panel player plays one game to its end, and leaves another half way, just after an undo.
"""

import shutil
from contextlib import suppress

import inside
from exchange import answer

UNDO_MS = 800


class HalfWay(Exception):
    pass


class StopsAt:
    """A panel that takes no more taps once the game has so many moves."""

    def __init__(self, sim, moves):
        self._sim, self._moves = sim, moves

    def __getattr__(self, name):
        return getattr(self._sim, name)

    def tap(self, key):
        if inside.move_count(self._sim) >= self._moves:
            raise HalfWay
        self._sim.tap(key)


def keep(sim, moment):
    sim.settle()
    shutil.copytree("device", f"moments/{moment}")


def play_games(settings):
    with inside.Simulator("device", seed=1) as sim:
        keep(sim, "pushed")
        for name, player in inside.game_players().items():
            inside.begin_first_dice(sim)
            player.play(sim, player.SEATS[0])
            keep(sim, f"{name} at the end")
            half = inside.move_count(sim) // 2 + 2 + player.SEATS[1]  # more seats make longer turns
            inside.begin_first_dice(sim)
            with suppress(HalfWay):
                player.play(StopsAt(sim, half), player.SEATS[1])
            sim.wait(2000)
            sim.hold("back", UNDO_MS)
            keep(sim, f"{name} half way")
        with sim.edit_flash() as flash, flash.open("saves/crash", "wb") as report:
            report.write(b"ValueError: an old crash")
        # Last, since the players cannot read a display that is set up for another controller.
        inside.save_settings(sim, settings)
        keep(sim, "settings changed")
        return {path: data.hex() for path, data in sim.files().items()}


answer(play_games)
