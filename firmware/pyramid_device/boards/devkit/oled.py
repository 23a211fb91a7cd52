"""Keeps an SSD1309, SSD1306 or SH1106 in step with the text, a page at a time, and carries on without one.

The bus is driven in software. The chip's I2C driver can spin for ever after a byte that nobody answers
(espressif/esp-idf#17720), and a wire may come loose in the middle of any page.

Many SSD1309 modules listen but cannot acknowledge, so they look just like no display. If neither address
answers, the driver goes blind: it sends each message to both, with the data pin's input switched off. That
reads as low, which `SoftI2C.write` takes for an answer; otherwise it would stop after the first byte.
"""

from machine import Pin, SoftI2C, mem32

from pyramid_rules.compat import const, once

from ...drivers.clock import ticks_add, ticks_diff
from ...ui.font import FONT
from ...ui.pixels import COLUMNS, INVERSE, changed_rows, fill, lowest_bit
from .pins import OLED_ADDRESS, SCL_PIN, SDA_PIN
from .render import render_row

_RETRY_MS = const(3000)
_STUCK_US = const(150)  # the wait for a clock line that is held low, which no display does
_SDA_PAD = const(0x3FF4907C)  # IO_MUX_GPIO21_REG
_INPUT_ON = const(0x200)  # its FUN_IE bit
_QUIET_MS = const(1500)
_WIDTH = const(128)
_PIXELS = const(8)  # where a page's pixels begin, after the address and three commands
_ALL_ROWS = const(0xFF)

# Every message begins with a byte for the address.
# Page addressing; clock; 64 rows; no offset; start line 0; charge pump; upright; pin layout;
# precharge; VCOM; show RAM; not inverted. An SSD1309 has no pump, and an SH1106 neither that command
# nor the first. They take the argument for a column, which every page sets afresh.
_SETUP = bytearray(
    b"\x00\x00\x20\x02\xd5\x80\xa8\x3f\xd3\x00\x40\x8d\x14\xa1\xc8\xda\x12\xd9\xf1\xdb\x30\xa4\xa6"
)
# Bright, dim and dark. The budget in `power` rests on the first contrast.
_SHINE = bytearray(b"\x00\x00\x81\x4f\xaf"), bytearray(b"\x00\x00\x81\x10\xaf"), bytearray(b"\x00\x00\xae")


class Oled:
    @once
    def __init__(self, cells: bytearray, now: int) -> None:
        self.present = False  # whether the last message went out whole
        self.blind = False
        self.address = OLED_ADDRESS
        self.stale = 0  # a bit for each row whose text has changed
        self.border = False  # for the self-test; call `configure` after changing it
        scl, sda = (Pin(gpio, Pin.OPEN_DRAIN, Pin.PULL_UP) for gpio in (SCL_PIN, SDA_PIN))
        self._bus = SoftI2C(scl=scl, sda=sda, freq=400_000, timeout=_STUCK_US)
        self._cells = cells
        self._shown = bytearray(len(cells))
        # The page, the low and the high column, then the pixels.
        self._page = bytearray(b"\x00\x80\xb0\x80\x00\x80\x10\x40" + bytes(_WIDTH))
        self._again: bytearray | None = None  # a blind message that the second address has yet to get
        self._unknown = 0  # rows to send again, though their text is the same
        self._set_up = self._lit = False
        self._shine = _SHINE[0]
        self._tried_at = ticks_add(now, -_RETRY_MS)

    def configure(self, offset: int) -> None:
        self._page[4] = offset
        self._unknown = _ALL_ROWS

    def fade(self, stage: int) -> None:
        self._shine = _SHINE[stage]
        if self._lit:  # at once, since a slap race may follow
            self._write(self._shine)
        self._set_up = False  # in case it was reset meanwhile

    def notice_changes(self, now: int) -> None:
        self.stale = changed_rows(self._cells, self._shown)
        if self.stale and not 0 <= ticks_diff(now, self._tried_at) < _QUIET_MS:
            self._set_up = False  # a loose wire may have reset it meanwhile, and no write would say so

    def behind(self) -> bool:
        """Whether pages are waiting. An animation waits too, so that no frame takes too long."""
        return self.present and self.stale != 0

    def send_page(self, now: int) -> bool:
        """Send the top row that is out of date. Returns whether there was anything to do."""
        if self.blind or not self.present:
            if 0 <= ticks_diff(now, self._tried_at) < _RETRY_MS:
                if not self.present:
                    return False
            elif self._shine is not _SHINE[2]:  # one that is plugged in meanwhile starts dark
                self.present = False  # so look again
            if self._again:
                self._write(self._again)
                self._tried_at = now
                return True
        if self.stale and self.present:
            self._send_row(lowest_bit(self.stale))
        elif not (self._set_up and self.present):
            self._set_up = True
            self._lit = False
            self._unknown = _ALL_ROWS
            for attempt in range(3):  # each address, then blind
                self.address = OLED_ADDRESS + (attempt & 1)
                self.blind = attempt == 2
                mem32[_SDA_PAD] = mem32[_SDA_PAD] & ~_INPUT_ON | (0 if self.blind else _INPUT_ON)
                self._write(_SETUP)
                if self.present:
                    break
        elif self._unknown:
            self._send_row(lowest_bit(self._unknown))
        elif not self._lit:  # only now, so that the noise in its memory is never seen
            self._write(self._shine)
            self._lit = self.present
        else:
            return False
        self._tried_at = now
        return True

    def _send_row(self, row: int) -> None:
        page = self._page
        page[2] = 0xB0 | row
        render_row(page, _PIXELS + 1, self._cells, self._shown, row * COLUMNS, FONT)
        if self.border:
            page[_PIXELS] = page[-1] = 0xFF
            if row in (0, 7):
                fill(page, _PIXELS + 1, len(page) - 1, 0x80 if row else 1)
        else:
            page[_PIXELS] = 0xFF if self._cells[row * COLUMNS] & INVERSE else 0
            page[-1] = 0
        self._write(page)
        self.stale &= ~(1 << row)
        if self._unknown:
            self._unknown &= ~(1 << row)

    def _write(self, message: bytearray) -> None:
        """Not by `writeto`, which would allocate an exception at each try with no display."""
        bus = self._bus
        message[0] = self.address << 1
        try:
            bus.start()
            self.present = bus.write(message) == len(message)
            bus.stop()
        except OSError:
            self.present = False
        if self.blind:  # in another pass of the loop, so that no pass is longer than with an answer
            self.address ^= 1
            self._again = message if self.present and self.address & 1 else None
