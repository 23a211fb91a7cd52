"""Gives a menu's entries their buttons. It is in memory only with the menus."""

from pyramid_rules.compat import const

from ...ui.keys import BACK, RIGHT
from ...ui.legend import NEXT_PAGE
from .buttons import NO_KEY, SIDE, THIRD
from .pins import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.legend import Legend
    from .buttons import Buttons

_LAST_KEY = const(7)
_FULL_LIST = const(6)


def place_list(buttons: "Buttons", legend: "Legend") -> None:
    count, bar = legend.listed, HEIGHT - SIDE
    if not buttons.listing:  # a question. Entries, row keys and OK can ask one, and none is ever where Yes is
        buttons.floor = bar
        buttons.add(legend, BACK, 0, bar, THIRD, SIDE)
        buttons.add(legend, legend.order[1], THIRD, bar, THIRD, SIDE)
        buttons.add(legend, legend.order[0], 2 * THIRD, bar, THIRD, SIDE)
        return
    onward = legend.order[count]
    buttons.add(legend, BACK, 0, bar, 120, SIDE)
    buttons.add(legend, onward if onward in (_LAST_KEY, RIGHT, NEXT_PAGE) else NO_KEY, 120, bar, 120, SIDE)
    columns = 1 if count <= _FULL_LIST else 2
    rows = -(-count // columns)
    high = 60 if b"\n" in legend.labels[legend.order[0]] else SIDE
    for place in range(rows * columns):
        key = legend.order[place] if place < count else NO_KEY
        buttons.add(legend, key, place // rows * 120, SIDE + place % rows * high, WIDTH // columns, high)
    if (end := SIDE + rows * high) < bar:
        buttons.add(legend, NO_KEY, 0, end, WIDTH, bar - end)
    buttons.floor = SIDE
