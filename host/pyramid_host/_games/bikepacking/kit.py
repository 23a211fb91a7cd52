"""A board, its rider cards and its deck, read from a TOML file."""

from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path

from pyramid_rules.bikepacking import rules as bike

from ..._text.tomlfile import Entry, read_toml
from ..._text.words import fold
from .board import Stage, Water

SAMPLE = Path(__file__).with_name("sample.toml")
_DAYS = bike.FINISH_DAY + 1
_MOST_SQUARES = 200  # in one day's stretch
_MOST_COPIES = 100
_MOST_CARDS = 1000
_MOST_CARD_POINTS = 200


class Kind(Enum):
    RESOURCE = "Resource"
    SITUATION = "Situation"
    STORY = "Story"
    CRINGE = "Cringe"


@dataclass(frozen=True, eq=False)
class Card:
    """All copies of a card are the same object."""

    kind: Kind
    name: str
    points: int = 0
    stop: bool = False
    solved_by: tuple[str, ...] = ()  # the names of Resources and rider cards
    thirst: bool = False
    pouch: bool = False
    filter: bool = False
    move: int = 0
    lose: tuple[str, ...] = ()  # the names of the Resources that it takes away
    only: tuple[str, ...] = ()  # the rider cards that it applies to; all, if empty

    def __str__(self) -> str:
        if not self.points:
            return self.name
        return f"{self.name} ({'-' if self.kind is Kind.CRINGE else ''}{self.points})"


@dataclass(frozen=True)
class RiderCard:
    name: str
    boat: bool


@dataclass(frozen=True, eq=False)
class Kit:
    path: Path
    invented: bool
    stages: tuple[Stage, ...]
    riders: tuple[RiderCard, ...]
    cards: tuple[Card, ...]  # a card stands here once for each copy


@cache
def read_kit(path: Path) -> Kit:
    file = read_toml(path)
    file.only("invented", "day", "water", "rider", "resource", "situation", "story", "cringe")
    riders = tuple(_read_rider(entry) for entry in file.entries("rider"))
    cards: list[Card] = []
    for entry in file.entries("resource"):
        cards += _copies(entry, _read_resource(entry))
    _check_names_differ(file)
    reader = _CardReader(riders, cards)
    for key, read in (("situation", reader.situation), ("story", reader.story), ("cringe", reader.cringe)):
        for entry in file.entries(key):
            cards += _copies(entry, read(entry))
    if len(cards) > _MOST_CARDS:
        raise file.error(f"the deck has {len(cards)} cards, and the limit is {_MOST_CARDS}")
    return Kit(path, file.flag("invented"), _read_stages(file), riders, tuple(cards))


def _copies(entry: Entry, card: Card) -> list[Card]:
    return [card] * entry.number("count", 1, _MOST_COPIES, default=1)


def _check_names_differ(file: Entry) -> None:
    """Other cards refer to riders and Resources by name."""
    seen = set()
    for entry in file.entries("rider") + file.entries("resource"):
        name = fold(entry.text("name"))
        if name in seen:
            raise entry.error("an earlier rider or Resource has this name; for copies of a card use 'count'")
        seen.add(name)


def _read_stages(file: Entry) -> tuple[Stage, ...]:
    camps = []
    for entry in file.entries("day"):
        entry.only("name", "squares")
        camps.append(entry.number("squares", 2, _MOST_SQUARES))
    if len(camps) != _DAYS:
        raise file.error(f"the route needs {_DAYS} [[day]] entries, not {len(camps)} (B2)")
    waters: list[list[Water]] = [[] for _ in camps]
    for entry in file.entries("water"):
        entry.only("name", "day", "shore", "lake")
        day = entry.number("day", 1, _DAYS) - 1
        shore = tuple(sorted(set(entry.numbers("shore", 1, camps[day] - 1))))
        if not shore:
            raise entry.error("'shore' must list the squares beside the water")
        waters[day].append(Water(entry.text("name"), shore, entry.flag("lake")))
    return tuple(Stage(camp, tuple(beside)) for camp, beside in zip(camps, waters, strict=True))


def _read_rider(entry: Entry) -> RiderCard:
    entry.only("name", "boat")
    return RiderCard(entry.text("name"), entry.flag("boat"))


def _read_resource(entry: Entry) -> Card:
    entry.only("name", "count", "pouch", "filter")
    if entry.flag("pouch") and entry.flag("filter"):
        raise entry.error("a card cannot be both the Hip Pouch and the Filter")
    return Card(Kind.RESOURCE, entry.text("name"), pouch=entry.flag("pouch"), filter=entry.flag("filter"))


class _CardReader:
    """Reads the cards that may refer to riders and Resources."""

    def __init__(self, riders: tuple[RiderCard, ...], resources: list[Card]) -> None:
        self._riders = [rider.name for rider in riders]
        self._resources = list(dict.fromkeys(card.name for card in resources))

    def situation(self, entry: Entry) -> Card:
        stop_keys = ("points", "solved_by", "thirst")
        entry.only("name", "count", "stop", *stop_keys, "move", "lose", "only")
        if not entry.flag("stop"):
            self._forbid(entry, stop_keys, "a Situation with 'stop = true'")
            return self._acting(entry, Kind.SITUATION)
        self._forbid(entry, ("move", "lose", "only"), "a Situation without STOP")
        solved_by = entry.references("solved_by", "Resource or rider", self._resources + self._riders)
        if not solved_by and not entry.flag("thirst"):
            raise entry.error("a STOP needs 'solved_by': the Resources and riders that solve it (B4)")
        return Card(
            Kind.SITUATION,
            entry.text("name"),
            entry.number("points", 0, _MOST_CARD_POINTS),
            stop=True,
            solved_by=tuple(solved_by),
            thirst=entry.flag("thirst"),
        )

    def story(self, entry: Entry) -> Card:
        entry.only("name", "count", "points", "move", "lose", "only")
        points = entry.number("points", 0, _MOST_CARD_POINTS, default=0)
        if not points:
            return self._acting(entry, Kind.STORY)
        self._forbid(entry, ("move", "lose", "only"), "a Story with no points")
        return Card(Kind.STORY, entry.text("name"), points)

    def cringe(self, entry: Entry) -> Card:
        entry.only("name", "count", "points")
        points = entry.number("points", -_MOST_CARD_POINTS, _MOST_CARD_POINTS)
        return Card(Kind.CRINGE, entry.text("name"), abs(points))

    def _acting(self, entry: Entry, kind: Kind) -> Card:
        return Card(
            kind,
            entry.text("name"),
            move=entry.number("move", -_MOST_SQUARES, _MOST_SQUARES, default=0),
            lose=tuple(entry.references("lose", "Resource", self._resources)),
            only=tuple(entry.references("only", "rider", self._riders)),
        )

    @staticmethod
    def _forbid(entry: Entry, keys: tuple[str, ...], owner: str) -> None:
        for key in keys:
            if key in entry:
                raise entry.error(f"'{key}' belongs only to {owner} (B4)")
