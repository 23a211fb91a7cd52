"""The OLED module: an SSD1309, SSD1306 or SH1106, driven by the bytes that reach it over I2C."""

from ..clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    Controller = Literal["ssd1309", "ssd1306", "sh1106"]
    Fault = Literal["absent", "stuck"]

WIDTH = 128
HEIGHT = 64
PAGES = HEIGHT // 8

# How many argument bytes follow a command. The arguments of a command that a controller lacks
# are taken for commands, as on the real part.
_SHARED_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SSD_ARGUMENTS = _SHARED_ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2}
_ARGUMENTS = {
    "ssd1309": _SSD_ARGUMENTS | {0xFD: 1},
    "ssd1306": _SSD_ARGUMENTS | {0x8D: 1, 0xAD: 1},
    "sh1106": _SHARED_ARGUMENTS | {0xAD: 1},
}
_COLUMNS = {"ssd1309": 128, "ssd1306": 128, "sh1106": 132}
_ONE_BYTE_FOLLOWS = 0x80
_IS_DATA = 0x40
_HORIZONTAL, _VERTICAL, _BY_PAGE = range(3)
_FULL_CONTRAST = 0x4F
_FAINTEST = 0.35

_DARK = bytes(WIDTH * PAGES)
_UPSIDE_DOWN = bytes(sum((byte >> bit & 1) << 7 - bit for bit in range(8)) for byte in range(256))
_NOISE = bytes((at + 1) ** 3 % 1063 & 255 for at in range(132 * PAGES))


class Oled:
    def __init__(
        self, clock: Clock, controller: "Controller", address: int = 0x3C, answers: bool = True
    ) -> None:
        self.controller = controller
        self.address = address
        self.answers = answers  # a diode in the data line keeps some modules from acknowledging
        self.fault: Fault | None = None
        self.writes = 0
        self.last_write_us = 0
        self._clock = clock
        self._columns = _COLUMNS[controller]
        self._heard = b""  # since the bus's last start
        self.reset()

    def reset(self) -> None:
        """After power-on the display is dark and unconfigured, with noise in its memory."""
        self._memory = bytearray(_NOISE[: self._columns * PAGES])
        self._command: list[int] = []
        self._lit = self._inverse = self._all_on = self._locked = False
        self._mirrored = self._flipped = True  # modules are mounted so that 0xA1 and 0xC8 are upright
        self._pump_on = self.controller != "ssd1306"  # an SSD1309's module has a supply of its own
        self._start_line = self._row_offset = 0
        self._row_count, self._alternate_rows = HEIGHT, True
        self._addressing = _BY_PAGE
        self._contrast = 0x7F
        self._page = self._column = 0
        self._column_range, self._page_range = (0, WIDTH - 1), (0, PAGES - 1)

    def unplug(self) -> None:
        self.fault = "absent"
        self.reset()

    def jam_bus(self) -> None:
        self.fault = "stuck"

    def mend(self) -> None:
        self.fault = None

    def hear(self, data: bytes, start: int, end: int, begins: bool) -> None:
        self._heard = (b"" if begins else self._heard) + bytes(memoryview(data)[start:end])

    def hear_stop(self) -> None:
        if self._heard:
            self.receive(self._heard)

    def receive(self, message: bytes) -> None:
        self.writes += 1
        self.last_write_us = self._clock.now_us
        self._clock.mark_drawing()
        at = 0
        while at < len(message):
            control = message[at]
            end = at + 2 if control & _ONE_BYTE_FOLLOWS else len(message)
            if not control & _IS_DATA:
                for byte in message[at + 1 : end]:
                    self._take_command_byte(byte)
            elif not self._locked:
                self._store(message[at + 1 : end])
            at = end

    def pixels(self) -> bytes:
        """What the glass shows: 8 pages of 128 columns, each byte with its lowest bit on top."""
        if not (self._lit and self._pump_on):
            return _DARK
        margin = (self._columns - WIDTH) // 2
        pages = [self._memory[at + margin : at + margin + WIDTH] for at in self._page_starts()]
        if self._start_line or self._row_offset or self._row_count != HEIGHT or not self._alternate_rows:
            pages = self._scanned(pages)
        if self._mirrored:
            pages = [bytearray(reversed(page)) for page in pages]
        if self._flipped:
            pages = [bytearray(_UPSIDE_DOWN[column] for column in page) for page in reversed(pages)]
        picture = b"\xff" * len(_DARK) if self._all_on else b"".join([bytes(page) for page in pages])
        return bytes(255 - column for column in picture) if self._inverse else picture

    def brightness(self) -> float:
        """How bright a lit pixel looks, from 0 with the display off to 1. The curve is a guess."""
        if not (self._lit and self._pump_on):
            return 0.0
        return round(_FAINTEST + (1 - _FAINTEST) * min(1, self._contrast / _FULL_CONTRAST), 2)

    def _scanned(self, pages: list[bytearray]) -> list[bytearray]:
        """The picture when the rows are not driven as the glass is wired: rolled, cut short or interlaced."""
        scanned = [bytearray(WIDTH) for _ in pages]
        for row in range(HEIGHT):
            line = row if self._alternate_rows else row // 2 + row % 2 * HEIGHT // 2
            line = (line + self._row_offset) % HEIGHT
            if line < self._row_count:
                page, bit = divmod((line + self._start_line) % HEIGHT, 8)
                for x, column in enumerate(pages[page]):
                    scanned[row // 8][x] |= (column >> bit & 1) << row % 8
        return scanned

    def _page_starts(self) -> range:
        return range(0, len(self._memory), self._columns)

    def _take_command_byte(self, byte: int) -> None:
        self._command.append(byte)
        if len(self._command) > _ARGUMENTS[self.controller].get(self._command[0], 0):
            command, self._command = self._command, []
            self._run_command(command)

    def _run_command(self, command: list[int]) -> None:
        code, setting = command[0], command[-1]
        if code == 0xFD and self.controller == "ssd1309":
            self._locked = bool(setting & 4)
        elif self._locked:
            pass
        elif len(command) == 1:
            self._run_bare_command(code)
        elif code == 0x20:
            self._addressing = setting & 3
        elif code == 0x21:
            self._column = command[1] & 0x7F
            self._column_range = self._column, setting & 0x7F
        elif code == 0x22:
            self._page = command[1] & 7
            self._page_range = self._page, setting & 7
        elif code == 0x81:
            self._contrast = setting
        elif code == 0x8D:
            self._pump_on = bool(setting & 4)
        elif code == 0xA8:
            self._row_count = setting % HEIGHT + 1
        elif code == 0xAD and self.controller == "sh1106":
            self._pump_on = bool(setting & 1)
        elif code == 0xD3:
            self._row_offset = setting % HEIGHT
        elif code == 0xDA:
            self._alternate_rows = bool(setting & 0x10)

    def _run_bare_command(self, code: int) -> None:
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = (code & 0x0F) << 4 | self._column & 0x0F
        elif 0x40 <= code < 0x40 + HEIGHT:
            self._start_line = code - 0x40
        elif 0xB0 <= code < 0xB0 + PAGES:
            self._page = code - 0xB0
        elif code in (0xA0, 0xA1):
            self._mirrored = code == 0xA0
        elif code in (0xA4, 0xA5):
            self._all_on = code == 0xA5
        elif code in (0xA6, 0xA7):
            self._inverse = code == 0xA7
        elif code in (0xAE, 0xAF):
            self._lit = code == 0xAF
        elif code in (0xC0, 0xC8):
            self._flipped = code == 0xC0

    def _store(self, data: bytes) -> None:
        if self._addressing != _BY_PAGE:
            for byte in data:
                self._memory[self._page * WIDTH + self._column % WIDTH] = byte
                self._step_through_window()
            return
        while data:
            if self._column >= self._columns:
                if self.controller == "sh1106":
                    return  # an SH1106 stops at the end of a page, but the others wrap round
                self._column = 0
            count = min(len(data), self._columns - self._column)
            at = self._page * self._columns + self._column
            self._memory[at : at + count] = data[:count]
            self._column += count
            data = data[count:]

    def _step_through_window(self) -> None:
        column_ends = self._column >= self._column_range[1]
        page_ends = self._page >= self._page_range[1]
        if self._addressing == _HORIZONTAL or page_ends:
            self._column = self._column_range[0] if column_ends else self._column + 1
        if self._addressing == _VERTICAL or column_ends:
            self._page = self._page_range[0] if page_ends else self._page + 1
