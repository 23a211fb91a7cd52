"""What a text of dice means: sums and products of numbers and of pools of like dice."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

FATE = "F"
DIGITS = ("66", "666")
COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    "<>": operator.ne,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}


def plain_kind(sides: int) -> str:
    """What follows the `d` of a die that is numbered from 1. A zero in front tells it from digits."""
    return f"0{sides}" if str(sides) in DIGITS else str(sides)


def faces_of(kind: str) -> tuple[int, ...]:
    if kind in DIGITS:
        return tuple(int("".join(digits)) for digits in product("123456", repeat=len(kind)))
    return (-1, 0, 1) if kind == FATE else tuple(range(1, int(kind) + 1))


@dataclass(frozen=True)
class Condition:
    comparison: str
    number: int

    def holds(self, face: int) -> bool:
        return bool(COMPARISONS[self.comparison](face, self.number))

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"


@dataclass(frozen=True)
class Pool:
    """Dice of one kind. They are rerolled or explode, then some are kept, and those are added or counted."""

    count: int
    kind: str
    reroll: Condition | None = None
    explode: Condition | None = None
    keep: int = 0  # 0 for all
    drop: int = 0  # only of exploding dice, whose number is not known beforehand
    lowest: bool = False  # the end that is kept
    success: Condition | None = None

    @cached_property
    def faces(self) -> tuple[int, ...]:
        return faces_of(self.kind)

    def meeting(self, condition: Condition | None) -> list[int]:
        return list(filter(condition.holds, self.faces)) if condition else []

    def kept(self, rolled: int) -> int:
        return self.keep or rolled - self.drop

    def worth(self, face: int) -> int:
        return int(self.success.holds(face)) if self.success else face

    def __str__(self) -> str:
        text = f"{self.count if self.count > 1 else ''}d{self.kind}"
        if self.reroll:
            text += "ro" + str(self.reroll).removeprefix("=" * (self.reroll.number >= 0))
        if self.keep:
            pick = f"k{'l' if self.lowest else 'h'}{self.keep}"
        else:
            pick = f"d{'h' if self.lowest else 'l'}{self.drop}" if self.drop else ""
        success = str(self.success or "")
        if not self.explode:
            return text + pick + success
        return text + (f"!{pick}{success}" if pick else f"{success}!")


@dataclass(frozen=True)
class Product:
    factors: tuple["Pool | Throw", ...]
    scale: int  # with the term's sign


@dataclass(frozen=True)
class Throw:
    terms: tuple[Product, ...]
    modifier: int

    def pools(self) -> Iterator[Pool]:
        for term in self.terms:
            for factor in term.factors:
                yield from factor.pools() if isinstance(factor, Throw) else [factor]

    @property
    def dice(self) -> int:
        return sum(pool.count for pool in self.pools())

    def total(self, value: Callable[[Pool], int]) -> int:
        """`value` is asked about each pool, from left to right."""
        total = self.modifier
        for term in self.terms:
            part = term.scale
            for factor in term.factors:
                part *= factor.total(value) if isinstance(factor, Throw) else value(factor)
            total += part
        return total

    def spelt(self, text: Callable[[Pool], str]) -> str:
        """With `text` in the place of each pool, from left to right."""
        parts = []
        for term in self.terms:
            factors = [
                f"({each.spelt(text)})" if isinstance(each, Throw) else text(each) for each in term.factors
            ]
            if abs(term.scale) != 1:
                factors.append(str(abs(term.scale)))
            parts.append(f"{'-' if term.scale < 0 else '+'} {' * '.join(factors)}")
        if self.modifier:
            parts.append(f"{'-' if self.modifier < 0 else '+'} {abs(self.modifier)}")
        return " ".join(parts).removeprefix("+ ")

    def __str__(self) -> str:
        return self.spelt(str)
