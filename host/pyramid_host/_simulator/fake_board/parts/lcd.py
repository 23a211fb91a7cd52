"""A 240x320 panel behind an ILI9341 or an ST7789, and its backlight."""

from pyramid_device.boards.cyd.pins import HEIGHT, WIDTH

from ..clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Literal

    Panel = Literal["ili9341", "ili9341-usb-c", "st7789", "st7789-late"]

FULL_DUTY = 65535
_FASTEST_WRITE_HZ = 40_000_000
_FASTEST_READ_HZ = 6_600_000
_BUSY_US = 5000  # after a reset or waking
_WAKE_AFTER_RESET_US = 120_000
_MY, _MX, _MV, _BGR = 0x80, 0x40, 0x20, 0x08
_SIXTEEN_BITS = 0x05
_RESET, _WAKE, _COLUMNS, _ROWS, _PIXELS, _MADCTL, _COLMOD, _LCM = (
    0x01,
    0x11,
    0x2A,
    0x2B,
    0x2C,
    0x36,
    0x3A,
    0xC0,
)
_POWER_MODE, _FIRST_ID = 0x0A, 0xDA

# How many bytes of data each command takes.
_STANDARD = {
    0x01: 0, 0x10: 0, 0x11: 0, 0x13: 0, 0x20: 0, 0x21: 0, 0x26: 1, 0x28: 0, 0x29: 0, 0x2A: 4, 0x2B: 4,
    0x36: 1, 0x38: 0, 0x3A: 1,
}  # fmt: skip
_ILI9341 = {
    0xB1: 2, 0xB6: 3, 0xC0: 1, 0xC1: 1, 0xC5: 2, 0xC7: 1, 0xCB: 5, 0xCF: 3, 0xE0: 15, 0xE1: 15, 0xE8: 3,
    0xEA: 2, 0xED: 4, 0xEF: 3, 0xF2: 1, 0xF7: 1,
}  # fmt: skip
_ST7789 = {0xB0: 2, 0xB7: 1, 0xBB: 1, 0xC0: 1, 0xC2: 2, 0xC3: 1, 0xC4: 1, 0xD0: 2, 0xE0: 14, 0xE1: 14}

# Each one's own commands, its id, the MADCTL that shows it upright, and whether it needs inverting.
_PANELS = {
    "ili9341": (_ILI9341, b"\x00\x00\x00", _MX | _BGR, False),
    "ili9341-usb-c": (_ILI9341, b"\x00\x00\x00", _MX | _BGR, True),
    "st7789": (_ST7789, b"\x85\x85\x52", _BGR, False),
    "st7789-late": (_ST7789, b"\x81\x81\xb3", _BGR, True),
}


def needs_inverting(panel: "Panel") -> bool:
    return _PANELS[panel][3]


class Backlight:
    def __init__(self) -> None:
        self.duty = 0
        self._pulsed = False

    def drive(self, hertz: int, duty: int) -> None:
        """By PWM, which a frequency of 0 stops."""
        if hertz or self._pulsed:
            self.duty, self._pulsed = duty, hertz > 0

    def hold(self, level: int) -> None:
        self.duty, self._pulsed = FULL_DUTY * level, False


class Lcd:
    """`memory` is RGB565, high byte first, row by row as seen. See also `negative` and `swapped`."""

    def __init__(self, clock: Clock, panel: "Panel", faults: list[str], answers: bool = True) -> None:
        self.memory = bytearray(b"\x6b\x2d" * (WIDTH * HEIGHT))
        self.writes = self.resets = 0
        # Given this, a page is handed each box of `memory` as it is written: x, y, width, height and pixels.
        self.on_window: Callable[[int, int, int, int, bytes], object] | None = None
        self._clock, self._faults, self._panel, self._answers = clock, faults, panel, answers
        self._own, self._id, self._upright, self._needs_inverting = _PANELS[panel]
        self.reset()

    def reset(self) -> None:
        self._registers = {_MADCTL: b"\x00", _COLMOD: b"\x66", _LCM: b"\x2c"}
        self._awake = self._on = self._inverted = False
        self._command = -1
        self._data = bytearray()
        self._busy_until_us = self._may_wake_at_us = 0

    @property
    def showing(self) -> bool:
        return self._awake and self._on

    @property
    def negative(self) -> bool:
        return self._inverted != self._needs_inverting

    @property
    def swapped(self) -> bool:
        """Whether red shows as blue."""
        return self._turn() & _BGR != 0

    def _madctl(self) -> int:
        """The ST7789's register C0 flips some of its bits."""
        lcm = self._registers[_LCM][0] ^ 0x0C if self._own is _ST7789 else 0
        flips = (_MY if lcm & 0x40 else 0) | (_BGR if lcm & 0x20 else 0) | (_MX if lcm & 0x08 else 0)
        return self._registers[_MADCTL][0] ^ flips ^ (_MV if lcm & 0x02 else 0)

    def _turn(self) -> int:
        return self._madctl() ^ self._upright

    def _refuse(self, what: str) -> None:
        self._faults.append(f"the {self._panel} display cannot take {what}")

    def exchange(self, sent: bytes, answer: "bytearray | None", is_data: int, hertz: int, mode: int) -> None:
        if mode not in (0, 3) or hertz > (_FASTEST_WRITE_HZ if answer is None else _FASTEST_READ_HZ):
            self._refuse(f"{'writing' if answer is None else 'reading'} at {hertz} Hz in mode {mode}")
        elif answer is not None:
            answer[0] = self._read() if self._answers else 0
        elif not is_data:
            for command in sent:
                self._begin(command)
        else:
            self._data += sent
            self._take_data()

    def deselect(self) -> None:
        self._begin(-1)

    def _read(self) -> int:
        if self._command == _POWER_MODE:
            return 0x08 | 0x90 * self._awake | 0x04 * self._on
        if 0 <= self._command - _FIRST_ID < len(self._id):
            return self._id[self._command - _FIRST_ID]
        self._refuse(f"a read after command {self._command:02X}")
        return 0

    def _length(self, command: int) -> int | None:
        return _STANDARD.get(command, self._own.get(command))

    def _begin(self, command: int) -> None:
        if self._command == _PIXELS:
            if self._data:
                self._refuse("pixels that do not fill their window")
        elif (self._length(self._command) or 0) != len(self._data):
            self._refuse(f"command {self._command:02X} with {len(self._data)} bytes")
        self._command, self._data = command, bytearray()
        now_us = self._clock.now_us
        if command < 0:
            return
        if now_us < self._busy_until_us or command == _WAKE and now_us < self._may_wake_at_us:
            self._refuse(f"command {command:02X} so soon after a reset or waking")
        elif command == _RESET:
            kept = {key: self._registers[key] for key in (_MADCTL, _COLMOD)}  # as some panels do
            self.reset()
            self._registers.update(kept)
            self.resets += 1
            self._busy_until_us, self._may_wake_at_us = now_us + _BUSY_US, now_us + _WAKE_AFTER_RESET_US
        elif command in (0x10, _WAKE):
            self._awake, self._busy_until_us = command == _WAKE, now_us + _BUSY_US
        elif command in (0x20, 0x21):
            self._inverted = command == 0x21
        elif command in (0x28, 0x29):
            self._on = command == 0x29
        elif self._length(command) is None and command not in (_PIXELS, _POWER_MODE, 0xDA, 0xDB, 0xDC):
            self._refuse(f"command {command:02X}")

    def _take_data(self) -> None:
        if self._command != _PIXELS:
            if len(self._data) == self._length(self._command):
                self._registers[self._command] = bytes(self._data)
            return
        turn = self._turn() & (_MY | _MX | _MV)
        x, width = self._extent(_COLUMNS, HEIGHT if turn & _MV else WIDTH)
        y, height = self._extent(_ROWS, WIDTH if turn & _MV else HEIGHT)
        if width > 0 and height > 0 and len(self._data) < 2 * width * height:
            return
        pixels, self._data = bytes(self._data), bytearray()
        if width <= 0 or height <= 0:
            self._refuse("a window that is not on it")
        elif len(pixels) > 2 * width * height:
            self._refuse("more pixels than their window holds")
        elif self._registers[_COLMOD][0] & 7 != _SIXTEEN_BITS:
            self._refuse("16-bit pixels before it is set to them")
        elif turn:
            self._store(*_turned(x, y, width, height, pixels, turn))
        else:
            self._store(x, y, width, height, pixels)

    def _extent(self, command: int, limit: int) -> tuple[int, int]:
        """The first pixel, and how many there are."""
        data = self._registers.get(command)
        first, last = (data[0] << 8 | data[1], data[2] << 8 | data[3]) if data else (0, limit - 1)
        return first, last + 1 - first if last < limit else 0

    def _store(self, x: int, y: int, width: int, height: int, pixels: bytes) -> None:
        self.writes += 1
        self._clock.mark_drawing()
        if self.on_window:
            self.on_window(x, y, width, height, pixels)
            return
        memory, at, count = self.memory, 2 * (y * WIDTH + x), 2 * width
        for start in range(0, len(pixels), count):
            memory[at : at + count] = pixels[start : start + count]
            at += 2 * WIDTH


def _turned(
    x: int, y: int, width: int, height: int, pixels: bytes, turn: int
) -> tuple[int, int, int, int, bytes]:
    """A window as it is seen, when the panel is not driven upright."""
    rows = [
        [pixels[at : at + 2] for at in range(2 * row * width, 2 * (row + 1) * width, 2)]
        for row in range(height)
    ]
    if turn & _MV:
        x, y, width, height, rows = y, x, height, width, [list(column) for column in zip(*rows)]
    if turn & _MX:
        x, rows = WIDTH - x - width, [row[::-1] for row in rows]
    if turn & _MY:
        y, rows = HEIGHT - y - height, rows[::-1]
    return x, y, width, height, b"".join([b"".join(row) for row in rows])
