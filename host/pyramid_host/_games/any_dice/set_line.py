"""A record's `set` line, as in `set 2d20kh1+3` or `set red d3, blue d3, bag of dice, called Race`."""

import re
from collections.abc import Iterator

from pyramid_rules.any_dice.dice_set import MOST_DICE, MOST_MODIFIER, MOST_SIDES

from ..._system.errors import InputError
from ..._text.words import STOPS, Quoted, Words, fold, in_quotes, quote, shown, tidy_text
from ..notation import MOST_TITLE_LETTERS
from .sets import DiceSet, Die, new_die, plain_faces, read_face

_DICE = re.compile(r"([0-9]{0,9})d([0-9]{1,9}|%)(?:k([hl])([0-9]{0,9}))?([-+][0-9]{1,9})?")
_MODIFIER = re.compile(r"[-+][0-9]*")
_KEYWORDS = ("bag", "called", "faces", "keep", "of")


def word_for(text: str) -> str:
    """A face, a name or a title as one word that cannot be taken for anything else."""
    folded = fold(text)
    doubtful = folded in (*_KEYWORDS, "-", ":") or _DICE.fullmatch(folded) or text[-1] in STOPS
    return in_quotes(text) if doubtful else quote(text)


def write_set(dice_set: DiceSet) -> str:
    runs = dice_set.runs()
    if len(runs) == 1 and runs[0][1].is_plain() and not runs[0][1].label():
        clauses = [dice_set.formula()]
    else:
        clauses = [" ".join(_run_words(count, die)) for count, die in runs]
        if dice_set.keep:
            clauses.append(f"keep {'lowest' if dice_set.keep_lowest else 'highest'} {dice_set.keep}")
        if dice_set.modifier:
            clauses.append(f"{dice_set.modifier:+}")
    if dice_set.bag:
        clauses.append(f"bag of {dice_set.bag}")
    if dice_set.title:
        clauses.append(f"called {word_for(dice_set.title)}")
    return "set " + ", ".join(clauses)


def _run_words(count: int, die: Die) -> Iterator[str]:
    if label := die.label():
        yield in_quotes(label) if _MODIFIER.fullmatch(fold(label)) else word_for(label)
    yield f"{count if count > 1 else ''}d{len(die.faces)}"
    if not die.is_plain():
        yield "faces"
        yield from (word_for(face.text) for face in die.faces)


def read_set(words: Words) -> DiceSet:
    dice: list[Die] = []
    label: list[str] = []
    title = keep = bag = None
    modifier, lowest = 0, False
    while words:
        word = words.take("dice")
        bare = "" if isinstance(word, Quoted) else fold(word)
        if found := _DICE.fullmatch(bare):
            dice += _read_run(found, " ".join(label), words)
            label = []
            modifier += int(found[5] or 0)
            if found[3]:
                keep, lowest = int(found[4] or 1), found[3] == "l"
        elif bare == "keep":
            lowest = words.choice("dice to keep", ("highest", "lowest")) == 1
            keep = words.number("number to keep", 1, MOST_DICE, "A3") if words.peek().isdigit() else 1
        elif bare == "bag":
            words.skip("of")
            bag = fold(words.take("bag")) if words.peek() in ("results", "dice") else "results"
        elif bare == "called":
            title = tidy_text(" ".join(words.rest()), "title", MOST_TITLE_LETTERS)
        elif bare == "+" and _DICE.fullmatch(words.peek()):
            continue
        elif _MODIFIER.fullmatch(bare):
            size = words if len(bare) == 1 else Words([bare[1:]])
            modifier += int(bare[0] + "1") * size.number("modifier", 0, MOST_MODIFIER, "A1")
        else:
            label.append(word)
    if label or not dice:
        typed = f", not '{shown(' '.join(label))}'" if label else ""
        raise InputError(f"expected dice such as 2d6{typed}")
    return DiceSet(title, tuple(dice), modifier, keep, lowest, bag)


def _read_run(found: re.Match[str], label: str, words: Words) -> list[Die]:
    count = Words([found[1] or "1"]).number("number of dice", 1, MOST_DICE, "A1")
    sides = Words(["100" if found[2] in ("%", "00") else found[2]]).number(
        "number of sides", 2, MOST_SIDES, "A1"
    )
    faces = plain_faces(sides)
    if words.peek() == "faces":
        words.take("faces")
        faces = tuple(read_face(words.take(f"face {at + 1} of {sides}")) for at in range(sides))
    return [new_die(label, faces)] * count
