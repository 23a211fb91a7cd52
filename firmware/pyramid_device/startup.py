"""What cannot wait for the seconds that the other imports take."""

import machine

from .lights import Lights


def start() -> None:
    Lights()  # blanks the LEDs, which keep their colours through a reset and could brown out the port
    machine.freq(240_000_000)
    from .loop import run

    run()
