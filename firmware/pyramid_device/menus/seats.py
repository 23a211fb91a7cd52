"""Who sits where. A name is a line as the roster and a journal's header hold it."""

from pyramid_rules.catalog import EASY_BOTS
from pyramid_rules.compat import const

from .. import modules
from ..link.protocol import MOST_ROSTER_NAMES
from ..storage import journal, saves
from ..storage.match import default_name, panel_name
from ..ui.keys import ROW_KEYS
from ..ui.lights import DIM, SAND
from .widgets import NONE, Menu, NumberEntry, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pyramid_rules.catalog import Level

    from ..device import Device
    from ..ui.legend import Legend
    from ..ui.screen import Item

_USUAL_SEATS = const(4)
_NAME_BYTES = const(12)  # enough of a line for the panel's part
_BOT = const(b"")  # in place of a name


def _places(roster: bytes) -> dict[bytes, int]:
    places: dict[bytes, int] = {}  # in the roster, whose lines would take too much room by themselves
    at = 0
    for _ in range(MOST_ROSTER_NAMES):
        if name := panel_name(roster[at : at + _NAME_BYTES].split(b"\n")[0]):
            places[name] = at
        if not (at := roster.find(b"\n", at) + 1):
            break
    return places


def ask_name(
    device: "Device",
    title: bytes,
    first: "list[Item]",
    taken: list[bytes],
    then: "Callable[[bytes], object]",
    back: "Callable[[], object]",
    guests: "list[bytes] | None" = None,
) -> None:
    """Offer the `first` entries, spelling, and the known names. Those `taken` are in the panel's form."""
    known = {panel_name(line): line for line in guests or ()}

    def pick(name: bytes) -> None:
        roster = saves.read_sealed(saves.ROSTER)  # afresh, since it is too large to keep
        places = _places(roster)
        if name in places:
            end = roster.find(b"\n", places[name])
            then(roster[places[name] : len(roster) if end < 0 else end])
        else:
            then(known.get(name, name + b"\t" + name[:1] + name[1:].lower()))

    def spelt(name: bytes) -> None:
        if name in taken:
            device.panel.screen.refuse(name + b" has a seat. Add a letter")
        else:
            pick(name)

    def spell() -> None:
        modules.load("menus.spelling").Spelling(device, spelt, call(device.panel.open, device.panel.screen))

    items: list[Item] = [
        (name, call(pick, name))
        for name in sorted(set(known) | set(_places(saves.read_sealed(saves.ROSTER))))
        if name not in taken
    ]
    Menu(device, title, first + [(b"Spell a name", spell)] + items, back, NONE)


class Seats:
    """Begins as the last game with seats was. Changes are kept in flash until a game starts with them."""

    def __init__(self, device: "Device") -> None:
        self.device = device
        self.easy = 0  # EASY_BOTS, or 0 for strong ones
        self.lines = [default_name(seat) for seat in range(_USUAL_SEATS)]
        self._origin = b"-"
        for at, recent in enumerate(device.store.recent()):
            if recent.seats:
                rules = device.match.rules
                self._take(recent.number, max(recent.seats, rules.seats() if rules and not at else 0))
                self._origin = b"%d" % recent.number
                break
        self._guests: list[bytes] = []
        self._note_guests(self.lines)
        left = saves.read_sealed(saves.SEATS).split(b"\n")
        self._note_guests(left[1:])
        if left[0] == self._origin:
            self.lines = left[1:]

    def _note_guests(self, lines: list[bytes]) -> None:
        for line in lines:
            if line and line not in self._guests and line not in journal.DEFAULT_NAMES.split():
                self._guests.append(line)

    def _change(self, lines: list[bytes]) -> None:
        self.lines = lines
        self._note_guests(lines)
        saves.write_if_room(saves.SEATS, b"\n".join([self._origin] + lines))

    def _take(self, number: int, count: int) -> None:
        try:
            with open(saves.journal_path(number), "rb") as file:
                header = journal.read_header(file)
        except (OSError, ValueError):  # the next sync reports it
            return
        self.easy = header.bots & EASY_BOTS
        lines = header.names.split(b"\n")[:count]
        self.lines = [
            _BOT if header.bots >> seat & 1 else line or default_name(seat) for seat, line in enumerate(lines)
        ]

    def at(self, level: "Level") -> list[bytes]:
        """Those who can play at a level, with free seats filled. A default name goes by its place."""
        defaults = journal.DEFAULT_NAMES.split()
        lines = [line for line in self.lines if line or level.has_bots][: level.most_seats]
        lines += defaults[len(lines) : level.fewest_seats]
        return [defaults[seat] if line in defaults else line for seat, line in enumerate(lines)]

    def bots(self, level: "Level") -> int:
        seats = sum(1 << seat for seat, line in enumerate(self.at(level)) if line == _BOT)
        return seats and seats | self.easy

    def header_names(self, level: "Level") -> bytes:
        lines = self.at(level)
        spare = journal.DEFAULT_NAMES.split()
        return b"\n".join([line or spare[seat] for seat, line in enumerate(lines)] + spare[len(lines) :])

    def labels(self, level: "Level") -> list[bytes]:
        return [
            panel_name(line) if line else default_name(seat) + b" bot"
            for seat, line in enumerate(self.at(level))
        ]

    def ask_count(self, level: "Level", back: "Callable[[], object]") -> None:
        def done(count: int) -> None:
            people = [line for line in self.lines if line or level.has_bots]
            self._change((people + journal.DEFAULT_NAMES.split()[len(people) :])[:count])
            back()

        _Count(
            self.device,
            b"How many play?",
            len(self.at(level)),
            level.fewest_seats,
            level.most_seats,
            done,
            back,
        )

    def show(self, level: "Level", back: "Callable[[], object]", at: int = 0) -> None:
        labels = self.labels(level)
        items: list[Item] = [(label, call(self._ask, level, back, seat)) for seat, label in enumerate(labels)]
        Menu(self.device, b"Seats, in turn order", items, back, at, range(len(items)))

    def _ask(self, level: "Level", back: "Callable[[], object]", seat: int) -> None:
        lines = self.at(level)

        def done(line: bytes) -> None:
            lines[seat] = line
            self._change(lines)
            self.show(level, back, (seat + 1) % len(lines))

        first: list[Item] = [(default_name(seat), call(done, default_name(seat)))]
        if level.has_bots:
            first.append((b"A bot", call(done, _BOT)))
        taken = [panel_name(line) for other, line in enumerate(lines) if other != seat]
        title = b"Who has seat %d?" % (seat + 1)
        ask_name(self.device, title, first, taken, done, call(self.show, level, back, seat), self._guests)


class _Count(NumberEntry):
    """Asks how many play. A row key answers with its own number."""

    def press_row(self, key: int) -> None:
        if self.lowest <= key + 1 <= self.highest:
            self.done(key + 1)

    def offer_row(self, legend: "Legend") -> None:
        highest = min(self.highest, ROW_KEYS)
        legend.group(self.lowest - 1, highest - 1, b"that many")
        for count in range(self.lowest, highest + 1):
            legend.offer(count - 1, b"", SAND | DIM, count)
