"""Turns an LED's bytes into the screen colour that gives the same mix of light.

An LED's light is in proportion to its bytes and a screen's is not, so a dim LED looks far brighter than its
bytes suggest, and a mixed colour paler. The LED's red, green and blue are taken to be the screen's.
"""

from .leds import Colour
from .remembered import remembered

# The byte that stands for all of a screen's light. The default brightness comes to just under the knee.
MATRIX_FULL = 45
PIP_FULL = 150
_KNEE = 0.76  # light above this is squeezed, so that a brighter LED still looks brighter


def _squeezed(light: float) -> float:
    room = 1 - _KNEE
    return light if light <= _KNEE else 1 - room * room / (light - _KNEE + room)


def _srgb(light: float) -> int:
    return round(255 * (12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055))


@remembered
def glow(colour: Colour, full: int) -> Colour:
    peak = max(colour)
    if not peak:
        return colour
    red, green, blue = (_srgb(_squeezed(peak / full) * channel / peak) for channel in colour)
    return red, green, blue


@remembered
def web_colour(colour: Colour, full: int) -> str:
    return "#" + bytes(glow(colour, full)).hex()
