"""The decisions that a rider can be asked to make."""

from collections.abc import Generator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from .board import Path
from .kit import Card, RiderCard
from .table import Rider


class Topic(Enum):
    MOVE = auto()
    LEAVE_PAIR = auto()
    RESCUE = auto()
    SOLVE = auto()
    DROP_CRINGE = auto()
    DISCARD = auto()
    OFFER = auto()
    ANSWER_OFFER = auto()
    CLOSE_TRADE = auto()
    PAIR = auto()
    RIDE_BACK = auto()


class Choice(NamedTuple):
    label: str
    card: Card | RiderCard | None = None
    other: Rider | None = None
    path: Path = ()
    declines: bool = False


@dataclass(frozen=True)
class Decision:
    rider: Rider
    topic: Topic
    question: str
    choices: list[Choice]
    offered: Card | None = None  # what a trade would bring this rider


ResultT = TypeVar("ResultT")
# A piece of play: it yields each decision and is sent the choice made.
Steps = Generator[Decision, Choice, ResultT]


def agrees(rider: Rider, topic: Topic, question: str, yes: str, no: str) -> Steps[bool]:
    choice = yield Decision(rider, topic, question, [Choice(yes), Choice(no, declines=True)])
    return not choice.declines
