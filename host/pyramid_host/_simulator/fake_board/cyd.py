"""The touch board: its parts, the pins that they are on, and its screen in words.

The pixels are what the display was sent. The words, the buttons and the lights are asked of the firmware.
"""

from pyramid_device.boards.cyd import boxes, pins
from pyramid_device.ui.legend import NEXT_PAGE, NO_NUMBER, UNNUMBERED
from pyramid_device.ui.lights import DIM, RGB
from pyramid_device.ui.pixels import COLUMNS, INVERSE, UPPER_HALF

from .board import Board
from .parts.lcd import FULL_DUTY, Backlight, Lcd
from .parts.piezo import Note, Piezo
from .parts.touch import Touch
from .wiring import KEYS, Wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SWITCH_PINS = {"boot": pins.BOOT_PIN, "button": pins.BUTTON_PIN}
DISPLAY_PINS = pins.DISPLAY_SCK, pins.DISPLAY_MOSI, pins.DISPLAY_MISO
TOUCH_PINS = pins.TOUCH_SCK, pins.TOUCH_MOSI, pins.TOUCH_MISO

# By the firmware's number. A long list has entries that no row key stands for.
KEY_NAMES = dict(enumerate(KEYS))
KEY_NAMES.update({key: f"entry{key - UNNUMBERED + 1}" for key in range(UNNUMBERED, NEXT_PAGE)})
KEY_NAMES[NEXT_PAGE] = "more"


class Cyd:
    def __init__(self, board: Board, wiring: Wiring) -> None:
        board.switches.fitted = dict(SWITCH_PINS)
        self.lcd = Lcd(board.clock, wiring.panel, board.faults, wiring.display_answers)
        self.touch = Touch(board, wiring.touch_span, wiring.touch_crossed, pins.TOUCH_IRQ)
        self.backlight = board.lamps[pins.BACKLIGHT_PIN] = Backlight()
        self.piezo = board.speakers[pins.SPEAKER_PIN] = Piezo(board.clock)
        board.spi_parts[DISPLAY_PINS] = self.lcd, pins.DISPLAY_CS, pins.DISPLAY_DC
        board.spi_parts[TOUCH_PINS] = self.touch, pins.TOUCH_CS, pins.TOUCH_CS
        for key in wiring.stuck:
            board.switches.jam(key)

    def lose_power(self) -> None:
        self.lcd.reset()
        self.touch.reset()

    def brightness(self) -> float:
        return self.backlight.duty / FULL_DUTY if self.lcd.showing else 0

    def take_notes(self) -> list[Note]:
        """Those played since the last call. It empties the log, which otherwise only grows."""
        notes = self.piezo.notes.copy()
        self.piezo.notes.clear()
        return notes


def lines(device: "Any", only_inverse: bool = False) -> list[str]:
    """The text's 8 rows. A headline is in the first of its two."""
    cells, found = device.display.cells, []
    for start in range(0, len(cells), COLUMNS):
        row = cells[start : start + COLUMNS]
        if row[-1] & ~INVERSE <= UPPER_HALF + 1:
            row = row[:-1] if row[-1] & ~INVERSE == UPPER_HALF else b""
        words = "".join([chr(cell & ~INVERSE) for cell in row if cell & INVERSE or not only_inverse])
        found.append(words.strip() if only_inverse else words.rstrip())
    return found


def button(key: int, box: int, number: int, label: bytes) -> "dict[str, Any]":
    words = label.decode().replace("\n", " ")
    words = (words if number == NO_NUMBER else f"{words} {number}").strip()
    return {
        "key": KEY_NAMES[key],
        "label": words if words[1:2].isdigit() else words[:1].upper() + words[1:],
        "box": [part(box) for part in (boxes.left_of, boxes.top_of, boxes.width_of, boxes.height_of)],
    }


def buttons(device: "Any") -> "list[dict[str, Any]]":
    """Each one's key, label and box. Where the picture rolls too, it comes last."""
    slots, found = device.display.buttons, []
    for slot in range(slots.count):
        if slots.keys[slot] in KEY_NAMES:
            found.append(button(slots.keys[slot], slots.boxes[slot], slots.numbers[slot], slots.labels[slot]))
    if device.display.picture_rolls():
        rolling = next(each for each in found if each["key"] == "capstone")
        found.append(dict(rolling, box=[0, 0, pins.WIDTH, device.display.picture.height]))
    return found


def colours(device: "Any") -> list[tuple[int, int, int]]:
    """The lights that the picture is made from: the pips, and then the matrix."""
    found = []
    for cell in device.display.picture.cells:
        red, green, blue = (RGB[cell % DIM * 3 + channel] // (6 if cell & DIM else 1) for channel in range(3))
        found.append((red, green, blue))
    return found
