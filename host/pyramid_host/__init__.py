"""The computer's side of the Dice Pyramid. The names here are its API: see docs/reference/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._system.errors import DeviceError, InputError, PyramidError

if TYPE_CHECKING:
    from ._api.advice import Hint, Odds, hints, odds
    from ._api.device import Health, Pyramid, connect
    from ._api.game import Game
    from ._api.replay import Replay, replay
    from ._library.fairness import DieTest
    from ._library.filing import SyncReport
    from ._library.library import Library
    from ._library.stats import Standing, Stats
    from ._library.summary import GameSummary, Seat
    from ._link.remote import Greeting
    from ._play.choices import Choice

__all__ = [
    "Choice",
    "DeviceError",
    "DieTest",
    "Game",
    "GameSummary",
    "Greeting",
    "Health",
    "Hint",
    "InputError",
    "Library",
    "Odds",
    "Pyramid",
    "PyramidError",
    "Replay",
    "Seat",
    "Standing",
    "Stats",
    "SyncReport",
    "connect",
    "hints",
    "odds",
    "replay",
]

# A public name is imported on first use, so that `pyramid --help` imports none of these.
_API_MODULES = {
    "_api.advice": ("Hint", "Odds", "hints", "odds"),
    "_play.choices": ("Choice",),
    "_api.device": ("Health", "Pyramid", "connect"),
    "_api.game": ("Game",),
    "_library.fairness": ("DieTest",),
    "_library.filing": ("SyncReport",),
    "_library.library": ("Library",),
    "_library.stats": ("Standing", "Stats"),
    "_library.summary": ("GameSummary", "Seat"),
    "_link.remote": ("Greeting",),
    "_api.replay": ("Replay", "replay"),
}


def __getattr__(name: str) -> object:
    for module, names in _API_MODULES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
