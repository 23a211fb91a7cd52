"""Finds out which controller the display has, and sets it up. This is in memory only meanwhile."""

from binascii import unhexlify
from time import sleep_ms

from machine import Pin

from pyramid_rules.compat import const

from .fit import INVERTED, RED_FOR_BLUE, USUAL_FIT, saved_fit
from .pins import BACKLIGHT_PIN, HEIGHT, LAMP_PINS, TOUCH_CS, WIDTH
from .wires import WRITING_HZ, Wires

ILI9341 = b"ILI9341"
ST7789 = b"ST7789"
UNKNOWN = b"no answer"

# Each word is a command and its data. One controller's table would garble the other.
_TABLES = {
    ILI9341: b"ef038002 cf00c130 ed64031281 e8850078 cb392c003402 f720 ea0000 c023 c110 c53e28 c786 b10013"
    b" b6088227 f200 2601 e00f312b0c0e084ef1370710030e0900 e1000e1403110731c148080f0c31360f",
    ST7789: b"b735 bb28 c00c c201ff c310 c420 d0a4a1 b000c0"
    b" e0d00002070a28324442060e121417 e1d00002070a283154470e1c171b1e",
    UNKNOWN: b"",
}
_READING_HZ = const(2_000_000)
_RESET_MS = const(150)
_WAKING_MS = const(130)
_MIRRORED = const(0x40)


def _read(wires: Wires, command: bytes) -> int:
    wires.send(command, b"")
    answer: int = wires.bus.read(1)[0]
    wires.select(1)
    return answer


def _send(wires: Wires, words: bytes) -> None:
    for word in words.split():
        data = unhexlify(word)
        wires.send(data[:1], data[1:])
    wires.select(1)


def identify(wires: Wires) -> bytes:
    """An ILI9341's id is all zeros, as is a dead line's. So it must also tell its power mode."""
    wires.bus.init(baudrate=_READING_HZ)
    version, power_mode = _read(wires, b"\xdb"), _read(wires, b"\x0a")
    wires.bus.init(baudrate=WRITING_HZ)
    if version in (0x81, 0x85):
        return ST7789
    return ILI9341 if version == 0 and power_mode not in (0, 0xFF) else UNKNOWN


def set_look(wires: Wires, controller: bytes, look: int) -> None:
    usual = RED_FOR_BLUE | (0 if controller == ST7789 else _MIRRORED)
    _send(wires, b"36%02x %02x" % (usual ^ look & ~INVERTED, 0x20 | look & INVERTED))


def wake() -> None:
    wires, look = Wires(), (saved_fit() or USUAL_FIT)[0]
    Pin(BACKLIGHT_PIN, Pin.OUT, value=0)
    for gpio in LAMP_PINS + (TOUCH_CS,):
        Pin(gpio, Pin.OUT, value=1)
    _send(wires, b"01")
    sleep_ms(_RESET_MS)
    controller = identify(wires)
    _send(wires, _TABLES[controller] + b" 3a55")
    set_look(wires, controller, look)
    _send(wires, b"11")
    sleep_ms(_WAKING_MS)
    _send(wires, b"2a0000%04x 2b0000%04x" % (WIDTH - 1, HEIGHT - 1))
    wires.send(b"\x2c", b"")
    row = bytes(2 * WIDTH)  # its memory starts as noise
    for _ in range(HEIGHT):
        wires.bus.write(row)
    _send(wires, b"13 38 29")
