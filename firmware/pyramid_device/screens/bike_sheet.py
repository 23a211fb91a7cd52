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

SHEET_ROWS = const(6)
_MOST_NAMED = const(2)  # names that fit the news
_TAGS = const((b"", b"STOP", b"camp", b"wait"))  # by status
_RIDER = const(64)  # "@" in the news
_OTHER = const(38)  # "&"
_NUMBER = const(35)  # "#"
# By kind of move.
_NEWS = const(
    (
        b"Ride up to #, then draw a card",
        b"@ is stopped",
        b"@ solved it and keeps the card",
        b"& and @ ride as a pair",
        b"@ rides alone",
        b"@ is in",
        b"@ rides back out",
        b"& rescued @, takes card",
        b"All are freed, for no points",
        b"@ joins with # points",
        b"",
        b"All have banked. Leave camp alone",
        b"Fixed: @ rolls next",
        b"Fixed: @ has # points",
        b"Fixed: @ has # spoon pieces",
        b"Fixed: the ride ends with day #",
    )
)


def put_camp(text: "Text", day: int) -> None:
    if day == bike.FINISH_DAY:
        text.put(b"finish")
    else:
        text.put(b"camp ").number(day + 1)


def just_camped(state: list[int]) -> bool:
    return state[bike.PHASE] == bike.RIDE and state[bike.LAST_MOVE] & KIND_MASK == bike.BANK


def put_news(text: "Text", match: "Match") -> None:
    """What the last move did, in two rows."""
    rules = match.rules
    state = rules.state
    move = state[bike.LAST_MOVE]
    kind = move & KIND_MASK
    seat = bike.seat_of(move)
    other = number = bike.value_of(move)
    news = _NEWS[kind]
    if not move:
        news = b"Press the capstone to roll"
    elif kind == bike.ROLL:
        number = squares(move)
        other = state[bike.CO_ROLLER]
        if state[bike.MISSED]:
            _put_missed(text, match)
            return
        if other != NOBODY:
            news = b"Ride up to # with &. Both draw"
    elif kind == bike.PAIR:
        other = state[bike.ROLLER]
    elif kind == bike.ARRIVE and state[bike.BONUS_WON]:
        news = b"@ is first into camp: +#"
        seat = state[bike.FIRST_IN]
        number = state[bike.BONUS_WON]
    elif kind == bike.ARRIVE and state[bike.DAY] == state[bike.LAST_DAY]:
        news = b"@ is in. Each must finish alone"  # B17
    elif kind == bike.JOIN:
        seat = rules.seats() - 1
        number = rules.score(seat)
        if state[bike.STATUS + seat] == bike.WAITING:
            news = b"@ joins at the next camp"
    elif kind == bike.FIX_SCORE:
        number = rules.score(seat)
    elif kind == bike.FIX_END:
        number += 1
    for code in news:
        if code == _RIDER:
            text.put(match.name(seat))
        elif code == _OTHER:
            text.put(match.name(other))
        elif code == _NUMBER:
            text.number(number)
        else:
            text.char(code)


def _put_missed(text: "Text", match: "Match") -> None:
    missed = match.rules.state[bike.MISSED]
    count = 0
    for seat in range(bike.MOST_RIDERS):
        count += missed >> seat & 1
    text.put(b"Spoon piece for")
    if count > _MOST_NAMED:
        text.put(b" each of ").number(count).put(b" stopped")
        return
    for seat in range(bike.MOST_RIDERS):
        if missed >> seat & 1:
            text.put(b" ").put(match.name(seat))


def draw_sheet(text: "Text", lights: "Lights", match: "Match", page: int) -> None:
    """Best first on the display; on the matrix a bar for each rider, in seat order."""
    rules = match.rules
    seats = rules.seats()
    best = winners = leader = 0
    for seat in range(seats):
        best = max(best, rules.score(seat))
    width = MATRIX_WIDTH // seats
    for seat in range(seats):
        score = rules.score(seat)
        rank = row = 0
        for other in range(seats):
            theirs = rules.score(other)
            rank += theirs > score
            row += theirs > score or theirs == score and other < seat
        won = rules.over() and not rank
        winners += won
        if not row:
            leader = seat
        if row // SHEET_ROWS == page:
            text.line(1 + row % SHEET_ROWS).number(rank + 1, 2).put(b" ").put(match.name(seat))
            text.column(11).number(score, 5).right(b"WINS" if won else _TAGS[rules.state[bike.STATUS + seat]])
        height = max(1, LABEL_ROW * score // max(best, 1))
        colour = SEAT_COLOURS[seat] | (BLINK if won else 0 if score > 0 else DIM)
        lights.box(seat * width, LABEL_ROW - height, max(width - 1, 1), height, colour)
    lights.pips(3, SEAT_COLOURS[leader] | (BLINK if winners else DIM))
    text.line(0)
    if winners == 1:
        text.put(match.name(leader)).put(b" wins!")
    elif not winners and just_camped(rules.state):
        put_camp(text.put(b"After "), rules.state[bike.DAY] - 1)
    else:
        text.put(b"A shared win!" if winners else b"Scores")
    if seats > SHEET_ROWS:
        text.right(b"<2/2>" if page else b"<1/2>")
