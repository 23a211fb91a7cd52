"""Setting up a game: which one, its level, the seats and the house rules."""

from pyramid_rules.catalog import DICE_ONLY, GAMES, HAS_BOTS, default_options
from pyramid_rules.compat import const
from pyramid_rules.game import OPTION_BITS, option

from ..lights import DIM, SAND
from ..match import default_name
from ..pins import ROW_KEYS
from ..sound import REFUSED
from .widgets import Confirm, Menu, NumberEntry, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..device import Device
    from ..lights import Lights
    from ..screen import Item
    from ..text import Text

_UNNAMED = const(-1)
_USUAL_SEATS = const(4)


def pick_game(device: "Device", at: int = 0) -> None:
    items: list[Item] = [(entry[2], call(_pick_level, device, game)) for game, entry in enumerate(GAMES)]
    Menu(device, b"New game", items, device.open_menu, at)


def again(device: "Device") -> None:
    _with_room(device, device.again)


def _pick_level(device: "Device", game: int) -> None:
    back = call(pick_game, device, game)
    levels = GAMES[game][3]
    if len(levels) == 1:
        _Table(device, game, 0, back).show()
        return
    here = call(_pick_level, device, game)
    items: list[Item] = [
        (level[0], _Table(device, game, index, here).enter) for index, level in enumerate(levels)
    ]
    Menu(device, GAMES[game][2], items, back)


def _with_room(device: "Device", begin: "Callable[[], object]") -> None:
    def delete_oldest() -> None:
        if device.store.drop_oldest():
            _with_room(device, begin)
        else:
            device.close()
            device.notice(b"Flash is full of other files")

    if device.store.make_room():
        begin()
    else:
        question = b"Delete the oldest games, up to 16, never synced? Or sync to make room."
        Confirm(device, b"Flash is full", question, delete_oldest)


class _SeatCount(NumberEntry):
    """Here a row key is the number itself."""

    def press(self, key: int) -> None:
        if key >= ROW_KEYS:
            super().press(key)
        elif self.lowest <= key + 1 <= self.highest:
            self.done(key + 1)

    def draw_keys(self, text: "Text", lights: "Lights") -> None:
        highest = min(self.highest, ROW_KEYS)
        text.line(4).put(b"or press %d to %d" % (self.lowest, highest))
        for key in range(self.lowest - 1, highest):
            lights.label(key, SAND | DIM)


class _Table:
    """The choices so far, shown as one menu with Start at its top."""

    def __init__(self, device: "Device", game: int, level: int, back: "Callable[[], object]") -> None:
        self.device = device
        self.game = game
        self.index = level
        self.level = GAMES[game][3][level]
        self.back = back
        self.seats = min(max(_USUAL_SEATS, self.level[3]), self.level[4])
        self.options = default_options(self.level)
        self.bots = 0
        self.picks = [_UNNAMED] * self.level[4]

    def enter(self) -> None:
        if self.level[2] & DICE_ONLY and not self.level[5]:
            self.start()
        else:
            self.show()

    def show(self, at: int = 0) -> None:
        items: list[Item] = [(b"Start", self.start)]
        if self.seats:
            items.append((b"Players: %d" % self.seats, self.ask_seats))
            items.append((b"Names and bots" if self.level[2] & HAS_BOTS else b"Names", self.show_seats))
        for index, (_, label, _, values) in enumerate(self.level[5]):
            value = option(self.options, index)
            shown = b"%d" % value if isinstance(values, int) else values[value]
            items.append((label + b": " + shown, call(self.change_option, index, len(items))))
        Menu(self.device, GAMES[self.game][2] + b" " + self.level[0], items, self.back, at)

    def ask_seats(self) -> None:
        _SeatCount(
            self.device, b"How many?", self.seats, self.level[3], self.level[4], self.set_seats, self.show
        )

    def set_seats(self, seats: int) -> None:
        self.seats = seats
        self.bots &= (1 << seats) - 1
        for seat in range(seats, len(self.picks)):
            self.picks[seat] = _UNNAMED
        self.show()

    def show_seats(self, at: int = 0) -> None:
        roster = self.device.store.roster()
        items: list[Item] = []
        for seat in range(self.seats):
            pick = self.picks[seat]
            name = roster[pick] if 0 <= pick < len(roster) else default_name(seat)
            items.append((name + (b" (bot)" if self.bots >> seat & 1 else b""), call(self.ask_name, seat)))
        Menu(self.device, b"Seats, in turn order", items, self.show, at)

    def ask_name(self, seat: int) -> None:
        items: list[Item] = [(default_name(seat), call(self.set_name, seat, _UNNAMED, 0))]
        if self.level[2] & HAS_BOTS:
            items.append((b"A bot", call(self.set_name, seat, _UNNAMED, 1)))
        roster = self.device.store.roster()
        for pick, name in enumerate(roster):
            if pick == self.picks[seat] or pick not in self.picks:
                items.append((name, call(self.set_name, seat, pick, 0)))
        Menu(self.device, b"Who has seat %d?" % (seat + 1), items, call(self.show_seats, seat))
        if not roster:
            self.device.notice(b"Add your own with: pyramid names")

    def set_name(self, seat: int, pick: int, bot: int) -> None:
        self.picks[seat] = pick
        self.bots = self.bots & ~(1 << seat) | bot << seat
        self.show_seats((seat + 1) % self.seats)

    def change_option(self, index: int, row: int) -> None:
        _, label, _, values = self.level[5][index]
        value = option(self.options, index)

        def done(chosen: int) -> None:
            self.options += chosen - value << index * OPTION_BITS
            self.show(row)

        if isinstance(values, int):
            NumberEntry(self.device, label, value, 0, values, done, call(self.show, row))
        else:
            done((value + 1) % len(values))

    def start(self) -> None:
        if self.level[2] & DICE_ONLY:
            self.device.store.make_room(True)
            self.begin()
        elif self.seats and self.bots == (1 << self.seats) - 1:
            self.refuse(b"One seat must be a person's")
        else:
            _with_room(self.device, self.begin)

    def begin(self) -> None:
        picks = self.picks[: self.seats]
        if not self.device.begin(self.game, self.index, self.seats, self.options, self.bots, picks):
            self.show()
            self.refuse(b"Those house rules do not go together")

    def refuse(self, reason: bytes) -> None:
        self.device.sound.play(REFUSED)
        self.device.notice(reason)
