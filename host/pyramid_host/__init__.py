"""The computer's side of the Dice Pyramid. The names here are its API; docs/api.md describes them."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._errors import DeviceError, InputError, PyramidError

if TYPE_CHECKING:
    from ._device import Health, Pyramid, connect
    from ._library.fairness import DieTest
    from ._library.filing import SyncReport
    from ._library.library import Library
    from ._library.stats import Standing, Stats
    from ._library.summary import GameSummary, Seat
    from ._link.remote import Greeting
    from ._replay import Replay, replay

__all__ = [
    "DeviceError",
    "DieTest",
    "GameSummary",
    "Greeting",
    "Health",
    "InputError",
    "Library",
    "Pyramid",
    "PyramidError",
    "Replay",
    "Seat",
    "Standing",
    "Stats",
    "SyncReport",
    "connect",
    "replay",
]

# A public name is looked up in these on first use, so that `pyramid --help` imports none of them.
_API_MODULES = ("_replay", "_library.summary", "_library.stats", "_library.library", "_device")


def __getattr__(name: str) -> object:
    if name in __all__:
        for module_name in _API_MODULES:
            module = import_module(f".{module_name}", __name__)
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
