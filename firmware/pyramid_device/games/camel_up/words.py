"""Camel Up's race page and its questions.

Under the headline comes the last move, then a bar that says what is next, which leaves the rest to the keys.
"""

from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.bets import card_change, card_colour, card_seat
from pyramid_rules.camel_up.rules import RACING, move_who
from pyramid_rules.camel_up.track import CAMELS, FIRST, LAST, RACERS, SECOND
from pyramid_rules.game import KIND_MASK, NOBODY

from . import CARD_KEY, NAMES, PARTNER_KEY, REAL_DIE, TILE_KEY
from .telling import tell_die, tell_move, tell_places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up.rules import Rules

    from ...ui.text import Text


def draw_race(
    rules: "Rules", names: list[bytes], text: "Text", old: int, bots_turn: bool, new_leg: bool
) -> None:
    """`old` is the last move's `old_value`. In a `new_leg` the last die would pass for a fresh roll."""
    seat = rules.turn()
    kind = rules.last_move() & KIND_MASK
    if new_leg:
        text.headline().put(names[seat]).put(b"'s turn")
        text.line(2).put(b"Leg ").number(rules.legs_ended() + 1).put(b" begins")
    elif kind == core.ROLL:
        _tell_roll(rules, names, text)
    elif kind == core.START or kind == core.PLACE and not old:
        text.headline().put(b"Start, bottom first")
        tell_places(text.line(2, 4), rules)
    else:
        text.headline().put(names[seat] if seat >= 0 else b"Anyone").put(b"'s turn")
        _tell_last(rules, names, text, old)
    bar = row = max(text.next_row(), 4)
    text.line(bar)
    if seat >= 0:
        text.put(b"next ").put(names[seat])
        if rules.leg_over() and not new_leg:
            text.right(b"leg end")
        elif bots_turn:
            text.put(b", a bot")
    elif not rules.leg_over():
        text.put(b"Dice out: ").number(rules.rolls())
    else:
        racing = rules.phase() == RACING
        text.put(b"Leg over. Tiles off" if racing else b"The race is over")
        if row < 7:
            row += 1
            tell_ranking(text.line(row), rules)
        if not racing and row < 7:
            text.line(row + 1).put(b"last ").put(NAMES[rules.ranked(LAST)])
    text.invert(bar)


def _tell_roll(rules: "Rules", names: list[bytes], text: "Text") -> None:
    """In five rows at most, under the die."""
    camel = rules.mover()
    tell_die(text.headline(0, move_who(rules.last_move()) + 1), rules.last_move())
    if camel != move_who(rules.last_move()):
        text.put(b": ").put(NAMES[camel]).put(b" runs")
    text.line(2)
    if rules.phase() != RACING:
        text.put(b"Crosses the line!" if camel < RACERS else b"Finishes backward!")
    else:
        text.put(b"Runs to space " if camel < RACERS else b"Runs backward to ").number(rules.space(camel))
    riders = rules.unit() ^ 1 << camel
    if riders | 1 << camel == (1 << CAMELS) - 1:
        text.line(3).put(b"with all the others")
    elif riders:
        text.line(3, 2).put(b"with")
        while riders:
            camel = rules.next_along(camel)
            riders ^= 1 << camel
            text.char(32).put(NAMES[camel])
    row = text.next_row()
    if rules.nudge():
        text.line(row).put(b"Cheered on by a tile" if rules.nudge() > 0 else b"Booed: goes UNDER")
        if rules.tipped() >= 0:
            text.line(row + 1).put(names[rules.tipped()]).put(b" gets 1 coin")
    elif row == 3 and rules.seats():
        text.line(3).put(b"Rolled by ").put(names[rules.last_mover()])


def _tell_last(rules: "Rules", names: list[bytes], text: "Text", old: int) -> None:
    move = rules.last_move()
    seat = rules.last_mover() if rules.seats() else NOBODY
    if move & KIND_MASK == core.TICKET:  # which is known even after an undo or a power cut
        depth = 3
        while not rules.tickets(seat) >> move_who(move) * 4 + depth & 1:
            depth -= 1
        old = rules.ticket_value(depth)
    tell_move(text.line(2, 2), names, move, seat, old)


def ask_start(
    rules: "Rules", names: list[bytes], text: "Text", old: int, cursor: int, capstone: bytes
) -> None:
    text.headline().put(b"The start")
    if rules.last_move():
        _tell_last(rules, names, text, old)
    else:
        text.line(2).put(b"The ").put(capstone).put(b" rolls it")
    if text.next_row() == 3:
        text.line(3).put(b"or place lowest first")
    text.line(4).put(b"on space ").number(cursor)
    text.invert(4)


def ask_die(text: "Text") -> None:
    text.headline().put(b"Real die")
    text.line(2).put(b"Which colour?")


def ask_entry(rules: "Rules", names: list[bytes], text: "Text", entry: int, cursor: int) -> None:
    if entry == TILE_KEY:
        text.headline().put(b"Tile on ").number(cursor)
        text.line(2).put(b"Pick a space: < ").number(cursor).put(b" >")
    elif entry == CARD_KEY:
        text.headline().put(b"Which pile?")
        text.line(2, 2).put(b"Lay a finish card face down on the:")
    elif entry == PARTNER_KEY:
        text.headline().put(names[rules.turn()]).put(b"'s partner?")
    else:
        text.headline().put(NAMES[entry - REAL_DIE]).put(b" die")
        text.line(2, 2).put(b"Which number does it show: 1, 2 or 3?")


def ask_colour(rules: "Rules", names: list[bytes], text: "Text", old: int) -> None:
    turned = rules.turned()
    text.headline().put(b"Turn ").put(names[card_seat(rules.nth_card(turned))]).put(b"'s card")
    if rules.last_move() & KIND_MASK == core.REVEAL:
        for index in range(max(turned - 2, 0), turned):
            tell_card(text.line(4 + index - turned), rules, names, index)
    else:
        _tell_last(rules, names, text, old)
    winners = rules.pile_size(0)
    text.line(4).put(b"Winner pile, card " if turned < winners else b"Loser pile, card ")
    text.number(turned + 1 - (0 if turned < winners else winners))
    text.invert(4)
    text.line(5).put(b"Which colour is it?")


def tell_ranking(text: "Text", rules: "Rules") -> None:
    text.put(b"1st ").put(NAMES[rules.ranked(FIRST)]).put(b" 2nd ").put(NAMES[rules.ranked(SECOND)])


def tell_card(text: "Text", rules: "Rules", names: list[bytes], index: int) -> None:
    """One finish card, whose colour shows only once it is turned."""
    card = rules.nth_card(index)
    text.put(names[card_seat(card)]).column(10)
    if index < rules.turned():
        text.put(NAMES[card_colour(card)]).column(19).number(card_change(card), 2, True)
    else:
        text.put(b"face down")
