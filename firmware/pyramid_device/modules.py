"""The one place that loads code by name and drops it again, since code costs RAM."""

import binascii
import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def flat_name(name: str) -> str:
    """What `pyramid flash` calls a module. Its first letter says whether it may be dropped."""
    return "%s%05x" % ("D" if _may_go(name) else "R", binascii.crc32(name.encode()) & 0xFFFFF)


def _may_go(name: str) -> bool:
    """Rules stay until the next restart: some are viper, whose machine code a second import leaks."""
    return name[0] == "D" or name.startswith("pyramid_device.") or name.endswith(".actions")


def load(name: str, package: str = "pyramid_device.") -> "Any":
    name = package + name if "." in __name__ else flat_name(package + name)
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
    for name in loaded():
        if name not in kept and _may_go(name):
            del sys.modules[name]
            package, _, leaf = name.rpartition(".")
            if package and hasattr(sys.modules.get(package), leaf):  # importing also bound it there
                delattr(sys.modules[package], leaf)
    gc.collect()
