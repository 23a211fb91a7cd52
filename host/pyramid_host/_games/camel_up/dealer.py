"""Camel Up's table. The core holds all of it, so a choice is a move, with a bare ROLL for any roll."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from random import Random

from pyramid_rules.camel_up.bets import LOSER, WINNER, card_colour
from pyramid_rules.camel_up.rules import (
    ROLL,
    SETTING,
    Rules,
)
from pyramid_rules.camel_up.track import CAMELS, RACERS
from pyramid_rules.game import KIND_MASK

from ..dealer import Dealer
from . import account, picture
from .actions import GameActions, is_chosen
from .analysis import advice
from .analysis.hints import Effort, best_move, spelling
from .ink import PLAIN
from .position import COLOURS
from .random_bot import random_move
from .sensible_bot import SensibleBot
from .snapshot import GameSnapshot, take

_STRONG = Effort(races=1500)


class _Dice:
    def __init__(self, rng: Random) -> None:
        self.below = rng.randrange


class GameDealer(Dealer[Rules, int]):
    BOTS = (*Dealer.BOTS, "strong")
    HAS_ODDS = True

    def __init__(self, rules: Rules, names: Sequence[str], rng: Random, data: Path | None = None) -> None:
        super().__init__(rules, names, rng, data)
        self._dice = _Dice(rng)
        self._legal = [0] * rules.MOST_LEGAL
        if rules.phase() == SETTING and not any(map(rules.space, range(CAMELS))):
            self.feed(self._roll())
        while rules.phase() == SETTING:  # a game taken up while its camels were being placed
            self.feed(self._legal[rng.randrange(rules.legal(self._legal))])

    @cached_property
    def _bot(self) -> SensibleBot:
        return SensibleBot(self.rules)

    def decider(self) -> int:
        return self.rules.turn()

    def choices(self) -> list[int]:
        moves = self._legal[: self.rules.legal(self._legal)]
        return [ROLL, *sorted(filter(is_chosen, moves), key=_listing_order)]

    def choose(self, choice: int) -> None:
        move = self._roll() if choice == ROLL else choice
        self.turns += 1
        if self.watched:
            self.news.append(self._actions.tell(move).text)
        if not self.watched or choice != ROLL:  # only a roll leads to more than its deed says
            self.feed(move)
            return
        before = self.snapshot(None)
        self.feed(move)
        self.news += (f"  {line}" for line in account.outcome(move, before, self.snapshot(None), PLAIN).lines)

    @property
    def _actions(self) -> GameActions:
        return GameActions(self.rules, self.names)

    def label(self, choice: int) -> str:
        return self._actions.word(choice).typed

    def describe(self, choice: int) -> tuple[str, dict[str, object]]:
        words = self._actions.word(choice)
        details: dict[str, object] = dict(words.parts)
        if "side" in details:
            details["cheers"] = details.pop("side") == "+"
        return str(details.pop("pile", words.group)), details

    def spelling(self, choice: int) -> str:
        return spelling(self.rules, self.names, choice)

    def hint_lines(self) -> list[str]:
        return advice.hint_lines(self._actions, self.choices())

    def show_odds(self) -> None:
        advice.show_odds(self.rules)

    def snapshot(self, viewer: int | None) -> GameSnapshot:
        return take(self.rules, self.names, viewer)

    def view(self, seat: int) -> str:
        return picture.draw_dealt(self.snapshot(seat))

    def sensible_choice(self) -> int:
        return self._bot.choice()

    def strong_choice(self) -> int:
        return best_move(self.rules, _STRONG)

    def random_choice(self) -> int:
        return random_move(self.rules, self.rules.turn(), self.rng.random)

    def cards(self) -> Counter[str]:
        rules = self.rules
        hands = [rules.hand(seat) for seat in range(rules.seats())]
        held = [racer for hand in hands for racer in range(RACERS) if hand >> racer & 1]
        laid = [rules.card(pile, index) for pile in (WINNER, LOSER) for index in range(rules.pile_size(pile))]
        return Counter(COLOURS[colour] for colour in (*held, *map(card_colour, laid)))

    def _roll(self) -> int:
        return self.rules.roll(self._dice)  # type: ignore[arg-type]


def _listing_order(move: int) -> tuple[int, int]:
    return move & KIND_MASK, move
