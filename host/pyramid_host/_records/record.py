"""A game as the host holds it: a header, its moves and its metadata."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from pyramid_rules.catalog import Level

from .._games import GAMES, GameKind
from .._games.notation import Notation


@dataclass
class Record:
    game: str  # its name on the command line
    level: int  # the level at which it began, as an index into the catalog
    seats: int  # at the start; late players follow these in `names`
    options: int
    names: list[str]
    moves: list[int] = field(default_factory=list)
    bots: int = 0  # a bit for each seat
    id: str | None = None
    played: date | None = None  # only ever what a person said
    synced: date | None = None  # when it reached the library: it was played no later
    undone: dict[int, list[int]] = field(default_factory=dict)  # rolls taken back, by the moves before them
    pushed_moves: int | None = None  # how many of the first moves came from `pyramid push`, if it was pushed
    title: str | None = None  # what its owner calls a game of Any dice

    @property
    def kind(self) -> GameKind:
        return GAMES[self.game]

    @property
    def first_level(self) -> Level:
        return self.kind.levels[self.level]

    def begin(self) -> Notation[Any]:
        """The game's notation, over rules that stand before the first move."""
        rules = self.kind.new_rules()
        rules.start(self.level, self.seats, self.options)
        return self.kind.notation(rules, list(self.names))


def facts(game: str, table: Notation[Any], title: str | None = None) -> dict[str, object]:
    """What `replay --json` prints: the game as an onlooker sees it. An owner's title outranks a set's."""
    return GAMES[game].snapshot(table.rules, table.names).facts() | ({"title": title} if title else {})
