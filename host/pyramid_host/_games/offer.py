"""What a phone is offered: a seat's actions, and the fixes that the party's host may make."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pyramid_rules.actions import Action

from .._system.errors import InputError


class Question(NamedTuple):
    """Asked before a number in this range is sent."""

    lowest: int
    highest: int
    text: str


class Number(NamedTuple):
    lowest: int
    highest: int
    move: Callable[[int], int]  # for the number that the player gave
    start: int | None = None  # what the field holds at first
    questions: tuple[Question, ...] = ()


@dataclass(frozen=True)
class Offer:
    group: str
    label: str
    move: int | Number | None  # None asks the device for a roll
    parts: Mapping[str, str | int] = field(default_factory=dict)  # for a page to draw it by
    stakes: str = ""  # what it costs and can pay
    question: str = ""  # asked before it is sent
    refusal: str = ""  # why it is unavailable, if it is

    def as_json(self) -> dict[str, object]:
        extras: dict[str, object] = {
            "stakes": self.stakes,
            "question": self.question,
            "refusal": self.refusal,
        }
        if isinstance(number := self.move, Number):
            extras["number"] = {"lowest": number.lowest, "highest": number.highest}
            extras["start"] = number.start
            extras["questions"] = [question._asdict() for question in number.questions]
        given = {key: value for key, value in extras.items() if value not in ("", None, [])}
        return {"group": self.group, "label": self.label, **self.parts, **given}


class Field(NamedTuple):
    """An argument of a fix."""

    name: str
    values: range
    words: Sequence[str]  # one for each value, or none for a plain number


class Fix(NamedTuple):
    label: str
    fields: tuple[Field, ...]
    action: Action

    def as_json(self) -> dict[str, object]:
        fields = [
            {"name": name, "lowest": values[0], "highest": values[-1], "words": list(words)}
            for name, values, words in self.fields
        ]
        return {"label": self.label, "fields": fields}

    def move(self, values: Sequence[int]) -> int:
        """Raises InputError for values out of range, whose bits would make another move."""
        if len(values) != len(self.fields):
            raise InputError(f"{self.label} takes {len(self.fields)} values, not {len(values)}.")
        for value, (name, allowed, _) in zip(values, self.fields, strict=True):
            if value not in allowed:
                raise InputError(f"Give the {name} as a number from {allowed[0]} to {allowed[-1]}.")
        return self.action.move(*values)
