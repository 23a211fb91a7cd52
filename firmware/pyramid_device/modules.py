"""The one place that loads code by name and drops it again, since code costs RAM."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def flat_name(name: str) -> str:
    """What a module is called once `pyramid flash` has taken it out of its package."""
    return name.replace("pyramid_device", "d").replace("pyramid_rules", "r").replace(".", "_")


def _spelt(name: str) -> str:
    return name if "." in __name__ else flat_name(name)


def load(name: str, package: str = "pyramid_device.") -> "Any":
    name = _spelt(package + name)
    __import__(name)
    return sys.modules[name]


def loaded() -> list[str]:
    return list(sys.modules)


def briefly(job: "Callable[[], Any]") -> "Any":
    """Whatever the job loads is in memory only meanwhile."""
    kept = loaded()
    try:
        return job()
    finally:
        drop_all_but(kept)


def drop_all_but(kept: list[str]) -> None:
    """Rules stay too, until the next restart: some are viper, whose machine code a second import leaks."""
    device, actions = _spelt("pyramid_device."), _spelt(".actions")
    for name in loaded():
        if name not in kept and (name.startswith(device) or name.endswith(actions)):
            del sys.modules[name]
            package, _, leaf = name.rpartition(".")
            if package and hasattr(sys.modules.get(package), leaf):  # importing also bound it there
                delattr(sys.modules[package], leaf)
    gc.collect()
