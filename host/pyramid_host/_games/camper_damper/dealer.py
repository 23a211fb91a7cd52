"""Deals Camper Damper: the hands, the draw pile, passing and borrowing (D1, D2, D7 to D10, D12)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from pyramid_rules.camper_damper import rules as core
from pyramid_rules.game import KIND_MASK, NOBODY

from ..actions import Wording
from ..dealer import Dealer
from . import picture
from .actions import GameActions
from .cards import CAMPING, DAMPERS, MONEY, PRICE
from .snapshot import DealtSnapshot, take_dealt

HAND_SIZE = 6
MONEY_CARDS = 6
MOST_TURNS = 1000  # passing and borrowing could go on for ever (D12)

_COSTS = {
    core.PLACE: [(card, 1) for card in CAMPING],
    core.DAMPER: [(card, 1) for card in DAMPERS],
    core.BUY: [(MONEY, PRICE)] * core.KINDS,
}


@dataclass(frozen=True, slots=True)
class Play:
    move: int


@dataclass(frozen=True, slots=True)
class PutUnder:
    card: str


@dataclass(frozen=True, slots=True)
class Borrow:
    lender: int


@dataclass(frozen=True, slots=True)
class Keep:
    """Leave a borrowed camping card in the hand, though it fits."""

    card: str


Option = Play | PutUnder | Borrow | Keep


def _cost(move: int) -> tuple[str, int]:
    """The card that a play takes from the hand, and how many of it."""
    return _COSTS[move & KIND_MASK][core.kind_of(move)]


class GameDealer(Dealer[core.Rules, Option]):
    def __init__(
        self, rules: core.Rules, names: Sequence[str], rng: Random, data: Path | None = None
    ) -> None:
        super().__init__(rules, names, rng, data)
        self.pile = [  # drawn from its end
            *CAMPING * core.CARDS_OF_A_KIND,
            *DAMPERS * core.DAMPERS_OF_A_KIND,
            *[MONEY] * MONEY_CARDS,
        ]
        rng.shuffle(self.pile)
        self.hands = [[self.pile.pop() for _ in range(HAND_SIZE)] for _ in names]
        self._legal = [0] * rules.MOST_LEGAL
        self._choices: Sequence[Option] = ()
        self.drawn = ""  # the card that began this turn, if the pile had one
        self.feed(rng.choice(self._legal[: rules.legal(self._legal)]))
        needs = ", ".join(f"{rules.need(kind)} {card}" for kind, card in enumerate(CAMPING))
        self.news.append(f"The dice say that everyone needs {needs}.")
        self.begin_turn()

    def decider(self) -> int:
        return self.rules.turn()

    def choices(self) -> Sequence[Option]:
        return self._choices

    def begin_turn(self) -> None:
        """Draw if there is a card to draw, and work out what the player may do."""
        seat = self.decider()
        hand = self.hands[seat]
        self.drawn = self.pile.pop() if self.pile else ""
        if self.drawn:
            hand.append(self.drawn)
        plays = self._plays(hand)
        if plays:
            self._choices = plays
        elif self.drawn:
            self._choices = [PutUnder(card) for card in sorted(set(hand))]
        else:
            self._choices = [Borrow(other) for other, held in enumerate(self.hands) if held and other != seat]
            if not self._choices:
                self._end_turn(core.PASS, "lost the turn: nobody had a card to lend")

    def _plays(self, hand: list[str]) -> list[Play]:
        plays = []
        for move in self._legal[: self.rules.legal(self._legal)]:
            if move != core.PASS:
                card, count = _cost(move)
                if hand.count(card) >= count:
                    plays.append(Play(move))
        return plays

    def choose(self, choice: Option) -> None:
        hand = self.hands[self.decider()]
        match choice:
            case Play(move):
                card, count = _cost(move)
                for _ in range(count):
                    hand.remove(card)
                self._end_turn(move, self._word(move).deed if self.watched else "")
            case PutUnder(card):
                hand.remove(card)
                self.pile.insert(0, card)
                self._end_turn(core.PASS, "passed, and put a card under the pile")
            case Borrow(lender):
                self._borrow(hand, lender)
            case Keep():
                self._end_turn(core.PASS, "placed nothing")

    def _borrow(self, hand: list[str], lender: int) -> None:
        theirs = self.hands[lender]
        taken = theirs.pop(self.rng.randrange(len(theirs)))
        if hand:
            theirs.append(hand.pop(self.rng.randrange(len(hand))))
        hand.append(taken)
        self.news.append(f"{self.names[self.decider()]} borrowed from {self.names[lender]}.")
        placing = [play for play in self._plays([taken]) if play.move & KIND_MASK == core.PLACE]
        if placing:
            self._choices = [*placing, Keep(taken)]
        else:
            self._end_turn(core.PASS, "placed nothing")

    def _end_turn(self, move: int, told: str) -> None:
        name = self.names[self.decider()]
        self.feed(move)
        self.turns += 1
        self.news.append(f"{name} {told}.")
        self._choices = ()
        if self.rules.over():
            self.news.append(f'{name} calls "Camper Damper!"')
        elif self.turns >= MOST_TURNS:
            self.stalled = True
        else:
            self.begin_turn()

    def _word(self, move: int) -> Wording:
        return GameActions(self.rules, self.names).word(move)

    def question(self) -> str:
        match self._choices[-1]:
            case PutUnder():
                return "You cannot play, so you must pass (D7)."
            case Borrow():
                return "You cannot play and the pile is empty, so you borrow (D9)."
            case Keep(card):
                return f"You borrowed {card}, and it fits (D10)."
        return ""

    def label(self, choice: Option) -> str:
        match choice:
            case Play(move):
                return self._word(move).typed
            case PutUnder(card):
                return f"pass, and put {card} under the pile"
            case Borrow(lender):
                return f"borrow from {self.names[lender]}"
            case Keep(card):
                return f"keep the borrowed {card} in hand"

    def describe(self, choice: Option) -> tuple[str, dict[str, object]]:
        match choice:
            case Play(move):
                words = self._word(move)
                return words.group, dict(words.parts)
            case PutUnder(card):
                return "pass", {"card": card}
            case Borrow(lender):
                return "borrow", {"player": self.names[lender]}
            case Keep(card):
                return "keep", {"card": card}

    def snapshot(self, viewer: int | None) -> DealtSnapshot:
        return take_dealt(
            self.rules, self.names, viewer, hands=self.hands, pile_size=len(self.pile), drawn=self.drawn
        )

    def view(self, seat: int) -> str:
        return picture.draw_dealt(self.snapshot(seat))

    def sensible_choice(self) -> Option:
        return max(self._choices, key=self._worth)

    def _worth(self, choice: Option) -> float:
        """Every play gains one card, so prefer those that hurt the leader or that others could forestall."""
        rules = self.rules
        seat = self.decider()
        match choice:
            case Play(move) if move & KIND_MASK == core.DAMPER:
                return 20 - rules.missing(core.seat_of(move))
            case Play(move):
                kind = core.kind_of(move)
                spare = self.hands[seat].count(CAMPING[kind]) - self._room(kind)
                # A card placed can be stolen, so lead with kinds whose Dampers are gone or that have spares.
                return 5 - spare if move & KIND_MASK == core.BUY else (spare + rules.dampers_played(kind)) / 9
            case PutUnder(card):
                return -self._use_of(card)
            case Borrow():  # hands are hidden, and always asking one player could stall the game
                return self.rng.random()
            case Keep():
                return -9

    def _room(self, kind: int) -> int:
        return self.rules.need(kind) - self.rules.held(self.decider(), kind)

    def _use_of(self, card: str) -> float:
        """What a card that cannot be played now may yet be good for."""
        if card == MONEY:
            return 3 * any(
                self._room(kind) and self.rules.owner(kind) == NOBODY for kind in range(core.KINDS)
            )
        if card in DAMPERS:
            return 4 if self._room(DAMPERS.index(card)) else 1
        return 2 / self.hands[self.decider()].count(card)  # it would replace a stolen one

    def cards(self) -> Counter[str]:
        rules = self.rules
        cards = Counter(self.pile)
        for hand in self.hands:
            cards.update(hand)
        for kind, card in enumerate(CAMPING):
            cards[card] += sum(rules.cards(seat, kind) for seat in range(rules.seats()))
            cards[DAMPERS[kind]] += rules.dampers_played(kind)
            cards[f"Store {card}"] = 1
            cards[MONEY] += PRICE * (rules.owner(kind) != NOBODY)
        return cards
