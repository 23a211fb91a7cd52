"""Writes the moves that define a set. It is for menus and the host: with the rules, it would stay in RAM."""

import struct

from pyramid_rules.any_dice.dice_set import (
    BAG_OF_DICE,
    BAG_OF_RESULTS,
    COLOUR_SHIFT,
    DESCRIBE,
    MORE_TEXT,
    MOST_DICE,
    NUMBER_SHIFT,
    PART,
    SET,
    VALUE_BIAS,
    set_move,
)
from pyramid_rules.game import KIND_BITS, KIND_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pyramid_rules.any_dice import Rules

    Face = tuple[int | None, int, bytes]  # its value, colour and word
    Die = tuple[int, int, bytes, tuple[Face, ...]]  # its sides, colour and name; no faces if they are plain


def describe(title: bytes, dice: "Sequence[Die]", most_rolls: int = 0, handful: int = 0) -> list[int]:
    """The moves before the SET. Like texts and like lists of faces are written once."""
    parts = _text_parts(title)
    places: dict[object, int] = {b"": 0, (): 0}

    def place(key: object, new: list[int]) -> int:
        if key not in places:
            places[key] = len(parts)
            parts.extend(new)
        return places[key]

    def text(words: bytes) -> int:
        return place(words, _text_parts(words))

    ending: list[int] = []
    for sides, colour, name, faces in dice:
        own = [
            _part(0 if value is None else value + VALUE_BIAS, tint, text(word)) for value, tint, word in faces
        ]
        ending = [text(name), _part(sides, colour, place(faces, own))] + ending
    return [opening(most_rolls, handful, len(dice))] + [PART | part << KIND_BITS for part in parts + ending]


def opening(most_rolls: int, handful: int, count: int) -> int:
    """The DESCRIBE, which holds what the SET has no room for."""
    return DESCRIBE | (most_rolls | handful << 7 | (count > MOST_DICE) << 10) << KIND_BITS


def _part(number: int, colour: int, place: int) -> int:
    return number << NUMBER_SHIFT | colour << COLOUR_SHIFT | place


def _text_parts(text: bytes) -> list[int]:
    starts = range(0, len(text) or 1, 3)
    return [int.from_bytes(text[at : at + 3], "little") | MORE_TEXT * (at + 3 < len(text)) for at in starts]


def shipped_bags() -> list[bytes]:
    camels = [(3, colour, b"", ()) for colour in (3, 2, 8, 4, 7)]  # blue, green, orange, yellow and white
    return [
        packed(describe(b"Camel Up 1st ed.", camels) + [set_move(5, 0, bag=BAG_OF_DICE)]),
        packed([set_move(2, 6, bag=BAG_OF_RESULTS)]),
    ]


def packed(moves: "Sequence[int]") -> bytes:
    """A set as files hold it. It takes less room so, and needs no room at all to be played."""
    return struct.pack("<%dI" % len(moves), *moves)


def moves_in(data: bytes) -> "Iterator[int]":
    for at in range(0, len(data), 4):
        yield data[at] | data[at + 1] << 8 | data[at + 2] << 16 | data[at + 3] << 24


def sets_in(data: bytes) -> list[bytes]:
    """A file has one set after another, and each ends with its SET."""
    sets = []
    start = 0
    for at in range(0, len(data) - 3, 4):
        if data[at] & KIND_MASK == SET:
            sets.append(data[start : at + 4])
            start = at + 4
    return sets


def defines_a_set(data: bytes, spare: "Rules") -> bool:
    """Leaves the set in these rules. A good checksum does not prove that a file makes sense."""
    spare.start(0, 0, 0)
    for move in moves_in(data):
        if move & KIND_MASK > PART or spare.apply(move):
            return False
    return True
