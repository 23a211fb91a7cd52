"""Keeps an SSD1306 or SH1106 in step with the text, one page at a time, and carries on without one."""

from machine import I2C, Pin

from pyramid_rules.compat import const

from .clock import ticks_add, ticks_diff
from .font import FONT
from .pins import OLED_ADDRESS, SCL_PIN, SDA_PIN
from .pixels import COLUMNS, INVERSE, changed_rows, fill, render_row

_RETRY_MS = const(3000)  # a stuck bus blocks for 50 ms a try
_WIDTH = const(128)
_PIXELS = const(7)  # where a page's pixels begin, after its three commands
_ALL_ROWS = const(0xFF)

# Off; page addressing; clock; 64 rows; no offset; start line 0; charge pump; upright; pin layout;
# contrast; precharge; VCOM; show RAM; not inverted. An SH1106 ignores what it lacks.
_SETUP = (
    b"\x00\xae\x20\x02\xd5\x80\xa8\x3f\xd3\x00\x40\x8d\x14\xa1\xc8\xda\x12\x81\xcf\xd9\xf1\xdb\x30\xa4\xa6"
)
_TURN_ON = b"\x00\xaf"


class Oled:
    def __init__(self, cells: bytearray, now: int) -> None:
        self.present = False
        self.border = False  # for the self-test; call `configure` after changing it
        self._bus = I2C(0, scl=Pin(SCL_PIN), sda=Pin(SDA_PIN), freq=400_000)
        self._cells = cells
        self._shown = bytearray(len(cells))
        # One buffer for `writeto`, since `writevto` allocates: page, low and high column, then pixels.
        self._page = bytearray(b"\x80\xb0\x80\x00\x80\x10\x40" + bytes(_WIDTH))
        self._stale = self._unknown = _ALL_ROWS
        self._lit = False
        self._retry_at = now

    def configure(self, offset: int) -> None:
        self._page[3] = offset
        self._stale = self._unknown = _ALL_ROWS

    def notice_changes(self) -> None:
        self._stale = changed_rows(self._cells, self._shown) | self._unknown

    def send_page(self, now: int) -> bool:
        """Send the top row that is out of date. Returns whether there was anything to do."""
        try:
            if not self.present:
                if ticks_diff(now, self._retry_at) < 0:
                    return False
                self._bus.writeto(OLED_ADDRESS, _SETUP)
                self.present = True
                self._lit = False
                self._stale = self._unknown = _ALL_ROWS
            elif self._stale:
                self._send_top_row()
            elif not self._lit:  # only now, so that the noise in its memory is never seen
                self._bus.writeto(OLED_ADDRESS, _TURN_ON)
                self._lit = True
            else:
                return False
        except OSError:
            self.present = False
            self._retry_at = ticks_add(now, _RETRY_MS)
        return True

    def _send_top_row(self) -> None:
        row = 0
        while not self._stale >> row & 1:
            row += 1
        page = self._page
        page[1] = 0xB0 | row
        render_row(page, _PIXELS + 1, self._cells, self._shown, row * COLUMNS, FONT)
        page[_PIXELS] = 0xFF if self.border or self._cells[row * COLUMNS] & INVERSE else 0
        page[-1] = 0xFF if self.border else 0
        if self.border and row in (0, 7):
            fill(page, _PIXELS + 1, len(page) - 1, 0x80 if row else 1)
        self._bus.writeto(OLED_ADDRESS, page)
        self._stale &= ~(1 << row)
        self._unknown &= ~(1 << row)
