"""A user's program: it calls all of the public API, on `library/`, on `records/` and on a blank device."""

import datetime
import json
from fractions import Fraction
from pathlib import Path

from exchange import answer

import pyramid_host


def plain(value):
    """A result as JSON, with every public attribute of each object."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, Path | datetime.date | Fraction):
        return [type(value).__name__, str(value)]
    if type(value).__module__.startswith("pyramid_host"):
        members = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
        return {name: plain(member) for name, member in members.items() if not callable(member)}
    return value


def error_of(action):
    try:
        action()
    except pyramid_host.PyramidError as error:
        return {base.__name__: True for base in type(error).__mro__}


def use_library():
    library = pyramid_host.Library()
    game = min((game for game in library.games() if len(game.seats) == 3), key=lambda game: game.id)
    library.set_date(game.id, datetime.date(2024, 2, 29))
    return {
        "names": library.name_seats(game.id, ["Ida", None, "Jo"]),
        "folder": library.folder,
        "games": pyramid_host.Library("library", parallel=True).games(),
        "problems": len(library.problems),
        "found paths": [library.find("last"), library.find(game.id)],
        "stats": library.stats(),
        "exports": [json.loads(library.export(format)) for format in ("json", "bgstats")],
        "no such game": error_of(lambda: library.find("nothing")),
        "no such format": error_of(lambda: library.export("xml")),
    }


def use_device(port):
    progress = []
    with pyramid_host.connect(port) as pyramid:
        pyramid.set_roster(["Zoë", "李雷"])
        game_id = pyramid.push("records/sasquatch.txt")
        pyramid.clear_crash()
        library = pyramid_host.Library("fresh")
        report = pyramid.sync(library, everything=True, progress=lambda *counts: progress.append(counts))
        return {
            "port is named": pyramid.port == port,
            "greeting": pyramid.greeting,
            "health": pyramid.health(),
            "roster": pyramid.roster(),
            "report": json.loads(json.dumps(plain(report)).replace(game_id, "the pushed game")),
            "progress": progress,
            "no such port": error_of(lambda: pyramid_host.connect("./no-such-port").__enter__()),
        }


def use_odds():
    return {
        "odds": pyramid_host.odds("1:RG 2:B 3:YP 15:K 16:W dice=RX"),
        "hints": pyramid_host.hints("records/real-dice.txt"),
        "no such position": error_of(lambda: pyramid_host.odds("1:RG")),
    }


def use_api(port):
    replays = {path.stem: pyramid_host.replay(path) for path in Path("records").iterdir()}
    return plain({"replays": replays, "library": use_library(), "device": use_device(port)} | use_odds())


answer(use_api)
