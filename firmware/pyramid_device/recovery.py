"""Keeps the loop running whatever goes wrong, so that a fault in one game cannot lock out the others."""

from time import sleep_ms

from pyramid_rules.compat import const

from .drivers.clock import ticks_diff, ticks_ms
from .loop import Loop
from .storage import saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .device import Device

_REPEAT_MS = const(2000)  # an error this soon after another is taken for the same one
_NOTICE_MS = const(8000)


def keep_running(device: "Device") -> None:
    error = None
    errors = failed_at = 0
    try:
        while True:
            try:
                if error is not None:
                    _recover(device, error, errors > 1)
                    error = None
                loop = Loop(device)
                while True:
                    loop.step()
            except Exception as caught:  # not Ctrl-C, which must reach the REPL, nor a restart
                error = caught
                errors = errors + 1 if 0 <= ticks_diff(ticks_ms(), failed_at) < _REPEAT_MS else 1
                failed_at = ticks_ms()
    finally:
        device.sound.stop()
        device.board.shut_down()


def _recover(device: "Device", error: Exception, repeated: bool) -> None:
    """Go back to what the flash holds. If that has just failed too, offer the other games instead."""
    device.sound.stop()
    full = isinstance(error, OSError) and error.errno == saves.NO_SPACE
    device.switcher.start_over()
    if full:
        device.store.make_room()
    else:
        saves.write_crash(error)
    if repeated:
        sleep_ms(250)  # so that a fault in the menu itself cannot wear out the flash in minutes
        device.switcher.open_menu()
    device.panel.notice(
        b"Flash is full. Sync to make room" if full else b"Error saved. See: pyramid doctor", _NOTICE_MS
    )
