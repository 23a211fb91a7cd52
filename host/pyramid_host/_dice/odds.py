"""The exact chances of a throw's totals."""

import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import count
from typing import Any

from .._system.errors import InputError
from .throw import Pool, Throw

RARE = 1_000_000  # an exploding die is followed until only one in this many would go on
MOST_FACES = 2000  # on all the dice together
MOST_FACES_TO_PICK_FROM = 400  # on exploding dice of which only some are kept
MOST_TOTALS = 50_000
MOST_PAIRS = 2_100_000  # of totals that are added or multiplied, which is enough for any plain sum


def most_explosions(pool: Pool) -> int:
    chance = Fraction(len(pool.meeting(pool.explode)), len(pool.faces))
    return next(depth for depth in count() if chance ** (depth + 1) * RARE <= 1)


def chances(throw: Throw) -> dict[int, Fraction]:
    """In the order of the totals."""
    picked = [pool for pool in throw.pools() if pool.explode and (pool.keep or pool.drop)]
    for pools, most, what in (
        (list(throw.pools()), MOST_FACES, "dice with"),
        (picked, MOST_FACES_TO_PICK_FROM, "a keep or a drop of exploding dice with"),
    ):
        if sum(pool.count * len(pool.faces) * (1 + most_explosions(pool)) for pool in pools) > most:
            extra = ", counting each explosion's die" if any(pool.explode for pool in pools) else ""
            raise InputError(
                f"the odds are for {what} at most {most:,} faces in all{extra}; {throw} has more"
            )
    total = _Sums().of(throw)
    every_way = total.denominator()
    return {outcome: Fraction(ways, every_way) for outcome, ways in total.items() if ways}


class _Sums:
    """Weighs each step before taking it, since a product can have far more totals than faces."""

    def __init__(self) -> None:
        self._pairs = 0

    def of(self, throw: Throw) -> Any:
        import icepool

        total = icepool.Die([throw.modifier])
        for term in throw.terms:
            part = icepool.Die([term.scale])
            for factor in term.factors:
                die = self.of(factor) if isinstance(factor, Throw) else _pool_total(factor)
                part = self._join(operator.mul, part, die)
            total = self._join(operator.add, total, part)
        return total

    def _join(self, how: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
        ends = [
            how(one, other)
            for one in (left.min_outcome(), left.max_outcome())
            for other in (right.min_outcome(), right.max_outcome())
        ]
        pairs = len(left) * len(right)
        self._pairs += pairs
        if min(pairs, max(ends) - min(ends)) > MOST_TOTALS or self._pairs > MOST_PAIRS:
            raise InputError(
                f"these dice multiply past the limit for the odds: {MOST_TOTALS:,} totals, "
                f"from {MOST_PAIRS:,} pairs"
            )
        return how(left, right)


def _pool_total(pool: Pool) -> Any:
    import icepool

    def kept(dice: list[Any]) -> Any:
        all_dice, keep = icepool.Pool(dice), pool.kept(len(dice))
        chosen = all_dice.lowest(keep) if pool.lowest else all_dice.highest(keep)
        return chosen.sum(pool.worth) if pool.success else chosen.sum()

    die = icepool.Die(pool.faces)
    if pool.reroll:
        die = die.map(dict.fromkeys(pool.meeting(pool.reroll), die))
    picks = pool.keep or pool.drop
    if not pool.explode:
        return kept([die] * pool.count) if picks else pool.count @ die.map(pool.worth)
    hot = pool.meeting(pool.explode)

    def chain(worth: Callable[[int], Any]) -> Any:
        """A die and those that it sets off."""
        rest = die.map(worth)
        for _ in range(most_explosions(pool)):
            rest = icepool.Die([rest + worth(face) if face in hot else worth(face) for face in pool.faces])
        return rest

    if not picks:
        return pool.count @ chain(pool.worth)
    # Each explosion is a die of its own to keep or drop, so first count those that exploded and the rest.
    numbers = pool.count @ chain(lambda face: icepool.Vector((1, 0) if face in hot else (0, 1)))
    exploded, calm = icepool.Die(hot), icepool.Die([face for face in pool.faces if face not in hot])
    return numbers.map(lambda both: kept([exploded] * both[0] + [calm] * both[1]), star=False)
