"""A set in words, as in `2d20kh1+3` or `red d3, blue d3, bag of dice, called Race`."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from pyramid_rules.any_dice.dice_set import (
    HIGHEST_VALUE,
    LOWEST_VALUE,
    MOST_AT_ONCE,
    MOST_DICE,
    MOST_IN_BAG,
    MOST_MODIFIER,
    MOST_ROLLS,
    MOST_SIDES,
)

from ..._dice.notation import read_throw
from ..._dice.throw import Pool, Throw, plain_kind
from ..._system.errors import InputError
from ..._text.words import Quoted, Words, fold, shown, tidy_text
from ..notation import MOST_TITLE_LETTERS
from .sets import ONE_POOL, DiceSet, Die, is_notation, moves_of, new_die, number_faces, read_face
from .sets import word_for as word_for

_MOST_WORDS = 1000  # eight dice with 100 faces each fit
_MODIFIER = re.compile(r"[-+][0-9]*")
_NEW_DICE = re.compile(r"\(*[0-9]*d[0-9%f]")

_Terms = tuple[list[tuple[Pool, int]], int]  # each pool with what it is multiplied by, and the modifier


def write_set(dice_set: DiceSet) -> str:
    clauses = [dice_set.formula() if len(dice_set.runs()) == 1 else dice_set.listed()]
    if dice_set.bag:
        clauses.append(f"bag of {dice_set.bag}")
    if dice_set.at_once > 1:
        clauses.append(f"draw {dice_set.at_once}")
    if dice_set.most_rolls:
        clauses.append(f"rolls {dice_set.most_rolls}")
    if dice_set.title:
        clauses.append(f"called {word_for(dice_set.title)}")
    return "set " + ", ".join(clauses)


def read_typed_set(words: Sequence[str]) -> DiceSet:
    return _read(words, _take_dice, lone_keep=True)


def read_set(words: Words) -> DiceSet:
    """A record's line. Nothing tells a stored record from a new one, so a stored meaning holds, aloud."""
    line = words.rest()
    try:
        stored = _read(line, _take_stored_dice, lone_keep=False)
        moves_of(stored)
    except InputError:
        return read_typed_set(line)
    with suppress(InputError):
        if read_typed_set(line) == stored:
            return stored
    _tell(shown(" ".join(line)), stored)
    return stored


@lru_cache  # so that it is said once
def _tell(line: str, stored: DiceSet) -> None:
    digits = " A d066 has 66 sides, and (d66) is two d6 read as digits." if "d066" in stored.listed() else ""
    logging.getLogger(__name__).warning(
        "In a record, 'set %s' means '%s', unlike in 'pyramid roll'. Write that if it is meant.%s",
        *(line, write_set(stored), digits),
    )


def _read(line: Sequence[str], take_dice: Callable[[list[str]], _Terms | None], lone_keep: bool) -> DiceSet:
    """`lone_keep` says that a keep such as `kh` is for its own dice, and not for the whole set."""
    if len(line) > _MOST_WORDS:
        raise InputError(f"a set is over the limit of {_MOST_WORDS:,} words")
    left = list(line)
    dice: list[Die] = []
    label: list[str] = []
    picked: list[Pool] = []
    found = DiceSet(None, ())
    while left:
        bare = "" if isinstance(left[0], Quoted) else fold(left[0])
        terms = take_dice(left) if bare else None
        words = Words(left if terms else left[1:])
        if terms:
            found = replace(found, modifier=found.modifier + terms[1])
            for at, (pool, scale) in enumerate(terms[0], 1):
                dice += _dice_of(pool, scale, " ".join(label), words if at == len(terms[0]) else Words([]))
                label = []
                if pool.keep:
                    picked.append(pool)
                    found = replace(found, keep=pool.keep, keep_lowest=pool.lowest != (scale < 0))
        elif bare == "keep":
            if lone_keep and found.keep:
                raise InputError("a set has only one keep (A3)")
            lowest = words.choice("dice to keep", ("highest", "lowest")) == 1
            keep = words.number("number to keep", 1, MOST_DICE, "A3") if words.peek().isdigit() else 1
            found = replace(found, keep=keep, keep_lowest=lowest)
        elif bare == "bag":
            words.skip("of")
            bag = fold(words.take("bag")) if words.peek() in ("results", "dice") else found.bag or "results"
            found = replace(found, bag=bag)
        elif bare == "draw" and words.peek().isdigit():
            found = replace(found, bag="dice", at_once=words.number("number to draw", 1, MOST_AT_ONCE, "A5"))
        elif bare == "rolls" and words.peek().isdigit():
            found = replace(found, most_rolls=words.number("number of rolls", 1, MOST_ROLLS, "A4"))
        elif bare == "called":
            found = replace(found, title=tidy_text(" ".join(words.rest()), "title", MOST_TITLE_LETTERS))
        elif not _MODIFIER.fullmatch(bare):
            label.append(left[0])
        elif bare != "+" or words.peek().lstrip("+-").isdigit() or not words:
            size = words if len(bare) == 1 else Words([bare[1:]])
            change = int(bare[0] + "1") * size.number("modifier", 0, MOST_MODIFIER, "A1")
            found = replace(found, modifier=found.modifier + change)
        left = words.rest()
    if label or not dice:
        typed = f", not '{shown(' '.join(label))}'" if label else ""
        raise InputError(f"expected dice such as 2d6{typed}")
    if lone_keep and picked and picked[0].count < len(dice):
        raise InputError(
            f"'{picked[0]}' keeps from its own dice, and the device can only keep from a whole set; "
            "for that, write as in '2d20, d4, keep highest 1' (A3)"
        )
    return replace(found, dice=tuple(dice))


def _take_dice(left: list[str]) -> _Terms | None:
    """Takes off the words that make one throw, which end where dice follow with no sign between."""
    end = 0
    while end < len(left) and is_notation(left[end]):
        if end and _NEW_DICE.match(fold(left[end])) and fold(left[end - 1])[-1] not in "+-*x\u00d7(":
            if left[end - 1].isdigit():
                both = shown(f"{left[end - 1]} {left[end]}")
                raise InputError(
                    f"'{both}' could be a count of dice or a number and a die: close the gap for a count, "
                    "put a modifier last, and a name in quotes"
                )
            break
        end += 1
    end -= end > 1 and fold(left[end - 1]) == "+"  # which leads to dice with a name
    if not end or (_MODIFIER.fullmatch(fold(left[0])) and "d" not in fold("".join(left[:end]))):
        return None
    throw = read_throw(" ".join(left[:end]))
    del left[:end]
    return list(_scaled(throw, 1)), throw.total(lambda pool: 0)


def _take_stored_dice(left: list[str]) -> _Terms | None:
    """In stored records dice are one word, a d66 has 66 sides, and a last ! only ends the sentence."""
    if not (found := ONE_POOL.fullmatch(fold(left[0]).rstrip("!" * (len(left) == 1)))):
        return None
    del left[0]
    sides = Words(["100" if found[2] in ("%", "00") else found[2]]).number("sides", 2, MOST_SIDES)
    keep = (int(found[4] or 1) or MOST_DICE) if found[3] else 0  # none is as wrong as all, unless replaced
    pool = Pool(int(found[1] or 1), plain_kind(sides), keep=keep, lowest=found[3] == "l")
    return [(pool, 1)], int(found[5] or 0)


def _scaled(throw: Throw, scale: int) -> Iterator[tuple[Pool, int]]:
    for term in throw.terms:
        factor, *others = term.factors
        if others:
            raise InputError("the device adds its dice, and cannot multiply one by another (A3)")
        if isinstance(factor, Throw):
            yield from _scaled(factor, scale * term.scale)
        else:
            yield factor, scale * term.scale


def _dice_of(pool: Pool, scale: int, label: str, words: Words) -> list[Die]:
    """Dice that are taken away, multiplied or counted have what they are worth on their faces."""
    if pool.reroll or pool.explode:
        raise InputError(f"the device throws each die once, so it cannot roll '{pool}' (A3)")
    if pool.keep and pool.success:
        raise InputError(f"the device cannot both keep dice and count successes, as in '{pool}' (A3)")
    count = Words([str(pool.count)]).number("number of dice", 1, MOST_IN_BAG, "A1")
    sides = Words([str(len(pool.faces))]).number("number of sides", 2, MOST_SIDES, "A1")
    values = [scale * pool.worth(face) for face in pool.faces]
    if min(values) < LOWEST_VALUE or max(values) > HIGHEST_VALUE:
        raise InputError(
            f"a face is worth {LOWEST_VALUE} to {HIGHEST_VALUE}, and '{pool}' goes past that (A1)"
        )
    faces = number_faces(values)
    if words.peek() == "faces":
        if values != list(range(1, sides + 1)):
            raise InputError("'faces' comes after plain dice, as in 'd3 faces miss hit crit'")
        words.take("faces")
        faces = tuple(read_face(words.take(f"face {at + 1} of {sides}")) for at in range(sides))
    return [new_die(label, faces)] * count
