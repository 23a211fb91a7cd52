"""Turns touches into presses, and so too BOOT and a real button, which both roll.

A touch presses what it first lands on, once three readings agree. Until it ends, where it goes is ignored.
"""

from time import sleep_us

from machine import SPI, Pin

from pyramid_rules.compat import const, micropython, once, ptr8

from ...drivers.clock import ticks_diff, ticks_ms
from ...ui.keys import CAPSTONE, OK, SHAKE
from ...ui.pixels import lowest_bit
from .buttons import NO_KEY
from .fit import FIT_SHIFT
from .pins import BOOT_PIN, BUTTON_PIN, HEIGHT, TOUCH_CS, TOUCH_IRQ, TOUCH_MISO, TOUCH_MOSI, TOUCH_SCK, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .display import Display

# Pressure, X and Y three times each, and pressure again. Without the last command the IRQ would stay dead.
_QUESTIONS = b"\xb1\0\xc1\0\xd1\0\xd1\0\xd1\0\x91\0\x91\0\x91\0\xb1\0\xc1\0\x80\0\0\0"
_LEAST_PRESSURE = const(400)
_MOST_WANDER = const(70)  # between two readings of one touch: about five pixels
_AGREE_US = const(750)
_RELEASE_MS = const(45)  # longer than a finger or a switch chatters
_SWITCH_MS = const(20)  # longer than a computer holds BOOT's line low as it opens the port


@micropython.viper
def _middle(answers: object, first: int, count: int) -> int:
    """One reading, or the median of three."""
    data = ptr8(answers)
    total = most = 0
    least = 4095
    for index in range(first, first + count):
        reading = (data[2 * index + 1] << 8 | data[2 * index + 2]) >> 3
        total += reading
        if reading < least:
            least = reading
        if reading > most:
            most = reading
    return total if count == 1 else total - least - most


class Touch:
    @once
    def __init__(self, display: "Display", fit: "tuple[int, ...]") -> None:
        self.closed = self.down = self.pressed = 0  # a bit for each key
        self.fit = fit
        self.anywhere = False  # whether every touch is OK, since the fit cannot be trusted
        self.resting = False  # whether a touch on no button counts too, to wake the screen
        self.raw_x = self.raw_y = self.x = self.y = 0  # of the last touch
        self.boot = Pin(BOOT_PIN, Pin.IN, Pin.PULL_UP)
        self.button = Pin(BUTTON_PIN, Pin.IN, Pin.PULL_UP)
        self._display = display
        self._select = Pin(TOUCH_CS, Pin.OUT, value=1)
        self._untouched = Pin(TOUCH_IRQ, Pin.IN)
        self._bus = SPI(2, 1_000_000, sck=Pin(TOUCH_SCK), mosi=Pin(TOUCH_MOSI), miso=Pin(TOUCH_MISO))
        self._answers = bytearray(len(_QUESTIONS))
        self._finger = 0  # the bit of the key that it landed on, or of SHAKE for none
        self._switch = self._was_closed = 0
        self._touched_at = self._switched_at = 0
        self._lifted = False
        self._read()
        self.resync()

    def _read(self) -> bool:
        """Returns whether it was pressed firmly throughout. A dead line reads as all zeros or all ones."""
        answers = self._answers
        self._select(0)
        self._bus.write_readinto(_QUESTIONS, answers)
        self._select(1)
        self.raw_x, self.raw_y = _middle(answers, 2, 3), _middle(answers, 5, 3)
        pressure = 4095 + min(
            _middle(answers, 0, 1) - _middle(answers, 1, 1), _middle(answers, 8, 1) - _middle(answers, 9, 1)
        )
        return pressure >= _LEAST_PRESSURE and 0 < self.raw_x < 4095

    def _landed(self) -> bool:
        if not self._read():
            return False
        x, y, fit = self.raw_x, self.raw_y, self.fit
        for _ in range(2):  # now and then two stray readings are alike
            sleep_us(_AGREE_US)
            if not self._read() or abs(x - self.raw_x) > _MOST_WANDER or abs(y - self.raw_y) > _MOST_WANDER:
                return False
        x, y = self.raw_x, self.raw_y
        self.x = min(max(fit[1] * x + fit[2] * y + fit[3] >> FIT_SHIFT, 0), WIDTH - 1)
        self.y = min(max(fit[4] * x + fit[5] * y + fit[6] >> FIT_SHIFT, 0), HEIGHT - 1)
        return True

    def _key_touched(self) -> int:
        buttons = self._display.buttons
        if self.anywhere:
            key = OK
        elif self.y < self._display.picture.height and self._display.picture_rolls():
            key = CAPSTONE
        else:
            key = buttons.key_at(self.x, self.y)
        slot = buttons.slot_of(key)
        return SHAKE if key == NO_KEY or slot < 0 or buttons.fresh >> slot & 1 else key

    def resync(self) -> None:
        """Drop the presses made while nobody scanned. Each must end to count again."""
        self.pressed = 0
        self._lifted = False
        self._switched_at = ticks_ms()
        self._switch = self._was_closed = 0 if self.boot() and self.button() else 1 << CAPSTONE
        self._finger = self._finger or (0 if self._untouched() else 1 << SHAKE)
        self.down = self._switch | self._finger

    def scan(self, now: int) -> int:
        """The next key newly pressed, or -1."""
        if self._display.buttons.fresh:
            self._display.buttons.ripen(now)
        touching = not self._untouched()
        if not self._finger:
            if touching and self._landed():
                self._finger = 1 << self._key_touched()
                self._lifted = False
                if self._finger != 1 << SHAKE or self.resting:
                    self.pressed |= self._finger
        elif touching or not self._lifted:
            self._lifted, self._touched_at = not touching, now
        elif ticks_diff(now, self._touched_at) >= _RELEASE_MS:
            self._finger = 0
        closed = 0 if self.boot() and self.button() else 1 << CAPSTONE
        if closed != self._was_closed:
            self._was_closed, self._switched_at = closed, now
        elif closed != self._switch and ticks_diff(now, self._switched_at) >= (
            _SWITCH_MS if closed else _RELEASE_MS
        ):
            self._switch = closed
            self.pressed |= closed
        self.closed = closed | (self._finger if touching else 0)
        down, self.down = self.down, self._switch | self._finger
        if down and not self.down:
            self._display.let_go()
        if not self.pressed:
            return -1
        key = lowest_bit(self.pressed)
        self.pressed ^= 1 << key
        return key
