"""Camel Up's pages. A long one takes its first item, and returns the first left over, or 0.

The bottom row is the footer's, unless a page has no other room.
"""

from pyramid_rules.camel_up.bets import BY_LEG, BY_OTHERS
from pyramid_rules.camel_up.track import FIRST, LAST, RACERS, SPACES
from pyramid_rules.compat import const

from . import NAMES
from .telling import tell_die, tell_places
from .words import tell_card, tell_ranking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up.rules import Rules

    from ...ui.text import Text

# For each part of a gain. The first two follow a camel's name.
_REASONS = const((b" came 1st", b" came 2nd", b"Losing tickets", b"Dice rolled", b"From the partner"))


def draw_money(rules: "Rules", names: list[bytes], text: "Text", first: int) -> int:
    """At the end it names the winners. If they take more than a row, the table follows them."""
    winners = 0
    if rules.over():
        best = rules.best_score()
        for seat in range(rules.seats()):
            if rules.score(seat) == best:
                winners |= 1 << seat
                name = names[seat]
    if first or not winners:
        text.headline().put(b"Money")
    elif winners & winners - 1:
        text.headline().put(b"Shared win")
        text.line(2, 5)
        for seat in range(rules.seats()):
            if winners >> seat & 1:
                text.put(names[seat]).put(b" & " if winners >> seat > 1 else b" win")
        if text.next_row() > 3:
            return 1
    else:
        text.headline().put(name).put(b" wins!")
    if text.next_row() < 3:
        text.line(2).put(b"Coins in hand:")
    _list_seats(rules, names, text, False, winners)
    return 0


def _list_seats(rules: "Rules", names: list[bytes], text: "Text", gains: bool, marked: int) -> None:
    """Five or more players take two columns, where a long name gives up its end to the figure."""
    seats = rules.seats()
    width = 0
    for seat in range(seats):
        width = max(width, len(names[seat]) + 5)
    if seats > 4:
        width = min(width - 1, 10)
    for seat in range(seats):
        value = rules.gain(seat, BY_LEG) if gains else rules.score(seat)
        left = seat // 4 * 11
        size = 2 + (gains and value != 0) + (abs(value) > 9) + (value > 99) + (value > 999)
        text.line(3 + seat % 4).column(left).put(names[seat])
        text.column(left + width - size).number(value, size, gains)
        if gains and seats <= 4:  # the finish cards are paid after the leg, and would be given away
            text.put(b" has").number(max(rules.score(seat) - rules.card_gains(seat), 0), 4)
        if marked >> seat & 1:
            text.invert(3 + seat % 4, left, width)


def draw_tickets(rules: "Rules", text: "Text") -> None:
    text.headline().put(b"Tickets on offer")
    for racer in range(RACERS):
        value = rules.ticket(racer)
        text.line(2 + racer).key(racer).put(NAMES[racer]).column(9)
        if value:
            text.put(b"wins up to ").number(value)
        else:
            text.put(b"none left")


def draw_track(rules: "Rules", text: "Text") -> None:
    text.headline().put(b"Spaces, bottom first")
    tell_places(text.line(2, 4), rules)
    tiles = rules.tile_spaces()
    if tiles:
        text.line(text.next_row(), 2)
        for side in range(2):
            label = b"Booing " if side else b"Cheering "
            for space in range(2, SPACES + 1):
                if tiles >> space & 1 and rules.tile(space) == 1 - 2 * side:
                    text.put(label).number(space).char(32)
                    label = b""


def draw_payments(rules: "Rules", names: list[bytes], text: "Text") -> None:
    text.headline().put(b"Leg ").number(rules.legs_ended()).put(b" over: money")
    if rules.leg_over():
        tell_die(text.line(2).put(b"Last die: "), rules.last_move())
    else:
        tell_ranking(text.line(2), rules)
    _list_seats(rules, names, text, True, 0)


def draw_reasons(rules: "Rules", names: list[bytes], text: "Text", seat: int, tips: int) -> None:
    """One player's part of the last leg."""
    spared = rules.gain(seat, BY_LEG)  # what is left of it is what the floor of C16 let off
    text.headline().put(names[seat]).char(32).number(spared, 0, True)
    text.column(14).number(seat + 1).put(b" of ").number(rules.seats())
    for part in range(BY_LEG):
        spared -= rules.gain(seat, part)
    row = 2
    for part in range(BY_LEG):
        gain = rules.gain(seat, part)
        if gain:
            text.line(row).put(NAMES[rules.ranked(part)] if part < BY_OTHERS else b"")
            if part == BY_OTHERS and spared:
                text.put(b"Losses, stop at 0")
                gain += spared
            else:
                text.put(_REASONS[part])
            text.column(18).number(gain, 3, True)
            row += 1
    if tips:
        text.line(row).put(b"Tile, already paid").number(tips, 3, True)
    elif row == 2:
        text.line(2).put(b"No tickets, no rolls")


def draw_holdings(rules: "Rules", names: list[bytes], text: "Text", first: int) -> int:
    """One player at a time, from the one whose turn it is."""
    seat = (rules.turn() + first) % rules.seats()
    money = rules.score(seat)
    text.headline().put(names[seat]).put(b": ").number(money).put(b" coin" if money == 1 else b" coins")
    gap = b"Tickets: "
    text.line(2, 4)
    for racer in range(RACERS):
        held = rules.tickets(seat) >> racer * 4 & 15
        if held:
            text.put(gap).put(NAMES[racer])
            gap = b", "
            for depth in range(4):
                if held >> depth & 1:
                    text.char(32).number(rules.ticket_value(depth))
    if not rules.tickets(seat):
        text.put(b"No camel tickets")
    if rules.pyramid_tickets(seat):
        text.line(text.next_row()).put(b"Pyramid tickets: ").number(rules.pyramid_tickets(seat))
    space = rules.tile_of(seat)
    text.line(text.next_row())
    if space:
        text.put(b"Cheering tile on " if rules.tile(space) > 0 else b"Booing tile on ").number(space)
    else:
        text.put(b"Tile in hand")
    if rules.partner(seat) >= 0 and text.next_row() < 8:
        text.line(text.next_row()).put(b"Partner: ").put(names[rules.partner(seat)])
    if text.next_row() < 7:
        text.line(text.next_row()).put(b"Finish cards left: ").number(rules.cards_left(seat))
    return (first + 1) % rules.seats()


def draw_piles(rules: "Rules", names: list[bytes], text: "Text", first: int) -> int:
    winners = rules.pile_size(0)
    cards = winners + rules.pile_size(1)
    end = min(first + 4, winners if first < winners else cards)
    text.headline().put(NAMES[rules.ranked(FIRST if first < winners else LAST)])
    text.put(b" won the race" if first < winners else b" came last")
    text.line(2).put(b"Finish cards paid:")
    for index in range(first, end):
        tell_card(text.line(3 + index - first), rules, names, index)
    return end % cards
