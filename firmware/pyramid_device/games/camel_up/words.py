"""Camel Up's race page: four rows tell the last move, and four whose turn it is and what the keys do."""

from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.bets import card_change, card_colour, card_seat
from pyramid_rules.camel_up.rules import RACING, move_number, move_who
from pyramid_rules.camel_up.track import CAMELS, FIRST, GREY, LAST, RACERS, SECOND
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK, NOBODY

from . import CARD_KEY, NAMES, TILE_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up.rules import Rules

    from ...drivers.text import Text

_LETTERS = const(b"RGBYPKW")
_PILES = const((b"winner", b"loser"))


def draw_race(rules: "Rules", names: list[bytes], text: "Text", bots_turn: bool) -> None:
    _tell_move(rules, names, text)
    text.line(7).put(b"<>: pages    OK: menu")
    if rules.phase() == core.REVEALING:
        _ask_colour(rules, names, text)
    elif not rules.seats():
        _tell_race(rules, text)
    elif rules.over():
        text.line(4).put(b"Game over")
        tell_winners(rules, names, text.line(5))
    else:
        _tell_turn(rules, names, text, bots_turn)
    text.invert(4)


def ask_start(rules: "Rules", text: "Text", cursor: int) -> None:
    text.line(0).put(b"Top: roll the start")
    text.invert(0)
    text.line(1, 2).put(b"or put each camel on its space, lowest 1st")
    text.line(3).put(b"Space < ").number(cursor).put(b" >")
    tell_places(rules, text.line(4, 2))
    text.line(6).put(b"1R 2G 3B 4Y 5P 6K 7W")
    text.line(7).put(b"<>: space    OK: menu")


def ask_entry(rules: "Rules", names: list[bytes], text: "Text", entry: int, cursor: int) -> None:
    seat = rules.turn()
    text.line(0).put(names[seat] if seat >= 0 else b"A")
    if entry == TILE_KEY:
        text.put(b" tile")
        text.line(2).put(b"Space < ").number(cursor).put(b" >")
        if rules.tile(cursor):
            text.line(4).put(b"3 take it off")
        else:
            text.line(4, 2).put(b"1 cheering (+)       2 booing (-)")
    elif entry == CARD_KEY:
        text.put(b" finish card")
        text.line(2).put(b"Lay it face down on")
        text.line(4, 2).put(b"1 the winner pile    2 the loser pile")
    else:
        text.put(b" partners")
        seats = rules.open_partners(seat)
        for other in range(rules.seats()):
            if seats >> other & 1:
                text.line(2 + other % 4).column(other // 4 * 11).number(other + 1).put(b" ")
                text.put(names[other])
    text.invert(0)
    text.line(7).put(b"<>: space Back:cancel" if entry == TILE_KEY else b"Back: cancel")


def _ask_colour(rules: "Rules", names: list[bytes], text: "Text") -> None:
    turned = rules.turned()
    pile = 0 if turned < rules.pile_size(0) else 1
    index = turned - pile * rules.pile_size(0)
    text.line(4).put(b"Race over. Turn up")
    text.line(5).put(_PILES[pile]).put(b" ").number(index + 1).put(b": ")
    text.put(names[card_seat(rules.card(pile, index))])
    text.line(6).put(b"Is it 1R 2G 3B 4Y 5P?")


def _tell_turn(rules: "Rules", names: list[bytes], text: "Text", bots_turn: bool) -> None:
    name = names[rules.turn()]
    text.line(4).put(b"next ").put(name)
    if rules.leg_over():
        text.right(b"LEG END")
    else:
        tell_dice(rules, text.column(12).put(b"in:") if len(name) < 7 else text.column(15))
    text.line(5)
    for racer in range(RACERS):
        value = rules.ticket(racer)
        text.number(racer + 1).char(_LETTERS[racer]).char(48 + value if value else 45).put(b" ")
    if bots_turn:
        text.line(6).put(b"A bot. Top: hurry")
    else:
        text.line(6).put(b"6tile 7card 8partner" if rules.seats() > 5 else b"6 tile  7 finish card")
        text.line(7).put(b"Top:roll <>:pages  OK")


def _tell_race(rules: "Rules", text: "Text") -> None:
    """The Track level has no turns, which leaves room for the ranking or the dice."""
    if rules.over():
        text.line(4).put(b"Race over")
        tell_ranking(rules, text.line(5))
        text.line(6).put(b"last ").put(NAMES[rules.ranked(LAST)])
        return
    if rules.leg_over():
        text.line(4).put(b"Leg over. Tiles off")
        tell_ranking(rules, text.line(5))
    else:
        tell_dice(rules, text.line(4).put(b"Dice in: "))
        text.line(5).put(b"Out:" if rules.dice_out() else b"")
        for die in range(GREY + 1):
            roll = rules.shown(die)
            if roll:
                text.put(b" ").char(_LETTERS[move_who(roll)]).number(move_number(roll))
    text.line(6).put(b"6 tile")
    text.line(7).put(b"Top:roll <>:pages  OK")


def _tell_move(rules: "Rules", names: list[bytes], text: "Text") -> None:
    move = rules.last_move()
    kind = move & KIND_MASK
    who = move_who(move)
    number = move_number(move)
    text.line(0, 4)
    if kind == core.ROLL:
        _tell_roll(rules, names, text)
    elif kind == core.REVEAL:
        first = max(rules.turned() - 4, 0)
        for index in range(first, rules.turned()):
            tell_card(rules, names, text.line(index - first), index)
    elif kind <= core.PARTNER:
        seat = rules.last_mover()
        text.put(names[seat] if rules.seats() else b"You")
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
            text.put(b" partnered ").put(names[who])
    elif kind == core.LIFT:
        text.put(b"Tile taken off ").number(number)
    elif kind == core.FIX_MONEY:
        text.put(b"Fixed: ").put(names[who]).put(b" has ").number(number)
    elif kind == core.FIX_TURN:
        text.put(b"Fixed the turn")
    elif kind == core.FIX_TILE:
        text.put(b"Fixed: tile on ").number(number >> 1)
    elif kind == core.DROP:
        text.put(b"Bets now stay on the table")
    else:
        text.put(b"Places, bottom up:")
        tell_places(rules, text.line(1, 2))
        text.line(3).put(b"K black, W white")


def tell_die(rules: "Rules", text: "Text") -> None:
    shown = move_who(rules.last_move())
    text.line(0).put(NAMES[shown]).put(b" ").number(move_number(rules.last_move())).put(b":")
    if rules.mover() != shown:
        text.put(b" ").put(NAMES[rules.mover()])
    if rules.phase() == RACING:
        text.put(b" to ").number(rules.space(rules.mover()))
    else:
        text.put(b" past 16" if shown < RACERS else b" past 1")
    text.invert(0)


def _tell_roll(rules: "Rules", names: list[bytes], text: "Text") -> None:
    mover = rules.mover()
    tell_die(rules, text)
    row = 1
    rows = 3  # for the riders
    if rules.nudge():
        rows = 1
        text.line(2).put(b"Cheered on by a tile" if rules.nudge() > 0 else b"Booed: goes UNDER")
        if rules.tipped() >= 0:
            text.line(3).put(names[rules.tipped()]).put(b" gets 1")
    elif mover != move_who(rules.last_move()):
        text.line(1).put(NAMES[mover]).put(b" moves instead")
        row = rows = 2
    unit = rules.unit()
    riders = -1
    for camel in range(CAMELS):
        riders += unit >> camel & 1
    if riders:
        text.line(row, rows).put(b"carrying")
        if riders >= 2 * rows:
            text.put(b" ").number(riders).put(b" camels")
        else:
            camel = mover
            for _ in range(riders):
                camel = rules.next_along(camel)
                text.put(b" ").put(NAMES[camel])
        row = text.next_row()
    elif rows == 2:
        row = 2
    if rules.seats() and row < 4 and not rules.nudge():
        text.line(3).put(b"rolled by ").put(names[rules.last_mover()])


def tell_places(rules: "Rules", text: "Text") -> None:
    """Each stack from the bottom up, as in `1:RG 2:B`, with a space after the last."""
    gap = b""
    camel = rules.next_along(NOBODY)
    while camel != NOBODY:
        space = rules.space(camel)
        if space or rules.phase() != core.SETTING:  # a camel not yet placed is at 0
            if not rules.height(camel):
                text.put(gap).number(space).put(b":")
            text.char(_LETTERS[camel])
            gap = b" "
        camel = rules.next_along(camel)
    text.put(gap)


def tell_dice(rules: "Rules", text: "Text") -> None:
    for die in range(GREY + 1):
        text.char(45 if rules.dice_out() >> die & 1 else b"RGBYPX"[die])


def tell_ranking(rules: "Rules", text: "Text") -> None:
    text.put(b"1st ").put(NAMES[rules.ranked(FIRST)]).put(b" 2nd ").put(NAMES[rules.ranked(SECOND)])


def tell_card(rules: "Rules", names: list[bytes], text: "Text", index: int) -> None:
    """One finish card, counting through the winner pile first. Its colour shows only once it is turned."""
    winners = rules.pile_size(0)
    card = rules.card(0, index) if index < winners else rules.card(1, index - winners)
    text.put(b"W " if index < winners else b"L ").put(names[card_seat(card)]).column(11)
    if index < rules.turned():
        text.put(NAMES[card_colour(card)]).column(18).number(card_change(card), 3, True)
    else:
        text.put(b"?")


def tell_winners(rules: "Rules", names: list[bytes], text: "Text") -> None:
    best = rules.best_score()
    count = winner = 0
    for seat in range(rules.seats()):
        if rules.score(seat) == best:
            count += 1
            winner = seat
    if count > 1:
        text.number(count).put(b" share the win")
    else:
        text.put(names[winner]).put(b" wins!")
