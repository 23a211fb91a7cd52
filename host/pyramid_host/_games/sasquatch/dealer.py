"""Deals Camping with Sasquatch: hands, table piles, slaps, roars and the end (S2 to S12)."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

from pyramid_rules.game import NOBODY
from pyramid_rules.sasquatch import rules as core

from ..._system.errors import InputError
from ..._text.phrases import counted
from ..dealer import Dealer
from . import picture
from .account import verdict
from .choices import Act, Play, Sight, worth
from .deck import ASSUMED_DECK, Card, load_deck, tally_of
from .snapshot import DealtSnapshot, take_dealt
from .wording import TICKS_PER_MS, tally_text

HAND_SIZE = 7
STARTING_PILES = 3
PLAYS_A_TURN = 2
SILENCE_PENALTY = 2
MOST_TURNS = 1000  # a Sasquatch that is always slapped could go round for ever
_REACTION_MS = (250, 900)  # a terminal cannot time a hand, so every slap's time is drawn from this range


class GameDealer(Dealer[core.Rules, Play]):
    DATA = "deck"

    def __init__(
        self, rules: core.Rules, names: Sequence[str], rng: Random, data: Path | None = None
    ) -> None:
        super().__init__(rules, names, rng, data)
        self.deck = load_deck(data or ASSUMED_DECK)
        if self.deck.assumed:
            self.caveat = "The deck is assumed: the publisher does not list its cards."
        self.pile = list(self.deck.cards)  # drawn from its end
        needed = HAND_SIZE * len(names) + STARTING_PILES
        if len(self.pile) < needed:
            raise InputError(
                f"{data}: {len(names)} players need {needed} cards, and this deck has {len(self.pile)} (S2)"
            )
        rng.shuffle(self.pile)
        self.hands = [[self.pile.pop() for _ in range(HAND_SIZE)] for _ in names]
        self.table: dict[str, list[Card]] = {category: [] for category in self.deck.pictures}
        self.collected: list[list[Card]] = [[] for _ in names]
        self.player = 0  # whose turn it is
        self._plays_left = 0
        self._idle_turns = 0  # turns in a row with no play and nothing left to draw
        self._slapped: list[Card] = []  # the Sasquatch and the cards on it, while a race is open
        self._to_slap: list[int] = []  # who must yet slap, the quickest first
        self._times: dict[int, int] = {}
        self._shed: list[int] = []  # who parted with a card in this play, first to go out first (S11)
        self._to_roar: list[int] = []
        self._to_notice: list[int] = []  # who may yet catch the silent player, `_to_roar[0]`
        self._decider = 0
        self._choices: Sequence[Play] = ()
        self.start_table()
        self.begin_turn(0)

    def start_table(self) -> None:
        started = 0
        for _ in range(len(self.pile)):  # once through: a small deck may not have three categories left
            card = self.pile.pop()
            if card.wild or self.table[card.category]:
                self.pile.insert(0, card)
                continue
            self.table[card.category].append(card)
            started += 1
            if started == STARTING_PILES:
                return

    def decider(self) -> int:
        return self._decider

    def choices(self) -> Sequence[Play]:
        return self._choices

    def begin_turn(self, seat: int) -> None:
        self.player = seat
        self.turns += 1
        self._plays_left = PLAYS_A_TURN
        drawn = self._draw(seat, 1)
        if len(self.names) == 2 and drawn and drawn[0].wild:  # with two, it is slapped at once (S8)
            self._plays_left = self._idle_turns = 0
            self._open_race(drawn[0])
        self._go_on()

    def _draw(self, seat: int, count: int) -> list[Card]:
        drawn = [self.pile.pop() for _ in range(min(count, len(self.pile)))]
        self.hands[seat] += drawn
        if drawn and not self.pile:
            self.news.append("The deck is used up.")
        return drawn

    def _ask(self, seat: int, choices: Sequence[Play]) -> None:
        self._decider, self._choices = seat, choices

    def _go_on(self) -> None:
        """Do all that needs no decision, and put the next one."""
        self._choices = ()
        if self._to_slap:
            seat = self._to_slap[0]
            return self._ask(seat, [Play(Act.SLAP, card) for card in self._slappable(seat)])
        if self._slapped:
            if self.rules.loser() == NOBODY:
                return self._ask(self.player, [Play(Act.GIVE, seat=seat) for seat in range(2)])
            self._give_pile(self.rules.loser())
        shed, self._shed = self._shed, []
        for seat in shed:
            if not self.hands[seat]:
                return self._score(seat)
        self._to_roar += [seat for seat in shed if len(self.hands[seat]) == 1]
        if self._to_notice:
            return self._ask(self._to_notice[0], [Play(Act.CATCH, seat=self._to_roar[0]), Play(Act.LET_GO)])
        if self._to_roar:
            return self._ask(self._to_roar[0], [Play(Act.ROAR), Play(Act.STAY_SILENT)])
        plays = self._plays() if self._plays_left else []
        return self._ask(self.player, plays) if plays else self._end_turn()

    def _plays(self) -> list[Play]:
        plays = []
        for card in sorted(set(self.hands[self.player])):
            pile = self.table[card.category]
            if len(pile) < core.SET_SIZE - 1:
                plays.append(Play(Act.LAY, card))
            elif self.deck.is_set([*pile, card]):
                plays.append(Play(Act.COMPLETE, card))
            if card.wild and len(self.names) > 2:  # with two, one in hand is only wild (S9)
                plays.append(Play(Act.CALL, card))
        return plays

    def _end_turn(self) -> None:
        if self._plays_left == PLAYS_A_TURN:
            self.news.append(f"{self.names[self.player]} cannot play.")
            self._idle_turns += not self.pile
        if self._idle_turns == len(self.names):
            self._score(NOBODY)
        elif self.turns >= MOST_TURNS:
            self.stalled = True
        else:
            self.begin_turn(self._others(self.player)[0])

    def _others(self, seat: int) -> list[int]:
        """The other seats, from this one's left."""
        return [(seat + step) % len(self.names) for step in range(1, len(self.names))]

    def choose(self, choice: Play) -> None:
        if choice.act is Act.GIVE:
            self._give_pile(choice.seat)
        elif choice.card is None:
            self._roar(choice.act)
        elif choice.act is Act.SLAP:
            self._slap(choice.card)
        else:
            self._plays_left -= 1
            self._idle_turns = 0
            (self._open_race if choice.act is Act.CALL else self._lay)(choice.card)
        self._go_on()

    def _part_with(self, seat: int, card: Card) -> None:
        self.hands[seat].remove(card)
        if seat not in self._shed:
            self._shed.append(seat)

    def _lay(self, card: Card) -> None:
        self._part_with(self.player, card)
        pile = self.table[card.category]
        pile.append(card)
        told = f"{self.names[self.player]} lays {card}"
        if len(pile) == core.SET_SIZE:
            self.collected[self.player] += pile
            pile.clear()
            told += " and takes the set"
        self.news.append(f"{told}.")

    def _slappable(self, seat: int) -> list[Card]:
        return sorted({card for card in self.hands[seat] if card.category == self._slapped[0].category})

    def _open_race(self, sasquatch: Card) -> None:
        self._part_with(self.player, sasquatch)
        self._slapped = [sasquatch]
        self.feed(core.move_of(core.RACE, self.player))
        self.news.append(f"{self.names[self.player]} slaps down {sasquatch}!")
        racers = [
            seat for seat in range(len(self.names)) if self.rules.may_slap(seat) and self._slappable(seat)
        ]
        self.rng.shuffle(racers)  # ties are drawn by lot (S7): sorting keeps the order of equal times
        self._times = {seat: self.rng.randint(*_REACTION_MS) * TICKS_PER_MS for seat in racers}
        self._to_slap = sorted(racers, key=self._times.__getitem__)

    def _slap(self, card: Card) -> None:
        seat = self._to_slap.pop(0)
        self._part_with(seat, card)
        self._slapped.append(card)
        self.feed(core.move_of(core.SLAP, seat, self._times[seat]))
        self.news.append(f"{self.names[seat]} slaps {card} on it.")

    def _give_pile(self, seat: int) -> None:
        self.feed(core.move_of(core.TAKE, seat))
        if self.watched:
            taken = counted(len(self._slapped), "card")
            self.news.append(f"{self.names[seat]} takes {taken}: {verdict(self.snapshot(None))}.")
        self.hands[seat] += self._slapped
        self._slapped = []

    def _roar(self, act: Act) -> None:
        seat = self._to_roar[0]
        if act is Act.STAY_SILENT:
            self._to_notice = self._others(seat)
        elif act is Act.LET_GO:
            self._to_notice.pop(0)
        elif act is Act.ROAR:
            self.news.append(f"{self.names[seat]} has one card left, and roars!")
        else:
            self._to_notice = []
            drawn = counted(len(self._draw(seat, SILENCE_PENALTY)), "card")
            self.news.append(
                f"{self.names[self._decider]} catches {self.names[seat]} silent, who draws {drawn}."
            )
        if not self._to_notice:
            self._to_roar.pop(0)

    def _score(self, out: int) -> None:
        if out == NOBODY:
            self.feed(core.END)
            self.news.append("A whole round has passed with no play, so the game ends with nobody out.")
        else:
            self.feed(core.move_of(core.OUT, out))
            self.news.append(f"{self.names[out]} is out.")
        for seat, name in enumerate(self.names):
            sets = tally_of(self.collected[seat], core.SET_SIZE)
            hand = tally_of(self.hands[seat], 1)
            self.feed(core.move_of(core.SETS, seat, sets))
            if seat != out:
                self.feed(core.move_of(core.HAND, seat, hand))
            self.news.append(f"{name} collected {_told('set', sets)} and holds {_told('card', hand)}.")

    def question(self) -> str:
        first = self._choices[0]
        return {
            Act.SLAP: "A Sasquatch is down: you must slap a card of its category on it (S6).",
            Act.GIVE: "Neither of you can slap. Who takes the Sasquatch (S8)?",
            Act.ROAR: "You are down to one card (S10).",
            Act.CATCH: f"{self.names[first.seat]} has one card and has not roared (S10).",
        }.get(first.act, f"Play {PLAYS_A_TURN + 1 - self._plays_left} of {PLAYS_A_TURN}.")

    def label(self, choice: Play) -> str:
        return choice.act.value.format(card=choice.card, name=self.names[choice.seat])

    def describe(self, choice: Play) -> tuple[str, dict[str, object]]:
        action = choice.act.name.lower()
        if choice.card:
            return action, {"category": choice.card.category, "picture": choice.card.picture}
        return action, {"player": self.names[choice.seat]} if choice.act in (Act.GIVE, Act.CATCH) else {}

    def snapshot(self, viewer: int | None) -> DealtSnapshot:
        return take_dealt(
            self.rules,
            self.names,
            viewer,
            playing=self.player,
            plays_left=self._plays_left,
            deck_size=len(self.pile),
            hands=self.hands,
            collected=self.collected,
            piles=self.table,
            slapped=self._slapped,
        )

    def view(self, seat: int) -> str:
        return picture.draw_dealt(self.snapshot(seat))

    def sensible_choice(self) -> Play:
        seat = self._decider
        sizes = [len(hand) for hand in self.hands]
        sight = Sight(seat, self.hands[seat], self.table, sizes, self._plays_left, len(self.pile))
        return max(self._choices, key=lambda choice: worth(choice, sight, self.deck))

    def cards(self) -> Counter[str]:
        places = [self.pile, self._slapped, *self.hands, *self.collected, *self.table.values()]
        counts = Counter(card for place in places for card in place)
        return Counter({str(card): count for card, count in counts.items()})


def _told(unit: str, tally: int) -> str:
    return tally_text(unit, core.count_of(tally), core.sasquatches_of(tally))
