"""Camel Up's race page: four rows tell the last move, and four whose turn it is and what the keys do."""

from pyramid_rules import camel_up as core
from pyramid_rules.camel_purse import FIRST, LAST, SECOND, card_change, card_colour, card_seat
from pyramid_rules.camel_track import CAMELS, GREY, MOVER, NUDGE, PLACES, RACERS, UNIT
from pyramid_rules.camel_up import LAST_MOVE, LAST_SEAT, RACING, TIPPED, move_number, move_who
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..text import Text
    from .camel_race import Panel

TILE_KEY = const(5)
CARD_KEY = const(6)
PARTNER_KEY = const(7)

NAMES = (b"RED", b"GREEN", b"BLUE", b"YELLOW", b"PURPLE", b"BLACK", b"WHITE")
_BEYOND = const(255)  # further than any camel's place
_LETTERS = const(b"RGBYPKW")
_PILES = const((b"winner", b"loser"))


def draw(panel: "Panel", text: "Text") -> None:
    rules = panel.rules
    if panel.entry:
        _ask_entry(panel, text)
    elif rules.phase() == core.SETTING:
        _ask_start(panel, text)
    else:
        _tell_move(panel, text)
        text.line(7).put(b"<>: pages    OK: menu")
        if rules.phase() == core.REVEALING:
            _ask_colour(panel, text)
        elif not rules.seats():
            _tell_race(panel, text)
        elif rules.over():
            text.line(4).put(b"Game over")
            tell_winners(panel, text.line(5))
        else:
            _tell_turn(panel, text)
        text.invert(4)


def _ask_start(panel: "Panel", text: "Text") -> None:
    text.line(0).put(b"Top: roll the start")
    text.invert(0)
    text.line(1, 2).put(b"or put each camel on its space, lowest 1st")
    text.line(3).put(b"Space < ").number(panel.cursor).put(b" >")
    tell_places(panel, text.line(4, 2))
    text.line(6).put(b"1R 2G 3B 4Y 5P 6K 7W")
    text.line(7).put(b"<>: space    OK: menu")


def _ask_entry(panel: "Panel", text: "Text") -> None:
    rules = panel.rules
    seat = rules.turn()
    text.line(0).put(panel.match.name(seat) if seat >= 0 else b"A")
    if panel.entry == TILE_KEY:
        text.put(b" tile")
        text.line(2).put(b"Space < ").number(panel.cursor).put(b" >")
        if rules.tile(panel.cursor):
            text.line(4).put(b"3 take it off")
        else:
            text.line(4, 2).put(b"1 cheering (+)       2 booing (-)")
    elif panel.entry == CARD_KEY:
        text.put(b" finish card")
        text.line(2).put(b"Lay it face down on")
        text.line(4, 2).put(b"1 the winner pile    2 the loser pile")
    else:
        text.put(b" partners")
        seats = rules.open_partners(seat)
        for other in range(rules.seats()):
            if seats >> other & 1:
                text.line(2 + other % 4).column(other // 4 * 11).number(other + 1).put(b" ")
                text.put(panel.match.name(other))
    text.invert(0)
    text.line(7).put(b"<>: space Back:cancel" if panel.entry == TILE_KEY else b"Back: cancel")


def _ask_colour(panel: "Panel", text: "Text") -> None:
    rules = panel.rules
    turned = rules.turned()
    pile = 0 if turned < rules.pile_size(0) else 1
    index = turned - pile * rules.pile_size(0)
    text.line(4).put(b"Race over. Turn up")
    text.line(5).put(_PILES[pile]).put(b" ").number(index + 1).put(b": ")
    text.put(panel.match.name(card_seat(rules.card(pile, index))))
    text.line(6).put(b"Is it 1R 2G 3B 4Y 5P?")


def _tell_turn(panel: "Panel", text: "Text") -> None:
    rules = panel.rules
    name = panel.match.name(rules.turn())
    text.line(4).put(b"next ").put(name)
    if rules.leg_over():
        text.right(b"LEG END")
    else:
        tell_dice(panel, text.column(12).put(b"in:") if len(name) < 7 else text.column(15))
    text.line(5)
    for racer in range(RACERS):
        value = rules.ticket(racer)
        text.number(racer + 1).char(_LETTERS[racer]).char(48 + value if value else 45).put(b" ")
    if panel.bots_turn():
        text.line(6).put(b"A bot. Top: hurry")
    else:
        text.line(6).put(b"6tile 7card 8partner" if rules.seats() > 5 else b"6 tile  7 finish card")
        text.line(7).put(b"Top:roll <>:pages  OK")


def _tell_race(panel: "Panel", text: "Text") -> None:
    """The Track level has no turns, which leaves room for the ranking or the dice."""
    rules = panel.rules
    if rules.over():
        text.line(4).put(b"Race over")
        tell_ranking(panel, text.line(5))
        text.line(6).put(b"last ").put(NAMES[rules.state[LAST]])
        return
    if rules.leg_over():
        text.line(4).put(b"Leg over. Tiles off")
        tell_ranking(panel, text.line(5))
    else:
        tell_dice(panel, text.line(4).put(b"Dice in: "))
        text.line(5).put(b"Out:" if rules.dice_out() else b"")
        for die in range(GREY + 1):
            roll = rules.shown(die)
            if roll:
                text.put(b" ").char(_LETTERS[move_who(roll)]).number(move_number(roll))
    text.line(6).put(b"6 tile")
    text.line(7).put(b"Top:roll <>:pages  OK")


def _tell_move(panel: "Panel", text: "Text") -> None:
    rules = panel.rules
    move = rules.state[LAST_MOVE]
    kind = move & KIND_MASK
    who = move_who(move)
    number = move_number(move)
    text.line(0, 4)
    if kind == core.ROLL:
        _tell_roll(panel, text)
    elif kind == core.REVEAL:
        first = max(rules.turned() - 4, 0)
        for index in range(first, rules.turned()):
            tell_card(panel, text.line(index - first), index)
    elif kind <= core.PARTNER:
        seat = rules.state[LAST_SEAT]
        text.put(panel.match.name(seat) if rules.seats() else b"You")
        if kind == core.TICKET:
            depth = 3
            while not rules.tickets(seat) >> who * 4 + depth & 1:
                depth -= 1
            text.put(b" took ").put(NAMES[who]).put(b" ").number(rules.ticket_value(depth))
        elif kind == core.TILE:
            text.put(b" put a ").put(b"cheering" if who else b"booing").put(b" tile on ").number(number)
        elif kind == core.CARD:
            text.put(b" laid a card on the ").put(_PILES[number]).put(b" pile")
        else:
            text.put(b" partnered ").put(panel.match.name(who))
    elif kind == core.LIFT:
        text.put(b"Tile taken off ").number(number)
    elif kind == core.FIX_MONEY:
        text.put(b"Fixed: ").put(panel.match.name(who)).put(b" has ").number(number)
    elif kind == core.FIX_TURN:
        text.put(b"Fixed the turn")
    elif kind == core.FIX_TILE:
        text.put(b"Fixed: tile on ").number(number >> 1)
    elif kind == core.DROP:
        text.put(b"Bets now stay on the table")
    else:
        text.put(b"Places, bottom up:")
        tell_places(panel, text.line(1, 2))
        text.line(3).put(b"K black, W white")


def tell_die(panel: "Panel", text: "Text") -> None:
    state = panel.rules.state
    shown = move_who(state[LAST_MOVE])
    text.line(0).put(NAMES[shown]).put(b" ").number(move_number(state[LAST_MOVE])).put(b":")
    if state[MOVER] != shown:
        text.put(b" ").put(NAMES[state[MOVER]])
    if panel.rules.phase() == RACING:
        text.put(b" to ").number(panel.rules.space(state[MOVER]))
    else:
        text.put(b" past 16" if shown < RACERS else b" past 1")
    text.invert(0)


def _tell_roll(panel: "Panel", text: "Text") -> None:
    rules = panel.rules
    state = rules.state
    mover = state[MOVER]
    tell_die(panel, text)
    row = 1
    rows = 3  # for the riders
    if state[NUDGE]:
        rows = 1
        text.line(2).put(b"Cheered on by a tile" if state[NUDGE] > 0 else b"Booed: goes UNDER")
        if state[TIPPED] >= 0:
            text.line(3).put(panel.match.name(state[TIPPED])).put(b" gets 1")
    elif mover != move_who(state[LAST_MOVE]):
        text.line(1).put(NAMES[mover]).put(b" moves instead")
        row = rows = 2
    riders = 0
    for camel in range(CAMELS):
        riders += state[UNIT] >> camel & 1
    riders -= 1
    if riders:
        text.line(row, rows).put(b"carrying")
        if riders >= 2 * rows:
            text.put(b" ").number(riders).put(b" camels")
        else:
            for rider in range(riders):
                text.put(b" ").put(
                    NAMES[camel_at(panel, rules.space(mover), rules.height(mover) + 1 + rider)]
                )
        row = text.next_row()
    elif rows == 2:
        row = 2
    if rules.seats() and row < 4 and not state[NUDGE]:
        text.line(3).put(b"rolled by ").put(panel.match.name(state[LAST_SEAT]))


def camel_at(panel: "Panel", space: int, height: int) -> int:
    """Or -1."""
    state = panel.rules.state
    for camel in range(CAMELS):
        if state[PLACES + camel] == space * 8 + height:
            return camel
    return -1


def tell_places(panel: "Panel", text: "Text") -> None:
    state = panel.rules.state
    first = told = 0 if panel.rules.phase() == core.SETTING else -_BEYOND  # a camel not yet placed is at 0
    while True:
        place = _BEYOND
        for camel in range(CAMELS):
            if told < state[PLACES + camel] < place:
                place = state[PLACES + camel]
                letter = _LETTERS[camel]
        if place == _BEYOND or not place & 7:
            text.put(b"" if told == first else b" ")
            if place == _BEYOND:
                return
            text.number(place >> 3).put(b":")
        text.char(letter)
        told = place


def tell_dice(panel: "Panel", text: "Text") -> None:
    for die in range(GREY + 1):
        text.char(45 if panel.rules.dice_out() >> die & 1 else b"RGBYPX"[die])


def tell_ranking(panel: "Panel", text: "Text") -> None:
    state = panel.rules.state
    text.put(b"1st ").put(NAMES[state[FIRST]]).put(b" 2nd ").put(NAMES[state[SECOND]])


def tell_card(panel: "Panel", text: "Text", index: int) -> None:
    """One finish card, counting through the winner pile first. Its colour shows only once it is turned."""
    rules = panel.rules
    winners = rules.pile_size(0)
    card = rules.card(0, index) if index < winners else rules.card(1, index - winners)
    text.put(b"W " if index < winners else b"L ").put(panel.match.name(card_seat(card))).column(11)
    if index < rules.turned():
        text.put(NAMES[card_colour(card)]).column(18).number(card_change(card), 3, True)
    else:
        text.put(b"?")


def tell_winners(panel: "Panel", text: "Text") -> None:
    best = panel.rules.best_score()
    count = winner = 0
    for seat in range(panel.rules.seats()):
        if panel.rules.score(seat) == best:
            count += 1
            winner = seat
    if count > 1:
        text.number(count).put(b" share the win")
    else:
        text.put(panel.match.name(winner)).put(b" wins!")
