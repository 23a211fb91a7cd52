"""How an LED looks. The eye is far more sensitive to a weak one than its byte suggests."""

from functools import lru_cache

from .leds import Colour

MATRIX_FULL = 48  # the byte at which an LED already looks as bright as a screen can show
PIP_FULL = 136
_BRIGHTNESS_GAMMA = 0.55
_HUE_GAMMA = 0.8


@lru_cache(maxsize=4096)
def glow(colour: Colour, full: int) -> Colour:
    peak = max(colour)
    if not peak:
        return colour
    brightness = 255 * min(1.0, peak / full) ** _BRIGHTNESS_GAMMA
    red, green, blue = (round(brightness * (channel / peak) ** _HUE_GAMMA) for channel in colour)
    return red, green, blue
