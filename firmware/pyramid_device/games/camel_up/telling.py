"""What every level puts into words: a move, the camels' places, and the dice."""

from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import move_number, move_who
from pyramid_rules.camel_up.track import GREY
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK, NOBODY

from . import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up.rules import Rules

    from ...storage.match import Match
    from ...ui.text import Text

UNKNOWN = const(-1)  # in place of an `old_value`


def old_value(rules: "Rules", move: int) -> int:
    """What `tell_move` needs that the move is about to wipe out."""
    kind = move & KIND_MASK
    who = move_who(move)
    if kind == core.TICKET:
        return rules.ticket(who)
    if kind == core.PLACE:
        return rules.space(who)
    return rules.score(who) if kind == core.FIX_MONEY else rules.tile_of(who) or UNKNOWN


def tell_move(text: "Text", names: list[bytes], move: int, seat: int, old: int) -> None:
    """In two rows at most, and never with a face-down card's colour. It was `seat`'s turn, or NOBODY's."""
    kind = move & KIND_MASK
    who = move_who(move)
    number = move_number(move)
    name = names[seat] if seat >= 0 else b"You"
    if kind == core.ROLL or kind == core.REAL_ROLL:
        text.put(name).put(b" rolled " if kind == core.ROLL else b" rolled a real ")
        tell_die(text, move)
    elif kind == core.TICKET:
        text.put(name).put(b" took ").put(NAMES[who]).put(b" ").number(old).put(b" ticket")
    elif kind == core.TILE:
        text.put(name).put(b" put a cheering tile on " if who else b" put a booing tile on ").number(number)
    elif kind == core.CARD:
        text.put(name).put(
            b" laid a card on the loser pile" if number else b" laid a card on the winner pile"
        )
    elif kind == core.PARTNER:
        text.put(name).put(b" partnered ").put(names[who])
    elif kind == core.REVEAL:
        text.put(b"Card turned up: ").put(NAMES[who])
    elif kind == core.START:
        text.put(b"Starting places rolled")
    elif kind == core.DICE_BACK:
        text.put(b"All dice put back")
    elif kind == core.LIFT:
        text.put(b"Tile taken off ").number(number)
    elif kind == core.DROP:
        text.put(b"Fix: bets now stay on the table" if who else b"Fix: dice only now")
    elif kind == core.FIX_TURN:
        text.put(b"Fix: turn from ").put(name).put(b" to ").put(names[who])
    elif kind == core.PLACE and old <= 0:
        text.put(NAMES[who]).put(b" put on ").number(number)
    else:
        text.put(b"Fix: ").put(NAMES[who] if kind == core.PLACE else names[who])
        text.put(b" moved" if kind == core.PLACE else b"'s money" if kind == core.FIX_MONEY else b"'s tile")
        if old >= 0:
            text.put(b" from ").number(old)
        if kind == core.FIX_TILE:
            text.put(b" to ").number(number >> 1).put(b", cheers" if number & 1 else b", boos")
        else:
            text.put(b" to ").number(number)


def tell_die(text: "Text", roll: int) -> "Text":
    return text.put(NAMES[move_who(roll)]).char(32).number(move_number(roll))


def tell_places(text: "Text", rules: "Rules") -> None:
    """Each space and its stack from the bottom up, in four rows at most."""
    gap = b""
    camel = rules.next_along(NOBODY)
    while camel != NOBODY:
        place = rules.place(camel)
        if place & 7:
            text.char(32)
        else:
            text.put(gap).number(place >> 3).char(58)
        text.put(NAMES[camel])
        gap = b", "
        camel = rules.next_along(camel)


def tell_dice(text: "Text", match: "Match", row: int) -> None:
    """The dice that are out, in the order rolled, and then those that are not, in four rows at most."""
    out = match.rules.dice_out()
    left = count = match.rules.rolls()
    text.line(row).put(b"Dice out:" if count else b"No dice are out")
    index = match.count
    while left:  # the state has no order, so go back through the moves
        index -= 1
        move = match.move(index)
        if move & KIND_MASK == core.ROLL or move & KIND_MASK == core.REAL_ROLL:
            tell_die(text.line(row + left // 2).column(left % 2 * 10), move).put(
                b"," if left < count else b""
            )
            left -= 1
    row += count // 2 + 1
    if count == 5:
        text.line(row).put(b"The leg is over")
        text.invert(row)
        return
    text.line(row, 7 - row).put(b"Inside:")
    for die in range(GREY + 1):
        if not out >> die & 1:
            text.char(32).put(NAMES[die] if die < GREY else b"GREY")
