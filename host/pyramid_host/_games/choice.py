"""What a phone is offered. A game's optional `phone` module exports `choices(rules, names, seat)`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Number(NamedTuple):
    lowest: int
    highest: int
    move: Callable[[int], int]  # for the number that the player gave


@dataclass(frozen=True)
class Choice:
    group: str
    label: str
    move: int | Number | None  # None asks the device for a roll
    parts: Mapping[str, str | int] = field(default_factory=dict)  # for a page to draw it by


ROLL = Choice("roll", "Roll", None)
