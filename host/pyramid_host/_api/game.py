"""Playing a game move by move, for programs."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from .._games.snapshot import as_json
from .._play.choices import Choice, find_choice, offered
from .._play.lineup import BOTS, Lineup
from .._records import header
from .._records.writer import format_record
from .._system.errors import InputError
from .._text.words import Words, add_name, shown


class Game:
    """A dealt game in which the caller makes every seat's choices. The seed fixes the dice and the cards."""

    def __init__(
        self,
        game: str,
        players: int | Sequence[str] = 4,
        *,
        seed: int | None = None,
        rules: Mapping[str, object] | None = None,
        data: str | os.PathLike[str] | None = None,
    ) -> None:
        kind = header.read_game(Words([game]))
        if isinstance(players, str):
            raise InputError(f"players takes a number or a list of names, not the text '{shown(players)}'")
        header.level_for(
            kind, len(kind.levels) - 1, players if isinstance(players, int) else len(players), ()
        )
        names: list[str] = []
        for name in [f"Player{seat + 1}" for seat in range(players)] if isinstance(players, int) else players:
            add_name(names, name)
        house_rules = tuple(f"{name}={value}" for name, value in (rules or {}).items())
        path = None if data is None else Path(data)
        self._lineup = Lineup(kind.slug, tuple(names), ("",) * len(names), house_rules, path)
        self._dealer = self._lineup.deal(Random().randrange(10**9) if seed is None else seed)
        self._dealer.watched = False

    @property
    def over(self) -> bool:
        """Whether play has ended. A game that stalled has no winners."""
        return bool(self._dealer.finished())

    @property
    def player(self) -> str | None:
        """Who must choose now, in or out of turn."""
        return None if self.over else self._dealer.names[self._dealer.decider()]

    def view(self, player: str | None = None) -> dict[str, Any]:
        """The game as this player may see it, or else an onlooker."""
        seat = None if player is None else Words([player]).choice("player", self._dealer.names)
        view: dict[str, Any] = as_json(self._dealer.snapshot(seat))
        return view

    def choices(self) -> list[Choice]:
        return [] if self.over else offered(self._dealer)

    def play(self, choice: Choice | str) -> None:
        """Make a choice, and deal all that follows. Raises InputError, with nothing changed, if illegal."""
        self._check_not_over()
        index = find_choice(self._dealer, self.choices(), choice)
        if index is None:
            raise InputError(f"'{shown(str(choice))}' is not one of {self.player}'s choices")
        self._dealer.choose(self._dealer.choices()[index])
        self._dealer.news.clear()

    def ask(self, bot: str = "sensible") -> Choice:
        """What one of the game's own bots would choose."""
        self._check_not_over()
        dealer = self._dealer
        choice = BOTS[dealer.BOTS[Words([bot]).choice("bot", dealer.BOTS)]](dealer)
        return self.choices()[dealer.choices().index(choice)]

    def record(self) -> str:
        """The text of the game's record so far."""
        caveat = f"# {self._dealer.caveat}\n" if self._dealer.caveat else ""
        return caveat + format_record(self._lineup.record(self._dealer.moves))

    def _check_not_over(self) -> None:
        if self.over:
            raise InputError("the game is over")
