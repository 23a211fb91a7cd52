"""The exact chances of a set's totals."""

from fractions import Fraction
from functools import lru_cache

from .sets import DiceSet


@lru_cache
def chances(dice_set: DiceSet) -> dict[int, Fraction]:
    """Over a whole bag, its draws fall just as throws would."""
    import icepool

    dice = [icepool.Die([face.value or 0 for face in die.faces]) for die in dice_set.dice]
    if dice_set.bag == "dice":
        total = icepool.Die(dice)
    elif dice_set.keep:
        total = (icepool.lowest if dice_set.keep_lowest else icepool.highest)(dice, keep=dice_set.keep)
    else:
        total = sum(dice[1:], dice[0])
    return {
        outcome + dice_set.modifier: Fraction(ways, total.denominator()) for outcome, ways in total.items()
    }
