"""What a seat may do from its phone in Any dice. The set is chosen, and the game ended, on the pyramid."""

from collections.abc import Iterator, Sequence
from functools import partial

from pyramid_rules.any_dice import Rules
from pyramid_rules.any_dice import rules as core

from ..choice import ROLL, Choice, Number
from .sets import set_in


def choices(rules: Rules, names: Sequence[str], seat: int) -> Iterator[Choice]:
    if rules.turn() != seat or not rules.settled():
        return
    if dice_set := set_in(rules):
        yield ROLL
        for at, die in enumerate(dice_set.dice if rules.can_hold() else ()):
            deed = "Let go of" if rules.held() >> at & 1 else "Hold"
            label = f"{deed} die {at + 1}: {die.faces[rules.face(at) - 1].text}"
            yield Choice("hold", label, core.move_of(core.HOLD, 0, rules.held() ^ 1 << at), {"value": at + 1})
    score = partial(core.points_move, core.SCORE, 0)
    if rules.showing() and rules.rolls() and rules.bars():
        yield Choice("score", f"Score the dice: {rules.total()}", score(rules.total()))
    yield Choice("score", "Score, and end my turn", Number(-core.MOST_POINTS, core.MOST_POINTS, score))
    yield Choice("next", "End my turn with no score", core.NEXT)
