"""Continue: the other games at hand, each with its players and how far it came."""

from pyramid_rules.catalog import GAMES
from pyramid_rules.compat import const

from ..storage.match import panel_name
from ..storage.state import progress
from .widgets import Menu, call, some_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from ..drivers.lights import Lights
    from ..drivers.text import Text
    from ..storage.store import Recent
    from ..ui.screen import Item

_LABEL_LETTERS = const(19)


def show(device: "Device", kept: "list[Recent]") -> None:
    items: list[Item] = []
    details = []
    for recent in kept:
        if detail := _describe(recent):
            game = GAMES[recent.game]
            label = game.title + b" " + game.levels[recent.level].label
            items.append(
                (label if len(label) <= _LABEL_LETTERS else game.title, call(_resume, device, recent))
            )
            details.append(detail)
    if items:
        _Games(device, b"Continue", items, device.switcher.open_menu).details = details
    else:
        device.panel.screen.refuse(b"No other game has begun")


def _resume(device: "Device", recent: "Recent") -> None:
    if not device.switcher.resume(recent.number, recent.game):
        device.panel.notice(b"That game cannot be opened")


def _describe(recent: "Recent") -> bytes:
    """Nothing, for a game in which nothing was ever done."""
    try:
        header, moves = progress(recent.number)
    except (OSError, ValueError):
        return b"damaged"
    if moves < 0:
        return b""
    reached = b"over" if recent.over else b"move %d" % moves
    if not header.seats:
        return reached
    names = [panel_name(line) for line in header.names.split(b"\n")[: header.seats]]
    return some_of(names, _LABEL_LETTERS - 2 - len(reached)) + b", " + reached


class _Games(Menu):
    height = 2
    details: list[bytes] = []

    def draw(self, text: "Text", lights: "Lights") -> None:
        super().draw(text, lights)
        for place, index in enumerate(self.shown()):
            text.line(3 + 2 * place).column(2).put(self.details[index])
