"""Bikepacking's menu: late players and corrections (B2, B18, B20). Loaded only while the menu is open."""

from pyramid_rules import bikepacking as bike

from .widgets import Confirm, Menu, NumberEntry, call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..screen import Item
    from .bike_referee import Panel


def menu_items(panel: "Panel") -> "list[Item]":
    items: list[Item] = [(b"Fix", call(_fix_menu, panel))]
    if not panel.rules.over():
        items.append((b"Late player", call(_late_player, panel)))
    return items


def _make(panel: "Panel", kind: int, seat: int = 0, value: int = 0) -> None:
    made = panel.play(bike.encode(kind, seat, value))
    if made and (panel.rules.over() or panel.rules.state[bike.PHASE] == bike.TALLY):  # no news shows there
        panel.device.notice(b"Joins after the tally" if kind == bike.JOIN else b"Fixed")
    panel.device.close()


def _late_player(panel: "Panel") -> None:
    device = panel.device
    join = call(_make, panel, bike.JOIN)
    if panel.rules.refusal(bike.JOIN):
        join()  # which says why not
        return
    when = b"now" if panel.rules.at_dawn() else b"at the next camp"
    question = panel.match.name(panel.rules.seats()) + b" joins " + when + b", with the lowest score?"
    Confirm(device, b"Late player", question, join, device.open_menu)


def _fix_menu(panel: "Panel") -> None:
    items: list[Item] = [(b"Score", call(_pick_rider, panel, b"Whose score?", _ask_score))]
    if not panel.rules.over():
        items.append((b"Whose turn", call(_pick_rider, panel, b"Who rolls next?", _set_turn)))
        items.append((b"Spoon pieces", call(_pick_rider, panel, b"Whose pieces?", _ask_pieces)))
    items.append((b"Where the ride ends", call(_pick_end, panel)))
    Menu(panel.device, b"Fix", items, panel.device.open_menu)


def _pick_rider(panel: "Panel", title: bytes, then: "Callable[[Panel, int], None]") -> None:
    seats = range(panel.rules.seats() - panel.rules.count(bike.WAITING))
    items: list[Item] = [(panel.match.name(seat), call(then, panel, seat)) for seat in seats]
    Menu(panel.device, title, items, call(_fix_menu, panel))


def _set_turn(panel: "Panel", seat: int) -> None:
    _make(panel, bike.FIX_TURN, seat)


def _ask_score(panel: "Panel", seat: int) -> None:
    _ask(
        panel, bike.FIX_SCORE, seat, b" score", panel.rules.score(seat), bike.LOWEST_SCORE, bike.HIGHEST_SCORE
    )


def _ask_pieces(panel: "Panel", seat: int) -> None:
    _ask(panel, bike.FIX_PIECES, seat, b" pieces", panel.rules.state[bike.PIECES + seat], 0, bike.MOST_POINTS)


def _ask(panel: "Panel", kind: int, seat: int, what: bytes, value: int, lowest: int, highest: int) -> None:
    def done(chosen: int) -> None:
        _make(panel, kind, seat, chosen - lowest)

    value = min(max(value, lowest), highest)
    NumberEntry(
        panel.device, panel.match.name(seat) + what, value, lowest, highest, done, call(_fix_menu, panel)
    )


def _pick_end(panel: "Panel") -> None:
    items: list[Item] = []
    for day in range(bike.FINISH_DAY + 1):
        if not panel.rules.refusal(bike.FIX_END, 0, day):
            label = b"The finish" if day == bike.FINISH_DAY else b"Camp %d" % (day + 1)
            label += b" (as set)" if day == panel.rules.state[bike.LAST_DAY] else b""
            items.append((label, call(_make, panel, bike.FIX_END, 0, day)))
    Menu(panel.device, b"End the ride at", items, call(_fix_menu, panel))
