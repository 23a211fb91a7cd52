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
    BARGAIN = auto()
    CLOSE_TRADE = auto()
    PAIR = auto()
    RIDE_BACK = auto()


class Terms(NamedTuple):
    """A trade, as the rider who is deciding sees it."""

    gives: tuple[Card, ...] = ()
    gets: tuple[Card, ...] = ()
    asks_for_resource: bool = False  # of the other's choosing


class Answer(NamedTuple):
    label: str
    card: Card | RiderCard | None = None
    other: Rider | None = None
    path: Path = ()
    terms: Terms = Terms()
    declines: bool = False
    bargains: bool = False  # opens the terms of a trade to any cards, which no bot does


@dataclass(frozen=True)
class Decision:
    rider: Rider
    topic: Topic
    question: str
    choices: list[Answer]


ResultT = TypeVar("ResultT")
# A piece of play: it yields each decision and is sent the choice made.
Steps = Generator[Decision, Answer, ResultT]


def agrees(rider: Rider, topic: Topic, question: str, yes: str, no: str) -> Steps[bool]:
    choice = yield Decision(rider, topic, question, [Answer(yes), Answer(no, declines=True)])
    return not choice.declines
