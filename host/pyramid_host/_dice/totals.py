"""What a throw comes to, rolled by the device's own core and generator."""

from collections.abc import Iterator
from typing import NamedTuple

from pyramid_rules.any_dice import pool as core
from pyramid_rules.dice import Dice

from .._system.errors import InputError
from .throw import Pool, Throw

MOST_ROLLED = 1_000_000  # dice, over all the times


class Landed(NamedTuple):
    faces: list[int]
    dropped: int  # a bit for each
    rerolled: dict[int, int]  # by its place, what a die showed first


def rolls(throw: Throw, times: int, dice: Dice) -> Iterator[tuple[int, list[Landed]]]:
    """Each total, with how every pool landed. The list is used again for the next."""
    if times < 1:
        raise InputError(f"--times must be 1 or more, not {times}")
    if times * throw.dice > MOST_ROLLED:
        most = MOST_ROLLED // throw.dice
        raise InputError(
            f"{throw} can be rolled at most {most:,} times, for the limit of {MOST_ROLLED:,} dice"
        )
    landed: list[Landed] = []

    def value(pool: Pool) -> int:
        landed.append(each := _roll(pool, dice))
        return sum([pool.worth(face) for at, face in enumerate(each.faces) if not each.dropped >> at & 1])

    for _ in range(times):
        landed.clear()
        yield throw.total(value), landed


def _roll(pool: Pool, dice: Dice) -> Landed:
    sides = pool.faces
    faces: list[int] = []
    rerolled = {}
    for _ in range(pool.count):
        face = sides[core.throw(dice, len(sides)) - 1]
        if pool.reroll and pool.reroll.holds(face):
            rerolled[len(faces)], face = face, sides[core.throw(dice, len(sides)) - 1]
        while pool.explode and pool.explode.holds(face):
            faces.append(face)
            face = sides[core.throw(dice, len(sides)) - 1]
        faces.append(face)
    return Landed(faces, core.dropped(faces, len(faces), pool.kept(len(faces)), pool.lowest), rerolled)


def working(throw: Throw, landed: list[Landed]) -> str:
    """As in `[6! 2 (1) 4] + 1`, where the 6 exploded and the 1 was dropped or rerolled."""
    each = iter(landed)
    return throw.spelt(lambda pool: f"[{' '.join(_shown(pool, next(each)))}]")


def _shown(pool: Pool, landed: Landed) -> Iterator[str]:
    for at, face in enumerate(landed.faces):
        if at in landed.rerolled:
            yield f"({landed.rerolled[at]})"
        text = f"{face}!" if pool.explode and pool.explode.holds(face) else str(face)
        if landed.dropped >> at & 1:
            yield f"({text})"
        else:
            yield f"{text}*" if pool.success and pool.worth(face) else text
