"""The first run: which way up, the colours, and then four crosses to touch.

The picture may be mirrored and the touch may be dead, so BOOT alone gets through it: a press tries the next
choice, and a hold takes it. Until the crosses have been touched, a touch anywhere is OK.
"""

import struct

from pyramid_rules.compat import const

from ...drivers.clock import ticks_diff, ticks_ms
from ...drivers.sound import CHIME, DONE
from ...storage import saves
from ...ui.keys import CAPSTONE, OK
from ...ui.lights import BLUE, RED, WHITE
from ...ui.screen import Screen
from .buttons import SIDE
from .controller import identify, set_look
from .fit import FIT_FORMAT, FIT_PATH, FIT_SHIFT, INVERTED, RED_FOR_BLUE, USUAL_FIT, saved_fit
from .pins import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...device import Device
    from ...ui.legend import Legend
    from ...ui.lights import Lights
    from ...ui.text import Text
    from .board import Board

_DIRECTION = const(0)
_COLOURS = const(1)
_CROSSES = const(2)  # plus those touched

_TURNS = b"\x00\xc0\x40\x80\x20\xe0\x60\xa0"  # upright, upside down, each mirrored, and all on their sides
_TINTS = bytes((0, INVERTED, RED_FOR_BLUE, INVERTED | RED_FOR_BLUE))
_TINT_BITS = INVERTED | RED_FOR_BLUE
_UPSIDE_DOWN = const(0xC0)
_TARGETS = const(((20, 20), (220, 20), (20, 300), (220, 300)))  # the last checks the others
_MOST_MISS = const(18)
_LEAST_AREA = const(2_000_000)  # between three crosses, in raw steps: a quarter of the usual
_HOLD_MS = const(900)


def fitted(touches: "list[tuple[int, int]]") -> "tuple[int, ...] | None":
    """The sums that turn the first three readings into their crosses, if the fourth agrees."""
    (x, y), (right_x, right_y), (down_x, down_y), (last_x, last_y) = touches
    right_x, right_y, down_x, down_y = right_x - x, right_y - y, down_x - x, down_y - y
    area = right_x * down_y - right_y * down_x
    if abs(area) < _LEAST_AREA:
        return None
    fit: tuple[int, ...] = ()
    for first, last, by_x, by_y in zip(_TARGETS[0], _TARGETS[3], (down_y, -right_y), (-down_x, right_x)):
        by_x, by_y = ((last - first << FIT_SHIFT) * each // area for each in (by_x, by_y))
        term = (first << FIT_SHIFT) - by_x * x - by_y * y
        if abs((by_x * last_x + by_y * last_y + term >> FIT_SHIFT) - last) > _MOST_MISS:
            return None
        fit += (by_x, by_y, term)
    return fit


class SetUp(Screen):
    raw_keys = True
    allocates = True

    def __init__(self, device: "Device") -> None:
        super().__init__(device)
        board: Any = device.board
        self._board: Board = board
        self._wires = self._board.display.canvas.wires
        self._controller = identify(self._wires)
        self._look = self._board.keys.fit[0]
        self._step = _DIRECTION
        self._touches: list[tuple[int, int]] = []
        self._pressed_at: int | None = None  # while BOOT is down, and has not yet been held for long enough
        board.keys.anywhere, board.place, board.restore = True, self._place, self._restore

    def _restore(self) -> None:
        board = self._board
        board.keys.anywhere, board.place, board.restore = False, None, None
        board.keys.fit = saved_fit() or USUAL_FIT
        self._try(board.keys.fit[0])

    def _try(self, look: int) -> None:
        self._look = look
        set_look(self._wires, self._controller, look)
        self._board.display.repaint()

    def press(self, key: int) -> None:
        if key == CAPSTONE:
            self._pressed_at = ticks_ms()
        elif key == OK and self._step < _CROSSES:
            self._go_to(self._step + 1)
        elif key == OK:
            self._touches.append((self._board.keys.raw_x, self._board.keys.raw_y))
            if len(self._touches) < len(_TARGETS):
                self._go_to(self._step + 1)
            elif fit := fitted(self._touches):
                self._finish(fit)
            else:
                self._go_to(_CROSSES)
                self.refuse(b"One missed. Again, from the first")

    def tick(self, now: int) -> bool:
        if self._pressed_at is None:
            return False
        if not self.device.keys.down >> CAPSTONE & 1:
            self._pressed_at = None
            self._change()
        elif self.device.keys.closed >> CAPSTONE & 1 and ticks_diff(now, self._pressed_at) >= _HOLD_MS:
            self._pressed_at = None
            if self._step < _CROSSES:
                self._go_to(self._step + 1)
            else:
                self._finish(self._guess())
        return False

    def _change(self) -> None:
        turn, tint = self._look & ~_TINT_BITS, self._look & _TINT_BITS
        if self._step == _DIRECTION:
            self._try(_TURNS[(_TURNS.find(bytes((turn,))) + 1) % len(_TURNS)] | tint)
        elif self._step == _COLOURS:
            self._try(turn | _TINTS[(_TINTS.find(bytes((tint,))) + 1) % len(_TINTS)])
        else:
            self._go_to(_DIRECTION)

    def _go_to(self, step: int) -> None:
        self._step = step
        del self._touches[max(step - _CROSSES, 0) :]
        self.device.sound.play(DONE)
        self.device.panel.redraw()
        self._board.display.repaint()

    def _guess(self) -> "tuple[int, ...]":
        """The fit as it was, but turned with the picture."""
        look, x_x, x_y, x_term, y_x, y_y, y_term = self._board.keys.fit
        if (look ^ self._look) & ~_TINT_BITS == _UPSIDE_DOWN:
            return -x_x, -x_y, (WIDTH << FIT_SHIFT) - x_term, -y_x, -y_y, (HEIGHT << FIT_SHIFT) - y_term
        return x_x, x_y, x_term, y_x, y_y, y_term

    def _finish(self, fit: "tuple[int, ...]") -> None:
        device = self.device
        device.sound.stop()  # a note would drone on through an erase
        saves.write_sealed(FIT_PATH, struct.pack(FIT_FORMAT, self._look, *fit))
        device.sound.play(CHIME)
        device.switcher.return_to_game()

    def draw(self, text: "Text", lights: "Lights") -> None:
        if self._step == _DIRECTION:
            text.headline().put(b"Welcome!")
            text.line(2, 2).put(b"Can you read this, the right way up?")
        elif self._step == _COLOURS:
            text.headline().put(b"Colours")
            text.line(2, 2).put(b"A red 1 and a blue 2, on a dark screen?")
            lights.die(0, 1, RED)
            lights.die(9, 2, BLUE)
        else:
            text.headline().put(b"Touch cross ").number(len(self._touches) + 1).put(b" of 4")
            text.line(2).put(b"Aim at its middle")
            text.line(4).put(b"Hold BOOT to skip,")
            text.line(5).put(b"press it to go back")
            return
        text.line(4).put(b"No: press BOOT, the")
        text.line(5).put(b"button on the back")
        text.line(6).put(b"Yes: touch the screen")
        text.line(7).put(b"or hold BOOT")

    def offer(self, legend: "Legend") -> None:
        if self._step < _CROSSES:
            legend.offer(OK, b"yes")
        else:
            legend.offer(OK, b"+", WHITE)

    def _place(self, legend: "Legend") -> None:
        buttons = self._board.display.buttons
        buttons.count, buttons.listing, buttons.roomy = 0, False, False
        if self._step < _CROSSES:
            buttons.floor = HEIGHT - SIDE
            buttons.add(legend, OK, 0, buttons.floor, WIDTH, SIDE)
        else:
            buttons.floor = HEIGHT
            x, y = _TARGETS[len(self._touches)]
            buttons.add(legend, OK, x - SIDE // 2, y - SIDE // 2, SIDE, SIDE)
        buttons.stale = buttons.fresh = 1
        self._board.display.repaint()  # since a cross lies on top of the rest
