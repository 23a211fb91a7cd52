"""Every action open to the seat to move, best first, and what each player can expect.

See docs/reference/odds.md.

All figures are in pounds. They depend only on the position and the effort, with or without `fast`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp
from typing import NamedTuple

from pyramid_rules.camel_up.bets import LOSER, WINNER
from pyramid_rules.camel_up.rules import (
    CARD,
    LIFT,
    PARTNER,
    RACING,
    REAL_ROLL,
    ROLL,
    TICKET,
    TILE,
    Rules,
    move_number,
    move_of,
    move_who,
)
from pyramid_rules.camel_up.track import CAMELS, GREY, RACERS, SPACES
from pyramid_rules.game import KIND_MASK, NOBODY

from ..notation import GameNotation
from .prospects import (
    Leg,
    after,
    bits,
    dice_left,
    leg_of,
    leg_pounds,
    next_prize,
    piles_seen,
    prospects,
    race_of,
)

# Judgements, tuned by play against `sensible`.
_RIVALRY = 1.0  # what a pound for every rival takes from a pound of one's own
_SPREAD = 6.0  # a rival who is this many pounds further behind matters e times less, at the finish
_SPREAD_A_SPACE = 0.8  # and this many more for each space that the leader has to go
_TURN = 1.0  # a ticket is taken if it is worth more than this
_FORESIGHT = 0.6  # how far the next round's tickets count, since the players may do otherwise
_PATIENCE = 0.45  # the share of a finish card's prize that laying it later would still bring

_GLANCE = 200  # samples of the leg after each possible roll, while solving it would take longer
_GLANCE_FROM_DICE = 5


@dataclass(frozen=True)
class Effort:
    races: int  # sampled for the finish cards
    exact_dice: int = GREY + 1  # tiles are solved exactly with up to so many dice in the pyramid
    legs: int = 0  # and with more, each from so many samples


FULL = Effort(races=10_000)
QUICK = Effort(races=1500, exact_dice=5, legs=1500)  # for every decision of a game


@dataclass(frozen=True)
class Hint:
    move: int  # for the core, but that a bare ROLL stands for any roll
    spelling: str  # as in a record, without the name: "roll", "ticket red", "tile 9 -"
    worth: float  # what it adds to the mover's pounds from this leg, or a finish card's payout
    exact: bool  # whether `worth` is
    value: float  # `worth`, with the rivals' gains, the tickets that it leaves them and a card's timing
    gains: tuple[float, ...]  # by seat, as `worth` is for the mover


class _Weighed(NamedTuple):
    value: float
    move: int
    gains: list[float]
    exact: bool


def hints(rules: Rules, names: Sequence[str], effort: Effort = FULL) -> list[Hint]:
    """By falling `value`, from what the seat to move may know. Empty if it is nobody's turn to act."""
    if rules.phase() != RACING or not rules.seats():
        return []
    return [
        Hint(move, spelling(rules, names, move), gains[rules.turn()], exact, value, tuple(gains))
        for value, move, gains, exact in _Adviser(rules, effort).ranking()
    ]


def best_move(rules: Rules, effort: Effort) -> int:
    return _Adviser(rules, effort).ranking()[0].move


def spelling(rules: Rules, names: Sequence[str], move: int) -> str:
    """An action of the seat to move, as `Hint.spelling` has it. Every roll is "roll"."""
    if move & KIND_MASK in (ROLL, REAL_ROLL):
        return "roll"
    notation = GameNotation(rules, list(names))
    return notation.write([move], 0)[0].removeprefix(f"{notation.name(rules.turn())} ")


def expected_pounds(rules: Rules, effort: Effort = FULL, viewer: int | None = None) -> list[float]:
    """Each seat's prospects, by the cards that `viewer` knows: a seat, NOBODY, or with None the rules."""
    return prospects(rules, piles_seen(rules, viewer), effort.races)


class _Adviser:
    def __init__(self, rules: Rules, effort: Effort) -> None:
        self._rules = rules
        self._effort = effort
        self._seat = rules.turn()
        self._leg = leg_of(rules)
        self._held = leg_pounds(rules, self._leg)
        self._stakes = self._stakes_in_each_seat()
        self._on_passing = self._next_round(rules, self._leg)

    def ranking(self) -> list[_Weighed]:
        rules = self._rules
        bets = [move_of(TICKET, racer, 0) for racer in bits(rules.open_tickets())]
        bets += [move_of(PARTNER, other, 0) for other in bits(rules.open_partners(self._seat))]
        weighed = [self._roll(), *(self._weigh(move, after(rules, move), self._leg) for move in bets)]
        weighed += [*self._tiles(), *self._cards()]
        return sorted(weighed, key=lambda each: (-round(each.value, 9), each.move & KIND_MASK, each.move))

    def _stakes_in_each_seat(self) -> list[float]:
        """What a pound for each seat is to the mover: 1 for its own, and below 0 most for the leader's."""
        rules = self._rules
        pounds = expected_pounds(rules, self._effort, self._seat)
        spread = _SPREAD + _SPREAD_A_SPACE * (SPACES - rules.space(rules.behind(NOBODY)))
        threats = [exp((each - max(pounds)) / spread) for each in pounds]
        threats[self._seat] = 0
        total = sum(threats)
        return [-_RIVALRY * threat / total if threat else 1.0 for threat in threats]

    def _next_round(self, rules: Rules, leg: Leg) -> float:
        """What it is to the mover if each seat in turn, itself last, takes the best ticket that is left."""
        seats = rules.seats()
        taken = 0
        for seat in range(seats):
            taken |= rules.tickets(seat)
        worths = [
            leg.ticket(racer, rules.ticket_value(depth))
            for racer in range(RACERS)
            if leg.ticket(racer, rules.ticket(racer)) > _TURN
            for depth in range((taken >> racer * 4 & 15).bit_count(), 4)
        ]
        best = sorted(worths, reverse=True)[:seats]
        return _FORESIGHT * sum(
            max(worth - _TURN, 0) * self._stakes[(self._seat + wait) % seats]
            for wait, worth in enumerate(best, 1)
        )

    def _to_the_mover(self, gains: Sequence[float]) -> float:
        return sum(gain * stake for gain, stake in zip(gains, self._stakes, strict=True))

    def _weigh(self, move: int, later: Rules, leg: Leg) -> _Weighed:
        gains = [then - now for then, now in zip(leg_pounds(later, leg), self._held, strict=True)]
        value = self._to_the_mover(gains) + self._next_round(later, leg) - self._on_passing
        return _Weighed(value, move, gains, leg.exact)

    def _roll(self) -> _Weighed:
        rules = self._rules
        gift = -self._on_passing
        for camel in range(CAMELS):
            if not rules.dice_out() >> min(camel, GREY) & 1:
                chance = 1 / dice_left(rules) / (3 if camel < RACERS else 6)
                for later in (after(rules, move_of(ROLL, camel, steps)) for steps in (1, 2, 3)):
                    if later.phase() == RACING:
                        leg = leg_of(later, _GLANCE if dice_left(later) >= _GLANCE_FROM_DICE else 0)
                        gift += chance * self._next_round(later, leg)
        gains = self._for_the_mover_alone(1.0)
        return _Weighed(1 + gift, ROLL, gains, True)

    def _tiles(self) -> Iterator[_Weighed]:
        rules, effort = self._rules, self._effort
        lying = rules.tile_of(self._seat)
        lifted = leg_of(after(rules, move_of(LIFT, 0, lying))) if lying else self._leg
        samples = effort.legs if dice_left(rules) > effort.exact_dice else 0
        for space in bits(rules.open_spaces()):
            for move in (move_of(TILE, cheers, space) for cheers in (0, 1)):
                later = after(rules, move)  # a tile that no roll can reach changes nothing
                yield self._weigh(move, later, leg_of(later, samples) if lifted.landings[space] else lifted)

    def _cards(self) -> Iterator[_Weighed]:
        rules, seat = self._rules, self._seat
        piles = piles_seen(rules, seat)
        for move in (
            move_of(CARD, racer, pile) for racer in bits(rules.hand(seat)) for pile in (WINNER, LOSER)
        ):
            racer, pile = move_who(move), move_number(move)
            chances = race_of(rules, self._effort.races)[pile]
            prize = next_prize(piles[pile], chances, seat, racer)
            worth = chances[racer] * (prize + 1) - 1
            kept = _PATIENCE * chances[racer] * (prize - _TURN) * (1 - self._leg.race_ends)
            yield _Weighed(worth - kept, move, self._for_the_mover_alone(worth), False)

    def _for_the_mover_alone(self, gain: float) -> list[float]:
        return [gain if seat == self._seat else 0.0 for seat in range(self._rules.seats())]
