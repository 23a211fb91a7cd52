"""A set of dice in names and numbers, and its way to and from the moves that define it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from math import prod

from pyramid_device.games.any_dice.describe import describe, opening
from pyramid_rules.any_dice import Rules
from pyramid_rules.any_dice import dice_set as core
from pyramid_rules.game import KIND_BITS

from ..._dice.throw import FATE, faces_of, plain_kind
from ..._system.errors import InputError
from ..._text.words import STOPS, Quoted, fold, in_quotes, quote, shown, tidy_text

# In the order of the lights' numbers, from 1.
COLOURS = ("red", "green", "blue", "yellow", "purple", "black", "white", "orange", "cyan", "pink", "lime")
BAGS = (None, "results", "dice")  # in the order of the rules' numbers
MOST_WORD_LETTERS = 20  # which is a headline on the panel

ONE_POOL = re.compile(r"([0-9]{0,9})d([0-9]{1,9}|%)(?:k([hl])([0-9]{0,9}))?([-+][0-9]{1,9})?")
_NOTATION = re.compile(
    r"[^a-z]*d(?:[0-9%]|f(?![a-z]{2})|f(?:[kd][hl]|ro)).*"  # it begins as dice do
    r"|[-+*/()<=>!%0-9\u00d7\u2264\u2265]+|[-+*x\u00d7]?[0-9]*d?|-?[hl]|(?:k[hl]?|d[hl]|ro)(?:[^a-z].*)?"
)
_KEYWORDS = ("bag", "called", "faces", "keep", "of")
_NUMBER = re.compile(r"[-+]?[0-9]{1,12}")
_DECIMAL = re.compile(r"[-+]?[0-9]*[.,][0-9]+")


@dataclass(frozen=True)
class Face:
    """It has a number, a word or a colour, or several. `text` spells it, as in `red skull=2`."""

    text: str
    value: int | None
    word: str | None
    colour: str | None


@dataclass(frozen=True)
class Die:
    name: str | None  # without its colour
    colour: str | None
    faces: tuple[Face, ...]

    def label(self) -> str:
        return " ".join(filter(None, (self.colour, self.name)))

    def is_plain(self) -> bool:
        return self.faces == plain_faces(len(self.faces))


@dataclass(frozen=True)
class DiceSet:
    title: str | None
    dice: tuple[Die, ...]
    modifier: int = 0
    keep: int | None = None  # how many count towards the total; None for all
    keep_lowest: bool = False
    bag: str | None = None  # of "results" or of "dice"
    at_once: int = 1  # how many a bag of dice gives
    most_rolls: int | None = None  # in a turn

    def handful(self) -> int:
        """As the rules have it: a large bag is drawn as a handful is, even one die at a time."""
        return self.at_once if self.at_once > 1 or len(self.dice) > core.MOST_DICE else 0

    def runs(self) -> list[tuple[int, Die]]:
        """Neighbouring dice that are alike, with their number."""
        return [(len(list(alike)), die) for die, alike in groupby(self.dice)]

    def formula(self) -> str:
        """The dice, the keep and the modifier, as in `2d20kh1+3`. It reads back as the same."""
        runs = self.runs()
        kinds = [None if die.label() else _kind(die) for _, die in runs]
        if not all(kinds) or (self.keep and len(runs) > 1):
            return self.listed()
        pools = [f"{count if count > 1 else ''}d{kind}" for (count, _), kind in zip(runs, kinds, strict=True)]
        # A record's bare d66 has 66 sides, so digits stand in brackets.
        return re.sub(r"[0-9]*d66.*", r"(\g<0>)", "+".join(pools) + self._ending())

    def listed(self) -> str:
        """The same, with a clause for each kind of dice."""
        clauses = [" ".join(_run_words(count, die)) for count, die in self.runs()]
        if self.keep:
            clauses.append(f"keep {'lowest' if self.keep_lowest else 'highest'} {self.keep}")
        if self.modifier:
            clauses.append(f"{self.modifier:+}")
        return ", ".join(clauses)

    def name(self) -> str:
        """With no title, it goes by the sizes of its dice, as on the panel."""
        sizes = groupby(len(die.faces) for die in self.dice)
        dice = "+".join(f"{len(list(alike))}d{sides}".removeprefix("1") for sides, alike in sizes)
        if self.keep and "+" in dice:
            dice = f"({dice})"
        return self.title or dice + self._ending() + (" bag" if self.bag else "")

    def _ending(self) -> str:
        keep = f"k{'l' if self.keep_lowest else 'h'}{self.keep}" if self.keep else ""
        return keep + (f"{self.modifier:+}" if self.modifier else "")


def _kind(die: Die) -> str | None:
    if die.is_plain():
        return plain_kind(len(die.faces))
    return next((kind for kind in (FATE, "66") if die.faces == number_faces(faces_of(kind))), None)


def _run_words(count: int, die: Die) -> Iterator[str]:
    if label := die.label():
        yield in_quotes(label) if is_notation(label) else word_for(label)
    yield f"{count if count > 1 else ''}d{plain_kind(len(die.faces))}"
    if not die.is_plain():
        yield "faces"
        yield from (word_for(face.text) for face in die.faces)


def is_notation(word: str) -> bool:
    """Whether a word of a set belongs to its dice, and so names none."""
    return not isinstance(word, Quoted) and bool(_NOTATION.fullmatch(fold(word)))


def word_for(text: str) -> str:
    """A face, a name or a title as one word that cannot be taken for anything else."""
    folded = fold(text)
    doubtful = folded in (*_KEYWORDS, "-", ":") or ONE_POOL.fullmatch(folded) or text[-1] in STOPS
    return in_quotes(text) if doubtful else quote(text)


def face_of(value: int | None, word: str | None, colour: str | None) -> Face:
    number = None if value is None else str(value)
    text = " ".join(filter(None, (colour, "=".join(filter(None, (word, number))))))
    return Face(text or "?", value, word, colour)


@lru_cache
def plain_faces(sides: int) -> tuple[Face, ...]:
    return number_faces(range(1, sides + 1))


def number_faces(values: Iterable[int]) -> tuple[Face, ...]:
    return tuple(face_of(value, None, None) for value in values)


def split_colour(text: str) -> tuple[str | None, str]:
    """The colour that the text begins with, and the rest."""
    first, _, rest = " ".join(text.split()).partition(" ")
    return (fold(first), rest) if fold(first) in COLOURS else (None, text.strip())


def read_face(text: str) -> Face:
    colour, rest = split_colour(text)
    word, equals, number = rest.rpartition("=")
    if _DECIMAL.fullmatch(fold(number)):
        raise InputError(f"a face's number must be whole, not '{shown(number.strip())}'")
    value = int(fold(number)) if _NUMBER.fullmatch(fold(number)) else None
    if value is None or (equals and not word.strip()):
        word = rest if value is None else ""
    if value is not None and not core.LOWEST_VALUE <= value <= core.HIGHEST_VALUE:
        raise InputError(
            f"a face's number must be from {core.LOWEST_VALUE} to {core.HIGHEST_VALUE}, not {value}"
        )
    if not colour and fold(word) in COLOURS:  # as in red=3
        colour, word = fold(word), ""
    if word or not (colour or value is not None):
        word = tidy_text(word, "face", MOST_WORD_LETTERS)
    return face_of(value, word or None, colour)


def new_die(label: str, faces: Sequence[Face]) -> Die:
    colour, name = split_colour(label)
    if not 2 <= len(faces) <= core.MOST_SIDES:
        raise InputError(f"a die has 2 to {core.MOST_SIDES} faces, not {len(faces)} (A1)")
    spelt: dict[str, Face] = {}  # records ignore case, so Hit and hit must be one face
    alike = tuple(spelt.setdefault(fold(face.text), face) for face in faces)
    return Die(tidy_text(name, "die's name", MOST_WORD_LETTERS) if name else None, colour, alike)


def moves_of(dice_set: DiceSet) -> list[int]:
    """Raises InputError for a set that the rules cannot hold."""
    _check(dice_set)
    dice, first = dice_set.dice, dice_set.dice[0]
    plain = not dice_set.title and set(dice) == {first} and first.is_plain() and not first.label()
    plain = plain and not (dice_set.most_rolls or dice_set.handful())
    moves = [] if plain else _description(dice_set)
    sides = len(first.faces) if plain else 0
    keep, bag = dice_set.keep or 0, BAGS.index(dice_set.bag)
    return [*moves, core.set_move(len(dice), sides, dice_set.modifier, keep, dice_set.keep_lowest, bag)]


def _check(dice_set: DiceSet) -> None:
    count = len(dice_set.dice)
    if not 1 <= count <= (core.MOST_IN_BAG if dice_set.bag == "dice" else core.MOST_DICE):
        raise InputError(
            f"a set has 1 to {core.MOST_DICE} dice, not {count}; a bag of dice holds {core.MOST_IN_BAG} (A1)"
        )
    if dice_set.at_once > 1 and (dice_set.bag != "dice" or dice_set.at_once > count):
        raise InputError(f"to draw {dice_set.at_once} at a time takes a bag of at least that many dice (A5)")
    if dice_set.handful() and dice_set.modifier:
        raise InputError("the faces from this bag are counted, so they have no total to add to (A3)")
    if abs(dice_set.modifier) > core.MOST_MODIFIER:
        raise InputError(f"a modifier is at most {core.MOST_MODIFIER}, up or down (A1)")
    if dice_set.keep is not None and not 0 < dice_set.keep < count:
        raise InputError(f"of {count} dice, {dice_set.keep} cannot be kept: keep some and drop some (A3)")
    if dice_set.keep and not any(face.value is not None for die in dice_set.dice for face in die.faces):
        raise InputError("only faces with numbers have a highest or a lowest to keep (A3)")
    if dice_set.bag == "dice" and (count < 2 or dice_set.keep):
        raise InputError("a bag of dice needs several, and keeps all that it gives (A5)")
    results = prod(len(die.faces) for die in dice_set.dice)
    if dice_set.bag == "results" and results > core.MOST_RESULTS:
        raise InputError(f"a bag holds {core.MOST_RESULTS} results, and these dice have {results:,} (A5)")


def _description(dice_set: DiceSet) -> list[int]:
    dice = [
        (
            len(die.faces),
            _colour_number(die.colour),
            _stored(die.name),
            () if die.is_plain() else tuple(map(_stored_face, die.faces)),
        )
        for die in dice_set.dice
    ]
    moves = describe(_stored(dice_set.title), dice, dice_set.most_rolls or 0, dice_set.handful())
    if (parts := len(moves) - 1) > core.MOST_PARTS:
        raise InputError(
            f"the set takes {parts} parts of the device's {core.MOST_PARTS}: "
            "use fewer different faces, or shorter words (A2)"
        )
    return moves


def _colour_number(colour: str | None) -> int:
    return COLOURS.index(colour) + 1 if colour else 0


def _stored_face(face: Face) -> tuple[int | None, int, bytes]:
    return face.value, _colour_number(face.colour), _stored(face.word)


def _stored(text: str | None) -> bytes:
    """The panel has only ASCII, so any other text follows its nearest form in that, and a tab."""
    if not text or text.isascii():
        return (text or "").encode()
    from anyascii import anyascii

    return f"{anyascii(text).replace(':', '').strip() or '?'}\t{text}".encode()


def title_in(rules: Rules) -> str | None:
    """That of the last set that had one."""
    return None if rules.describing() else _text(rules, 0)


def set_in(rules: Rules) -> DiceSet | None:
    """The set in use."""
    if not rules.chosen():
        return None
    parts = range(rules.part_count() if rules.described() else 0)
    first = opening(rules.most_rolls(), rules.handful(), rules.count())
    return _decoded(rules.chosen(), first, tuple(map(rules.part, parts)))


@lru_cache
def _decoded(move: int, first: int, parts: tuple[int, ...]) -> DiceSet:
    """From a fresh copy of the rules, so that the cache's key says everything."""
    rules = Rules()
    rules.start(0, 0, 0)
    for each in (first, *(core.PART | part << KIND_BITS for part in parts)) if parts else ():
        rules.apply(each)
    rules.apply(move)
    return DiceSet(
        title_in(rules),
        tuple(_die(rules, die) for die in range(rules.count())),
        core.modifier_of(move),
        core.keep_of(move) or None,
        core.keeps_lowest(move),
        BAGS[rules.bag()],
        rules.handful() or 1,
        rules.most_rolls() or None,
    )


def _die(rules: Rules, die: int) -> Die:
    faces = tuple(
        face_of(
            rules.value(die, face) if rules.has_value(die, face) else None,
            _text(rules, rules.word(die, face)) if rules.word(die, face) else None,
            _colour(rules.face_colour(die, face)),
        )
        for face in range(1, rules.sides(die) + 1)
    )
    name = _text(rules, rules.die_name(die)) if rules.die_name(die) else None
    return Die(name, _colour(rules.die_colour(die)), faces)


def _colour(number: int) -> str | None:
    return COLOURS[number - 1] if number else None


def _text(rules: Rules, at: int) -> str | None:
    room = bytearray(3 * core.MOST_PARTS)
    text = room[: rules.read_text(at, room, len(room))].decode(errors="replace").rpartition("\t")[2]
    return "".join("?" if unicodedata.category(letter) == "Cc" else letter for letter in text) or None
