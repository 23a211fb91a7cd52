"""The bought parts' sizes, and the printer's. Measure yours, change these, and run `make hardware`.

"Typical" marks a size that comes from no drawing: it is what such parts are usually sold as.
"""

from typing import NamedTuple

# The printer.
BED = 220.0
FIT = 0.2  # each side, between parts that are put together once
PLAY = 0.35  # each side, between parts that slide

# Screws, 3 x 8 self-tapping with a pan head. Typical.
SCREW_LENGTH = 8.0
SCREW_HEAD_DIAMETER = 5.6
SCREW_HEAD_HEIGHT = 2.2
SCREW_PILOT = 2.6
SCREW_CLEARANCE = 3.4
WASHER_DIAMETER = 7.0

# MX key switch. The cut-out is from dayofdoom/KeebGen, KeebGen/Modules/Config/__init__.py, and the plate
# from marekpiechut/bm40-case-simple, variables.scad. The rest is typical.
SWITCH_CUTOUT = 14.0
SWITCH_PLATE = 1.5
SWITCH_FLANGE = 15.6
SWITCH_TOP_WIDTH = 11.0
SWITCH_HEIGHT = 6.6  # from the plate to the top of the housing, where the stem begins
SWITCH_DEPTH = 8.3  # from the plate's top to the ends of the legs
SWITCH_TRAVEL = 4.0
SWITCH_ACTUATION = 2.0
STEM_HEIGHT = 3.6
STEM_SPAN = 4.0
STEM_BLADE = 1.2
STEM_POST = 5.4  # the widest post that follows the stem into the housing
STEM_FIT = 0.08  # each side; print one key cap first, and raise this if it is tight

# WS2812B strip at 60 LEDs a metre. Typical.
STRIP_PITCH = 1000 / 60
STRIP_WIDTH = 10.0
STRIP_THICKNESS = 0.5
LED_SIDE = 5.0
LED_HEIGHT = 1.6

# CJMCU-64 8x8 panel. Typical: they are sold as 65 to 67 mm, so measure the side and the pitch.
PANEL_SIDE = 65.0
PANEL_PITCH = 8.125
PANEL_THICKNESS = 1.6
PANEL_CAPACITOR_HEIGHT = 1.0  # they sit between the LEDs, where the grid has to step over them


class Display(NamedTuple):
    board: tuple[float, float]
    glass: tuple[float, float]
    picture: tuple[float, float]
    picture_offset: float  # of the picture's centre from the board's, towards the pins


DISPLAYS = {
    # The board is from jeffhiltz/openscad-components, ssd1306/ssd1306.scad, as is the offset. The glass
    # and the picture are from sunfounder/pironman5, docs/source/hardware/oled_screen.rst.
    "0.96": Display((27.9, 27.6), (26.7, 19.26), (21.74, 10.86), 1.8),
    "1.3": Display((35.5, 33.7), (34.5, 23.0), (29.4, 14.7), 2.0),  # typical
}
OLED_BOARD_THICKNESS = 1.2  # typical, like the next two
OLED_GLASS_THICKNESS = 1.8
OLED_PIN_STUB = 2.4  # the header's soldered ends, on the glass side
FOAM_SQUEEZED = 2.6

# ESP32 DevKit V1. The outline is from wokwi/wokwi-boards, boards/esp32-devkit-v1/board.json.
DEVKIT = (28.2, 53.0)
DEVKIT_ROW_SPACING = 25.4
DEVKIT_LIFT = 11.0  # on its pins and a female header; typical, like the rest of this group
DEVKIT_THICKNESS = 1.6
DEVKIT_PARTS_HEIGHT = 3.3
USB_PLUG = (12.5, 7.5)  # the moulding's width and height

# The main board, and the tallest thing on it, which is the bulk capacitor. Typical.
PERFBOARD = (70.0, 90.0)
PERFBOARD_THICKNESS = 1.6
PERFBOARD_PARTS_HEIGHT = 16.0
PERFBOARD_SOLDER_HEIGHT = 3.0

# PJ-301M socket. Typical.
SOCKET_BUSH = 6.0
SOCKET_BUSH_LENGTH = 4.5
SOCKET_NUT = 8.0
SOCKET_BODY = (9.0, 12.5, 10.5)  # wide, deep with its legs, and tall
