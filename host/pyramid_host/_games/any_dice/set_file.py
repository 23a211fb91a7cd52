"""Reads an owner's TOML file of sets."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyramid_rules.any_dice.dice_set import (
    MOST_AT_ONCE,
    MOST_DICE,
    MOST_IN_BAG,
    MOST_MODIFIER,
    MOST_ROLLS,
    MOST_SIDES,
)

from ..._system.errors import InputError
from ..._text.tomlfile import Entry, read_toml
from ..._text.words import Words, fold, shown, split, tidy_text
from ..notation import MOST_TITLE_LETTERS
from .set_line import read_typed_set
from .sets import (
    COLOURS,
    DiceSet,
    Die,
    moves_of,
    new_die,
    plain_faces,
    read_face,
    split_colour,
)

_DIE_KEYS = ("count", "sides", "faces", "colour", "color")
_SET_KEYS = ("name", "dice", "die", "bag", "draw", "rolls", "modifier", "keep_highest", "keep_lowest")
_BAG_WORDS = ("true", "false", "results", "dice")


def read_sets(path: Path) -> list[DiceSet]:
    """A file is one set, or a list of them, each headed [[set]]."""
    file = read_toml(path)
    for key in ("set", "sets"):
        if key in file:
            file.only(key)
            entries = file.entries(key)
            break
    else:
        entries = [file]
    sets: dict[str, DiceSet] = {}
    for entry in entries:
        each = _read_set(entry)
        if sets.setdefault(fold(each.name()), each) is not each:
            raise entry.error(f"two sets are named '{shown(each.name())}'")
    if not sets:
        raise file.error("it has no sets")
    return list(sets.values())


@contextmanager
def _blamed(entry: Entry) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise entry.error(error) from None


def _read_set(entry: Entry) -> DiceSet:
    start = _read_spelt(entry) if entry.has_text("dice") else _read_tables(entry)
    name, dice = entry.text("name"), start.dice
    if "keep_highest" in entry and "keep_lowest" in entry:
        raise entry.error("give 'keep_highest' or 'keep_lowest', not both")
    lowest = "keep_lowest" in entry or (start.keep_lowest and "keep_highest" not in entry)
    keep = entry.number("keep_lowest" if lowest else "keep_highest", 0, MOST_DICE, start.keep or 0)
    modifier = entry.number("modifier", -MOST_MODIFIER, MOST_MODIFIER, start.modifier)
    bag = _read_bag(entry, len(dice)) if "bag" in entry else "dice" if "draw" in entry else start.bag
    at_once = entry.number("draw", 1, MOST_AT_ONCE, start.at_once)
    rolls = entry.number("rolls", 1, MOST_ROLLS) if "rolls" in entry else start.most_rolls
    with _blamed(entry):
        title = tidy_text(name, "name", MOST_TITLE_LETTERS)
        dice_set = DiceSet(title, dice, modifier, keep or None, lowest and keep > 0, bag, at_once, rolls)
        moves_of(dice_set)
    return dice_set


def _read_spelt(entry: Entry) -> DiceSet:
    """As in `dice = "4d6kh3"`."""
    entry.only(*(key for key in _SET_KEYS if key != "die"))
    line = " ".join(entry.texts("dice"))
    with _blamed(entry):
        return read_typed_set(split(line))


def _read_tables(entry: Entry) -> DiceSet:
    """Dice that are all alike need no table of their own."""
    listed = [*entry.entries("dice"), *entry.entries("die")]
    entry.only(*_SET_KEYS, *(() if listed else _DIE_KEYS))
    entry.text("name")  # a file with nothing in it should not be told about sides
    for each in listed:
        each.only("name", *_DIE_KEYS)
    runs = [_read_dice(each, each.text("name", "")) for each in listed] or [_read_dice(entry, "")]
    return DiceSet(None, tuple(die for run in runs for die in run))


def _read_bag(entry: Entry, count: int) -> str | None:
    """Plain `true` is a bag like the pyramid. A lone die cannot be that, so its faces are drawn."""
    word = entry.keyword("bag", _BAG_WORDS, "false")
    return {"false": None, "true": "dice" if count > 1 else "results"}.get(word, word)


def _read_dice(entry: Entry, label: str) -> list[Die]:
    count = entry.number("count", 1, MOST_IN_BAG, 1)
    typed = entry.labels("faces")
    if "faces" not in entry and "sides" not in entry:
        raise entry.error("a die needs 'sides', as in sides = 6, or a list of 'faces'")
    sides = entry.number("sides", 2, MOST_SIDES) if "sides" in entry else len(typed)
    if "faces" in entry and sides != len(typed):
        raise entry.error(f"'sides' is {sides}, but 'faces' lists {len(typed)}")
    colour = entry.text("colour", entry.text("color", ""))
    with _blamed(entry):
        if colour:
            colour = COLOURS[Words([colour]).choice("colour", COLOURS)]
            label = label if split_colour(label)[0] == colour else f"{colour} {label}"
        return [new_die(label, [read_face(text) for text in typed] or plain_faces(sides))] * count
