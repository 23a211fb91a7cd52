"""The moves behind a `start` line, and back."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from pyramid_rules.camel_up.rules import PLACE, START, TRACK, Rules, move_number, move_of, move_who
from pyramid_rules.camel_up.track import CAMELS, START_BASES, start_space

from ..._system.errors import InputError
from ..._text.words import fold
from .position import Position, format_stack, parse_position


def read_start(text: str) -> Position:
    position = parse_position(text)
    if position.tiles or "dice" in fold(text):
        raise InputError("'start' takes camels only; tiles and dice come as moves (C4)")
    if position.race_over():
        raise InputError("camels start on the spaces from 1 to 16 (C2)")
    return position


def start_moves(position: Position) -> list[int]:
    """One move if the dice could have rolled this start, and otherwise one for each camel."""
    spaces = {camel: space for space, stack in position.stacks.items() for camel in stack}
    number = 0
    for camel in reversed(range(CAMELS)):
        faces = [start_space(camel, steps) for steps in (1, 2, 3)]
        if spaces[camel] not in faces:
            return place_moves(sorted(position.stacks.items()))
        stack = position.stacks[spaces[camel]]
        height = sum(below < camel for below in stack[: stack.index(camel)])
        number = number * START_BASES[camel] + faces.index(spaces[camel]) + 3 * height
    return [START | number << 5]


def place_moves(stacks: Iterable[tuple[int, list[int]]]) -> list[int]:
    return [move_of(PLACE, camel, space) for space, stack in stacks for camel in stack]


def after(moves: Sequence[int]) -> Position:
    """Where these moves leave the camels, from an empty track."""
    rules = Rules()
    rules.start(TRACK, 0, 0)
    for move in moves:
        rules.apply(move)
    return Position.of(rules)


def write_start(moves: Sequence[int]) -> str:
    """A `start` line if that reads back to these very moves, and otherwise a `place` line."""
    position = after(moves)
    if sum(map(len, position.stacks.values())) == CAMELS and start_moves(position) == list(moves):
        return f"start {position.camels()}"
    runs = groupby(moves, move_number)
    return "place " + " ".join(format_stack(space, list(map(move_who, run))) for space, run in runs)
