"""Camel Up's pages of figures. A long one takes its first item, and returns the first left over, or 0."""

from pyramid_rules.camel_purse import BY_LEG, FIRST, LAST, SECOND
from pyramid_rules.camel_track import SPACES
from pyramid_rules.camel_up import LEGS

from .camel_words import NAMES, tell_card, tell_dice, tell_die, tell_places, tell_ranking, tell_winners

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..text import Text
    from .camel_race import Panel

_REASONS = (b"rest", b"rolls", b"partner")  # after the two that are named for a camel


def draw_footer(panel: "Panel", text: "Text", more: bool) -> None:
    rules = panel.rules
    text.line(7).put(b">: more" if more else b"<>: pages")
    if rules.turn() >= 0:
        name = panel.match.name(rules.turn())
        if len(name) < 7 or more:
            text.column(16 - len(name)).put(b"next ")
        text.right(name)
    else:
        text.right(b"OK: menu")


def draw_money(panel: "Panel", text: "Text") -> None:
    rules = panel.rules
    seats = rules.seats()
    if rules.over():
        tell_winners(panel, text.line(0).put(b"End: "))
    else:
        text.line(0).put(b"Money")
    text.invert(0)
    best = rules.best_score() if rules.over() else -1
    rows = seats if seats <= 6 else 4
    width = 0
    for seat in range(seats):
        width = max(width, len(panel.match.name(seat)) + 3)
    width = width + 2 if seats <= 6 else min(width, 10)
    for seat in range(seats):
        money = rules.score(seat)
        left = seat // rows * 11
        row = 1 + seat % rows
        text.line(row).column(left).put(panel.match.name(seat))
        text.column(left + width - 2 - (money > 99) - (money > 999)).number(money, 2)
        if money == best:
            text.invert(row, left, width)


def draw_track(panel: "Panel", text: "Text") -> None:
    rules = panel.rules
    tell_dice(panel, text.line(0).put(b"Track  dice in:"))
    text.invert(0)
    tell_places(panel, text.line(1, 5))
    for space in range(2, SPACES + 1):
        if rules.tile(space):
            text.number(space).put(b":+ " if rules.tile(space) > 0 else b":- ")
    text.line(6).put(b"K black, W white")


def draw_leg(panel: "Panel", text: "Text", first: int) -> int:
    rules = panel.rules
    if rules.leg_over():
        tell_die(panel, text)
    else:
        text.line(0).put(b"Leg ").number(rules.state[LEGS]).put(b" paid")
        text.invert(0)
    tell_ranking(panel, text.line(1))
    row = 2
    for seat in range(first, rules.seats()):
        parts = 0
        for part in range(BY_LEG):
            parts += rules.gain(seat, part) != 0
        if row + (parts + 1) // 2 > 6:  # two parts always fit a row, and the name may need its own
            return seat
        name = panel.match.name(seat)
        text.line(row, 7 - row).put(name).put(b" ").number(rules.gain(seat, BY_LEG), 0, True)
        text.put(b":" if parts else b"")
        for part in range(BY_LEG):
            if rules.gain(seat, part):
                reason = _REASONS[part - 2] if part > 1 else NAMES[rules.state[SECOND if part else FIRST]]
                text.put(b" ").put(reason).number(rules.gain(seat, part), 0, True)
        text.invert(row, 0, len(name))
        row = text.next_row()
    return 0


def draw_piles(panel: "Panel", text: "Text", first: int) -> int:
    rules = panel.rules
    text.line(0).put(b"W: ").put(NAMES[rules.state[FIRST]]).put(b"  L: ").put(NAMES[rules.state[LAST]])
    text.invert(0)
    cards = rules.pile_size(0) + rules.pile_size(1)
    for index in range(first, min(first + 6, cards)):
        tell_card(panel, text.line(1 + index - first), index)
    return first + 6 if first + 6 < cards else 0
