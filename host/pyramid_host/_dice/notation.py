"""Reads dice such as `4d6kh3 - d4 + 2` or `(2d6ro1 + 2) * 3`."""

import re
from dataclasses import replace
from math import prod

from .._system.errors import InputError
from .._text.words import check_length, fold, shown
from .throw import COMPARISONS, DIGITS, FATE, Condition, Pool, Product, Throw, plain_kind

MOST_DICE = 100
MOST_DICE_TO_PICK_FROM = 20
MOST_SIDES = 1000
MOST_MODIFIER = 1_000_000
MOST_TOTAL = 10**12
MOST_BRACKETS = 20  # one within another

_EXAMPLES = "write dice as in d20, 2d6+3, 4d6kh3, 6d10>=7 or (d6+2)*3"
_COMPARISON = "|".join(("==", *COMPARISONS))
_CONDITION = rf"({_COMPARISON}) ?(-?[0-9]+)"
_PICK = r"(k) ?([hl]?) ?([0-9]*)|(d)([hl]|(?=[0-9])) ?([0-9]*)|(-) ?([hl])()"

# How the text that cannot be read begins, and what to say of it.
_ADVICE = (
    (r"[-+*x\u00d7(]$", "nothing follows it"),
    (r"\)", "no bracket is open"),
    (r"k|d[hl]|- ?[hl]\b", "kh, kl, dh, dl, -L or -H comes straight after its dice, and only one of them"),
    (
        rf"{_COMPARISON}",
        "it could count the dice that succeed or test the total; "
        "only a count is read, straight after its dice, as in 6d10>=7",
    ),
    (r"ro|!", "ro or ! comes straight after its dice, and only once"),
    (r"r", "some rollers reroll once for r and others until it changes; only ro, for once, is read"),
    (r"/", "rollers round a division differently, so none is read"),
    (r"\(", "put +, - or * before it"),
    (r"[0-9]|d ?[0-9%f]", "put + or - before it"),
)


def read_throw(typed: str) -> Throw:
    check_length(typed, "roll")
    if power := re.search("[\u00b2\u00b3\u00b9\u2070-\u2089]", typed):  # folding would make it a plain digit
        raise InputError(f"cannot read '{power[0]}' in '{shown(typed)}': {_EXAMPLES}")
    text = fold(typed).replace("\u2265", ">=").replace("\u2264", "<=")
    reader = _Reader(text)
    throw = reader.sum(0) if text else Throw((), 0)
    if reader.rest():
        raise reader.unreadable()
    if not throw.terms:
        raise InputError(f"'{shown(text)}' has no dice: {_EXAMPLES}")
    if throw.dice > MOST_DICE:
        raise InputError(f"'{shown(text)}' has more than the limit of {MOST_DICE} dice")
    if _reach(throw) > MOST_TOTAL:
        raise InputError(f"'{shown(text)}' multiplies to more than the limit of {MOST_TOTAL:,}")
    return throw


def _reach(part: Throw | Pool) -> int:
    """A bound on its size either way, explosions aside."""
    if isinstance(part, Pool):
        return part.count * (1 if part.success else part.faces[-1])
    reach = abs(part.modifier)
    for term in part.terms:
        reach += prod(map(_reach, term.factors), start=abs(term.scale) or 1)
    return reach


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._pool_at = 0

    def rest(self) -> str:
        return self._text[self._at :].strip()

    def unreadable(self) -> InputError:
        rest = self.rest()
        why = next((why for start, why in _ADVICE if self._at and re.match(start, rest)), _EXAMPLES)
        return InputError(
            f"cannot read '{shown(rest)}'{f' in {shown(self._text)!r}' if self._at else ''}: {why}"
        )

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(f" ?(?:{pattern})").match(self._text, self._at):
            self._at = found.end()
        return found

    def _operator(self, pattern: str) -> re.Match[str] | None:
        """One that has something after it to work on."""
        return self._take(rf"({pattern})(?= ?-? ?[0-9d(])")

    def sum(self, depth: int) -> Throw:
        terms, modifier = [], 0
        sign = self._operator("[-+]")
        while True:
            term = self._product(-1 if sign and sign[1] == "-" else 1, depth)
            if term.factors:
                terms.append(term)
            else:
                modifier += term.scale
            if not (sign := self._operator("[-+]")):
                break
        if abs(modifier) > MOST_MODIFIER:
            raise InputError(f"'{shown(self._text)}' adds or takes more than the limit of {MOST_MODIFIER:,}")
        return Throw(tuple(terms), modifier)

    def _product(self, scale: int, depth: int) -> Product:
        factors: list[Pool | Throw] = []
        while True:
            if self._operator("-"):
                scale = -scale
            if dice := self._take(r"([0-9]*) ?d ?([0-9]+|%|f)"):
                factors.append(self._pool(dice))
            elif number := self._take("[0-9]+"):
                scale *= int(number[0])
            elif (inner := self._bracket(depth + 1)).terms:
                factors.append(inner)
            else:
                scale *= inner.modifier
            if not self._operator("[*x\u00d7]"):
                return Product(tuple(factors), scale)

    def _bracket(self, depth: int) -> Throw:
        if not self._take(r"\((?=.)"):
            raise self.unreadable()
        if depth > MOST_BRACKETS:
            raise InputError(f"'{shown(self._text)}' is over the limit of {MOST_BRACKETS} nested brackets")
        inner = self.sum(depth)
        if not self._take(r"\)"):
            raise self.unreadable() if self.rest() else InputError(f"'{shown(self._text)}' lacks a ')'")
        return inner

    def _refusal(self, why: str) -> InputError:
        return InputError(f"'{shown(self._text[self._pool_at : self._at].strip())}' {why}")

    def _pool(self, dice: re.Match[str]) -> Pool:
        self._pool_at = dice.start()
        count, typed = int(dice[1] or 1), {"%": "100", "00": "100", "f": FATE}.get(dice[2], dice[2])
        if not count:
            raise self._refusal("rolls no dice")
        if typed != FATE and not 2 <= int(typed) <= MOST_SIDES:
            raise self._refusal(f"is no die: one has from 2 to {MOST_SIDES:,} sides")
        pool = self._again(Pool(count, typed if typed in (FATE, *DIGITS) else plain_kind(int(typed))))
        if pick := self._take(_PICK):
            pool = self._picked(pool, pick)
            if self._take("ro|!"):
                raise self._refusal(
                    "could keep dice before rolling again or after; for after, write ro or ! first"
                )
        if success := self._take(_CONDITION):
            pool = replace(pool, success=_condition(success))
            if not pool.meeting(pool.success):
                raise self._refusal(
                    "counts the dice that succeed, and none can; for the total's chances, roll it with --odds"
                )
            if not (pick or pool.reroll or pool.explode):
                pool = self._again(pool)
        return pool

    def _again(self, pool: Pool) -> Pool:
        """With any reroll or explosion."""
        if reroll := self._take(rf"ro(?: ?({_COMPARISON})? ?((?<=[<=>])-[0-9]+|[0-9]+))?"):
            pool = replace(pool, reroll=_condition(reroll) if reroll[2] else Condition("=", pool.faces[0]))
            if not pool.meeting(pool.reroll):
                raise self._refusal("rerolls a face that the die does not have")
            if pool.kind == FATE and not reroll[2] and self._take("- ?1"):
                raise self._refusal("could reroll a -1 or take 1 away: write ro=-1, with any -1 after it")
        if self._take(rf"! ?(?:{_COMPARISON})? ?(?:(?<=[<=>])-)?[0-9]+"):
            raise self._refusal(
                "could name the faces that explode or those that count; "
                "! explodes the highest face, and a count comes first, as in 6d10>=7! or 6d10<>1"
            )
        if self._take("![!p]"):
            raise self._refusal("compounds or penetrates, and only the plain ! is read")
        if self._take("!"):
            if pool.reroll or self._take("ro"):
                raise self._refusal("could reroll before it explodes or after; use only one of ro and !")
            pool = replace(pool, explode=Condition("=", pool.faces[-1]))
        return pool

    def _picked(self, pool: Pool, pick: re.Match[str]) -> Pool:
        verb, end, typed = (group for group in pick.groups() if group is not None)
        number, keeps = int(typed or 1), verb == "k"
        if verb == "d" and not end and (pick[0].startswith(" ") or not 0 < number < pool.count):
            raise self._refusal("could drop dice or add a die: write dl to drop, or put + or - before it")
        keep = number if keeps else pool.count - number
        if not 1 <= keep <= pool.count:
            raise self._refusal(f"keeps {'more dice than it rolls' if keep > 0 else 'no dice'}")
        if keep == pool.count and not (pool.explode and keeps):
            return pool
        if pool.count > MOST_DICE_TO_PICK_FROM:
            raise self._refusal(f"picks from more than the limit of {MOST_DICE_TO_PICK_FROM} dice")
        pool = replace(pool, lowest=end == ("l" if keeps else "h"))
        return replace(pool, drop=number) if pool.explode and not keeps else replace(pool, keep=keep)


def _condition(found: re.Match[str]) -> Condition:
    return Condition((found[1] or "=").replace("==", "="), int(found[2]))
