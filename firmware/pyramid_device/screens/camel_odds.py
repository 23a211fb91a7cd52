"""The race screen's pages of odds and the hint, and its bot."""

from pyramid_rules.camel_bot import Bot, ticket_worth
from pyramid_rules.camel_track import RACERS
from pyramid_rules.camel_up import CARD, PARTNER, ROLL, TICKET, TILE, move_number, move_who
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_MASK, option
from pyramid_rules.odds import FIRST, LAST, SECOND, WHOLE, thousandths

from ..lights import DIM, SAND, WHITE
from ..pins import MATRIX_WIDTH
from ..pixels import COLUMNS
from ..resident import SOLVER
from .camel_words import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up import Rules

    from ..device import Device
    from ..lights import Lights
    from ..text import Text

_LEG = const(0)
_TICKETS = const(1)
_RACE = const(2)
_HINT = const(3)

_ODDS_OFF = const(1)  # the house rule's place in the catalog
_PAGE_RACES = const(4000)  # which leaves a standard error below one point
_RACES_A_REDRAW = const(500)
_TITLES = const((b"Leg %    1st 2nd last", b"Bet", b"Race ~%      win lose", b"Hint for "))


class Coach:
    """Call it only while the race is on. It notices any move by itself."""

    def __init__(self, device: "Device") -> None:
        self._device = device
        self._rules: Rules = device.match.rules
        self.bot = Bot(self._rules, SOLVER)
        self._waiting = False  # whether the page was last drawn with no answer
        self.hinted = False  # whether `bot` holds the hint; the race screen clears it as it turns the page
        # How many different tickets a pile has. Four columns leave room for a colour's initial only.
        self._values = 3 if self._rules.ticket_value(2) == self._rules.ticket_value(3) else 4
        self.pages = 0 if option(device.match.options, _ODDS_OFF) else 4 if self._rules.seats() else 3

    def tick(self, page: int) -> bool:
        """Work on a page for a slice. Returns False once there is nothing left to do."""
        if page == _HINT:
            busy = not (self.hinted or self.bot.think())
            if not (busy or self.hinted):  # here, since drawing has no time for it
                self.bot.decide()
                self.hinted = True
        else:
            SOLVER.follow(self._rules)
            busy = SOLVER.races < _PAGE_RACES if page == _RACE else not SOLVER.solve()
        if busy and page == _RACE:
            SOLVER.sample_races()
            if SOLVER.races % _RACES_A_REDRAW == 0:
                self._device.redraw()
        elif self._waiting and not busy:
            self._waiting = False
            self._device.redraw()
        return busy

    def light(self, page: int, lights: "Lights") -> None:
        """The bars for the page just drawn."""
        if self._waiting:
            lights.box(0, 3, MATRIX_WIDTH, 1, SAND | DIM)
            return
        for racer in range(RACERS):
            if page == _RACE:
                _bar(lights, racer, _race_chance(FIRST, racer), 0, _race_chance(LAST, racer))
            else:
                first = SOLVER.leg_chance(FIRST, racer)
                _bar(lights, racer, first, SOLVER.leg_chance(SECOND, racer), SOLVER.leg_chance(LAST, racer))

    def draw(self, page: int, text: "Text") -> None:
        """Fill all but the bottom row."""
        SOLVER.follow(self._rules)
        text.line(0).put(_TITLES[page])
        if page == _HINT:
            text.put(self._device.match.name(self._rules.turn()))
        elif page == _TICKETS:
            self._head_tickets(text)
        text.invert(0)
        self._waiting = not self._ready(page)
        if self._waiting:
            text.line(3).put(b"Working it out...")
            return
        if page == _HINT:
            self._draw_hint(text)
            return
        for racer in range(RACERS):
            self._draw_racer(page, text.line(racer + 1).put(NAMES[racer]), racer)
        if page == _RACE:
            text.line(6).put(b"Estimate: ").number(SOLVER.races).put(b" races")
        elif page == _TICKETS:
            text.line(6).put(b"Averages. A roll +1.0")
        elif SOLVER.race_ends():
            _percent(text.line(6).put(b"Ends the race"), 17, thousandths(SOLVER.race_ends(), WHOLE))
        else:
            text.line(6).put(b"Bar: 1st 2nd ... last")

    def _ready(self, page: int) -> bool:
        if page == _RACE:
            return SOLVER.races >= _RACES_A_REDRAW
        return self.hinted if page == _HINT else SOLVER.solved

    def _draw_racer(self, page: int, text: "Text", racer: int) -> None:
        rules = self._rules
        if page == _LEG:
            _percent(text, 8, SOLVER.leg_chance(FIRST, racer))
            _percent(text, 12, SOLVER.leg_chance(SECOND, racer))
            _percent(text, 17, SOLVER.leg_chance(LAST, racer))
        elif page == _RACE:
            _percent(text, 12, _race_chance(FIRST, racer))
            _percent(text, 17, _race_chance(LAST, racer))
        elif not rules.seats():
            for depth in range(self._values):
                text.column(COLUMNS - 5 * (self._values - depth)).put(b" ")
                _pounds(text, ticket_worth(SOLVER, racer, rules.ticket_value(depth)))
        elif rules.ticket(racer):
            text.column(11).number(rules.ticket(racer))
            _pounds(text.column(17), ticket_worth(SOLVER, racer, rules.ticket(racer)))
        else:
            text.right(b"none left")

    def _head_tickets(self, text: "Text") -> None:
        if self._rules.seats():
            text.right(b"ticket    worth")
        else:  # the device is not told which are taken
            for depth in range(self._values):
                text.column(COLUMNS + 4 - 5 * (self._values - depth)).number(self._rules.ticket_value(depth))

    def _draw_hint(self, text: "Text") -> None:
        bot = self.bot
        move = bot.move
        self._say(text.line(1, 2), move)
        _pounds(text.line(3).put(b"Worth about "), bot.worth)
        if move != bot.open_move and self._rules.cards_left(self._rules.turn()) < RACERS:
            text.line(4).put(b"If that card is gone:")  # the device was not told its colour
            self._say(text.line(5, 2), bot.open_move)

    def _say(self, text: "Text", move: int) -> None:
        kind = move & KIND_MASK
        who = move_who(move)
        if kind == ROLL:
            text.put(b"Roll")
        elif kind == TICKET:
            text.put(b"Take ticket ").put(NAMES[who]).put(b" ").number(self._rules.ticket(who))
        elif kind == TILE:
            text.put(b"Cheering" if who else b"Booing").put(b" tile on ").number(move_number(move))
        elif kind == CARD:
            text.put(NAMES[who]).put(b" card on the ")
            text.put(b"loser pile" if move_number(move) else b"winner pile")
        elif kind == PARTNER:
            text.put(b"Partner with ").put(self._device.match.name(who))


def _race_chance(place: int, racer: int) -> int:
    """Sampling proves nothing impossible, so an estimate never reads 0 or 100."""
    return min(max(SOLVER.race_chance(place, racer), 1), 999)


def _bar(lights: "Lights", racer: int, first: int, second: int, last: int) -> None:
    """One row is 100%: first from the left, then second dimly, and last in white from the right."""
    lights.box(0, racer + 1, _leds(first + second), 1, racer + 1 | DIM)
    lights.box(0, racer + 1, _leds(first), 1, racer + 1)
    lights.box(_leds(1000 - last), racer + 1, MATRIX_WIDTH, 1, WHITE | DIM)


def _leds(chance: int) -> int:
    return (chance * MATRIX_WIDTH + 500) // 1000


def _percent(text: "Text", column: int, chance: int) -> None:
    text.column(column)
    if 0 < chance < 10:
        text.put(b"  <1")
    elif 990 < chance < 1000:
        text.put(b" >99")
    else:
        text.number((chance + 5) // 10, 4)


def _pounds(text: "Text", worth: int) -> None:
    tenths = (abs(worth) + 50) // 100
    text.put(b" " if not tenths else b"-" if worth < 0 else b"+")
    text.number(tenths // 10).put(b".").number(tenths % 10)
