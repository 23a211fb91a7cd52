"""The registry of games. The host's half of each is a package named like its rules, with these modules:

- `notation` reads and writes its lines in a record.
- `snapshot` says how it stands, as a seat or an onlooker may see it.
- `picture` draws a snapshot, and `account` tells what a move led to.
- `dealer` deals it for `play` and `simulate`. A game that only the table can play has none.
- `phone` and `commentary` are optional; `_table/game.py` says what they export.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from pyramid_rules import catalog
from pyramid_rules.catalog import Level
from pyramid_rules.game import Game

from .._system.errors import InputError
from .account import Outcome
from .dealer import Dealer
from .notation import Notation
from .snapshot import Snapshot, standing


def level_word(level: Level) -> str:
    """The level's name as a record spells it."""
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
    def notation(self) -> type[Notation[Any]]:
        notation: type[Notation[Any]] = self._module("notation").GameNotation
        return notation

    @property
    def has_dealer(self) -> bool:
        return self._has("dealer")

    def check_dealt(self) -> None:
        if not self.has_dealer:
            raise InputError(f"{self.title} has no rules for bots to play by; 'pyramid sim' has its panel")

    @cached_property
    def dealer(self) -> type[Dealer[Any, Any]]:
        self.check_dealt()
        dealer: type[Dealer[Any, Any]] = self._module("dealer").GameDealer
        return dealer

    def standing(self, rules: Game, names: Sequence[str], viewer: int | None) -> Snapshot:
        """The part of a snapshot that all games share."""
        return standing(self.slug, level_word(self.levels[rules.level()]), rules, names, viewer)

    def snapshot(self, rules: Game, names: Sequence[str], viewer: int | None = None) -> Snapshot:
        """The game as the seat `viewer` may see it, or else an onlooker."""
        snapshot: Snapshot = self._module("snapshot").take(rules, names, viewer)
        return snapshot

    def picture(self, snapshot: Snapshot) -> str:
        """The table, in `rich` markup."""
        picture: str = self._module("picture").draw(snapshot)
        return picture

    def outcome(self, move: int, before: Snapshot, after: Snapshot) -> Outcome:
        outcome: Outcome = self._module("account").outcome(move, before, after)
        return outcome

    def optional(self, module: str, name: str) -> Any:
        """Something from a module that a game may lack, or None."""
        return getattr(self._module(module), name, None) if self._has(module) else None

    def _has(self, module: str) -> bool:
        return (Path(__file__).parent / self.folder / f"{module}.py").exists()

    def _module(self, name: str) -> ModuleType:
        return import_module(f".{self.folder}.{name}", __name__)


GAMES = {
    (slug := entry.folder.replace("_", "-")): GameKind(
        index, slug, entry.folder, entry.title.decode(), entry.levels
    )
    for index, entry in enumerate(catalog.GAMES)
}
DEALT_GAMES = {slug: kind for slug, kind in GAMES.items() if kind.has_dealer}
