"""The race screen's pages of odds and the hint, and its bot."""

from pyramid_rules.camel_up.bot import RANKED, Bot, ticket_worth
from pyramid_rules.camel_up.odds import WHOLE, Solver, thousandths
from pyramid_rules.camel_up.rules import CARD, ROLL, TICKET, TILE, move_number, move_who
from pyramid_rules.camel_up.track import FIRST, LAST, RACERS
from pyramid_rules.compat import const, once
from pyramid_rules.game import KIND_MASK

from ...ui.pixels import COLUMNS
from . import CARD_KEY, NAMES, PARTNER_KEY, TILE_KEY
from .lights import draw_race

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.camel_up.rules import Rules

    from ...device import Device
    from ...ui.lights import Lights
    from ...ui.text import Text

_LEG = const(0)
_TICKETS = const(1)
_RACE = const(2)
_HINT = const(3)

_ZERO = const(48)
_PERCENT = const(37)

_PAGE_RACES = const(4000)  # which leaves a standard error below one point
_RACES_A_REDRAW = const(500)
_TITLES = const((b"Leg     1st  2nd last", b"Bet", b"Race      wins  loses", b"Hint"))


class Coach:
    """Its methods are for a race under way. It notices any move by itself."""

    @once
    def __init__(self, device: "Device") -> None:
        self._device = device
        self._rules: Rules = device.match.rules
        self._solver = Solver()
        self.bot = Bot(self._rules, self._solver, device.match.bots)
        self._waiting = False  # whether the page was last drawn with no answer
        self.hinted = False  # whether `bot` holds the hint; the race screen clears it as it turns the page
        # How many different tickets a pile has. Four columns leave room for a colour's initial only.
        self._values = 3 if self._rules.ticket_value(2) == self._rules.ticket_value(3) else 4
        self.pages = (4 if self._rules.seats() else 3) if self._rules.odds_allowed() else 0

    def tick(self, page: int) -> bool:
        """Work on a page for a slice. Returns False once there is nothing left to do."""
        if page == _HINT:
            busy = not (self.hinted or self.bot.think())
            if not (busy or self.hinted):
                self.bot.decide()
                self.hinted = True
        else:
            self._solver.follow(self._rules)
            busy = self._solver.races < _PAGE_RACES if page == _RACE else not self._solver.solve()
        if busy and page == _RACE:
            self._solver.sample_races()
            if self._solver.races % _RACES_A_REDRAW == 0:
                self._device.panel.redraw()
        elif self._waiting and not busy:
            self._waiting = False
            self._device.panel.redraw()
        return busy

    def light(self, page: int, lights: "Lights") -> None:
        """The favourite's chance in large figures, or the race. Bars would be taken for camels."""
        if self._waiting or page == _TICKETS or page == _HINT:
            draw_race(self._rules, lights, 0, -1)
            return
        best = most = 0
        for racer in range(RACERS):
            chance = self._chance(page, FIRST, racer)
            if chance > most:
                best, most = racer, chance
        percent = 100 if most == 1000 else min((most + 5) // 10, 99)
        x = lights.letter(0, _ZERO + 1, best + 1) if percent == 100 else 2
        x = lights.letter(x, _ZERO + percent // 10 % 10, best + 1)
        x = lights.letter(x, _ZERO + percent % 10, best + 1)
        lights.letter(x, _PERCENT, best + 1)

    def draw(self, page: int, text: "Text") -> None:
        """Fill all but the bottom row."""
        if page != _HINT:  # for which the solver is trying tiles
            self._solver.follow(self._rules)
        self._waiting = not self._ready(page)
        if page == _HINT and not self._waiting:
            self._draw_hint(text)
            return
        text.line(0).put(_TITLES[page])
        if page == _TICKETS:
            self._head_tickets(text)
        text.invert(0)
        if self._waiting:
            text.line(3).put(b"Working it out...")
            return
        for racer in range(RACERS):
            self._draw_racer(page, text.line(racer + 1).put(NAMES[racer]), racer)
        text.line(6)
        if page == _RACE:
            text.put(b"From ").number(self._solver.races).put(b" trial races")
        elif page == _TICKETS:
            text.put(b"Any roll pays    +1.0" if self._rules.seats() else b"Average pay by ticket")
        elif ends := self._solver.race_ends():
            _percent(text.put(b"The race ends"), 17, thousandths(ends, WHOLE))
        else:
            text.put(b"Chances in this leg")

    def _ready(self, page: int) -> bool:
        if page == _RACE:
            return self._solver.races >= _RACES_A_REDRAW
        return self.hinted if page == _HINT else self._solver.solved

    def _chance(self, page: int, place: int, racer: int) -> int:
        """Sampling proves nothing impossible, so an estimate never reads 0 or 100."""
        if page == _LEG:
            return self._solver.leg_chance(place, racer)
        return min(max(self._solver.race_chance(place, racer), 1), 999)

    def _draw_racer(self, page: int, text: "Text", racer: int) -> None:
        rules = self._rules
        if page == _LEG:
            for place in range(LAST + 1):
                _percent(text, 7 + 5 * place, self._chance(page, place, racer))
        elif page == _RACE:
            _percent(text, 10, self._chance(page, FIRST, racer))
            _percent(text, 17, self._chance(page, LAST, racer))
        elif not rules.seats():
            for depth in range(self._values):
                text.column(COLUMNS - 5 * (self._values - depth)).put(b" ")
                _pounds(text, ticket_worth(self._solver, racer, rules.ticket_value(depth)))
        elif rules.ticket(racer):
            text.column(11).number(rules.ticket(racer))
            _pounds(text.column(17), ticket_worth(self._solver, racer, rules.ticket(racer)))
        else:
            text.right(b"none left")

    def _head_tickets(self, text: "Text") -> None:
        if self._rules.seats():
            text.right(b"ticket  average")
        else:  # the device is not told which are taken
            for depth in range(self._values):
                text.column(COLUMNS + 4 - 5 * (self._values - depth)).number(self._rules.ticket_value(depth))

    def _draw_hint(self, text: "Text") -> None:
        """Each action is followed by its merit and its keys. A card that may be gone can only come last."""
        moves = self.bot.moves
        merits = self.bot.merits
        for rank in range(RANKED):
            if rank == RANKED - 1 and moves[RANKED] and (not moves[rank] or merits[RANKED] > merits[rank]):
                self._say(text, 5, RANKED)
            elif moves[rank]:
                self._say(text, 1 + 2 * rank, rank)

    def _say(self, text: "Text", row: int, rank: int) -> None:
        move = self.bot.moves[rank]
        kind = move & KIND_MASK
        who = move_who(move)
        if rank:
            text.line(row).put(b"or ")
        else:
            text.headline().put(b"Hint: ")
        key = TILE_KEY
        then = 2 - who
        if kind == ROLL:
            text.put(b"roll")
        elif kind == TICKET:
            key, then = who, 0
            text.put(NAMES[who]).put(b" ticket")
        elif kind == TILE:
            text.put(b"cheer on " if who else b"boo on ").number(move_number(move))
        elif kind == CARD:
            key, then = CARD_KEY, move_number(move) + 1
            text.put(NAMES[who]).put(b" to lose" if move_number(move) else b" to win")
        else:
            key, then = PARTNER_KEY, who + 1
            name = self._device.match.names[who]
            text.put(b"partner " if len(name) < 7 else b"join ").put(name)
        if rank:
            text.invert(row)
        _pounds(text.line(row + 1), self.bot.merits[rank])
        text.column(5)
        if not text.numbered:  # its keys say what they do
            text.put(b"if unused" if rank == RANKED else b"")
        elif kind == ROLL:
            text.put(b"the ").put(self._device.board.CAPSTONE)
        elif rank == RANKED:
            text.put(b"key ").number(key + 1).put(b", if unused")
        else:
            text.put(b"key ").number(key + 1)
            if then:
                text.put(b", arrows, " if kind == TILE else b", then ").number(then)


def _percent(text: "Text", column: int, chance: int) -> None:
    text.column(column)
    if 0 < chance < 10:
        text.put(b" <1%")
    elif 990 < chance < 1000:
        text.put(b">99%")
    else:
        text.number((chance + 5) // 10, 3).put(b"%")


def _pounds(text: "Text", worth: int) -> None:
    tenths = (abs(worth) + 50) // 100
    text.put(b" " if not tenths else b"-" if worth < 0 else b"+")
    text.number(tenths // 10)
    if tenths < 100:
        text.put(b".").number(tenths % 10)
