"""How many dice show each face. Only a set whose faces are counted loads this (A3)."""

from pyramid_rules.compat import const

from ...ui.lights import SAND
from ...ui.pixels import COLUMNS
from ...ui.text import Text
from .words import put_face, width_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.any_dice import Rules

    from ...ui.banner import Banner

_ROWS = const(2)
_FACE_LETTERS = const((12, 6, 4, 2))  # the first with which all fit
_trial = Text(1)


def _times(rules: "Rules", die: int) -> int:
    """How many dice show this one's face, or 0 unless it is the first of them."""
    times = 0
    for other in range(rules.count() if rules.face(die) else 0):
        if rules.face(other) and rules.look(other, rules.face(other)) == rules.look(die, rules.face(die)):
            if other < die:
                return 0
            times += 1
    return times


def _lay_out(text: "Text | None", rules: "Rules", letters: int) -> bool:
    """Returns whether all fit. With no text it only finds that out."""
    row = column = 0
    for die in range(rules.count()):
        times = _times(rules, die)
        if times:
            width = letters - put_face(_trial.line(0), rules, die, letters, True) + 1 + width_of(times)
            if column + width > COLUMNS:
                row += 1
                column = 0
            if row == _ROWS:
                return False
            if text:
                put_face(text.line(row).column(column), rules, die, letters, True)
                text.put(b":").number(times)
            column += width + 1
    return True


def draw(text: "Text", rules: "Rules") -> None:
    """In the headline's two rows, as in `claw:3 heart:1 2:2`."""
    for letters in _FACE_LETTERS:
        if _lay_out(None, rules, letters):
            break
    _lay_out(text, rules, letters)


def spell(banner: "Banner", rules: "Rules", die: int, lead_ms: int) -> None:
    times = _times(rules, die)
    if times:
        words = banner.say(rules.face_colour(die, rules.face(die)) or SAND, lead_ms)
        put_face(words, rules, die, 8, True)
        words.put(b" X").number(times)
