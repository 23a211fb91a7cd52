"""The loop: keys, then the screen, then the journal, and only then the lights, the text and the sound.

A pass does one job, such as drawing, sending the LEDs or sending one page, so that no press waits long.
"""

from time import sleep_ms

from pyramid_rules.compat import const

from . import modules
from .clock import ticks_add, ticks_diff, ticks_ms, ticks_us
from .device import Device
from .keys import SHAKE
from .lights import LABELS, SAND, WHITE
from .link import Link
from .pins import BACK, CAPSTONE, LEFT, MATRIX_WIDTH, PIP_COUNT, RIGHT, ROW_KEYS
from .sound import CLICK, RATTLE

_IDLE_MS = const(4)
_NO_KEY = const(-1)
_CLICK_PITCH = const(120)
_UNDO_AFTER_MS = const(600)
_UNDO_EVERY_MS = const(1000)
_REPEAT_AFTER_MS = const(450)
_REPEAT_EVERY_MS = const(120)
_COUNTDOWN_AFTER_MS = const(880)  # with its three steps, the whole hold is just under three seconds
_COUNTDOWN_STEP_MS = const(690)
_LINK_QUIET_MS = const(3000)
_RELAPSE_MS = const(2000)
_ENOSPC = const(28)  # the board's errno module has no name for it

# How far the latest picture has come.
_SENT = const(0)
_DRAWN = const(1)
_LIT = const(2)


class Loop:
    def __init__(self) -> None:
        self.device = Device()
        self._link = Link(self.device)
        self._held = _NO_KEY
        self._hold_due = self._hold_steps = self._link_heard_at = 0
        self._countdown = 0
        self._link_busy = self._page_next = False
        self._stage = _SENT

    def start(self) -> None:
        device = self.device
        if device.keys.down >> CAPSTONE & 1:
            device.open(modules.load_screen("selftest").Panel(device))
        else:
            device.restore()

    def step(self) -> None:
        device = self.device
        now = ticks_ms()
        key = device.keys.scan(now)
        if key != _NO_KEY:
            self._press(key, now)
        elif self._held == _NO_KEY or not self._hold(now):
            self._work(now)
        if device.moved:
            device.save()

    def _work(self, now: int) -> None:
        device = self.device
        device.sound.tick(now)
        if device.message and ticks_diff(now, device.message_end) >= 0:
            device.notice(b"")
        if self._advance_picture(now):
            return
        if self._page_next:  # so that a screen that always redraws or thinks cannot starve the display
            self._page_next = False
            if device.oled.send_page(now):
                return
        thinking = self._page_next = device.screen.tick(now)
        if device.moved or device.stale or device.stale_lights:
            return
        if thinking:
            self._answer_host(now)
        elif device.oled.send_page(now):
            return
        elif device.lights.due(now):
            device.lights.send(now)
        elif not self._answer_host(now):
            sleep_ms(_IDLE_MS)

    def _press(self, key: int, now: int) -> None:
        device = self.device
        pressed_us = ticks_us()
        heard = key != SHAKE and not device.screen.deaf
        if heard:
            self._acknowledge(key, now)
        device.dice.stir(pressed_us)
        if key == SHAKE:
            device.sound.play(RATTLE)
        elif heard:
            self._countdown = self._hold_steps = 0
            self._held = _NO_KEY if device.screen.raw_keys else key
            if key == BACK:
                self._hold_due = ticks_add(now, _UNDO_AFTER_MS)
            else:
                self._hold_due = ticks_add(now, _COUNTDOWN_AFTER_MS if key == CAPSTONE else _REPEAT_AFTER_MS)
            if self._held != BACK:  # that one waits to see whether it is a tap or a hold
                self._deliver(key)

    def _acknowledge(self, key: int, now: int) -> None:
        device = self.device
        device.sound.tone(_CLICK_PITCH)
        if key == CAPSTONE:
            device.lights.flash(0, PIP_COUNT, SAND, now)
        elif key < ROW_KEYS:
            device.lights.flash(LABELS + 2 * key, 2, WHITE, now)
        else:  # a top corner of the matrix
            device.lights.flash(
                PIP_COUNT + (0 if key == LEFT or key == BACK else MATRIX_WIDTH - 1), 1, SAND, now
            )
        device.sound.stop()
        device.notice(b"")

    def _deliver(self, key: int) -> None:
        self.device.screen.press(key)
        self.device.save()
        self.device.redraw()

    def _hold(self, now: int) -> bool:
        """Follow the last key pressed until it is let go. Returns whether there was anything to do."""
        device = self.device
        key = self._held
        if not device.keys.down >> key & 1:
            self._held = _NO_KEY
            if key == BACK and not self._hold_steps:
                self._deliver(BACK)
            elif self._countdown:
                self._countdown = 0
                device.redraw()
            return True
        if not device.keys.closed >> key & 1 or ticks_diff(now, self._hold_due) < 0 or device.screen.deaf:
            return False
        self._hold_steps += 1
        if key == BACK:
            self._undo(now)
        elif key == CAPSTONE:
            self._count_down()
        elif LEFT <= key <= RIGHT and device.screen.repeats:
            self._hold_due = ticks_add(now, _REPEAT_EVERY_MS)
            self._deliver(key)
        else:
            self._held = _NO_KEY
        return True

    def _undo(self, now: int) -> None:
        device = self.device
        self._hold_due = ticks_add(now, _UNDO_EVERY_MS)
        if device.screen is device.home:
            device.undo()
        else:  # in a menu it only leaves, since nobody could see what was undone
            self._held = _NO_KEY
            device.close()

    def _count_down(self) -> None:
        device = self.device
        home = device.home
        device.redraw()
        if home is None or device.screen is not home or not home.hold_action:
            self._held = _NO_KEY
            self._countdown = 0
            return
        self._countdown = 4 - self._hold_steps
        self._hold_due = ticks_add(self._hold_due, _COUNTDOWN_STEP_MS)
        device.sound.play(CLICK)
        if not self._countdown:
            self._held = _NO_KEY
            home.held()

    def _advance_picture(self, now: int) -> bool:
        """Draw, then light, then send. Returns False if no picture is under way."""
        device = self.device
        if device.stale or self._countdown and device.stale_lights:
            device.draw()
            self._stage = _DRAWN
            if self._countdown:
                self._draw_countdown()
                self._stage = _LIT
        elif self._stage == _LIT:
            device.present(now)
            self._stage = _SENT
            self._page_next = True
        elif self._stage == _DRAWN or device.stale_lights:
            device.light()
            self._stage = _LIT
        else:
            return False
        return True

    def _draw_countdown(self) -> None:
        device = self.device
        device.lights.clear()
        device.lights.pips(self._countdown, SAND)
        device.lights.glyph(5, 48 + self._countdown, SAND)
        device.text.clear()
        if device.home is not None:
            device.text.line(2).put(device.home.hold_action)
        device.text.line(4).put(b"Keep holding: ").number(self._countdown)
        device.text.line(7).put(b"Let go to cancel")

    def _answer_host(self, now: int) -> bool:
        device = self.device
        if self._link.poll():
            self._link_busy = True
            self._link_heard_at = now
            return True
        if self._link_busy and ticks_diff(now, self._link_heard_at) > _LINK_QUIET_MS:
            self._link_busy = False
            if device.screen is device.home:
                device.drop_extras()
        return False

    def recover(self, error: Exception, relapse: bool) -> None:
        """Go back to what the flash holds. If that has just failed too, offer the other games instead."""
        device = self.device
        device.sound.stop()
        self._held = _NO_KEY
        self._countdown = 0
        full = isinstance(error, OSError) and error.errno == _ENOSPC
        device.unload()
        if full:
            device.store.make_room()
        else:
            device.store.save_crash(error)
        if relapse:
            sleep_ms(250)  # so that a fault in the menu itself cannot wear out the flash in minutes
            device.open_menu()
        else:
            device.restore()
        device.notice(
            b"Flash is full. Sync to make room" if full else b"Error saved. See: pyramid doctor", 8000
        )


def boot() -> Loop:
    modules.load("pyramid_device.resident")
    modules.load("pyramid_device.screens")
    return Loop()


def run() -> None:
    loop = boot()
    error = None
    started = False
    failures = failed_at = 0
    try:
        while True:
            try:
                if error is not None:
                    loop.recover(error, failures > 1)
                    error = None
                elif not started:
                    started = True
                    loop.start()
                while True:
                    loop.step()
            except Exception as caught:  # not KeyboardInterrupt: Ctrl-C must reach the REPL
                error = caught
                failures = failures + 1 if 0 <= ticks_diff(ticks_ms(), failed_at) < _RELAPSE_MS else 1
                failed_at = ticks_ms()
    finally:
        loop.device.sound.stop()
        loop.device.keys.shut_down()
