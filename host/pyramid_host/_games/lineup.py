"""A game about to be dealt: its seats, its house rules and its owner's file."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from pyramid_rules import catalog

from .._errors import InputError
from .._records import header
from .._records.record import Record
from .._records.words import Words, shown
from . import GAMES, GameKind
from .dealer import Dealer

AnyDealer = Dealer[Any, Any]
BOTS: dict[str, Callable[[AnyDealer], Any]] = {
    "random": lambda dealer: dealer.random_choice(),
    "sensible": lambda dealer: dealer.sensible_choice(),
}
USUAL_PLAYERS = 4
_MOST_DECISIONS = 200_000  # far beyond any real game


@dataclass(frozen=True)
class Lineup:
    game: str
    names: tuple[str, ...]
    bots: tuple[str, ...]  # by seat, with nothing for a person
    rules: tuple[str, ...] = ()  # each as NAME=VALUE
    data: Path | None = None

    @property
    def kind(self) -> GameKind:
        return GAMES[self.game]

    def record(self, moves: Sequence[int] = ()) -> Record:
        """At the game's fullest level."""
        kind = self.kind
        level = header.level_for(kind, len(kind.levels) - 1, len(self.names), ())
        options = catalog.default_options(kind.levels[level])
        record = Record(self.game, level, len(self.names), options, list(self.names), list(moves))
        record.bots = sum(1 << seat for seat, bot in enumerate(self.bots) if bot)
        ruled: set[int] = set()
        for rule in self.rules:
            try:
                header.read_detail(record, "rule", Words(rule.replace("=", " ").split()), ruled)
            except InputError as error:
                raise InputError(f"--rule {shown(rule)}: {error}") from None
        return record

    def deal(self, seed: object) -> AnyDealer:
        kind, record = self.kind, self.record()
        rules = kind.new_rules()
        refusal = rules.start(record.level, record.seats, record.options)
        if refusal:
            raise InputError(kind.notation(rules, record.names).refusal(refusal))
        if self.data and not kind.dealer.DATA:
            raise InputError(f"{kind.title} has no deck or board to read, so leave out --data")
        return kind.dealer(rules, self.names, Random(str(seed)), self.data)

    def run_bots(self, dealer: AnyDealer) -> None:
        """Until the game ends or a person must decide."""
        for _ in range(_MOST_DECISIONS):
            if dealer.finished() or not (bot := self.bots[dealer.decider()]):
                return
            dealer.choose(BOTS[bot](dealer))
        dealer.stalled = True


def add_lineup_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bots",
        default="sensible",
        metavar="A,B",
        help="'random' or 'sensible', repeated to fill the seats (default: sensible)",
    )
    parser.add_argument(
        "--seed", type=int, metavar="N", help="fixes every roll and shuffle (default: a new one)"
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as spoon=30; may be repeated",
    )
    parser.add_argument("--data", type=Path, metavar="FILE", help="your own deck or board, as a TOML file")


def read_game(word: str) -> GameKind:
    return header.read_game(Words([word]))


def read_bots(text: str) -> list[str]:
    known = list(BOTS)
    words = text.replace(",", " ").split()
    if not words:
        raise InputError(f"--bots needs at least one of: {', '.join(known)}")
    return [known[Words([word]).choice("bot", known)] for word in words]


def check_players(kind: GameKind, count: int) -> None:
    header.level_for(kind, len(kind.levels) - 1, count, ())


def read_seed(args: argparse.Namespace) -> int:
    return Random().randrange(10**9) if args.seed is None else int(args.seed)
