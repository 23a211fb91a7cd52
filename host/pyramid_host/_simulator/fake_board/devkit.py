"""The pyramid as it is built on a DevKit: its parts, the pins that they are on, and its frame for a page."""

import binascii

from pyramid_device.boards.devkit import pins

from .board import Board
from .parts.glow import MATRIX_FULL, PIP_FULL, web_colour
from .parts.leds import Leds
from .parts.oled import Oled
from .parts.piezo import Note, Piezo
from .parts.reading import read_lines
from .wiring import KEYS, Wiring

KEY_PINS = {name: pins.KEY_PINS[key] for key, name in enumerate(KEYS)}
SWITCH_PINS = dict(KEY_PINS, shake=pins.SHAKE_PIN)
LED_PIN = pins.LED_PIN
I2C_PINS = pins.SCL_PIN, pins.SDA_PIN


class DevKit:
    def __init__(self, board: Board, wiring: Wiring) -> None:
        clock = board.clock
        self.leds = board.led_chains[LED_PIN] = Leds(clock, wiring, board.faults)
        self.piezo = board.speakers[pins.PIEZO_PIN] = Piezo(clock)
        self.oled = Oled(clock, wiring.display, wiring.display_address, wiring.display_answers)
        self.oled.fault = "absent" if wiring.smallest else wiring.display_fault
        board.i2c_parts[I2C_PINS] = self.oled
        self._switches = board.switches
        self._switches.fitted = {"capstone": KEY_PINS["capstone"]} if wiring.smallest else dict(SWITCH_PINS)
        for key in wiring.stuck:
            self._switches.jam(key)
        self._shown: object = None
        self._frame: dict[str, object] = {}

    def lose_power(self) -> None:
        self.leds.reset()
        self.oled.reset()

    def frame(self, state: str) -> dict[str, object]:
        """What the page draws. It is the same object for as long as nothing changes."""
        pixels, brightness = self.oled.pixels(), self.oled.brightness()
        pressed = sorted(self._switches.pressed)
        shown = (self.leds.lit, pixels, brightness, state, pressed)
        if shown != self._shown:
            self._shown = shown
            self._frame = {
                "state": state,
                "pressed": pressed,
                "pips": [web_colour(pip, PIP_FULL) for pip in self.leds.pips()],
                "matrix": [web_colour(led, MATRIX_FULL) for row in self.leds.matrix() for led in row],
                "pixels": binascii.b2a_base64(pixels, newline=False).decode(),
                "brightness": brightness,
                "text": read_lines(pixels),
            }
        return self._frame

    def take_notes(self) -> list[Note]:
        """Those played since the last call. It empties the parts' logs, which otherwise only grow."""
        notes = self.piezo.notes.copy()
        self.piezo.notes.clear()
        self.leds.frames.clear()
        return notes
