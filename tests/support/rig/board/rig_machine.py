"""The parts of the ESP32's `machine` that the firmware uses, as strict as the real ones and allocation-free.

Its times and its faults are those of the simulator's `machine`, which gives the reasons.
"""

import errno

from rig_time import ticks_diff

_MISSING_GPIOS = (6, 7, 8, 9, 10, 11, 20, 24, 28, 29, 30, 31)  # 6 to 11 are the flash's
_FIRST_INPUT_ONLY = 34
_GPIO_IN = 0x3FF4403C
_GPIO_IN_HIGH = 0x3FF44040
_SAMPLE_US = 40
_BITSTREAM_SET_UP_US = 150
_COLD_CACHE_MS = 20
_SDA_PAD = 0x3FF4907C
_INPUT_ON = 0x200
_OTHER_PAD_BITS = 0x2900

_wires = None
_pins = {}
_sda_pad = [_OTHER_PAD_BITS | _INPUT_ON]
_levels = [0, 0]  # GPIO 0 to 29 and 32 to 39. With no pull-up a pin reads low, as if pressed.


def _set_level(number, level):
    word, bit = number >> 5, 1 << (number & 31)
    _levels[word] = _levels[word] | bit if level else _levels[word] & ~bit


def _on_edge(number, level):
    pin = _pins.get(number)
    if pin is not None and pin.pulled_up:
        _set_level(number, level)
        if pin.handler is not None and pin.trigger & (Pin.IRQ_RISING if level else Pin.IRQ_FALLING):
            _wires.disturbed = True
            pin.handler(pin)


class Pin:
    IN, OUT, OPEN_DRAIN = 1, 3, 7
    PULL_UP = 2
    IRQ_RISING, IRQ_FALLING = 1, 2

    def __init__(self, number, mode=None, pull=None, *, value=None):
        if not 0 <= number < 40 or number in _MISSING_GPIOS:
            raise ValueError("invalid pin")
        if mode == Pin.OUT and number >= _FIRST_INPUT_ONLY:
            raise ValueError("pin can only be input")
        self.number = number
        self.pulled_up = pull == Pin.PULL_UP and number < _FIRST_INPUT_ONLY
        self.handler = None
        self.trigger = 0
        if mode is not None:
            _pins[number] = self
            _set_level(number, self.pulled_up and not _wires.closed[number])

    def value(self):
        _wires.spend(_SAMPLE_US)
        return _levels[self.number >> 5] >> (self.number & 31) & 1

    def irq(self, handler=None, trigger=3):
        self.handler = handler
        self.trigger = trigger


class _Registers:
    def __setitem__(self, address, value):
        if address != _SDA_PAD or value & ~_INPUT_ON != _OTHER_PAD_BITS:
            raise ValueError("not the data pin's input")
        _sda_pad[0] = value

    def __getitem__(self, address):
        if address == _SDA_PAD:
            return _sda_pad[0]
        if address == _GPIO_IN_HIGH:
            return _levels[1]
        if address != _GPIO_IN:
            raise ValueError("not an input register")
        _wires.spend(_SAMPLE_US)
        return _levels[0]


def bitstream(pin, encoding, timing_ns, frame):
    if encoding != 0 or len(timing_ns) != 4 or not isinstance(pin, Pin):
        raise ValueError("invalid encoding")
    _wires.disturbed = 0 <= ticks_diff(_wires.ms, _wires.flash_written_ms) < _COLD_CACHE_MS
    _hold_bus(_BITSTREAM_SET_UP_US + len(frame) * 8 * (timing_ns[0] + timing_ns[1]) // 1000)
    _wires.milestone(b"l")
    if not _wires.profiling:  # where it would count as the firmware's time
        _wires.send(b"D" if _wires.disturbed else b"L", frame)


class I2C:
    """The hardware driver, which can spin for ever after a NACK."""

    def __init__(self, bus, *, scl, sda, freq=400_000):
        self._kilohertz = freq // 1000

    def writeto(self, address, message):
        while address != _wires.display_address or not _wires.display_answers:
            _wires.spend(1000)
        _hold_bus((1 + len(message)) * 9000 // self._kilohertz)
        _wires.send(b"I", bytes((address << 1,)) + message)
        return len(message)


class SoftI2C:
    """It takes a message in one write, with its address first."""

    def __init__(self, scl, sda, *, freq=400_000, timeout=50_000):
        self._pulled_up = scl.pulled_up and sda.pulled_up
        self._byte_us = 20 * max(1, 500_000 // freq) + 15
        self._started = False

    def start(self):
        if not _wires.display_address and not self._pulled_up:
            raise OSError(errno.ETIMEDOUT, [])  # the list stands for the exception, which no lock refuses
        self._started = True

    def write(self, data):
        started, self._started = self._started, False
        heard = started and _wires.display_address and data[0] == _wires.display_address << 1
        if _sda_pad[0] & _INPUT_ON and not (heard and _wires.display_answers):
            _hold_bus(self._byte_us)
            return 0
        _hold_bus(len(data) * self._byte_us)
        if heard:
            _wires.send(b"I", data)
        return len(data)

    def stop(self):
        self._started = False


def _hold_bus(us):
    _wires.bus_us += us
    _wires.spend(us)


class PWM:
    def __init__(self, pin, *, freq, duty_u16):
        self._hertz = self._period_us = self._written_us = 0
        self.init(freq=freq, duty_u16=duty_u16)

    def init(self, *, freq, duty_u16):
        if not (isinstance(freq, int) and 0 < freq <= 40_000_000):
            raise ValueError("frequency must be from 1Hz to 40MHz")
        self._hertz = freq
        self.duty_u16(duty_u16)

    def freq(self, hertz):
        if hertz != self._hertz:
            self.init(freq=hertz, duty_u16=0)

    def duty_u16(self, duty):
        if not (isinstance(duty, int) and 0 <= duty <= 65535):
            raise ValueError("duty_u16 must be from 0 to 65535")
        since_us = ticks_diff(_wires.us, self._written_us)
        if 0 <= since_us < self._period_us:  # the write before has yet to take effect
            _hold_bus(self._period_us - since_us)
        self._written_us, self._period_us = _wires.us, 1_000_000 // self._hertz


def freq(hertz):
    if hertz not in (20_000_000, 40_000_000, 80_000_000, 160_000_000, 240_000_000):
        raise ValueError("frequency must be 20MHz, 40MHz, 80Mhz, 160MHz or 240MHz")


class RTC:
    def memory(self, data=None):
        if data is None:
            return _wires.rtc_memory
        if len(data) > 2048:
            raise ValueError("buffer too long")
        _wires.rtc_memory = bytes(data)


class SoftReset(SystemExit):
    pass


def soft_reset():
    raise SoftReset


def members(wires):
    global _wires
    _wires = wires
    wires.on_edge = _on_edge
    return {
        "I2C": I2C,
        "PWM": PWM,
        "Pin": Pin,
        "RTC": RTC,
        "SoftI2C": SoftI2C,
        "bitstream": bitstream,
        "freq": freq,
        "mem32": _Registers(),
        "soft_reset": soft_reset,
        "unique_id": lambda: b"\x24\x0a\xc4\x12\x34\x56",
    }
