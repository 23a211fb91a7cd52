"""The one place that loads code and drops it again, since code costs RAM."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> "Any":
    __import__(name)
    return sys.modules[name]


def load_screen(name: str) -> "Any":
    return load("pyramid_device.screens." + name)


def loaded() -> list[str]:
    return list(sys.modules)


def drop_all_but(kept: list[str]) -> None:
    for name in loaded():
        if name not in kept and name.startswith("pyramid_"):
            del sys.modules[name]
            package, leaf = name.rsplit(".", 1)
            if hasattr(sys.modules.get(package), leaf):  # importing also bound it to its package
                delattr(sys.modules[package], leaf)
    gc.collect()
