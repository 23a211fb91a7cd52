"""The host's half of each game: a package named like its rules module, with `notation` and `dealer`."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from pyramid_rules import catalog
from pyramid_rules.game import Game

if TYPE_CHECKING:
    from .._records.notation import Notation
    from .dealer import Dealer


class Level(NamedTuple):
    """A level of the catalog, with names for its fields."""

    label: bytes
    screen: str
    flags: int
    fewest_seats: int
    most_seats: int
    house_rules: "tuple[catalog.Option, ...]"

    @property
    def title(self) -> str:
        return self.label.decode()

    @property
    def word(self) -> str:
        """As a record spells it."""
        return self.title.lower()

    @property
    def dice_only(self) -> bool:
        return bool(self.flags & catalog.DICE_ONLY)

    @property
    def has_bots(self) -> bool:
        return bool(self.flags & catalog.HAS_BOTS)

    def takes(self, seats: int) -> bool:
        return self.fewest_seats <= seats <= self.most_seats


@dataclass(frozen=True)
class GameKind:
    """One entry of the catalog, with its parts imported on demand."""

    index: int
    slug: str
    module: str
    title: str
    levels: tuple[Level, ...]

    def new_rules(self) -> Game:
        rules: Game = import_module(f"pyramid_rules.{self.module}").Rules()
        return rules

    @cached_property
    def notation(self) -> "type[Notation[Any]]":
        notation: type[Notation[Any]] = import_module(f".{self.module}.notation", __name__).GameNotation
        return notation

    @cached_property
    def dealer(self) -> "type[Dealer[Any, Any]]":
        dealer: type[Dealer[Any, Any]] = import_module(f".{self.module}.dealer", __name__).GameDealer
        return dealer


GAMES = {
    slug: GameKind(index, slug, module, title.decode(), tuple(Level(*level) for level in levels))
    for index, (slug, module, title, levels) in enumerate(catalog.GAMES)
}
