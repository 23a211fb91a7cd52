"""The unchanged firmware on real MicroPython, worked through the same panel as the simulator.

    with UnixRig() as rig:
        tests.players.camel_up.dice.play(rig, 0)
        with rig.running():  # time passes by itself
            sync(rig.port)

The firmware runs as the .mpy files that a board gets, over the simulator's fake board. The heap is locked
during play, and any exception ends the run with FirmwareCrash.
"""

from .rigs import FirmwareCrash, UnixRig, WasmRig
from .touch import TouchUnixRig, TouchWasmRig

__all__ = ["FirmwareCrash", "TouchUnixRig", "TouchWasmRig", "UnixRig", "WasmRig"]
