"""The shipped firmware under CPython, over models of the parts below it. See docs/reference/simulator.md."""

from .fake_board.clock import WRAP_US
from .fake_board.wiring import KEYS, Wiring
from .simulator import FirmwareFault, Simulator
from .touch_simulator import TouchSimulator

__all__ = ["TouchSimulator", "KEYS", "WRAP_US", "FirmwareFault", "Simulator", "Wiring"]
