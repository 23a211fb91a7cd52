"""Bikepacking's moves in words."""

from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.compat import const

from .dice import squares

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...ui.text import Text

_CAMPS = const((b"camp 1", b"camp 2", b"camp 3", b"the finish"))
# What a rider did, by kind from STOP to RIDE_BACK.
_DEEDS = const((b" is stopped", b" solved a STOP", b"", b" left the pair", b" arrived", b" rode back out"))


def camp(day: int) -> bytes:
    return _CAMPS[day]


def tell(rules: bike.Rules, names: list[bytes], move: int, mover: int, text: "Text", before: bool) -> None:
    kind, seat, value = bike.kind_of(move), bike.seat_of(move), bike.value_of(move)
    if kind == bike.ROLL:
        text.put(names[mover]).put(b" rolled ").number(squares(move))
    elif kind == bike.PAIR:
        text.put(names[mover]).put(b" paired with ").put(names[seat])
    elif kind <= bike.RIDE_BACK:
        text.put(names[seat]).put(_DEEDS[kind - bike.STOP])
    elif kind == bike.RESCUE:
        text.put(names[value]).put(b" rescued ").put(names[seat])
    elif kind == bike.FREE_ALL:
        text.put(b"All were freed")
    elif kind == bike.JOIN:
        text.put(names[mover]).put(b" joins")
    elif kind <= bike.BANK:
        text.put(names[mover])
        if before:  # and the Cringe goes with the cards
            text.put(b"'s tally")
        else:
            text.put(b"'s cards: " if kind == bike.BANK else b"'s Cringe: ").number(value)
    elif kind == bike.FIX_TURN:
        text.put(b"the turn")
        if before:
            text.put(b" from ").put(names[mover])
        text.put(b" to ").put(names[seat])
    elif kind == bike.FIX_END:
        text.put(b"the end")
        if before:
            text.put(b" from ").put(camp(rules.last_day()))
        text.put(b" to ").put(camp(value))
    else:
        score = kind == bike.FIX_SCORE
        text.put(names[seat]).put(b"'s score" if score else b"'s pieces")
        if before:
            text.put(b" from ").number(rules.score(seat) if score else rules.pieces(seat))
        text.put(b" to ").number(value + bike.LOWEST_SCORE if score else value)
