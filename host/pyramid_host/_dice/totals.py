"""What a throw comes to: rolled by the device's own core and generator, or as exact chances."""

from collections.abc import Iterator
from fractions import Fraction

from pyramid_rules.any_dice.pool import dropped, roll_pool
from pyramid_rules.dice import Dice

from .._system.errors import InputError
from .notation import Pool, Throw

MOST_ROLLED = 1_000_000  # dice, over all the times
MOST_FACES = 2000  # on all the dice together, for the odds


def rolls(throw: Throw, times: int, dice: Dice) -> Iterator[tuple[int, list[list[int]]]]:
    """Each total, with every pool's faces. The lists are used again for the next."""
    if times < 1:
        raise InputError(f"--times must be 1 or more, not {times}")
    if times * throw.dice > MOST_ROLLED:
        most = MOST_ROLLED // throw.dice
        raise InputError(
            f"{throw} can be rolled at most {most:,} times, for the limit of {MOST_ROLLED:,} dice"
        )
    faces = [[0] * pool.count for pool in throw.pools]
    pools = list(zip(throw.pools, faces, strict=True))
    for _ in range(times):
        total = sum(
            pool.sign * roll_pool(dice, each, pool.sides, pool.keep, pool.lowest) for pool, each in pools
        )
        yield total + throw.modifier, faces


def shown_faces(pool: Pool, faces: list[int]) -> str:
    """As in `[6 (1) 4]`, where the 1 was dropped."""
    out = dropped(faces, pool.count, pool.keep, pool.lowest)
    return "[" + " ".join(f"({face})" if out >> at & 1 else str(face) for at, face in enumerate(faces)) + "]"


def chances(throw: Throw) -> dict[int, Fraction]:
    if sum(pool.count * pool.sides for pool in throw.pools) > MOST_FACES:
        raise InputError(
            f"the odds are for dice with at most {MOST_FACES:,} faces in all, and {throw} has more"
        )
    import icepool

    total = icepool.Die([throw.modifier])
    for pool in throw.pools:
        die = icepool.d(pool.sides)
        if pool.keep == pool.count:
            kept = pool.count @ die
        else:
            kept = (die.lowest if pool.lowest else die.highest)(pool.count, pool.keep)
        total = total + kept if pool.sign > 0 else total - kept
    return {outcome: Fraction(ways, total.denominator()) for outcome, ways in total.items()}
