"""Writes the moves that define a set. This allocates, so it is for menus and the host."""

import struct

from ..game import KIND_BITS, KIND_MASK
from .dice_set import (
    BAG_OF_DICE,
    BAG_OF_RESULTS,
    COLOUR_SHIFT,
    DESCRIBE,
    MORE_TEXT,
    NUMBER_SHIFT,
    PART,
    SET,
    VALUE_BIAS,
    set_move,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    Face = tuple[int | None, int, bytes]  # its value, colour and word
    Die = tuple[int, int, bytes, tuple[Face, ...]]  # its sides, colour and name; no faces if they are plain


def describe(title: bytes, dice: "Sequence[Die]") -> list[int]:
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
    return [DESCRIBE] + [PART | part << KIND_BITS for part in parts + ending]


def _part(number: int, colour: int, place: int) -> int:
    return number << NUMBER_SHIFT | colour << COLOUR_SHIFT | place


def _text_parts(text: bytes) -> list[int]:
    starts = range(0, len(text) or 1, 3)
    return [int.from_bytes(text[at : at + 3], "little") | MORE_TEXT * (at + 3 < len(text)) for at in starts]


def shipped_bags() -> list[list[int]]:
    camels = [(3, colour, b"", ()) for colour in (3, 2, 8, 4, 7)]  # blue, green, orange, yellow and white
    return [
        describe(b"Camel Up 1st ed.", camels) + [set_move(5, 0, bag=BAG_OF_DICE)],
        [set_move(2, 6, bag=BAG_OF_RESULTS)],
    ]


def pack_sets(sets: "Iterable[list[int]]") -> bytes:
    return b"".join(struct.pack("<%dI" % len(moves), *moves) for moves in sets)


def unpack_sets(data: bytes) -> list[list[int]]:
    """A file of sets is their moves, one after another. Each ends with its SET."""
    sets: list[list[int]] = [[]]
    for at in range(0, len(data) - 3, 4):
        sets[-1].append(struct.unpack_from("<I", data, at)[0])
        if sets[-1][-1] & KIND_MASK == SET:
            sets.append([])
    return sets[:-1]
