"""Reads a sum of dice such as `4d6kh3 - d4 + 2`."""

import re
from dataclasses import dataclass

from .._system.errors import InputError
from .._text.words import check_length, fold, shown

MOST_DICE = 100
MOST_DICE_TO_PICK_FROM = 20
MOST_SIDES = 1000
MOST_MODIFIER = 1_000_000

_EXAMPLES = "write dice as in d20, 2d6+3, 2d20kh or 4d6-L"
_TERM = re.compile(
    r"""\s* (?P<sign>[+-]?) \s* (?:
        (?P<count>[0-9]*) \s* d \s* (?P<sides>[0-9]+|%)
        (?: \s* k (?P<keep>[hl]) \s* (?P<kept>[0-9]*) | \s* - \s* (?P<drop>[hl]) )?
        | (?P<number>[0-9]+)
    ) \s*""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Pool:
    """Dice of one kind, of which the `keep` highest or lowest count."""

    sign: int
    count: int
    sides: int
    keep: int
    lowest: bool

    def __str__(self) -> str:
        kept = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count if self.count > 1 else ''}d{self.sides}{kept}"


@dataclass(frozen=True)
class Throw:
    pools: tuple[Pool, ...]
    modifier: int

    @property
    def dice(self) -> int:
        return sum(pool.count for pool in self.pools)

    def spelt(self, parts: list[str]) -> str:
        """The sum, with one of `parts` in the place of each pool."""
        terms = [
            f"{'-' if pool.sign < 0 else '+'} {part}" for pool, part in zip(self.pools, parts, strict=True)
        ]
        if self.modifier:
            terms.append(f"{'-' if self.modifier < 0 else '+'} {abs(self.modifier)}")
        return " ".join(terms).removeprefix("+ ")

    def __str__(self) -> str:
        return self.spelt(list(map(str, self.pools)))


def read_throw(typed: str) -> Throw:
    check_length(typed, "roll")
    if power := re.search("[\u00b2\u00b3\u00b9\u2070-\u2089]", typed):  # folding would make it a plain digit
        raise InputError(f"cannot read '{power[0]}' in '{shown(typed)}': {_EXAMPLES}")
    text = fold(typed)
    pools: list[Pool] = []
    modifier = at = 0
    while at < len(text):
        term = _TERM.match(text, at)
        if not term or at and not term["sign"]:
            raise _unreadable(text, at)
        sign = -1 if term["sign"] == "-" else 1
        if term["number"]:
            modifier += sign * int(term["number"])
        else:
            pools.append(_pool(sign, term))
        at = term.end()
    throw = Throw(tuple(pools), modifier)
    if not pools:
        raise InputError(f"'{shown(text)}' has no dice: {_EXAMPLES}")
    if throw.dice > MOST_DICE:
        raise InputError(f"'{shown(text)}' has more than the limit of {MOST_DICE} dice")
    if abs(modifier) > MOST_MODIFIER:
        raise InputError(f"'{shown(text)}' adds or takes more than the limit of {MOST_MODIFIER:,}")
    return throw


def _pool(sign: int, term: re.Match[str]) -> Pool:
    spelt = shown(term[0].strip("+- "))
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] in ("%", "00") else int(term["sides"])
    keep = count - 1 if term["drop"] else int(term["kept"] or 1) if term["keep"] else count
    if not count:
        raise InputError(f"'{spelt}' rolls no dice")
    if not 2 <= sides <= MOST_SIDES:
        raise InputError(f"'{spelt}': a die has from 2 to {MOST_SIDES:,} sides")
    if not 1 <= keep <= count:
        raise InputError(f"'{spelt}' keeps {'more dice than it rolls' if keep else 'no dice'}")
    if keep < count > MOST_DICE_TO_PICK_FROM:
        raise InputError(f"'{spelt}' picks from more than the limit of {MOST_DICE_TO_PICK_FROM} dice")
    return Pool(sign, count, sides, keep, term["keep"] == "l" or term["drop"] == "h")


def _unreadable(text: str, at: int) -> InputError:
    rest = text[at:].strip()
    if at and re.match(r"k[hl]|- ?[hl]\b", rest):
        why = "kh, kl, -L or -H comes straight after its dice, and only one of them"
    elif at and _TERM.match(rest):
        why = "put + or - before it"
    elif rest in ("+", "-"):
        why = "nothing follows it"
    else:
        why = _EXAMPLES
    return InputError(f"cannot read '{shown(rest)}'{f' in {shown(text)!r}' if at else ''}: {why}")
