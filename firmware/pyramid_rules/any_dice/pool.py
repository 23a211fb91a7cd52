"""Throwing dice and keeping some, for the rules and for `pyramid roll` alike. Nothing here allocates."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..dice import Dice


def throw(dice: "Dice", sides: int) -> int:
    return 1 + dice.below(sides)


def dropped(values: list[int], count: int, keep: int, lowest: bool) -> int:
    """A bit for each of the first `count` values that is not kept. Of equal ones, the last goes first."""
    mask = 0
    for _ in range(count - keep):
        worst = -1
        for at in range(count):
            if not mask >> at & 1 and (
                worst < 0 or (values[at] >= values[worst] if lowest else values[at] <= values[worst])
            ):
                worst = at
        mask |= 1 << worst
    return mask


def kept_sum(values: list[int], count: int, keep: int, lowest: bool) -> int:
    mask = dropped(values, count, keep, lowest)
    total = 0
    for at in range(count):
        if not mask >> at & 1:
            total += values[at]
    return total
