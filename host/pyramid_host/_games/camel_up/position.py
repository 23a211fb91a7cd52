"""Positions such as `1:RG 2:B 3:YP 15:K 16:W 6:+ dice=RGBYPX`, read, checked and written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up import track
from pyramid_rules.camel_up.rules import Rules, move_of
from pyramid_rules.camel_up.track import CAMELS, GREY, PLACES, RACERS, SPACES

from ..._system.errors import InputError
from ..._text.words import STOPS, check_length, fold, shown, unknown

LETTERS = "RGBYPKW"  # by camel
DIE_LETTERS = "RGBYPX"
COLOURS = ("red", "green", "blue", "yellow", "purple", "black", "white")
DICE = (*COLOURS[:RACERS], "grey")
PILES = ("winner", "loser")  # of finish cards, in the rules' order
ALL_DICE = (1 << len(DIE_LETTERS)) - 1
SIGNS = {1: "+", -1: "-"}
TILE_WORDS = {**dict.fromkeys(("+", "+1", "cheer"), 1), **dict.fromkeys(("-", "-1", "boo"), -1)}

TILE_REFUSALS = {
    track.NOT_A_TILE_SPACE: "a tile goes on a space from 2 to 16 (C6)",
    track.CAMEL_THERE: "a tile cannot share a space with a camel (C6)",
    track.TILE_THERE: "that space already has a tile (C6)",
    track.BESIDE_TILE: "a tile cannot lie next to another tile (C6)",
}

_EXAMPLE = "as in '1:RG 2:B 3:YP 15:K 16:W'"
_LETTER_OF = {**dict(zip(COLOURS, LETTERS, strict=True)), "grey": "X", "gray": "X"}
_FURTHEST = 3  # spaces past the line, which is one die's reach


@dataclass
class Position:
    stacks: dict[int, list[int]] = field(default_factory=dict)  # camels by space, from the bottom up
    tiles: dict[int, int] = field(default_factory=dict)  # 1 or -1 by space
    dice: int = ALL_DICE  # a bit for each die still in the pyramid

    @classmethod
    def of(cls, rules: Rules) -> "Position":
        position = cls(dice=ALL_DICE & ~rules.dice_out())
        if rules.level() == core.PYRAMID:  # it follows no camels, and keeps a leg's five dice on show
            return cls() if rules.leg_over() else position
        for camel in sorted(range(CAMELS), key=rules.height):
            if rules.space(camel) or rules.phase() != core.SETTING:
                position.stacks.setdefault(rules.space(camel), []).append(camel)
        position.tiles = {space: rules.tile(space) for space in range(SPACES + 1) if rules.tile(space)}
        return position

    def __str__(self) -> str:
        tiles = (f"{space}:{SIGNS[sign]}" for space, sign in sorted(self.tiles.items()))
        dice = "".join(letter for die, letter in enumerate(DIE_LETTERS) if self.dice >> die & 1)
        return " ".join(filter(None, (self.camels(), *tiles, f"dice={dice}")))

    def camels(self) -> str:
        return " ".join(format_stack(space, stack) for space, stack in sorted(self.stacks.items()))

    def race_over(self) -> bool:
        return any(not 1 <= space <= SPACES for space in self.stacks)

    def decided(self) -> bool:
        """Whether no die is left to roll: the race is over, or five dice are out."""
        return self.race_over() or self.dice.bit_count() < 2

    def rules(self) -> Rules:
        """Rules at the Track level that stand in this position. Of a decided one, only the ranking holds."""
        rules = Rules()
        rules.start(core.TRACK, 0, 0)
        for camel in range(CAMELS):  # far from the line while the dice come out
            rules.apply(move_of(core.PLACE, camel, 1 if camel < RACERS else SPACES))
        for die in range(GREY + 1):
            if not self.dice >> die & 1 and not self.decided():
                rules.apply(move_of(core.ROLL, die, 1))
        for space, stack in self.stacks.items():
            for camel in stack:  # a unit past the line waits on space 1, where it is in no tile's way
                rules.apply(move_of(core.PLACE, camel, space if 1 <= space <= SPACES else 1))
        for space, sign in sorted(self.tiles.items()):
            refusal = rules.apply(move_of(core.TILE, sign > 0, space))
            if refusal:
                raise InputError(f"'{space}:{SIGNS[sign]}': {TILE_REFUSALS[refusal]}")
        if self.race_over():  # no move puts a camel past the line by hand
            for space, stack in self.stacks.items():
                for height, camel in enumerate(stack):
                    rules.state[PLACES + camel] = space << 3 | height
        return rules


def format_stack(space: int, stack: list[int]) -> str:
    return f"{space}:{''.join(LETTERS[camel] for camel in stack)}"


def parse_position(text: str) -> Position:
    """Raises InputError, with the reason, unless all seven camels and every tile stand legally."""
    position = Position()
    dice = None
    for word in position_words(text):
        if word.startswith("DICE="):
            if dice is not None:
                raise InputError("'dice=' is given twice")
            position.dice = dice = _read_dice(word.removeprefix("DICE="))
            continue
        space, pieces = _read_space(word)
        if pieces.lower() in TILE_WORDS:
            if space in position.tiles:
                raise InputError(f"space {space} has two tiles (C6)")
            position.tiles[space] = TILE_WORDS[pieces.lower()]
        elif space in position.stacks:
            raise InputError(f"space {space} is listed twice; write its stack once, from the bottom up")
        else:
            position.stacks[space] = read_stack(word)[1]
    _check_camels(position)
    position.rules()  # the core judges the tiles
    return position


def position_words(text: str) -> list[str]:
    """Each part in capitals and in its short form, so that `1: red, green` gives `1:RG`."""
    check_length(text, "position")
    text = fold(text).rstrip(STOPS)
    text = re.sub(r"(?<=[a-z])(?: and |[+-])(?=[a-z])|[,;/&]", " ", text)
    text = re.sub(r"\s*([:=])\s*", r"\1", text).replace("dice:", "dice=")
    words: list[str] = []
    for word in text.split():
        head, mark, pieces = word.rpartition("=" if "=" in word else ":")
        listed_apart = not mark and (word in _LETTER_OF or word in map(str.lower, _LETTER_OF.values()))
        if listed_apart and words and re.search(f"[:=][{LETTERS}X]+$", words[-1]):
            words[-1] += _letters(word)
        else:
            words.append((head + mark + _letters(pieces) if mark else word).upper())
    return words


def _letters(pieces: str) -> str:
    """A colour's letter. What can only be a misspelt colour is refused as one, not letter by letter."""
    if pieces not in (*_LETTER_OF, *TILE_WORDS) and re.fullmatch("[a-z]+[aeiou][a-z]*", pieces):
        raise unknown("colour", pieces, COLOURS)
    return _LETTER_OF.get(pieces, pieces.upper())


def read_stack(word: str) -> tuple[int, list[int]]:
    """The space and the camels of a word such as `3:YP`."""
    space, letters = _read_space(word)
    return space, list(_indexes(letters, LETTERS, f"'{shown(word)}'", "a camel", "K black and W white"))


def _read_space(word: str) -> tuple[int, str]:
    match = re.fullmatch(r"(-?[0-9]{1,4}):(.+)", word)
    if not match:
        raise InputError(f"'{shown(word)}' is not a space, a colon and what stands there, {_EXAMPLE}")
    return int(match[1]), match[2]


def _indexes(letters: str, known: str, where: str, what: str, legend: str) -> Iterator[int]:
    for letter in letters:
        if letter not in known:
            raise InputError(
                f"{where}: '{shown(letter)}' is not {what}; use {' '.join(known)}, with {legend}"
            )
        yield known.index(letter)


def _read_dice(letters: str) -> int:
    dice = 0
    for die in _indexes(letters, DIE_LETTERS, "'dice='", "a die", "X grey"):
        if dice >> die & 1:
            raise InputError(f"'dice=' lists {DIE_LETTERS[die]} twice")
        dice |= 1 << die
    if not dice:
        raise InputError("'dice=' lists no dice, but one always stays in the pyramid (C14)")
    return dice


def _check_camels(position: Position) -> None:
    camels = [camel for stack in position.stacks.values() for camel in stack]
    for camel in range(CAMELS):
        if camels.count(camel) > 1:
            raise InputError(f"the {COLOURS[camel]} camel ({LETTERS[camel]}) is listed twice (C2)")
    missing = [f"{COLOURS[camel]} ({LETTERS[camel]})" for camel in range(CAMELS) if camel not in camels]
    if missing:
        raise InputError(f"every camel needs a space, {_EXAMPLE}; missing: {', '.join(missing)} (C2)")
    beyond = [space for space in position.stacks if not 1 <= space <= SPACES]
    for space in beyond:
        if not 1 - _FURTHEST <= space <= SPACES + _FURTHEST:
            raise InputError(f"there is no space {space}: the track runs from 1 to {SPACES} (C2)")
    if len(beyond) > 1:
        raise InputError("only one unit can be past the line, since that ends the race (C18)")
