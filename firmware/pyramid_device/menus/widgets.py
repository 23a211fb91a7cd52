"""The screens that menus are made of. They allocate, so games import them only inside their menu code."""

from pyramid_rules.compat import const

from ..drivers.lights import DIM, SAND, WHITE
from ..drivers.pins import BACK, CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS
from ..ui.number_keys import STEPS, draw_steps
from ..ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..device import Device
    from ..drivers.lights import Lights
    from ..drivers.text import Text
    from ..ui.screen import Item

_PAGE = const(6)


class Dialog(Screen):
    """Opens itself. Back calls `back`, or returns to the game."""

    allocates = True

    def __init__(self, device: "Device", title: bytes, back: "Callable[[], object] | None") -> None:
        self.device = device
        self.title = title
        self.back = back or device.switcher.return_to_game
        device.panel.open(self)

    def repeats(self) -> bool:
        return True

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
            self._pick()
        elif key < min(_PAGE, count - top):
            self.at = top + key
            self._pick()
        elif key == ROW_KEYS - 1 and count > _PAGE:
            self.at = top + _PAGE if top + _PAGE < count else 0

    def _pick(self) -> None:
        _, action = self.items[self.at]
        action()

    def draw(self, text: "Text", lights: "Lights") -> None:
        count = len(self.items)
        self.frame(text, b"<> OK Back     8 more" if count > _PAGE else b"<> move  OK  Back")
        top = self.at - self.at % _PAGE
        for key in range(min(_PAGE, count - top)):
            chosen = top + key == self.at
            label, _ = self.items[top + key]
            text.line(key + 1).number(key + 1).put(b">" if chosen else b" ").put(label)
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
            step = STEPS[key] if key < ROW_KEYS else 1 if key == RIGHT else -1
            self.value = min(max(self.value + step, self.lowest), self.highest)

    def draw(self, text: "Text", lights: "Lights") -> None:
        self.frame(text, b"<> change  OK  Back")
        text.line(2).column(6).put(b"< ").number(self.value).put(b" >")
        self.draw_keys(text, lights)

    def draw_keys(self, text: "Text", lights: "Lights") -> None:
        draw_steps(text, 4, lights, SAND | DIM, SAND | DIM)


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


def choose(
    device: "Device",
    title: bytes,
    labels: "Sequence[bytes]",
    then: "Callable[[int], object]",
    back: "Callable[[], object]",
    at: int = 0,
) -> None:
    """Open a menu of labels, and pass the index of the one picked to `then`."""
    Menu(device, title, [(label, call(then, index)) for index, label in enumerate(labels)], back, at)


def call(function: "Callable[..., object]", *arguments: object) -> "Callable[[], object]":
    """The call, kept for a menu's item: MicroPython has no functools.partial."""
    return lambda: function(*arguments)
