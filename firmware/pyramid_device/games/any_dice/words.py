"""A set and its faces in the panel's letters, cut to the room that they have."""

from pyramid_rules.any_dice.dice_set import keep_of, keeps_lowest, modifier_of, sides_of
from pyramid_rules.compat import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.any_dice import Rules

    from ...ui.text import Text

USUAL_SIDES = const((4, 6, 8, 10, 12, 20, 6, 100))  # by row key
USUAL_PAIR = const(6)  # the key with two dice
USUAL_NAMES = const((b"d4", b"d6", b"d8", b"d10", b"d12", b"d20", b"2d6", b"d100"))

_COLOUR_NAMES = const(
    (
        b"RED",
        b"GREEN",
        b"BLUE",
        b"YELLOW",
        b"PURPLE",
        b"BLACK",
        b"WHITE",
        b"ORANGE",
        b"CYAN",
        b"PINK",
        b"LIME",
    )
)
_TAB = const(9)  # after it comes the text in full, for the host
_room = bytearray(21)


def width_of(number: int) -> int:
    width = 2 if number < 0 else 1
    while abs(number) > 9:
        number = abs(number) // 10
        width += 1
    return width


def put_cut(text: "Text", words: bytes, most: int) -> int:
    """Returns how much room is left, as do the others."""
    if len(words) <= most:
        text.put(words)
        return most - len(words)
    for at in range(most):
        text.char(words[at])
    return 0


def put_text(text: "Text", rules: "Rules", place: int, most: int) -> int:
    length = rules.read_text(place, _room, most)
    for at in range(length):
        code = _room[at]
        if code == _TAB:
            return most - at
        text.char(code if 32 <= code < 127 else 63)
    return most - length


def put_face(text: "Text", rules: "Rules", die: int, most: int, alone: bool = False) -> int:
    """Its colour, its word or else the die's name, and its number, which is never cut.

    `alone` leaves out the die's own colour and name.
    """
    face = rules.face(die)
    if not rules.described():
        text.number(face)
        return most - width_of(face)
    word = rules.word(die, face)
    numbered = not (word and most < 13) and rules.has_value(die, face)
    value = rules.value(die, face) if numbered else 0
    left = room = most - (width_of(value) + 1 if numbered else 0)
    colour = rules.face_colour(die, face) or (
        0 if word and not rules.handful() or alone else rules.die_colour(die)
    )
    if word and most < 13 and not rules.face_colour(die, face):
        colour = 0
    if colour:
        left = put_cut(text, _COLOUR_NAMES[colour - 1], left)
    word = word or (rules.die_name(die) if numbered and not alone else 0)
    if word and left > 1:
        left = put_text(text, rules, word, put_cut(text, b" ", left) if colour else left)
    if numbered:
        text.put(b" " if left < room else b"").number(value)
        left += left == room
    return left


def put_set_name(text: "Text", rules: "Rules", most: int) -> None:
    """Its title, or else as in `2d20+3 best 1`. The dice and the modifier take 8 letters at most."""
    move = rules.chosen()
    if rules.described():
        if put_text(text, rules, 0, most) == most:
            text.put(b"Own dice")
        return
    modifier = modifier_of(move)
    most -= 1 + width_of(sides_of(move))
    if rules.count() > 1:
        text.number(rules.count())
        most -= 1
    text.put(b"d").number(sides_of(move))
    if modifier:
        text.number(modifier, 0, True)
        most -= width_of(-abs(modifier))
    if keep_of(move) and most > 6:
        text.put(b" low " if keeps_lowest(move) else b" high ").number(keep_of(move))
        most -= 7
    if rules.bag() and most > 3:
        text.put(b" bag")
