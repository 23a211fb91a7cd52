"""Draws the touch board's letters. `python -m tests.support.touch_font` rewrites the firmware's copy.

A letter is strokes of a round pen. A point is two hex digits, x and then y, and a comma lifts the pen.
Capitals stand from y 0 to 10, small letters from 3, and tails reach 13.
"""

import math
from itertools import pairwise

from . import FIRMWARE

PATH = FIRMWARE / "pyramid_device" / "boards" / "cyd" / "letters.py"

_LETTERS = {
    " ": "", "!": "00 06, 0a", '"': "00 03, 30 33", "#": "21 19, 51 49, 03 63, 07 67",
    "$": "52 41 11 02 04 56 58 49 19 08, 30 3a", "%": "60 0a, 00 10 12 02 00, 58 68 6a 5a 58",
    "&": "6a 13 11 20 30 41 43 06 09 1a 3a 66", "'": "00 03", "(": "20 03 07 2a", ")": "00 23 27 0a",
    "*": "22 28, 03 47, 43 07", "+": "32 38, 05 65", ",": "19 1a 0c", "-": "06 46", ".": "0a", "/": "40 0a",
    "0": "20 30 41 52 58 49 3a 2a 19 08 02 11 20", "1": "02 30 3a, 0a 5a", "2": "01 10 40 51 54 09 0a 5a",
    "3": "01 10 40 51 54 45 25, 45 56 59 4a 1a 09", "4": "4a 40 06 07 57", "5": "50 00 04 44 55 59 4a 1a 09",
    "6": "40 20 02 09 1a 4a 59 55 44 04", "7": "00 50 51 2a",
    "8": "15 04 01 10 40 51 54 45 15 06 09 1a 4a 59 56 45", "9": "1a 3a 58 51 40 10 01 05 16 56",
    ":": "04, 0a", ";": "14, 19 1a 0c", "<": "41 05 49", "=": "04 54, 07 57", ">": "01 45 09",
    "?": "01 10 40 51 53 26 27, 2a", "@": "5a 2a 08 02 20 40 62 67 37 26 24 33 63",
    "A": "0a 30 6a, 17 57", "B": "05 45 54 51 40 00 0a 4a 68 67 45", "C": "61 50 20 02 08 2a 5a 69",
    "D": "00 40 62 68 4a 0a 00", "E": "50 00 0a 5a, 05 45", "F": "50 00 0a, 05 45",
    "G": "61 50 20 02 08 2a 5a 69 65 35", "H": "00 0a, 60 6a, 05 65", "I": "00 40, 20 2a, 0a 4a",
    "J": "20 50 58 3a 1a 09", "K": "00 0a, 60 06, 24 6a", "L": "00 0a 5a", "M": "0a 00 36 60 6a",
    "N": "0a 00 6a 60", "O": "20 40 62 68 4a 2a 08 02 20", "P": "0a 00 40 62 64 46 06",
    "Q": "20 40 62 68 4a 2a 08 02 20, 37 6a", "R": "0a 00 40 62 63 45 05, 35 6a",
    "S": "61 50 10 01 03 14 56 67 69 5a 1a 09", "T": "00 60, 30 3a", "U": "00 08 2a 4a 68 60",
    "V": "00 3a 60", "W": "00 0a 35 6a 60", "X": "00 6a, 60 0a", "Y": "00 35 60, 35 3a",
    "Z": "00 60 0a 6a", "[": "20 00 0a 2a", "\\": "00 4a", "]": "00 20 2a 0a", "^": "06 33 66", "_": "0b 5b",
    "`": "00 22", "a": "13 43 54 5a 1a 09 07 16 56", "b": "00 0a 4a 59 54 43 03", "c": "53 13 04 09 1a 5a",
    "d": "50 5a 1a 09 04 13 53", "e": "06 56 54 43 13 04 09 1a 5a", "f": "40 20 11 1a, 03 43",
    "g": "5a 1a 09 04 13 53 5c 4d 1d", "h": "00 0a, 03 43 54 5a", "i": "20, 03 23 2a, 0a 4a",
    "j": "33, 16 36 3c 2d 0d", "k": "00 0a, 53 07, 26 5a", "l": "00 10 19 2a 3a",
    "m": "0a 03 53 64 6a, 33 3a", "n": "0a 03 43 54 5a",
    "o": "04 13 43 54 59 4a 1a 09 04", "p": "0d 03 43 54 59 4a 0a",
    "q": "5d 53 13 04 09 1a 5a", "r": "03 0a, 05 23 43", "s": "53 13 04 05 16 47 58 59 4a 0a",
    "t": "11 19 2a 4a, 03 43", "u": "03 09 1a 5a 53", "v": "03 3a 63", "w": "03 1a 35 5a 63",
    "x": "03 5a, 53 0a", "y": "03 09 1a 5a, 53 5c 4d 1d", "z": "03 53 0a 5a",
    "{": "30 11 14 05 16 19 3a", "|": "00 0a", "}": "00 21 24 35 26 29 0a", "~": "06 14 46 54",
}  # fmt: skip
_WIDTH, _HEIGHT = 8, 12
_TAILED = "gjpqy,;_"  # which are drawn that much lower
_DROP = 3
_PEN = 0.8  # its radius
_DOT = 1.1
_ORIGIN = 0.75, 0.75  # so that one edge of every straight stroke is sharp
_SHADES = ((0.85, 1), (0.55, 3), (0.22, 2), (-1, 0))  # by the least share inked, the place in the palette
_LIFT = 0x80


def _strokes(letter):
    return [
        [(int(x, 16), int(y, 16)) for x, y in stroke.split()]
        for stroke in letter.split(",")
        if stroke.split()
    ]


def _distance(point, start, end):
    along = complex(*end) - complex(*start)
    offset = complex(*point) - complex(*start)
    share = min(max((offset / along).real, 0), 1) if along else 0
    return abs(offset - share * along)


def _shade(strokes, x, y):
    point = x + 0.5 - _ORIGIN[0], y + 0.5 - _ORIGIN[1]
    inked = -math.inf
    for stroke in strokes:
        for start, end in list(pairwise(stroke)) or [stroke * 2]:
            inked = max(inked, (_DOT if start == end else _PEN) + 0.5 - _distance(point, start, end))
    return next(shade for least, shade in _SHADES if max(inked, 0) > least)


def _literal(name, data):
    rows = (data[at : at + 24] for at in range(0, len(data), 24))
    return (
        f"{name} = (\n"
        + "".join('    b"' + "".join(f"\\x{byte:02x}" for byte in row) + '"\n' for row in rows)
        + ")\n"
    )


def source():
    widths, starts, points, shades = bytearray(), bytearray(2), bytearray(), bytearray()
    for code in range(32, 127):
        strokes = _strokes(_LETTERS[chr(code)])
        drop = _DROP * (chr(code) in _TAILED)
        widths.append(max((x for stroke in strokes for x, _ in stroke), default=1) | drop << 3)
        for stroke in strokes:
            points += bytes(x | y << 3 | _LIFT * (not at) for at, (x, y) in enumerate(stroke))
        starts += len(points).to_bytes(2, "big")
        for y in range(_HEIGHT):
            row = sum(_shade(strokes, x, y + drop) << 2 * x for x in range(_WIDTH))
            shades += row.to_bytes(2, "little")
    return (
        '"""The letters for ASCII 32 to 126. tests/support/touch_font.py writes this file."""\n\n'
        + "# Each one's width in 3 bits, and then how far its pixels are lowered.\n"
        + _literal("WIDTHS", widths)
        + "\n# For large letters. A point is x in 3 bits, y in 4, and whether it begins a stroke.\n"
        + _literal("POINTS", points)
        + _literal("STARTS", starts)
        + "\n# For small ones: 8 by 12 pixels of two bits, for paper, ink, half ink and three quarters.\n"
        + _literal("SHADES", shades)
    )


if __name__ == "__main__":
    PATH.write_text(source(), encoding="utf-8")
