"""The one place that loads code by name and drops it again, since code costs RAM."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def load(name: str, package: str = "pyramid_device.") -> "Any":
    __import__(package + name)
    return sys.modules[package + name]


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
    for name in loaded():
        if name not in kept and (name.startswith("pyramid_device.") or name.endswith(".actions")):
            del sys.modules[name]
            package, leaf = name.rsplit(".", 1)
            if hasattr(sys.modules.get(package), leaf):  # importing also bound it to its package
                delattr(sys.modules[package], leaf)
    gc.collect()
