"""The shipped firmware under CPython, over models of the parts below it. See docs/simulator.md."""

from .clock import WRAP_US
from .simulator import FirmwareFault, Simulator
from .switches import KEYS
from .wiring import Wiring

__all__ = ["KEYS", "WRAP_US", "FirmwareFault", "Simulator", "Wiring"]
