"""A game about to be dealt: its seats, its house rules and its owner's file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import methodcaller
from pathlib import Path
from random import Random
from typing import Any

from .._games import GAMES, GameKind
from .._games.dealer import EDITION, Dealer
from .._records import header
from .._records.record import Record
from .._system.errors import InputError
from .._text.words import Words, shown
from .own_bots import is_file

AnyDealer = Dealer[Any, Any]
BOTS: dict[str, Callable[[AnyDealer], Any]] = {
    bot: methodcaller(f"{bot}_choice") for bot in (*Dealer.BOTS, "strong")
}
_MOST_DECISIONS = 200_000  # far beyond any real game


@dataclass(frozen=True)
class Lineup:
    game: str
    names: tuple[str, ...]
    bots: tuple[str, ...]  # by seat, with "" for a person
    rules: tuple[str, ...] = ()  # each as NAME=VALUE
    data: Path | None = None
    edition: int = EDITION
    late: tuple[str, ...] = ()  # where each of the last seats joins

    @property
    def kind(self) -> GameKind:
        return GAMES[self.game]

    def record(self, moves: Sequence[int] = ()) -> Record:
        """A record of these seats and moves, at the game's fullest level."""
        kind = self.kind
        level = header.level_for(kind, len(kind.levels) - 1, len(self.names), ())
        options = kind.levels[level].default_options()
        seats = len(self.names) - len(self.late)
        record = Record(self.game, level, seats, options, list(self.names), list(moves))
        record.bots = sum(1 << seat for seat, bot in enumerate(self.bots) if bot)
        ruled: set[int] = set()
        for rule in self.rules:
            try:
                header.read_detail(record, "rule", Words([rule]), ruled)
            except InputError as error:
                raise InputError(f"--rule {shown(rule)}: {error}") from None
        return record

    def deal(self, seed: object, opening: Sequence[int] = (), rng: Random | None = None) -> AnyDealer:
        """The dealer takes over after the legal moves of `opening`, and does not count them as its own."""
        kind, record = self.kind, self.record()
        for bot in self.bots:
            if bot and bot not in kind.dealer.BOTS and not is_file(bot):
                raise InputError(
                    f"{kind.title} has no '{bot}' bot; its bots are {', '.join(kind.dealer.BOTS)}"
                )
        if self.late and not kind.dealer.LATE_PLAYERS:
            raise InputError(f"{kind.title} has no late players, so leave out --late")
        if record.seats < (fewest := record.first_level.fewest_seats):
            raise InputError(f"--late takes the last of the --players, and {fewest} must be left to start")
        rules = kind.new_rules()
        refusal = rules.start(record.level, record.seats, record.options)
        if refusal:
            raise InputError(kind.notation(rules, record.names).refusal(refusal))
        for move in opening:
            rules.apply(move)
        if self.data and not kind.dealer.DATA:
            raise InputError(f"{kind.title} has no deck or board to read, so leave out --data")
        dealer = kind.dealer(rules, self.names[: record.seats], rng or Random(str(seed)), self.data)
        dealer.edition = self.edition
        for name, place in zip(self.names[record.seats :], self.late, strict=True):
            try:
                dealer.expect(name, place)
            except InputError as error:
                raise InputError(f"--late {shown(place)}: {error}") from None
        return dealer

    def run_bots(self, dealer: AnyDealer, choose: Callable[[Any], None] | None = None) -> None:
        """Let the built-in bots play until the game ends or another seat must decide."""
        for _ in range(_MOST_DECISIONS):
            if dealer.finished() or (bot := self.bots[dealer.decider()]) not in BOTS:
                return
            (choose or dealer.choose)(BOTS[bot](dealer))
        dealer.stalled = True
