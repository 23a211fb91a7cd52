"""What a position is likely to bring: the leg's results, the race's, and each player's pounds."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from pyramid_rules.camel_up.bets import CARD_PRIZES, FACE_DOWN, LOSER, WINNER, card_colour, card_seat
from pyramid_rules.camel_up.odds import WHOLE
from pyramid_rules.camel_up.rules import RACING, Rules
from pyramid_rules.camel_up.track import CAMELS, FIRST, GREY, LAST, RACERS, SPACES

from ...actions import copy_of
from .solver import HostSolver

_PRIZES = (*CARD_PRIZES, 1)  # for the right cards of a pile in turn, and the last for any more (C19)
_STRAY_CARDS = 0.25  # the share of unseen cards that are taken to be of any colour, whatever the odds
_per_thread = threading.local()


class Leg(NamedTuple):
    """How the leg will end if it is rolled out with no other action."""

    podiums: list[list[float]]  # the chance of each first racer and, within that, of each second
    first: list[float]
    second: list[float]
    landings: list[float]  # by space: how many rolls land there, on average
    race_ends: float  # 0 if the leg was only sampled
    exact: bool

    def ticket(self, racer: int, value: int) -> float:
        """What a ticket pays on average (C14)."""
        return self.first[racer] * (value + 1) + 2 * self.second[racer] - 1


Race = tuple[list[float], list[float]]  # by pile and racer: the chance that its card is right


@dataclass(frozen=True)
class _Scene:
    """Rules that compare equal if the solver would see no difference, so that bets reuse its work."""

    key: tuple[int, ...]
    rules: Rules = field(compare=False)


def _scene(rules: Rules) -> _Scene:
    camels = [rules.place(camel) for camel in range(CAMELS)]
    tiles = [space * rules.tile(space) for space in bits(rules.tile_spaces())]
    return _Scene((rules.dice_out(), *camels, *tiles), rules)


def _solver_at(rules: Rules) -> HostSolver:
    solver: HostSolver = getattr(_per_thread, "solver", None) or HostSolver()
    _per_thread.solver = solver
    solver.forget()
    solver.follow(rules)
    return solver


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def after(rules: Rules, move: int) -> Rules:
    """A copy of the rules, one legal move on."""
    later = copy_of(rules)
    if refusal := later.apply(move):
        raise RuntimeError(f"the core refused move {move} with code {refusal}")
    return later


def dice_left(rules: Rules) -> int:
    return GREY + 1 - rules.rolls()


def leg_of(rules: Rules, samples: int = 0) -> Leg:
    """For a race under way: exactly, or else from so many samples."""
    return _leg(_scene(rules), samples)


@lru_cache(maxsize=512)
def _leg(scene: _Scene, samples: int) -> Leg:
    solver = _solver_at(scene.rules)
    if samples:
        solver.sample_legs(samples)
    else:
        solver.solve()
    weights = solver.podiums()
    whole = sum(map(sum, weights))
    return Leg(
        [[weight / whole for weight in row] for row in weights],
        [sum(row) / whole for row in weights],
        [sum(column) / whole for column in zip(*weights, strict=True)],
        solver.all_landings(),
        solver.race_ends() / WHOLE,
        not samples,
    )


def race_of(rules: Rules, races: int) -> Race:
    """Each racer's chances to win and to lose. The samples depend on the position alone."""
    if rules.phase() == RACING:
        return _race(_scene(rules), races)
    wins, loses = (
        [float(racer == rules.ranked(place)) for racer in range(RACERS)] for place in (FIRST, LAST)
    )
    return wins, loses


@lru_cache(maxsize=128)
def _race(scene: _Scene, races: int) -> Race:
    solver = _solver_at(scene.rules)
    solver.sample_races(races)
    wins, loses = (
        [solver.finishes(place, racer) / races for racer in range(RACERS)] for place in (FIRST, LAST)
    )
    return wins, loses


def leg_pounds(rules: Rules, leg: Leg) -> list[float]:
    """By seat: what its tickets, rolls, tile and partner will pay in this leg, the floor at 0 aside."""
    pounds = []
    for seat in range(rules.seats()):
        total: float = rules.pyramid_tickets(seat)
        for ticket in bits(rules.tickets(seat)):
            total += leg.ticket(ticket >> 2, rules.ticket_value(ticket & 3))
        if 0 < (space := rules.tile_of(seat)) <= SPACES:
            total += leg.landings[space]
        if (partner := rules.partner(seat)) >= 0:
            total += _copied(rules, leg, partner)
        pounds.append(total)
    return pounds


def _copied(rules: Rules, leg: Leg, partner: int) -> float:
    """The partner's best ticket on the leader, or else 1 for one on the second racer or for a roll (C15)."""
    best: dict[int, int] = {}
    for ticket in bits(rules.tickets(partner)):
        best.setdefault(ticket >> 2, rules.ticket_value(ticket & 3))
    total = 0.0
    for first, seconds in enumerate(leg.podiums):
        if first in best or rules.pyramid_tickets(partner):
            total += leg.first[first] * best.get(first, 1)
        else:
            total += sum(seconds[racer] for racer in best)
    return total


Card = tuple[int, int]  # its seat, and its colour or FACE_DOWN


def piles_seen(rules: Rules, viewer: int | None) -> list[list[Card]]:
    """Both piles as a seat may know them, or with None as the rules do. Nothing else here reads a card."""
    piles: list[list[Card]] = [[], []]
    laid = [(pile, index) for pile in (WINNER, LOSER) for index in range(rules.pile_size(pile))]
    for count, (pile, index) in enumerate(laid):
        card = rules.card(pile, index)
        seen = viewer in (None, card_seat(card)) or count < rules.turned()
        piles[pile].append((card_seat(card), card_colour(card) if seen else FACE_DOWN))
    return piles


def prospects(rules: Rules, piles: Sequence[Sequence[Card]], races: int) -> list[float]:
    """By seat: its money, what it holds in this leg exactly, and these finish cards by sampling.

    It counts no later action and no floor at 0, and at the game's end it is the money.
    """
    pounds = [float(rules.score(seat)) for seat in range(rules.seats())]
    if pounds and rules.phase() == RACING:
        pounds = [money + held for money, held in zip(pounds, leg_pounds(rules, leg_of(rules)), strict=True)]
    paid = rules.turned()
    for at, pile in enumerate(piles if pounds else ()):
        if pile[paid:]:
            payouts = card_payouts(pile, race_of(rules, races)[at])
            for (seat, _), payout in zip(pile[paid:], payouts[paid:], strict=True):
                pounds[seat] += payout
        paid = max(paid - len(pile), 0)
    return pounds


def card_payouts(pile: Sequence[Card], chances: Sequence[float]) -> list[float]:
    """What each card of a pile pays on average, the floor at 0 aside.

    An unseen card's colour is guessed from the chances, since people back the favourite.
    """
    payouts = [-1.0] * len(pile)
    for racer, chance in enumerate(chances):
        if chance:
            for at, (right, prize) in enumerate(_claims(pile, chances, racer)):
                payouts[at] += chance * right * (prize + 1)
    return payouts


def next_prize(pile: Sequence[Card], chances: Sequence[float], seat: int, racer: int) -> float:
    """What one more card would win on average, if it proved right."""
    return _claims([*pile, (seat, racer)], chances, racer)[-1][1]


def _claims(pile: Sequence[Card], chances: Sequence[float], racer: int) -> list[tuple[float, float]]:
    """If this racer's cards prove right: for each card, the chance that it is one, and its prize if so."""
    liking = chances[racer] ** 2 / sum(chance**2 for chance in chances)
    guess = (1 - _STRAY_CARDS) * liking + _STRAY_CARDS / RACERS
    unplaced = {seat: 0.0 for seat, colour in pile if colour == racer}  # a seat has one card of a colour
    earlier = [1.0] + [0.0] * (len(_PRIZES) - 1)  # the chance of each number of right cards so far
    claims = []
    for seat, colour in pile:
        right = float(colour == racer)
        if colour == FACE_DOWN:
            right = unplaced.setdefault(seat, 1.0) * guess
            unplaced[seat] -= right
        claims.append((right, sum(chance * prize for chance, prize in zip(earlier, _PRIZES, strict=True))))
        for count in reversed(range(len(_PRIZES) - 1) if right else ()):
            earlier[count + 1] += earlier[count] * right
            earlier[count] *= 1 - right
    return claims
