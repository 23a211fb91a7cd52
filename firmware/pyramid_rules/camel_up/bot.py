"""Camel Up's bot and hint: the three best actions of the seat to move, in thousandths of a pound.

A bot reads its own hand, and of other seats' finish cards only the piles. A hint is for a person and is shown
to the whole table, so it reads no card's colour at all. docs/reference/odds.md has the method.
"""

from ..catalog import EASY_BOTS
from ..compat import const
from ..game import NOBODY
from .bets import LOSER, WINNER, card_seat
from .odds import WHOLE
from .rules import CARD, PARTNER, ROLL, TICKET, TILE, move_of
from .track import FIRST, LAST, RACERS, SECOND, SPACES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .odds import Solver
    from .rules import Rules

RANKED = const(3)  # after these comes the best finish card that a person may have laid already

POUND = const(1000)
_ROLL_GIFT = const(300)  # a roll pays a pound, but shows the next player a die
_RIVAL_CARD = const(80)  # the percentage of a prize above 1 that is left after another seat's card
_CARDS_FROM_SPACE = const(9)  # no race is sampled for finish cards before the leader is this far
_NO_MERIT = const(-99999)
_MOVE_WEIGHT = const(31)  # in a fingerprint, so that a small change in the cells does not hide another move

_STRONG_SAMPLES = const(600)
_EASY_SAMPLES = const(12)
_RACES_A_SLICE = const(6)
_LEGS_A_SLICE = const(30)
_NEVER = const(6)  # so many dice are never out
_TILE_SAMPLES = const(300)
_TILE_SPACES = const(b"\4\10\17\17\17")  # how many the time allows, by how many dice are out

# The steps of thinking, each of one slice once the solver is ready. All from _TRIALS on try a tile.
_CHANCES = const(0)
_TICKETS = const(1)
_TILES = const(2)
_PARTNERS = const(3)
_CARDS = const(4)
_HOLDINGS = const(5)
_TRIALS = const(6)


def ticket_payout(value: int, first: int, second: int, whole: int) -> int:
    """What a ticket pays on average (C14). The chances and the answer are fractions of `whole`."""
    return first * value + second - (whole - first - second)


def ticket_worth(solver: "Solver", racer: int, value: int) -> int:
    """Once solved: what a ticket on this racer pays on average, in thousandths of a pound, towards 0."""
    payout = ticket_payout(value, solver.exact(FIRST, racer), solver.exact(SECOND, racer), WHOLE)
    worth = abs(payout) * (POUND // 8) // (WHOLE // 8)  # eighths keep the product a small integer
    return -worth if payout < 0 else worth


def _fingerprint(rules: "Rules") -> int:
    """A number that changes with a move or an undo. A copy of the state would take too much memory."""
    cells = sum(rules.state)
    return cells + _MOVE_WEIGHT * rules.last_move()  # a move can leave the cells' sum as it was


class Bot:
    _sure_enough = 400  # below this chance a finish card is better kept until more is known

    def __init__(self, rules: "Rules", solver: "Solver", bots: int) -> None:
        """`bots` is as in a journal's header."""
        self.moves = [0] * (RANKED + 1)  # best first, and 0 for none. A bare ROLL stands for any roll
        self.merits = [0] * (RANKED + 1)  # what each gains, less what the average rival does
        self._rules = rules
        self._solver = solver
        self._bots = bots
        self._firsts = [0] * RACERS
        self._seconds = [0] * RACERS
        self._landings = bytearray(SPACES + 1)  # in 64ths, on each space that is still to be tried
        self._stamp = self._followed = -1
        self._step = self._samples = self._exact_from = self._trial = 0
        self._lead = self._rival_tickets = 0

    def think(self) -> bool:
        """Work for a slice, unless it is ready. Returns whether it was. Any move starts it again."""
        rules = self._rules
        solver = self._solver
        stamp = _fingerprint(rules)
        if stamp != self._stamp:
            self._stamp = stamp
            self._begin()
        trial = self._trial
        if self._step >= _TRIALS and not trial:
            return True
        if self._followed != solver.restarts:  # the panel's other pages use the solver too
            solver.follow(rules, rules.tile_of(rules.turn()) if trial else 0, trial)
            self._followed = solver.restarts
            return False
        out = rules.rolls()
        if not trial and solver.races < self._samples and self._weighs_cards():
            solver.sample_races(_RACES_A_SLICE)
        elif not solver.solved and out >= max(self._exact_from, 1 if trial else 0):
            solver.solve()
        elif not solver.solved and solver.legs < min(self._samples, _TILE_SAMPLES):
            solver.sample_legs(min(self._samples, _LEGS_A_SLICE))
        else:
            self._weigh(rules.turn(), out)
            self._step += 1
        return False

    def decide(self) -> int:
        """Once `think` is done: the best action."""
        self._stamp = -1
        return self.moves[0]

    def _begin(self) -> None:
        self._step = self._trial = 0
        self._followed = -1
        for rank in range(RANKED + 1):
            self.moves[rank] = 0
            self.merits[rank] = _NO_MERIT
        easy = self._bots & EASY_BOTS and self._bots >> self._rules.turn() & 1
        self._samples = _EASY_SAMPLES if easy else _STRONG_SAMPLES
        self._exact_from = _NEVER if easy else 0

    def _weigh(self, seat: int, out: int) -> None:
        rules = self._rules
        step = self._step
        if step == _CHANCES or step >= _TRIALS and not step & 1:
            for racer in range(RACERS):
                self._firsts[racer] = self._solver.leg_chance(FIRST, racer)
                self._seconds[racer] = self._solver.leg_chance(SECOND, racer)
        elif step == _TICKETS:
            self._offer(ROLL, POUND - _ROLL_GIFT)
            for racer in range(RACERS):
                value = rules.ticket(racer)
                if value:
                    sampled = ticket_payout(value, self._firsts[racer], self._seconds[racer], POUND)
                    merit = ticket_worth(self._solver, racer, value) if self._solver.solved else sampled
                    self._offer(move_of(TICKET, racer, 0), merit)
        elif step == _TILES:
            self._survey_tiles(seat)
        elif step == _PARTNERS:
            partners = rules.open_partners(seat)
            for other in range(rules.seats()):
                if partners >> other & 1:
                    self._offer(move_of(PARTNER, other, 0), self._copied(other))
        elif step == _CARDS:
            if self._weighs_cards():
                self._weigh_cards(seat, WINNER, FIRST)
                self._weigh_cards(seat, LOSER, LAST)
        else:
            self._weigh_tile(seat, out)

    def _offer(self, move: int, merit: int, spare: bool = False) -> None:
        rank = RANKED if spare else RANKED - 1
        merits = self.merits
        if merit > merits[rank]:
            while 0 < rank < RANKED and merit > merits[rank - 1]:
                self.moves[rank] = self.moves[rank - 1]
                merits[rank] = merits[rank - 1]
                rank -= 1
            self.moves[rank] = move
            merits[rank] = merit

    def _weighs_cards(self) -> bool:
        rules = self._rules
        return rules.cards_left(rules.turn()) > 0 and rules.space(rules.behind(NOBODY)) >= _CARDS_FROM_SPACE

    def _weigh_cards(self, seat: int, pile: int, place: int) -> None:
        rules = self._rules
        person = not self._bots >> seat & 1
        extra = 7 * POUND  # the first prize, less the 1 that any right card pays (C19)
        laid = False
        for index in range(rules.pile_size(pile)):
            if card_seat(rules.card(pile, index)) != seat:
                extra = extra * _RIVAL_CARD // 100
            else:
                laid = person
        for racer in range(RACERS):
            chance = self._solver.race_chance(place, racer)
            if chance >= self._sure_enough and (person or rules.hand(seat) >> racer & 1):
                worth = chance * (extra + 2 * POUND) // POUND - POUND
                self._offer(move_of(CARD, racer, pile), worth, laid)

    def _copied(self, other: int) -> int:
        """What partnering a seat brings (C15): its best ticket on the leader, or else perhaps 1."""
        rules = self._rules
        held = rules.tickets(other)
        worth = leads = seconds = 0
        for racer in range(RACERS):
            pile = held >> racer * 4 & 15
            if pile:
                first = self._firsts[racer]
                worth += first * rules.ticket_value(_bits((pile & -pile) - 1))
                leads += first
                seconds += self._seconds[racer]
        return worth + min(POUND - leads, POUND if rules.pyramid_tickets(other) else seconds)

    def _paid(self, tickets: int) -> int:
        total = ticket = 0
        while tickets >> ticket:
            if tickets >> ticket & 1:
                value = self._rules.ticket_value(ticket & 3)
                total += ticket_payout(value, self._firsts[ticket >> 2], self._seconds[ticket >> 2], POUND)
            ticket += 1
        return total

    def _survey_tiles(self, seat: int) -> None:
        rules = self._rules
        spaces = rules.open_spaces()
        for space in range(SPACES + 1):
            self._landings[space] = self._solver.landings(space) + 15 >> 4 if spaces >> space & 1 else 0
        self._rival_tickets = 0
        for other in range(rules.seats()):
            if other != seat:
                self._rival_tickets |= rules.tickets(other)

    def _weigh_tile(self, seat: int, out: int) -> None:
        """Add up the holdings, as they stand or with the tile on trial, and pick the next to try."""
        rules = self._rules
        trial = self._trial
        own = self._paid(rules.tickets(seat)) + self._solver.landings(abs(trial) or rules.tile_of(seat))
        if rules.partner(seat) >= 0:
            own += self._copied(rules.partner(seat))
        rivals = self._paid(self._rival_tickets) // (rules.seats() - 1)
        if trial:
            self._offer(move_of(TILE, 1 if trial > 0 else 0, abs(trial)), own - rivals - self._lead)
        else:
            self._lead = own - rivals
        self._followed = -1
        if trial < 0:
            self._trial = -trial
            return
        best = 0
        for space in range(SPACES + 1 if self._step - _HOLDINGS < 4 * _TILE_SPACES[out] else 0):
            if self._landings[space] > self._landings[best]:
                best = space
        self._landings[best] = 0
        self._trial = -best


def _bits(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count
