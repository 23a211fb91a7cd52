"""What a game registers on the host. Its parts are imported only when they are used, so `--help` is quick."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pyramid_rules.game import Game

from .._system.errors import InputError
from .account import Outcome
from .actions import Actions
from .dealer import Dealer
from .entries import ENTRIES
from .notation import Notation
from .snapshot import Snapshot

RulesT = TypeVar("RulesT", bound=Game)
SnapshotT = TypeVar("SnapshotT", bound=Snapshot)


@dataclass(frozen=True)
class Parts(Generic[RulesT, SnapshotT]):
    rules: type[RulesT]
    notation: type[Notation[RulesT]]
    actions: type[Actions[RulesT]]
    snapshot: Callable[[RulesT, Sequence[str], int | None], SnapshotT]
    picture: Callable[[SnapshotT], str]
    outcome: Callable[[int, SnapshotT, SnapshotT], Outcome] = lambda move, before, after: Outcome()


class GameKind:
    """One entry of the catalog. A game that only the table can play has no dealer.

    The types of a game's parts are checked against each other in its own `Parts`, and forgotten from here on.
    """

    def __init__(
        self,
        slug: str,
        parts: Callable[[], Parts[Any, Any]],
        dealer: Callable[[], type[Dealer[Any, Any]]] | None = None,
    ) -> None:
        entry = ENTRIES[slug]
        self.slug = slug
        self.index = list(ENTRIES).index(slug)
        self.folder = entry.folder
        self.title = entry.title.decode()
        self.levels = entry.levels
        self.has_dealer = dealer is not None
        self._load_parts = parts
        self._load_dealer = dealer

    @cached_property
    def _parts(self) -> Parts[Game, Snapshot]:
        return self._load_parts()

    def new_rules(self) -> Game:
        return self._parts.rules()

    @property
    def notation(self) -> type[Notation[Game]]:
        return self._parts.notation

    @property
    def actions(self) -> type[Actions[Game]]:
        return self._parts.actions

    def check_dealt(self) -> None:
        if not self.has_dealer:
            raise InputError(f"{self.title} has no rules for bots to play by; 'pyramid sim' has its panel")

    @cached_property
    def dealer(self) -> type[Dealer[Any, Any]]:
        self.check_dealt()
        assert self._load_dealer
        return self._load_dealer()

    def snapshot(self, rules: Game, names: Sequence[str], viewer: int | None = None) -> Snapshot:
        """The game as the seat `viewer` may see it, or else an onlooker."""
        return self._parts.snapshot(rules, names, viewer)

    def picture(self, snapshot: Snapshot) -> str:
        """The table, in `rich` markup."""
        return self._parts.picture(snapshot)

    def outcome(self, move: int, before: Snapshot, after: Snapshot) -> Outcome:
        return self._parts.outcome(move, before, after)
