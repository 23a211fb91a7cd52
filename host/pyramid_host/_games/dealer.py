"""What `play` and `simulate` need of a game: a whole table, with the hands and decks that the core lacks."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Generic, TypeVar

from pyramid_rules.game import Game

from .snapshot import Snapshot

RulesT = TypeVar("RulesT", bound=Game)
ChoiceT = TypeVar("ChoiceT")

# Goes up when a correction changes seeded games. A saved game is finished by the edition that dealt it.
EDITION = 2


class Dealer(ABC, Generic[RulesT, ChoiceT]):
    """Deals a game, offers each decision in turn and feeds the outcome to the core.

    Chance is settled inside the dealer, with `rng` alone, so a seed fixes the game.
    """

    BOTS: tuple[str, ...] = ("random", "sensible")  # each has a method, such as `random_choice`
    DATA = ""  # what an owner's file holds, such as "deck"; nothing if the game reads none
    LATE_PLAYERS = False  # whether the rules let anyone join after the start
    HAS_ODDS = False  # whether it has `show_odds`
    caveat = ""  # shown with every result that rests on assumed or invented cards

    def __init__(self, rules: RulesT, names: Sequence[str], rng: Random, data: Path | None = None) -> None:
        """`rules` is started at its fullest level. `data` is an owner's deck or board file."""
        self.rules = rules
        self.names = list(names)
        self.rng = rng
        self.moves: list[int] = []  # all that the core accepted: the game's record
        self.news: list[str] = []  # what everyone saw happen; whoever reads it clears it
        self.watched = True  # False lets a dealer save the time that writing the news takes
        self.edition = EDITION
        self.turns = 0
        self.stalled = False

    def expect(self, name: str, place: str) -> None:
        """Before play, keep the next seat for a late player. `place` is where they join, as typed."""
        raise NotImplementedError

    def feed(self, move: int) -> None:
        refusal = self.rules.apply(move)
        if refusal:
            raise RuntimeError(f"the core refused the dealer's move {move} with code {refusal}")
        self.moves.append(move)

    def finished(self) -> bool:
        return self.stalled or self.rules.over()

    @abstractmethod
    def decider(self) -> int:
        """The seat that must choose now, in or out of turn."""

    @abstractmethod
    def choices(self) -> Sequence[ChoiceT]:
        """What that seat may do: never empty before the end, and in a fixed order."""

    @abstractmethod
    def choose(self, choice: ChoiceT) -> None:
        """Carry out one of `choices()`, and all that follows until the next decision."""

    def question(self) -> str:
        """What the decider is being asked, where the labels alone would not say."""
        return ""

    @abstractmethod
    def label(self, choice: ChoiceT) -> str:
        """The choice in words, for the decider's eyes."""

    @abstractmethod
    def describe(self, choice: ChoiceT) -> tuple[str, dict[str, object]]:
        """The choice's action and details, for users' programs. docs/reference/own-bots.md lists them."""

    def spelling(self, choice: ChoiceT) -> str:
        """The choice as a hint gives it to a program."""
        return self.label(choice)

    def hint_lines(self) -> list[str]:
        """A hint for the decider, in a game that has a better one than the `sensible` bot's pick."""
        return []

    def show_odds(self) -> None:
        raise NotImplementedError

    @abstractmethod
    def snapshot(self, viewer: int | None) -> Snapshot:
        """The game's snapshot with what was dealt, as the seat `viewer` may see it, or else an onlooker."""

    @abstractmethod
    def view(self, seat: int) -> str:
        """This seat's snapshot, drawn in plain text."""

    @abstractmethod
    def sensible_choice(self) -> ChoiceT:
        """The `sensible` bot's pick, made from what the decider may see."""

    def random_choice(self) -> ChoiceT:
        """The `random` bot's pick."""
        return self.rng.choice(self.choices())

    def cards(self) -> Counter[str]:
        """Every card wherever it lies, those out of the game included. Play never changes this."""
        return Counter()
