"""Continue: the other games at hand, each with its players and how far it came."""

from pyramid_rules.catalog import GAMES
from pyramid_rules.compat import const

from .. import commands
from ..storage import journal, saves
from ..storage.match import panel_name
from .widgets import Menu, call, some_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from ..storage.store import Recent
    from ..ui.screen import Item

_LABEL_LETTERS = const(19)


class Games(Menu):
    height = 2

    def __init__(self, device: "Device", kept: "list[Recent]") -> None:
        items: list[Item] = []
        for recent in kept:
            game = GAMES[recent.game]
            label = game.title + b" " + game.levels[recent.level].label
            items.append(
                (label if len(label) <= _LABEL_LETTERS else game.title, call(_resume, device, recent))
            )
        super().__init__(device, b"Continue", items, device.switcher.open_menu)
        self._kept = kept
        self._details = [b""] * len(kept)  # each is read from flash when it is first shown

    def label(self, index: int) -> bytes:
        self._details[index] = self._details[index] or _describe(self._kept[index])
        return self.items[index][0] + b"\n" + self._details[index]


def _resume(device: "Device", recent: "Recent") -> None:
    if commands.resume(device, recent.number, recent.game) != b"ok":
        device.panel.notice(b"That game cannot be opened")


def _describe(recent: "Recent") -> bytes:
    moves = 0
    entry = bytearray(journal.ENTRY_BYTES)
    try:
        with open(saves.journal_path(recent.number), "rb") as file:
            header = journal.read_header(file)
            while not recent.over and file.readinto(entry) == journal.ENTRY_BYTES:  # CRCs would take too long
                moves = journal.moves_after(moves, entry[3] >> 6, entry[0] | entry[1] << 8)
    except (OSError, ValueError):
        return b"damaged"
    reached = b"over" if recent.over else b"move %d" % moves
    if not header.seats:
        return reached
    names = [panel_name(line) for line in header.names.split(b"\n")[: header.seats]]
    return some_of(names, _LABEL_LETTERS - 2 - len(reached)) + b", " + reached
