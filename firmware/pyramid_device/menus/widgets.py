"""The screens that menus are made of. They allocate, so games import them only inside their menu code."""

from pyramid_rules.compat import const

from ..ui.keys import BACK, LEFT, OK, RIGHT, ROW_KEYS
from ..ui.legend import NEXT_PAGE, UNNUMBERED
from ..ui.lights import DIM, SAND, WHITE
from ..ui.number_keys import STEPS, offer_steps
from ..ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..device import Device
    from ..ui.legend import Legend
    from ..ui.lights import Lights
    from ..ui.screen import Item
    from ..ui.text import Text

NONE = const(-1)  # as a menu's chosen entry, or an entry's key
_ROWS = const(6)  # below the headline; a list with more pages leaves the last to say so
_LAST_KEY = const(7)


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

    def press(self, key: int) -> None:
        if key == BACK:
            self.back()
        elif key == LEFT or key == RIGHT:
            self.step(1 if key == RIGHT else -1)
        elif key < ROW_KEYS or key >= UNNUMBERED:
            self.press_row(key)
        elif key == OK or not self.device.match.rules:  # the smallest build must get back to some game
            self.accept()
        else:
            self.refuse(b"First leave the menu")

    def step(self, by: int) -> None:
        raise NotImplementedError

    def press_row(self, key: int) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        raise NotImplementedError


class Menu(Dialog):
    """Labels of up to 19 characters, and what each does. A row key picks the line that it numbers.

    Entries that stand for numbers or seats bring their own `keys`. A page holds twice as many of those, so
    more than six need labels of up to 8 characters.
    """

    first_row = 2
    height = 1  # rows to an entry

    def __init__(
        self,
        device: "Device",
        title: bytes,
        items: "list[Item]",
        back: "Callable[[], object] | None" = None,
        at: int = 0,
        keys: "Sequence[int]" = (),
    ) -> None:
        super().__init__(device, title, back)
        self.items = items
        self.at = min(at, len(items) - 1)
        columns = 2 if keys else 1
        paged = len(items) * self.height > columns * _ROWS
        self._page = columns * ((_ROWS - paged) // self.height)
        self._keys = keys or [index % self._page for index in range(len(items))]
        self._more_key = NONE if not paged else NEXT_PAGE if keys else _LAST_KEY

    def shown(self) -> range:
        top = max(self.at, 0) // self._page * self._page
        return range(top, min(top + self._page, len(self.items)))

    def step(self, by: int) -> None:
        if self.items:
            self.at = max(self.at + by, NONE) % len(self.items)

    def _key_of(self, index: int) -> int:
        key = self._keys[index]
        return key if 0 <= key < ROW_KEYS else UNNUMBERED + index % self._page

    def press_row(self, key: int) -> None:
        for index in self.shown():
            if self._key_of(index) == key:
                self.at = index
                self.accept()
                return
        if key == self._more_key:
            self.at = self.shown().stop % len(self.items)

    def accept(self) -> None:
        if self.at == NONE:
            self.refuse(b"First pick one")
        else:
            self.items[self.at][1]()

    def draw(self, text: "Text", lights: "Lights") -> None:
        text.headline().put(self.title)

    def label(self, index: int) -> bytes:
        return self.items[index][0]

    def offer(self, legend: "Legend") -> None:
        shown = self.shown()
        for index in shown:
            legend.offer(self._key_of(index), self.label(index), WHITE if index == self.at else SAND | DIM)
        legend.listed, legend.list_row, legend.chosen = len(shown), self.first_row, self.at - shown.start
        self.offer_more(legend)
        legend.offer(BACK, b"leave")
        if self.at != NONE:
            legend.offer(OK, b"pick")

    def offer_more(self, legend: "Legend") -> None:
        if self._more_key != NONE:
            legend.offer(self._more_key, b"more")
        legend.arrows(b"move")


class Confirm(Menu):
    """Asks a question of up to four rows.

    No is chosen, and Yes is on a key that opens no question, so that a double tap never says yes.
    """

    first_row = 6

    def __init__(
        self,
        device: "Device",
        title: bytes,
        question: bytes,
        yes: "Callable[[], object]",
        back: "Callable[[], object] | None" = None,
    ) -> None:
        no = back or device.switcher.return_to_game
        super().__init__(device, title, [(b"No", no), (b"Yes", yes)], no, 0, (0, _LAST_KEY))
        self._question = question

    def draw(self, text: "Text", lights: "Lights") -> None:
        super().draw(text, lights)
        text.line(2, 4).put(self._question)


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

    def step(self, by: int) -> None:
        self.value = min(max(self.value + by, self.lowest), self.highest)

    def press_row(self, key: int) -> None:
        self.step(STEPS[key])

    def accept(self) -> None:
        self.done(self.value)

    def draw(self, text: "Text", lights: "Lights") -> None:
        text.line(0).put(self.title).invert(0)
        text.headline(2).put(b"< ").number(self.value).put(b" >")

    def offer(self, legend: "Legend") -> None:
        self.offer_row(legend)
        legend.offer(OK, b"done")
        legend.offer(BACK, b"leave")
        legend.arrows(b"by one")

    def offer_row(self, legend: "Legend") -> None:
        offer_steps(legend, SAND | DIM, SAND | DIM)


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


def some_of(names: list[bytes], letters: int) -> bytes:
    """As many names as fit, and how many more there are, as in `ANA BEN +2`."""
    for count in range(len(names), 0, -1):
        rest = b" +%d" % (len(names) - count) if count < len(names) else b""
        words = b" ".join(names[:count])
        if len(words + rest) <= letters:
            break
    return words[: letters - len(rest)] + rest


def call(function: "Callable[..., object]", *arguments: object) -> "Callable[[], object]":
    """The call, kept for a menu's item: MicroPython has no functools.partial."""
    return lambda: function(*arguments)
