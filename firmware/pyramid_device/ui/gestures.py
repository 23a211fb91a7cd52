"""Turns presses into what they mean: a tap, a repeating arrow, Back held to undo, or the capstone held."""

from pyramid_rules.compat import const

from ..drivers.clock import ticks_add, ticks_diff, ticks_us
from ..drivers.sound import CLICK, RATTLE
from .countdown import Countdown
from .keys import BACK, CAPSTONE, LEFT, OK, RIGHT, SHAKE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device

_NO_KEY = const(-1)
_CLICK_PITCH = const(120)
_UNDO_AFTER_MS = const(600)
_UNDO_EVERY_MS = const(1000)
_REPEAT_AFTER_MS = const(450)
_REPEAT_EVERY_MS = const(120)
_SAME_ENTRY_MS = const(1000)  # two keys this close may be halves of one action
_COUNTDOWN_STEPS = const(3)
_COUNTDOWN_AFTER_MS = const(880)  # with its steps, the whole hold is just under three seconds
_COUNTDOWN_STEP_MS = const(690)


class Gestures:
    def __init__(self, device: "Device") -> None:
        self._device = device
        self._countdown = Countdown(device)
        self._held = _NO_KEY  # the last key pressed, for as long as holding it can mean more
        self._tap_waits = False  # whether that key's tap comes only if it is let go in time
        self._due = self._steps = 0
        self._missed = _NO_KEY  # a key that a tumble swallowed
        self._missed_at = 0

    def follow(self, now: int) -> bool:
        """Scan the keys and act on them. Returns whether there was anything to do."""
        key = self._device.keys.scan(now)
        if key != _NO_KEY:
            self._press(key, now)
            return True
        if self._missed != _NO_KEY and ticks_diff(now, self._missed_at) > _SAME_ENTRY_MS:
            self._missed = _NO_KEY
        return self._held != _NO_KEY and self._hold(now)

    def _press(self, key: int, now: int) -> None:
        device = self._device
        pressed_us = ticks_us()
        heard = key != SHAKE and not device.panel.screen.deaf
        if heard:
            self._acknowledge(key, now)
        device.dice.stir(pressed_us)
        if key == SHAKE:
            device.sound.play(RATTLE)
        elif heard:
            self._hear(key, now)
        elif device.switcher.home is None:
            pass  # the key was meant for the game that has gone
        elif key == BACK:
            self._watch(key, now)  # holding it undoes, once the die has landed
        elif key < OK:
            self._missed, self._missed_at = key, now

    def _hear(self, key: int, now: int) -> None:
        screen = self._device.panel.screen
        home = self._device.switcher.home
        missed, self._missed = self._missed, _NO_KEY
        self._let_go()
        if screen.raw_keys or key == BACK and screen.cancels():
            self._tap(key)
        elif key < OK and missed != _NO_KEY and missed != key:
            screen.refuse(b"The die was rolling. Enter that again")
        else:
            self._watch(key, now)
            self._tap_waits = key == BACK or key == CAPSTONE and screen is home and bool(home.hold_action)
            if not self._tap_waits:
                self._tap(key)

    def _watch(self, key: int, now: int) -> None:
        self._held = key
        self._steps = 0
        self._tap_waits = False
        if key == BACK:
            self._due = ticks_add(now, _UNDO_AFTER_MS)
        else:
            self._due = ticks_add(now, _COUNTDOWN_AFTER_MS if key == CAPSTONE else _REPEAT_AFTER_MS)

    def _acknowledge(self, key: int, now: int) -> None:
        device = self._device
        device.sound.tone(_CLICK_PITCH)
        device.leds.acknowledge(key, now)
        device.sound.stop()
        device.panel.notice(b"")
        device.panel.banner.hush()

    def _tap(self, key: int) -> None:
        self._device.panel.screen.press(key)
        self._device.panel.redraw()

    def _hold(self, now: int) -> bool:
        device = self._device
        key = self._held
        if not device.keys.down >> key & 1:
            self._let_go()
            if self._tap_waits and not self._steps:
                if key == BACK and not (device.text.numbered or device.legend.offered >> BACK & 1):
                    device.panel.notice(b"Keep holding to undo")  # which is all that its button says
                else:
                    self._tap(key)
            return True
        screen = device.panel.screen
        if not device.keys.closed >> key & 1 or ticks_diff(now, self._due) < 0 or screen.deaf:
            return False
        self._steps += 1
        if key == BACK:
            self._undo(now)
        elif key == CAPSTONE:
            self._count_down()
        elif LEFT <= key <= RIGHT and screen.repeats():
            self._due = ticks_add(now, _REPEAT_EVERY_MS)
            self._tap(key)
        else:
            self._let_go()
        return True

    def _let_go(self) -> None:
        device = self._device
        self._held = _NO_KEY
        if device.panel.screen is self._countdown and device.switcher.home is not None:
            device.panel.open(device.switcher.home)

    def _undo(self, now: int) -> None:
        device = self._device
        home = device.switcher.home
        self._due = ticks_add(now, _UNDO_EVERY_MS)
        if home is not None and device.panel.screen is home:
            home.undo()
        else:  # in a menu it only leaves, since nobody could see what was undone
            self._let_go()
            device.switcher.return_to_game()

    def _count_down(self) -> None:
        device = self._device
        home = device.switcher.home
        countdown = self._countdown
        expected = countdown if self._steps > 1 else home
        if home is None or device.panel.screen is not expected or not home.hold_action:
            self._let_go()
            return
        countdown.action = home.hold_action
        countdown.left = _COUNTDOWN_STEPS + 1 - self._steps
        self._due = ticks_add(self._due, _COUNTDOWN_STEP_MS)
        device.sound.play(CLICK)
        device.panel.open(countdown)
        if not countdown.left:
            self._let_go()
            home.held()
