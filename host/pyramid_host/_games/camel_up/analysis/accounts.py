"""Where each player's pounds came from in a game of Camel Up.

A player's prospects are their money and what their bets will pay on average. Each move changes them, and
each change goes to one named part, so the parts add up to the prospects, which at the end are the money.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from pyramid_rules.camel_up import bets
from pyramid_rules.camel_up.bets import FACE_DOWN, card_change, card_seat
from pyramid_rules.camel_up.rules import REVEAL, Rules, move_number, move_who
from pyramid_rules.game import KIND_MASK

from .moves import Played, Step, as_laid, is_action, is_card, is_roll, steps_of
from .prospects import Card, bits, leg_of, prospects
from .verdicts import EFFORT

PARTS = ("start", "choices", "rivals", "luck", "fixes", "floor")
_LEG_PAYMENTS = (bets.BY_FIRST, bets.BY_SECOND, bets.BY_OTHERS, bets.BY_ROLLS, bets.BY_PARTNER)


@dataclass
class Account:
    parts: dict[str, float]
    money: int  # at the record's end, or when the game dropped to a level without money
    prospects: list[float]  # by how many moves have been made
    luck_by_roll: dict[int, float] = field(default_factory=dict)  # by the move's index


def accounts_of(record: Played, counting: Callable[[int], None]) -> list[Account]:
    rules = record.begin().rules
    accounts = [
        Account(dict.fromkeys(PARTS, 0.0) | {"start": float(money)}, money, [float(money)])
        for money in map(rules.score, range(record.seats))
    ]
    piles: list[list[Card]] = [[], []]
    for at, (step, laid) in enumerate(zip(steps_of(record), as_laid(record), strict=True)):
        if not step.before.seats():
            break
        counting(at)
        if is_card(laid):
            piles[move_number(laid)].append((step.before.turn(), move_who(laid)))
        pounds_now = _prospects(step.after, piles, record.seats)
        for seat, account in enumerate(accounts):
            parts = _parts(step, seat, pounds_now[seat] - account.prospects[-1])
            for part, pounds in parts.items():
                account.parts[part] += pounds
            if is_roll(step.move):
                account.luck_by_roll[at] = parts["luck"]
            account.prospects.append(pounds_now[seat])
            account.money = step.after.score(seat)
    return accounts


def _prospects(rules: Rules, piles: list[list[Card]], seats: int) -> list[float]:
    """A card whose colour is never learnt counts for nothing: a guess would shift with the odds, as luck."""
    known = [[card for card in pile if card[1] != FACE_DOWN] for pile in piles]
    # A game that dropped to a simpler level has no seats, but keeps its money.
    return prospects(rules, known, EFFORT.races) or [float(rules.score(seat)) for seat in range(seats)]


def _parts(step: Step, seat: int, change: float) -> dict[str, float]:
    if step.move & KIND_MASK == REVEAL:
        return {"floor": _forgiven(step, seat)}
    if not is_action(step.move):
        return {"fixes": change}
    whose = "choices" if seat == step.before.turn() else "rivals"
    if not is_roll(step.move):
        return {whose: change}
    mean, forgiven = _mean_of_a_roll(step.before, seat), _forgiven(step, seat)
    return {whose: mean, "floor": forgiven, "luck": change - forgiven - mean}


def _mean_of_a_roll(rules: Rules, seat: int) -> float:
    """What the next roll adds to a seat's prospects, on average over its faces.

    Prospects already average over the faces. That leaves the pyramid ticket, and a partner's copy of it
    if there turns out to be nothing else to copy (C15).
    """
    roller = rules.turn()
    if seat == roller:
        return 1.0
    if seat != rules.partner(roller) or rules.pyramid_tickets(roller):
        return 0.0
    backed = {ticket >> 2 for ticket in bits(rules.tickets(roller))}
    return sum(
        chance
        for first, seconds in enumerate(leg_of(rules).podiums)
        for second, chance in enumerate(seconds)
        if not backed & {first, second}
    )


def _forgiven(step: Step, seat: int) -> int:
    """What a seat owed at this move and did not pay, since money stops at 0 (C16)."""
    _, before, after = step
    turned_up = map(after.nth_card, range(before.turned(), after.turned()))
    pounds = sum(card_seat(card) == seat and card_change(card) == 0 for card in turned_up)
    if after.legs_ended() > before.legs_ended():
        pounds += after.gain(seat, bets.BY_LEG) - sum(after.gain(seat, part) for part in _LEG_PAYMENTS)
    return pounds
