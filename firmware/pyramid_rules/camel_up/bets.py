"""Camel Up's bets and money: tickets, partners, finish cards and what they pay."""

from ..compat import const
from ..game import NOT_A_MOVE, OK, OPTIONS, SEATS
from .track import PLACES, RACERS, Track

FACE_DOWN = const(5)  # in place of a finish card's colour
WINNER = const(0)  # the piles
LOSER = const(1)

# Refusals, after the track's.
NO_TICKET = const(10)
CARD_USED = const(NO_TICKET + 1)
NO_CARDS = const(CARD_USED + 1)
TOO_FEW_TO_PARTNER = const(NO_CARDS + 1)
HAS_PARTNER = const(TOO_FEW_TO_PARTNER + 1)
OWN_PARTNER = const(HAS_PARTNER + 1)

# The parts of a seat's last leg, for `gain`. BY_LEG is the change after the floor of C16.
BY_FIRST = const(0)
BY_SECOND = const(1)
BY_OTHERS = const(2)
BY_ROLLS = const(3)
BY_PARTNER = const(4)
BY_LEG = const(5)

_MOST_SEATS = const(8)
_PILE_ROOM = const(40)  # every seat's five finish cards

# Cells, after the track's. The public ones are for the other modules of these rules.
_FIRST = const(26)  # the racers' ranking when the last leg was scored
_SECOND = const(_FIRST + 1)
_LAST = const(_SECOND + 1)
_TAKEN = const(_LAST + 1)  # a bit for each ticket: racer * 4 + its depth in the pile
_GONE = const(_TAKEN + 1)  # a bit for each racer whose pile is empty
_TURNED = const(_GONE + 1)  # how many finish cards have been settled
_PRIZES = const(_TURNED + 1)  # for each pile, how many of those were right
_PILE_SIZES = const(_PRIZES + 2)
# These have a cell for each seat.
MONEY = const(_PILE_SIZES + 2)
PYRAMID_TICKETS = const(MONEY + _MOST_SEATS)
_HELD = const(PYRAMID_TICKETS + _MOST_SEATS)  # its tickets, with the bits of _TAKEN
_PARTNERS = const(_HELD + _MOST_SEATS)  # its partner's seat + 1
_USED = const(_PARTNERS + _MOST_SEATS)  # a bit for each colour known to be laid, and the cards laid << 5
_BEST = const(_USED + _MOST_SEATS)  # what a partner could copy
_GAINS = const(_BEST + _MOST_SEATS)  # five bits for each part but BY_LEG
_CHANGES = const(_GAINS + _MOST_SEATS)
TILE_OF = const(_CHANGES + _MOST_SEATS)  # the space of its tile, or 0 in the hand
# For each pile and card: seat | colour << 3 | once settled, the change of money + 1 << 6.
_CARDS = const(TILE_OF + _MOST_SEATS)

_PARTNERS_FROM = const(6)
# By the house rule, then by how many have been taken.
_TICKET_VALUES = const((5, 3, 2, 2, 0, 5, 4, 3, 2, 0))
CARD_PRIZES = const((8, 5, 3, 2))  # for a pile's first right cards; each later one pays 1 (C19)
_BITS_SET = const(b"\0\1\1\2\1\2\2\3\1\2\2\3\2\3\3\4")  # in each number below 16


class Bets(Track):
    CELLS = _CARDS + 2 * _PILE_ROOM

    def score(self, seat: int) -> int:
        return self.state[MONEY + seat]

    def ranked(self, rank: int) -> int:
        """The racer that was FIRST, SECOND or LAST when the last leg was scored."""
        return self.state[_FIRST + rank]

    def pyramid_tickets(self, seat: int) -> int:
        return self.state[PYRAMID_TICKETS + seat]

    def ticket_value(self, depth: int) -> int:
        """What the ticket at a depth of 0 to 3 in its pile pays on the leader (C5)."""
        return _TICKET_VALUES[(self.state[OPTIONS] & 1) * 5 + depth]

    def ticket(self, racer: int) -> int:
        """The value of the top ticket on offer, or 0."""
        return self.ticket_value(_BITS_SET[self.state[_TAKEN] >> racer * 4 & 15])

    def open_tickets(self) -> int:
        """A bit for each racer with a ticket on offer."""
        return self.state[_GONE] ^ 31

    def tickets(self, seat: int) -> int:
        """A bit for each ticket that a seat holds: racer * 4 + depth."""
        return self.state[_HELD + seat]

    def partner(self, seat: int) -> int:
        return self.state[_PARTNERS + seat] - 1

    def open_partners(self, seat: int) -> int:
        """A bit for each seat that this one may partner (C9)."""
        seats = 0
        if self.state[SEATS] < _PARTNERS_FROM:
            return seats
        for other in range(self.state[SEATS]):
            if not self.partner_refusal(seat, other):
                seats |= 1 << other
        return seats

    def hand(self, seat: int) -> int:
        """A bit for each finish card that a seat may still hold, for all that the device was told."""
        used = self.state[_USED + seat]
        return 0 if used >> 5 == RACERS else ~used & 31

    def cards_left(self, seat: int) -> int:
        return RACERS - (self.state[_USED + seat] >> 5)

    def pile_size(self, pile: int) -> int:
        return self.state[_PILE_SIZES + pile]

    def card(self, pile: int, index: int) -> int:
        """For `card_seat`, `card_colour` and `card_change`. The first card laid has the index 0."""
        return self.state[_CARDS + pile * _PILE_ROOM + index]

    def turned(self) -> int:
        """How many finish cards have been turned up and paid, counting through the winner pile first."""
        return self.state[_TURNED]

    def gain(self, seat: int, part: int) -> int:
        if part == BY_LEG:
            return self.state[_CHANGES + seat]
        size = self.state[_GAINS + seat] >> part * 5 & 31
        return -size if part == BY_OTHERS else size

    def _take_ticket(self, seat: int, racer: int) -> int:
        if racer >= RACERS:
            return NOT_A_MOVE
        state = self.state
        depth = _BITS_SET[state[_TAKEN] >> racer * 4 & 15]
        if depth == 4:
            return NO_TICKET
        if depth == 3:
            state[_GONE] |= 1 << racer
        ticket = 1 << racer * 4 + depth
        state[_TAKEN] |= ticket
        state[_HELD + seat] |= ticket
        return OK

    def partner_refusal(self, seat: int, other: int) -> int:
        state = self.state
        if state[SEATS] < _PARTNERS_FROM:
            return TOO_FEW_TO_PARTNER
        if other >= state[SEATS]:
            return NOT_A_MOVE
        if other == seat:
            return OWN_PARTNER
        return HAS_PARTNER if state[_PARTNERS + seat] or state[_PARTNERS + other] else OK

    def _take_partner(self, seat: int, other: int) -> int:
        refusal = self.partner_refusal(seat, other)
        if not refusal:
            self.state[_PARTNERS + seat] = other + 1
            self.state[_PARTNERS + other] = seat + 1
        return refusal

    def _lay_card(self, seat: int, colour: int, pile: int) -> int:
        if colour > FACE_DOWN or not WINNER <= pile <= LOSER:
            return NOT_A_MOVE
        state = self.state
        used = state[_USED + seat]
        known = 1 << colour & 31
        if used & known:
            return CARD_USED
        if used >> 5 == RACERS:
            return NO_CARDS
        state[_USED + seat] = used + known + 32
        state[_CARDS + pile * _PILE_ROOM + state[_PILE_SIZES + pile]] = seat | colour << 3
        state[_PILE_SIZES + pile] += 1
        return OK

    def _score_leg(self) -> None:
        """Pay the tickets and partners (C14 to C16), and take them back with the tiles (C17)."""
        state = self.state
        self._rank()
        first = state[_FIRST] * 4
        second = state[_SECOND] * 4
        unplaced = ~(15 << first | 15 << second)
        values = (state[OPTIONS] & 1) * 5
        for seat in range(state[SEATS]):
            held = state[_HELD + seat]
            rolls = state[PYRAMID_TICKETS + seat]
            won = best = placed = lost = 0
            if held:
                winning = held >> first & 15
                while winning:
                    rest = winning & winning - 1
                    value = _TICKET_VALUES[values + _BITS_SET[winning - rest - 1]]
                    won += value
                    best = best or value
                    winning = rest
                placed = _BITS_SET[held >> second & 15]
                held &= unplaced
                while held:
                    held &= held - 1
                    lost += 1
            state[_GAINS + seat] = won | placed << 5 | lost << 10 | rolls << 15
            state[_CHANGES + seat] = won + placed - lost + rolls
            state[_BEST + seat] = best or (1 if placed or rolls else 0)
        for seat in range(state[SEATS]):
            change = state[_CHANGES + seat]
            partner = state[_PARTNERS + seat]
            if partner:
                copied = state[_BEST - 1 + partner]
                state[_GAINS + seat] |= copied << 20
                state[_PARTNERS + seat] = 0
                change += copied
            money = state[MONEY + seat]
            if change < -money:
                change = -money
            state[_CHANGES + seat] = change
            state[MONEY + seat] = money + change
            state[_HELD + seat] = state[PYRAMID_TICKETS + seat] = state[TILE_OF + seat] = 0
        state[_TAKEN] = state[_GONE] = 0

    def _rank(self) -> None:
        """Rank the racers in one pass, since three calls of `behind` would be a tenth of the slowest move."""
        state = self.state
        first = second = -999  # each is a place * 8 + its racer
        last = 9999
        for racer in range(5):
            place = state[PLACES + racer] << 3 | racer
            if place > first:
                first, second = place, first
            elif place > second:
                second = place
            if place < last:
                last = place
        state[_FIRST] = first & 7
        state[_SECOND] = second & 7
        state[_LAST] = last & 7

    def _next_card(self) -> int:
        """The cell of the card to be turned up next."""
        index = self.state[_TURNED]
        winners = self.state[_PILE_SIZES]
        return _CARDS + (index if index < winners else _PILE_ROOM + index - winners)

    def _unrevealed(self) -> int:
        """A bit for each colour that the next card can have."""
        return ~self.state[_USED + card_seat(self.state[self._next_card()])] & 31

    def _reveal(self, colour: int) -> int:
        if colour >= RACERS:
            return NOT_A_MOVE
        if not self._unrevealed() >> colour & 1:
            return CARD_USED
        state = self.state
        cell = self._next_card()
        seat = card_seat(state[cell])
        state[_USED + seat] |= 1 << colour
        state[cell] = seat | colour << 3
        return OK

    def _pay_cards(self) -> bool:
        """Settle the piles (C19) as far as the next face-down card. Returns whether none is left."""
        state = self.state
        winners = state[_PILE_SIZES]
        if state[_TURNED] < winners:
            state[_TURNED] = self._pay_pile(WINNER, state[_TURNED])
        if state[_TURNED] >= winners:
            state[_TURNED] = winners + self._pay_pile(LOSER, state[_TURNED] - winners)
        return state[_TURNED] == winners + state[_PILE_SIZES + LOSER]

    def _pay_pile(self, pile: int, index: int) -> int:
        """Settle cards from this one on. Returns the index of the first that is left."""
        state = self.state
        right = state[_LAST if pile else _FIRST]
        bottom = _CARDS + pile * _PILE_ROOM
        for cell in range(bottom + index, bottom + state[_PILE_SIZES + pile]):
            card = state[cell]
            colour = card >> 3
            purse = MONEY + (card & 7)
            if colour == right:
                prizes = state[_PRIZES + pile]
                prize = CARD_PRIZES[prizes] if prizes < 4 else 1
                state[_PRIZES + pile] = prizes + 1
                state[purse] += prize
                state[cell] = card | prize + 1 << 6
            elif colour == FACE_DOWN:
                return cell - bottom
            elif state[purse]:
                state[purse] -= 1
            else:
                state[cell] = card | 1 << 6
        return state[_PILE_SIZES + pile]


def card_seat(card: int) -> int:
    return card & 7


def card_colour(card: int) -> int:
    return card >> 3 & 7


def card_change(card: int) -> int:
    """What a settled card did to its owner's money."""
    return (card >> 6) - 1
