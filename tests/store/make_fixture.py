"""Plays every game by keys and keeps the device's saves, for each later version to open.

Run `python -m tests.store.make_fixture` once for each release. A released fixture is never changed.
"""

import base64
import json
import tempfile
from pathlib import Path

from pyramid_device.link_protocol import VERSION
from pyramid_host import Library
from pyramid_host._sim import Simulator
from tests.players.menus import choose, new_game
from tests.support.players import game_players

from .kit import moves_of, plug, roll, undo

FIXTURES = Path(__file__).with_name("fixtures")


def what_it_holds(sim, library):
    """Everything that an owner would miss."""
    pyramid = plug(sim)
    report = pyramid.sync(library)
    keys = ("game", "level", "over", "moves", "scores", "winners")
    match = sim.device.match
    return {
        "failures": report.failures + library.problems,
        "games": {game.id: {key: game.as_json()[key] for key in keys} for game in library.games()},
        "roster": pyramid.roster(),
        "settings": list(sim.device.store.settings[:6]),
        "recent": [list(each) for each in sim.device.store.recent()],
        "in hand": [moves_of(match), match.pending_roll(), match.name(0).decode()],
    }


def main():
    with Simulator(seed=1) as sim, tempfile.TemporaryDirectory() as folder:
        for player in game_players().values():
            new_game(sim, "Camel Up", "Pyramid")
            player.play(sim, player.SEATS[0])
        plug(sim).set_roster(["Zoë", "李雷"])
        sim.tap("ok")
        for label in ("Settings", "Sound"):
            choose(sim, label)
        undo(sim)
        new_game(sim, "Camel Up", "Pyramid")
        roll(sim, 4)
        undo(sim)
        holds = what_it_holds(sim, Library(folder))
        files = {path: base64.b64encode(data).decode() for path, data in sim.files().items()}
    with (FIXTURES / f"{VERSION}.json").open("x", encoding="ascii") as file:
        print(json.dumps({"files": files, "holds": holds}, indent=1), file=file)


if __name__ == "__main__":
    main()
