"""The host's half of each game: a package named like its rules module, with `notation` and `dealer`."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pyramid_rules import catalog
from pyramid_rules.catalog import Level
from pyramid_rules.game import Game

if TYPE_CHECKING:
    from .dealer import Dealer
    from .notation import Notation


def level_word(level: Level) -> str:
    """As a record spells it."""
    return level.label.decode().lower()


def takes_seats(level: Level, seats: int) -> bool:
    return level.fewest_seats <= seats <= level.most_seats


@dataclass(frozen=True)
class GameKind:
    """One entry of the catalog, with its parts imported on demand."""

    index: int
    slug: str
    folder: str
    title: str
    levels: tuple[Level, ...]

    def new_rules(self) -> Game:
        rules: Game = import_module(f"pyramid_rules.{self.folder}").Rules()
        return rules

    @cached_property
    def notation(self) -> "type[Notation[Any]]":
        notation: type[Notation[Any]] = import_module(f".{self.folder}.notation", __name__).GameNotation
        return notation

    @cached_property
    def dealer(self) -> "type[Dealer[Any, Any]]":
        dealer: type[Dealer[Any, Any]] = import_module(f".{self.folder}.dealer", __name__).GameDealer
        return dealer


GAMES = {
    (slug := entry.folder.replace("_", "-")): GameKind(
        index, slug, entry.folder, entry.title.decode(), entry.levels
    )
    for index, entry in enumerate(catalog.GAMES)
}
