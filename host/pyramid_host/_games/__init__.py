"""The host's half of each game: a package named like its rules module, with `notation` and `dealer`."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pyramid_rules import catalog
from pyramid_rules.game import Game

if TYPE_CHECKING:
    from .._records.notation import Notation
    from .dealer import Dealer


@dataclass(frozen=True)
class GameKind:
    """One entry of the catalog, with its parts imported on demand."""

    index: int
    slug: str
    module: str
    title: str
    levels: "tuple[catalog.Level, ...]"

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
    slug: GameKind(index, slug, module, title.decode(), levels)
    for index, (slug, module, title, levels) in enumerate(catalog.GAMES)
}
