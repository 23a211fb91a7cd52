"""The screens that menus are made of. They allocate, so games import them only inside their menu code."""

from pyramid_rules.compat import const

from ..lights import DIM, SAND, WHITE
from ..pins import BACK, CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS
from ..screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..device import Device
    from ..lights import Lights
    from ..screen import Item
    from ..text import Text

_PAGE = const(6)
_STEPS = const((-10, -5, -1, 0, 0, 1, 5, 10))  # by row key


class Dialog(Screen):
    """Opens itself. Back calls `back`, or returns to the game."""

    repeats = True

    def __init__(self, device: "Device", title: bytes, back: "Callable[[], object] | None") -> None:
        self.device = device
        self.title = title
        self.back = back or device.close
        device.open(self)

    def frame(self, text: "Text", keys: bytes) -> None:
        text.line(0).put(self.title)
        text.invert(0)
        text.line(7).put(keys)


class Menu(Dialog):
    """Labels of up to 19 characters, and what each does. A row key picks the line that it numbers."""

    def __init__(
        self,
        device: "Device",
        title: bytes,
        items: "list[Item]",
        back: "Callable[[], object] | None" = None,
        at: int = 0,
    ) -> None:
        super().__init__(device, title, back)
        self.items = items
        self.at = min(at, max(len(items) - 1, 0))

    def press(self, key: int) -> None:
        count = len(self.items)
        top = self.at - self.at % _PAGE
        if key == BACK or not count:
            self.back()
        elif key in (LEFT, RIGHT):
            self.at = (self.at + (1 if key == RIGHT else -1)) % count
        elif key in (OK, CAPSTONE):
            self.items[self.at][1]()
        elif key < min(_PAGE, count - top):
            self.at = top + key
            self.items[self.at][1]()
        elif key == ROW_KEYS - 1 and count > _PAGE:
            self.at = top + _PAGE if top + _PAGE < count else 0

    def draw(self, text: "Text", lights: "Lights") -> None:
        count = len(self.items)
        self.frame(text, b"<> OK Back     8 more" if count > _PAGE else b"<> move  OK  Back")
        top = self.at - self.at % _PAGE
        for key in range(min(_PAGE, count - top)):
            chosen = top + key == self.at
            text.line(key + 1).number(key + 1).put(b">" if chosen else b" ").put(self.items[top + key][0])
            lights.label(key, WHITE if chosen else SAND | DIM)
        if count > _PAGE:
            lights.label(ROW_KEYS - 1, SAND | DIM)


class NumberEntry(Dialog):
    """Asks for a number and passes it to `done`."""

    def __init__(
        self,
        device: "Device",
        title: bytes,
        value: int,
        lowest: int,
        highest: int,
        done: "Callable[[int], object]",
        back: "Callable[[], object] | None" = None,
    ) -> None:
        super().__init__(device, title, back)
        self.value = value
        self.lowest = lowest
        self.highest = highest
        self.done = done

    def press(self, key: int) -> None:
        if key == BACK:
            self.back()
        elif key in (OK, CAPSTONE):
            self.done(self.value)
        else:
            step = _STEPS[key] if key < ROW_KEYS else 1 if key == RIGHT else -1
            self.value = min(max(self.value + step, self.lowest), self.highest)

    def draw(self, text: "Text", lights: "Lights") -> None:
        self.frame(text, b"<> change  OK  Back")
        text.line(2).column(6).put(b"< ").number(self.value).put(b" >")
        self.draw_keys(text, lights)

    def draw_keys(self, text: "Text", lights: "Lights") -> None:
        text.line(4).put(b"Keys 1-3: -10 -5 -1")
        text.line(5).put(b"Keys 6-8: +1 +5 +10")
        for key in range(ROW_KEYS):
            if _STEPS[key]:
                lights.label(key, SAND | DIM)


class Confirm(Dialog):
    """Asks a question of up to five rows. Only OK says yes."""

    def __init__(
        self,
        device: "Device",
        title: bytes,
        question: bytes,
        yes: "Callable[[], object]",
        back: "Callable[[], object] | None" = None,
    ) -> None:
        super().__init__(device, title, back)
        self.question = question
        self.yes = yes

    def press(self, key: int) -> None:
        if key == OK:
            self.yes()
        elif key == BACK:
            self.back()

    def draw(self, text: "Text", lights: "Lights") -> None:
        self.frame(text, b"OK yes  Back no")
        text.line(2, 5).put(self.question)


def call(function: "Callable[..., object]", *arguments: object) -> "Callable[[], object]":
    """The call, kept for a menu's item: MicroPython has no functools.partial."""
    return lambda: function(*arguments)
