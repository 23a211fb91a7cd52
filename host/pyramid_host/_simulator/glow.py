"""Turns an LED's bytes into a screen colour. A dim LED looks far brighter than its bytes suggest."""

from functools import lru_cache

from .leds import Colour

MATRIX_FULL = 36  # the strength at which an LED already looks as bright as a screen can show
PIP_FULL = 90
_BRIGHTNESS_GAMMA = 0.7
_HUE_GAMMA = 0.8


@lru_cache(maxsize=4096)
def glow(colour: Colour, full: int) -> Colour:
    peak = max(colour)
    if not peak:
        return colour
    strength = (peak + sum(colour)) / 2  # white is brighter than one colour, though not three times
    brightness = 255 * min(1.0, strength / full) ** _BRIGHTNESS_GAMMA
    red, green, blue = (round(brightness * (channel / peak) ** _HUE_GAMMA) for channel in colour)
    return red, green, blue
