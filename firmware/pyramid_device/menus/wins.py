"""The page of tonight's wins."""

from pyramid_rules.compat import const

from ..storage import tonight
from ..ui.keys import BACK
from ..ui.lights import SAND, SEAT_COLOURS
from .widgets import Confirm, Dialog, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from ..ui.legend import Legend
    from ..ui.lights import Lights
    from ..ui.text import Text

_ROWS = const(5)
_NEW_EVENING_KEY = const(0)  # on which the question that follows has No


class Wins(Dialog):
    def __init__(self, device: "Device") -> None:
        super().__init__(device, b"", device.switcher.open_menu)
        match = device.match
        self._number = device.store.recent()[0].number
        self._games, wins = tonight.wins(self._number, match.rules, match.names)
        self._players = sorted([(-count, name) for name, count in wins.items()])[: 2 * _ROWS]
        seated = match.names[: match.rules.seats()]
        for count, name in self._players:
            if count:
                colour = SEAT_COLOURS[seated.index(name)] if name in seated else SAND
                device.panel.banner.say(colour, 0).put(name + b" %d" % -count)

    def step(self, by: int) -> None:
        pass

    def press_row(self, key: int) -> None:
        if key == _NEW_EVENING_KEY and self._games:
            question = b"Forget the wins before the game in hand? The games themselves stay."
            Confirm(self.device, b"A new evening?", question, self._begin, call(Wins, self.device))

    def _begin(self) -> None:
        tonight.begin(self._number if self.device.match.seats else self.device.store.counter * 2)
        Wins(self.device)

    def accept(self) -> None:
        self.back()

    def draw(self, text: "Text", lights: "Lights") -> None:
        if not self._games:
            text.headline().put(b"No wins yet")
            text.line(3, 3).put(b"Each game with players counts here once it is over.")
            return
        text.headline().put(b"Wins in %d game" % self._games + (b"s" if self._games > 1 else b""))
        for place, (count, name) in enumerate(self._players):
            left = place // _ROWS * 11
            text.line(2 + place % _ROWS).column(left).put(name).column(left + 8).number(-count, 2)

    def offer(self, legend: "Legend") -> None:
        if self._games:
            legend.offer(_NEW_EVENING_KEY, b"a new evening")
        legend.offer(BACK, b"leave")
