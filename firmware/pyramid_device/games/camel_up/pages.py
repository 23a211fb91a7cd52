"""Camel Up's pages of figures. A long one takes its first item, and returns the first left over, or 0."""

from pyramid_rules.camel_up.bets import BY_LEG
from pyramid_rules.camel_up.track import FIRST, LAST, SECOND, SPACES

from . import NAMES
from .words import tell_card, tell_dice, tell_die, tell_places, tell_ranking, tell_winners

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up.rules import Rules

    from ...drivers.text import Text

_REASONS = (b"rest", b"rolls", b"partner")  # after the two that are named for a camel


def draw_footer(rules: "Rules", names: list[bytes], text: "Text", more: bool) -> None:
    text.line(7).put(b">: more" if more else b"<>: pages")
    if rules.turn() >= 0:
        name = names[rules.turn()]
        if len(name) < 7 or more:
            text.column(16 - len(name)).put(b"next ")
        text.right(name)
    else:
        text.right(b"OK: menu")


def draw_money(rules: "Rules", names: list[bytes], text: "Text") -> None:
    seats = rules.seats()
    if rules.over():
        tell_winners(rules, names, text.line(0).put(b"End: "))
    else:
        text.line(0).put(b"Money")
    text.invert(0)
    best = rules.best_score() if rules.over() else -1
    rows = seats if seats <= 6 else 4
    width = 0
    for seat in range(seats):
        width = max(width, len(names[seat]) + 3)
    width = width + 2 if seats <= 6 else min(width, 10)
    for seat in range(seats):
        money = rules.score(seat)
        left = seat // rows * 11
        row = 1 + seat % rows
        text.line(row).column(left).put(names[seat])
        text.column(left + width - 2 - (money > 99) - (money > 999)).number(money, 2)
        if money == best:
            text.invert(row, left, width)


def draw_track(rules: "Rules", text: "Text") -> None:
    tell_dice(rules, text.line(0).put(b"Track  dice in:"))
    text.invert(0)
    tell_places(rules, text.line(1, 5))
    for space in range(2, SPACES + 1):
        if rules.tile(space):
            text.number(space).put(b":+ " if rules.tile(space) > 0 else b":- ")
    text.line(6).put(b"K black, W white")


def draw_leg(rules: "Rules", names: list[bytes], text: "Text", first: int) -> int:
    if rules.leg_over():
        tell_die(rules, text)
    else:
        text.line(0).put(b"Leg ").number(rules.legs_ended()).put(b" paid")
        text.invert(0)
    tell_ranking(rules, text.line(1))
    row = 2
    for seat in range(first, rules.seats()):
        parts = 0
        for part in range(BY_LEG):
            parts += rules.gain(seat, part) != 0
        if row + (parts + 1) // 2 > 6:  # two parts always fit a row, and the name may need its own
            return seat
        name = names[seat]
        text.line(row, 7 - row).put(name).put(b" ").number(rules.gain(seat, BY_LEG), 0, True)
        text.put(b":" if parts else b"")
        for part in range(BY_LEG):
            if rules.gain(seat, part):
                reason = _REASONS[part - 2] if part > 1 else NAMES[rules.ranked(SECOND if part else FIRST)]
                text.put(b" ").put(reason).number(rules.gain(seat, part), 0, True)
        text.invert(row, 0, len(name))
        row = text.next_row()
    return 0


def draw_piles(rules: "Rules", names: list[bytes], text: "Text", first: int) -> int:
    text.line(0).put(b"W: ").put(NAMES[rules.ranked(FIRST)]).put(b"  L: ").put(NAMES[rules.ranked(LAST)])
    text.invert(0)
    cards = rules.pile_size(0) + rules.pile_size(1)
    for index in range(first, min(first + 6, cards)):
        tell_card(rules, names, text.line(1 + index - first), index)
    return first + 6 if first + 6 < cards else 0
