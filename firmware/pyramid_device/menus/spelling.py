"""Spelling a guest's name: one key picks a group of letters, as on a telephone, and a second the letter."""

from pyramid_rules.compat import const

from ..ui.keys import BACK, OK, ROW_KEYS
from .widgets import NONE, Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..device import Device
    from ..ui.legend import Legend
    from ..ui.lights import Lights
    from ..ui.text import Text

_GROUPS = const((b"ABC", b"DEF", b"GHI", b"JKL", b"MNO", b"PQRS", b"TUV", b"WXYZ"))
_MOST_LETTERS = const(8)


class Spelling(Dialog):
    def __init__(
        self, device: "Device", done: "Callable[[bytes], object]", back: "Callable[[], object]"
    ) -> None:
        super().__init__(device, b"", back)
        self._done = done
        self._group = NONE

    def cancels(self) -> bool:
        return True

    def press(self, key: int) -> None:
        if key == BACK and self._group != NONE:
            self._group = NONE
        elif key == BACK and self.title:
            self.title = self.title[:-1]
        else:
            super().press(key)

    def step(self, by: int) -> None:
        self.refuse(b"First pick some letters")

    def press_row(self, key: int) -> None:
        if len(self.title) == _MOST_LETTERS:
            self.refuse(b"Eight letters is all")
        elif self._group == NONE:
            self._group = key
        elif key < len(_GROUPS[self._group]):
            self.title += _GROUPS[self._group][key : key + 1]
            self._group = NONE
        else:
            self.refuse(b"Not one of the letters")

    def accept(self) -> None:
        if self._group != NONE:
            self.refuse(b"First pick the letter")
        elif self.title:
            self._done(self.title)
        else:
            self.refuse(b"First spell a name")

    def draw(self, text: "Text", lights: "Lights") -> None:
        text.headline().put(self.title + b"_")
        if self._group != NONE:
            text.line(2).put(b"Which letter?")
        else:
            text.line(2).put(b"Next letter is in:" if self.title else b"First letter is in:")

    def offer(self, legend: "Legend") -> None:
        if self._group != NONE:
            letters = _GROUPS[self._group]
            for key in range(len(letters)):
                legend.offer(key, letters[key : key + 1])
            legend.offer(BACK, b"other letters")
            return
        for key in range(ROW_KEYS):
            legend.offer(key, _GROUPS[key])
        if self.title:
            legend.offer(OK, b"name is done")
        legend.offer(BACK, b"rub one out" if self.title else b"leave")
