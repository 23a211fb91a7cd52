"""Camel Up's race page and its questions.

Under the headline comes the last move, then a bar that says what is next, then as many rows of keys as fit.
"""

from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.bets import card_change, card_colour, card_seat
from pyramid_rules.camel_up.rules import RACING, move_who
from pyramid_rules.camel_up.track import CAMELS, FIRST, LAST, RACERS, SECOND
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK, NOBODY

from ...ui.pixels import COLUMNS, copy
from . import CARD_KEY, NAMES, PARTNER_KEY, REAL_DIE, TILE_KEY
from .telling import tell_die, tell_move, tell_places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up.rules import Rules

    from ...ui.text import Text

# Whole rows, since one long string costs less memory and time than many short ones.
# fmt: off
_KEYS = const(
    b"Capstone:roll  6:tile"  # _TURN_KEYS
    b"1-5:ticket     7:card"
    b"<:real dice   OK:menu"
    b"Capstone:roll  6:tile"  # _PARTNER_KEYS
    b"1-5:ticket     7:card"
    b"8:partner <:real dice"
    b"                     "  # _TRACK_KEYS
    b"Capstone:roll  6:tile"
    b"<:real dice   OK:menu"
    b"                     "  # _BOT_KEYS
    b"A bot is playing.    "
    b"Capstone hurries it  "
    b"Press its colour:    "  # _COLOUR_KEYS
    b"1:red 2:green 3:blue "
    b"4:yellow 5:purple    "
    b"6:black 7:white      "
    b"                     "
    b"<pages   Back:to race"
    b"1:cheering, one on   "  # _TILE_KEYS
    b"2:booing, one back   "
    b"1:the race's winner  "  # _PILE_KEYS
    b"2:the race's loser   "
)
# fmt: on
_TURN_KEYS = const(0)
_PARTNER_KEYS = const(3)
_TRACK_KEYS = const(6)
_BOT_KEYS = const(9)
_COLOUR_KEYS = const(12)
_TILE_KEYS = const(18)
_PILE_KEYS = const(20)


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
    keys = _TRACK_KEYS
    if seat >= 0:
        text.put(b"next ").put(names[seat]).right(
            b"pages>" if new_leg or not rules.leg_over() else b"leg end"
        )
        keys = _BOT_KEYS if bots_turn else _PARTNER_KEYS if rules.seats() > 5 else _TURN_KEYS
    elif not rules.leg_over():
        text.put(b"Dice out: ").number(rules.rolls()).right(b"pages>")
    else:
        racing = rules.phase() == RACING
        text.put(b"Leg over. Tiles off" if racing else b"The race is over")
        if row < 7:
            row += 1
            tell_ranking(text.line(row), rules)
        if not racing:
            if row < 7:
                text.line(row + 1).put(b"last ").put(NAMES[rules.ranked(LAST)])
            row = 7
    text.invert(bar)
    blank = keys >= _TRACK_KEYS and row > 4  # that row goes first, and then the last ones
    _list_keys(text, row + 1, keys + blank, 7 - row)


def _tell_roll(rules: "Rules", names: list[bytes], text: "Text") -> None:
    """In five rows at most, under the die."""
    camel = rules.mover()
    tell_die(text.headline(), rules.last_move())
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


def ask_start(rules: "Rules", names: list[bytes], text: "Text", old: int, cursor: int) -> None:
    text.headline().put(b"The start")
    if rules.last_move():
        _tell_last(rules, names, text, old)
    else:
        text.line(2).put(b"Capstone rolls it, or")
    if text.next_row() == 3:
        text.line(3).put(b"press, lowest first:")
    _list_keys(text, 4, _COLOUR_KEYS + 1, 3)
    text.line(7).put(b"for space < ").number(cursor).put(b" >")
    text.invert(7)


def ask_die(text: "Text") -> None:
    text.headline().put(b"Real die")
    _list_keys(text, 2, _COLOUR_KEYS, 6)


def ask_entry(rules: "Rules", names: list[bytes], text: "Text", entry: int, cursor: int) -> None:
    text.line(7).put(b"Back: cancel")
    if entry == TILE_KEY:
        text.headline().put(b"Tile on ").number(cursor)
        text.line(2).put(b"Pick a space: < ").number(cursor).put(b" >")
        if rules.tile(cursor):
            text.line(4).put(b"3:take it off")
        else:
            _list_keys(text, 4, _TILE_KEYS, 2)
    elif entry == CARD_KEY:
        text.headline().put(b"Which pile?")
        text.line(2, 2).put(b"Lay a finish card face down on:")
        _list_keys(text, 4, _PILE_KEYS, 2)
    elif entry == PARTNER_KEY:
        text.headline().put(names[rules.turn()]).put(b"'s partner?")
        seats = rules.open_partners(rules.turn())
        for other in range(rules.seats()):
            if seats >> other & 1:
                text.line(2 + other % 4).column(other // 4 * 11).number(other + 1).char(32).put(names[other])
    else:
        text.headline().put(NAMES[entry - REAL_DIE]).put(b" die")
        text.line(2, 2).put(b"Press the number that it shows: 1, 2 or 3")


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
    _list_keys(text, 5, _COLOUR_KEYS, 3)


def _list_keys(text: "Text", row: int, first: int, rows: int) -> None:
    copy(text.cells, row * COLUMNS, _KEYS, first * COLUMNS, (first + rows) * COLUMNS)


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
