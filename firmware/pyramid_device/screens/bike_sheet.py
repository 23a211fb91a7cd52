"""Bikepacking in words: what the last move did, and the score sheet."""

from pyramid_rules import bikepacking as bike
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK, NOBODY

from ..lights import BLINK, DIM, LABEL_ROW, SEAT_COLOURS
from ..pins import MATRIX_WIDTH
from .bike_dice import squares

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..lights import Lights
    from ..match import Match
    from ..text import Text

    News = tuple[bytes | int, ...]

CLOSED = const(-1)
_ROWS = const(6)
_TAGS = const((b"", b"STOP", b"camp", b"wait"))  # by status

# News is told in pieces: words, and these.
_RIDER = const(0)
_OTHER = const(1)
_NUMBER = const(2)
_BREAK = const(3)
_NEWS: "tuple[News, ...]" = (  # by kind of move
    (b"Ride up to ", _NUMBER, _BREAK, b"and draw a card"),
    (_RIDER, b" is stopped"),
    (_RIDER, b" solved it", _BREAK, b"and keeps the card"),
    (_OTHER, b" and ", _RIDER, _BREAK, b"ride as a pair"),
    (_RIDER, b" rides alone"),
    (_RIDER, b" is in camp"),
    (_RIDER, b" rides back", _BREAK, b"out of camp"),
    (_OTHER, b" rescued", _BREAK, _RIDER, b", gets card"),
    (b"All are freed,", _BREAK, b"for no points"),
    (_RIDER, b" joins with", _BREAK, _NUMBER, b" points"),
    (),
    (b"All have banked.", _BREAK, b"Leave camp alone"),
    (b"Fixed:", _BREAK, _RIDER, b" rolls next"),
    (b"Fixed: ", _RIDER, b" has", _BREAK, _NUMBER, b" points"),
    (b"Fixed: ", _RIDER, b" has", _BREAK, _NUMBER, b" spoon pieces"),
    (b"Fixed: the ride ends", _BREAK, b"with day ", _NUMBER),
)


def put_camp(text: "Text", day: int) -> None:
    if day == bike.FINISH_DAY:
        text.put(b"finish")
    else:
        text.put(b"camp ").number(day + 1)


def just_camped(state: list[int]) -> bool:
    return state[bike.PHASE] == bike.RIDE and state[bike.LAST_MOVE] & KIND_MASK == bike.BANK


def put_news(text: "Text", match: "Match") -> None:
    """What the last move did, in rows 1 and 2."""
    rules = match.rules
    state = rules.state
    move = state[bike.LAST_MOVE]
    kind = move & KIND_MASK
    seat = bike.seat_of(move)
    other = number = bike.value_of(move)
    news = _NEWS[kind]
    if not move:
        news = (b"Press the capstone",)
    elif kind == bike.ROLL:
        number = squares(move)
        other = state[bike.CO_ROLLER]
        if state[bike.MISSED]:
            number = 0
            for rider in range(bike.MOST_RIDERS):
                if state[bike.MISSED] >> rider & 1:
                    number += 1
                    seat = rider
            if number == 1:
                news = (b"Spoon piece for", _BREAK, _RIDER)
            else:
                news = (b"Spoon pieces for", _BREAK, _NUMBER, b" stopped riders")
        elif other != NOBODY:
            news = (b"Ride up to ", _NUMBER, b" with", _BREAK, _OTHER, b". Both draw")
    elif kind == bike.PAIR:
        other = state[bike.ROLLER]
    elif kind == bike.ARRIVE and state[bike.BONUS_WON]:
        news = (_RIDER, b" is first", _BREAK, b"into camp: +", _NUMBER)
        seat = state[bike.FIRST_IN]
        number = state[bike.BONUS_WON]
    elif kind == bike.ARRIVE and state[bike.DAY] == state[bike.LAST_DAY]:
        news = (_RIDER, b" finished.", _BREAK, b"Each crosses alone")  # B17
    elif kind == bike.JOIN:
        seat = rules.seats() - 1
        number = rules.score(seat)
        if state[bike.STATUS + seat] == bike.WAITING:
            news = (_RIDER, b" joins at", _BREAK, b"the next camp")
    elif kind == bike.FIX_SCORE:
        number = rules.score(seat)
    elif kind == bike.FIX_END:
        number += 1
    text.line(1)
    for piece in news:
        if isinstance(piece, bytes):
            text.put(piece)
        elif piece == _BREAK:
            text.line(2)
        elif piece == _NUMBER:
            text.number(number)
        else:
            text.put(match.name(seat if piece == _RIDER else other))


class Sheet:
    """Best first on the display; on the matrix a bar for each rider, in seat order."""

    def __init__(self, match: "Match") -> None:
        self._match = match
        self.page = CLOSED
        self._order = bytearray(bike.MOST_RIDERS)  # the seat on each line
        self._ranks = bytearray(bike.MOST_RIDERS)  # by seat, from 0; equal scores share one

    def open(self) -> None:
        """Sorts the riders now, which would take too long inside a frame."""
        rules = self._match.rules
        for seat in range(rules.seats()):
            score = rules.score(seat)
            rank = line = 0
            for other in range(rules.seats()):
                theirs = rules.state[bike.SCORE + other]
                if theirs > score:
                    rank += 1
                elif theirs == score and other < seat:
                    line += 1
            self._ranks[seat] = rank
            self._order[rank + line] = seat
        self.page = 0

    def turn_page(self) -> None:
        if self._match.rules.seats() > _ROWS:
            self.page ^= 1

    def draw(self, text: "Text", lights: "Lights") -> None:
        match = self._match
        state = match.rules.state
        seats = match.rules.seats()
        over = match.rules.over()
        first = self.page * _ROWS
        for line in range(first, min(first + _ROWS, seats)):
            seat = self._order[line]
            rank = self._ranks[seat]
            text.line(1 + line - first).number(rank + 1).column(3).put(match.name(seat))
            text.column(12).number(state[bike.SCORE + seat])
            tag = b"WINS" if over and not rank else _TAGS[state[bike.STATUS + seat]]
            if tag:
                text.right(tag)
        self._draw_bars(lights, over)
        text.line(0)
        if over and self._ranks[self._order[1]]:
            text.put(match.name(self._order[0])).put(b" wins!")
        elif not over and just_camped(state):
            put_camp(text.put(b"After "), state[bike.DAY] - 1)
        else:
            text.put(b"A shared win!" if over else b"Scores")
        if seats > _ROWS:
            text.right(b"<2/2>" if self.page else b"<1/2>")
        text.line(7).put(b"Game over    OK: menu" if over else b"Back: close  OK: menu")

    def _draw_bars(self, lights: "Lights", over: bool) -> None:
        state = self._match.rules.state
        seats = self._match.rules.seats()
        leader = self._order[0]
        best = max(state[bike.SCORE + leader], 1)
        width = MATRIX_WIDTH // seats
        for seat in range(seats):
            score = state[bike.SCORE + seat]
            height = max(1, LABEL_ROW * score // best)
            colour = SEAT_COLOURS[seat] | (
                BLINK if over and not self._ranks[seat] else 0 if score > 0 else DIM
            )
            lights.box(seat * width, LABEL_ROW - height, max(width - 1, 1), height, colour)
        lights.pips(3, SEAT_COLOURS[leader] | (BLINK if over else DIM))
