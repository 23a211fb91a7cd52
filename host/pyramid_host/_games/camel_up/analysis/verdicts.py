"""Each Camel Up decision beside the best one, from what its player could know at the time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pyramid_rules.camel_up.rules import RACING, move_number

from ..actions import GameActions
from .hints import QUICK, hints, spelling
from .moves import Played, as_laid, is_action, is_card, is_unknown_card
from .prospects import after

EFFORT = replace(QUICK, races=3000)


@dataclass(frozen=True)
class Verdict:
    at: int  # the move's index
    seat: int
    leg: int
    move: str  # as a hint spells it
    best: str
    move_words: str  # for people who have never seen a record
    best_words: str
    worth: float
    best_worth: float
    loss: float  # by the hints' `value`, which also weighs the rivals
    sure: bool  # False if the colour of one of the player's own cards is not known


def verdicts_of(record: Played, judging: Callable[[int], None]) -> list[Verdict]:
    """A '?' that was never turned up gets the benefit of the doubt.

    It counts as the best card for its pile, and its owner is not blamed for keeping back any card after it.
    """
    rules = record.begin().rules
    unsure: set[int] = set()
    verdicts = []
    for at, move in enumerate(as_laid(record)):
        if rules.phase() > RACING or not rules.seats():
            break
        if is_action(move):
            judging(at)
            seat, spelt = rules.turn(), spelling(rules, record.names, move)
            actions = hints(rules, record.names, EFFORT)
            if is_unknown_card(move):
                unsure.add(seat)
                cards = (each for each in actions if is_card(each.move))
                played = next(each for each in cards if move_number(each.move) == move_number(move))
            else:
                played = next(each for each in actions if each.spelling == spelt)
            best = next(
                each for each in actions if each is played or seat not in unsure or not is_card(each.move)
            )
            if round(best.value - played.value, 6) <= 0:
                best = played
            word = GameActions(rules, record.names).word
            verdict = Verdict(
                at=at,
                seat=seat,
                leg=rules.legs_ended() + 1,
                move=spelt,
                best=spelt if best is played else best.spelling,
                move_words=word(move).noun,
                best_words=word(move if best is played else best.move).noun,
                worth=played.worth,
                best_worth=best.worth,
                loss=best.value - played.value,
                sure=seat not in unsure,
            )
            verdicts.append(verdict)
        rules = after(rules, move)
    return verdicts
