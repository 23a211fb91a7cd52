"""A tune is pairs of bytes: a pitch in steps of 20 Hz, 0 for a rest, and a length in 5 ms."""

from machine import PWM, Pin

from pyramid_rules.compat import const, once

from .clock import ticks_add, ticks_diff

CLICK = b"\x78\x02"
RATTLE = b"\x5a\x01\x00\x03\x87\x01\x00\x02\x46\x01"
DONE = b"\x42\x0a\x58\x10"
REFUSED = b"\x0f\x14\x00\x06\x0b\x20"
UNDONE = b"\x58\x0a\x42\x0a\x2c\x10"
CHIME = b"\x34\x14\x42\x14\x4e\x14\x69\x28"
FANFARE = b"\x27\x18\x34\x18\x42\x18\x4e\x30\x00\x06\x42\x18\x4e\x18\x69\x64"

_DUTIES = const((0, 1500, 32768))  # by the sound setting


class Sound:
    @once
    def __init__(self, gpio: int) -> None:
        self.volume = 0
        self._pwm = PWM(Pin(gpio), freq=1000, duty_u16=0)  # made once: the chip has few timers
        self.tune = b""  # until it has been played
        self._at = self._note_end = 0
        self._sounding = False

    def play(self, tune: bytes) -> None:
        """Begin at the next `tick`, which comes after any move is saved."""
        self.tune = tune
        self._at = 0

    def tone(self, pitch: int) -> None:
        """Sound a pitch now, until the next one. 0 is silence."""
        if pitch and self.volume:
            # In one call: `freq` writes the duty too, and a second write masks interrupts for up to a period.
            self._pwm.init(freq=pitch * 20, duty_u16=_DUTIES[self.volume])
            self._sounding = True
        elif self._sounding:
            self._pwm.duty_u16(0)
            self._sounding = False

    def tick(self, now: int) -> None:
        tune = self.tune
        at = self._at
        if not tune or at and ticks_diff(now, self._note_end) < 0:
            return
        if at == len(tune):
            self.stop()
        else:
            self.tone(tune[at])
            self._note_end = ticks_add(now, tune[at + 1] * 5)
            self._at = at + 2

    def stop(self) -> None:
        self.tune = b""
        self.tone(0)
