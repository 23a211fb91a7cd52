"""Deals Bikepacking: the order of a turn, the Wood Goblin Rescue and the camps."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.bikepacking.rules import Rules, move_of

from ..._system.errors import InputError
from ..._text.words import Words
from ..dealer import Dealer
from . import board, bots, picture
from .cardplay import CardPlay
from .choices import Answer, Decision, Steps, Topic, agrees
from .kit import SAMPLE, read_kit
from .route_labels import route_labels
from .snapshot import DealtSnapshot, take_dealt
from .table import Rider, Table, points
from .wording import CAMPS, camp_name

# A game has stalled once each rider could have crawled the whole route twice, with this many turns to spare.
_SPARE_TURNS = 1000


class GameDealer(Dealer[Rules, Answer]):
    DATA = "board and deck"
    LATE_PLAYERS = True

    def __init__(self, rules: Rules, names: Sequence[str], rng: Random, data: Path | None = None) -> None:
        super().__init__(rules, names, rng, data)
        kit = read_kit(data or SAMPLE)
        if kit.invented:
            self.caveat = (
                "The board and the deck are a sample of our own invention, not the published game's."
            )
        self.table = Table(kit, rules, self.names, rng)
        self._cards = CardPlay(self.table, self.feed, self._tell)
        self._late_days: list[int] = []  # the first day of each rider who has yet to join
        self._steps = self._play()
        self.decision = next(self._steps)

    def expect(self, name: str, place: str) -> None:
        day = Words([place]).choice("camp", CAMPS[:-1]) + 1
        if not self.rules.day() < day <= self.rules.last_day():
            raise InputError("a late player joins at a camp between the start and the end of the ride (B18)")
        if day < max(self._late_days, default=day):
            raise InputError("late players take their seats as they come, so give their camps in order")
        self.table.check_room(len(self.names) + 1)
        self.names.append(name)
        self._late_days.append(day)

    def decider(self) -> int:
        return self.decision.rider.seat

    def choices(self) -> Sequence[Answer]:
        return self.decision.choices

    def choose(self, choice: Answer) -> None:
        if choice not in self.decision.choices:
            raise ValueError(f"'{choice.label}' is not on offer")
        try:
            self.decision = self._steps.send(choice)
        except StopIteration:
            self.stalled = not self.rules.over()

    def question(self) -> str:
        return self.decision.question

    def label(self, choice: Answer) -> str:
        return choice.label

    def describe(self, choice: Answer) -> tuple[str, dict[str, object]]:
        return self.decision.topic.name.lower(), {
            "declines": choice.declines,
            "square": choice.path[-1] if choice.path else None,
            "card": choice.card.name if choice.card else None,
            "player": choice.other.name if choice.other else None,
            "gives": [card.name for card in choice.terms.gives],
            "gets": [card.name for card in choice.terms.gets],
        }

    def snapshot(self, viewer: int | None) -> DealtSnapshot:
        return take_dealt(self.table, viewer)

    def view(self, seat: int) -> str:
        return picture.draw_dealt(self.snapshot(seat))

    def sensible_choice(self) -> Answer:
        return bots.sensible(self.table, self.decision)

    def random_choice(self) -> Answer:
        return bots.wander(self.decision, self.rng)

    def cards(self) -> Counter[str]:
        return Counter(f"{card.kind.value} {card}" for card in self.table.all_cards())

    def _tell(self, news: str) -> None:
        self.news.append(news)

    def _play(self) -> Steps[None]:
        rules = self.rules
        last_roller = -1
        squares = sum(stage.camp for stage in self.table.kit.stages)
        while not rules.over() and self.turns < _SPARE_TURNS + 2 * len(self.names) * squares:
            if rules.phase() == bike.TALLY:
                self._tally()
                self._admit_late_players()
                continue
            yield from self._offer_rides_back(last_roller)
            if rules.phase() == bike.GOBLIN:
                yield from self._goblin_rescue()
            else:
                last_roller = rules.turn()
                yield from self._turn(self.table.riders[last_roller])

    def _offer_rides_back(self, last_roller: int) -> Steps[None]:
        """Offer a ride back out (B15) to each rider in camp who is due a turn and has a reason to go."""
        table = self.table
        for step in range(1, len(table.riders) + 1):
            rider = table.riders[(last_roller + step) % len(table.riders)]
            if rider.seat == self.rules.turn() and self.rules.phase() == bike.RIDE:
                return
            if not table.in_camp(rider):
                continue
            out = [other for other in table.riders if table.on_the_road(other)]
            if any(rider.cringe or table.remedies(rider, other) for other in out):
                question = "Ride back out, to rescue or to drop Cringe?"
                choices = [Answer("Stay in camp", declines=True), Answer("Ride back")]
                if not (yield Decision(rider, Topic.RIDE_BACK, question, choices)).declines:
                    rider.rode_back = True
                    self.feed(move_of(bike.RIDE_BACK, rider.seat))
                    self._tell(f"{rider.name} rides back out of camp.")
                    return

    def _turn(self, rider: Rider) -> Steps[None]:
        table = self.table
        self.turns += 1
        yield from self._offer_to_split(rider)
        path = yield from self._roll_and_choose(rider)
        party = table.party(rider)
        self._move(party, path)
        if len(party) == 1:
            for stopped in table.others_on(path, rider):
                yield from self._cards.offer_rescue(rider, stopped)
        yield from self._cards.drop_cringe(rider, path)
        if rider.square == table.stage.camp:
            self._arrive(rider)
            return
        if len(path) > 1:  # staying put draws no card (B3)
            for mover in party:
                yield from self._cards.draw(mover)
        co_rider = table.co_rider(rider)
        if co_rider:
            yield from self._cards.offer_rescue(rider, co_rider)
            yield from self._cards.offer_rescue(co_rider, rider)
        for other in table.others_on((rider.square,), rider):
            if self.edition > 1 or rider.resources or other.resources:
                yield from self._cards.trade(rider, other)
            yield from self._offer_pair(rider, other)

    def _offer_to_split(self, rider: Rider) -> Steps[None]:
        party = self.table.party(rider)
        if len(party) == 1:
            return
        for asked, other in (party, party[::-1]):
            question = f"{rider.name} is about to roll for the pair."
            if not (
                yield from agrees(asked, Topic.LEAVE_PAIR, question, f"Stay with {other.name}", "Ride alone")
            ):
                self.feed(move_of(bike.SPLIT, asked.seat))
                self._tell(f"{asked.name} leaves the pair.")
                return

    def _roll_and_choose(self, rider: Rider) -> Steps[board.Path]:
        table, rules = self.table, self.rules
        first, second = self.rng.randint(1, 6), self.rng.randint(1, 6)
        self.feed(move_of(bike.ROLL, first, second))
        for other in table.riders:
            if rules.missed() >> other.seat & 1:
                self._tell(f"{other.name} misses a turn and takes a spoon piece.")
        self._tell(f"{rider.name} rolls {first} and {second}.")
        boat = any(mover.card.boat for mover in table.party(rider))
        routes = table.stage.routes(rider.square, first + second, boat)
        choices = [Answer(label, path=path) for label, path in route_labels(table, rider, routes)]
        choice = yield Decision(rider, Topic.MOVE, f"You rolled {first + second}. Where to?", choices)
        return choice.path

    def _move(self, party: list[Rider], path: board.Path) -> None:
        for mover in party:
            mover.square = path[-1]
        who = " and ".join(mover.name for mover in party)
        ending = "s" if len(party) == 1 else ""
        if len(path) == 1:
            self._tell(f"{who} stay{ending} put.")
        elif path[-1] < self.table.stage.camp:
            self._tell(f"{who} ride{ending} to square {path[-1]}.")

    def _arrive(self, rider: Rider) -> None:
        table, rules = self.table, self.rules
        party = table.party(rider)
        self.feed(move_of(bike.ARRIVE, rider.seat))
        for mover in party:
            if table.in_camp(mover):
                self._tell(f"{mover.name} reaches {camp_name(rules.day())}.")
            else:  # riders cross the finish alone (B17)
                mover.square -= 1
                self._tell(f"{mover.name} waits on the last square, since riders finish alone.")
        if rules.bonus_won():
            self._tell(f"{rider.name} is first in and gets {rules.bonus_won()}.")

    def _offer_pair(self, rider: Rider, other: Rider) -> Steps[None]:
        if self.rules.refusal(bike.PAIR, other.seat):
            return
        for asked, partner in ((rider, other), (other, rider)):
            if not (
                yield from agrees(asked, Topic.PAIR, f"Ride with {partner.name}?", "Pair up", "Ride alone")
            ):
                return
        self.feed(move_of(bike.PAIR, other.seat))
        self._tell(f"{rider.name} and {other.name} ride as a pair.")

    def _goblin_rescue(self) -> Steps[None]:
        """The stopped riders draw in turn until one is freed (B9).

        They go once through the pack at most, since the card that helps may always fall to the wrong rider.
        """
        table, first = self.table, self.rules.turn()
        stopped = [rider for rider in table.riders[first:] + table.riders[:first] if rider.stopped_by]
        self._tell("Nobody can ride: Wood Goblin Rescue.")
        for draw in range(len(table.pack)):
            if not any(table.solves(card, rider) for card in table.pack for rider in stopped):
                break
            rider = stopped[draw % len(stopped)]
            yield from self._cards.draw(rider)
            for other in table.others_on((rider.square,), rider):
                if self.rules.phase() == bike.GOBLIN:
                    yield from self._cards.offer_rescue(rider, other)
            if self.rules.phase() != bike.GOBLIN:
                return
        self._tell("The pack holds no help, so all are freed for no points.")
        for rider in stopped:
            assert rider.stopped_by
            table.pack.append(rider.stopped_by)
            rider.stopped_by = None
        self.feed(move_of(bike.FREE_ALL))

    def _admit_late_players(self) -> None:
        """They join once the others have banked, and the core gives them the lowest score (B18)."""
        while self.rules.day() in self._late_days:
            self._late_days.pop(0)
            seat = self.rules.seats()
            self.table.seat_late(self.names[seat], self.rng)
            self.feed(move_of(bike.JOIN))
            self._tell(f"{self.names[seat]} joins the ride with the lowest score, {self.rules.score(seat)}.")

    def _tally(self) -> None:
        """At a camp or the finish everyone banks, and all cards but Cringe go under the pack (B16, B19)."""
        table, rules = self.table, self.rules
        camp = camp_name(rules.day())
        for rider in table.riders:
            cards, cringe = (min(points(held), bike.MOST_POINTS) for held in (rider.kept, rider.cringe))
            spoons = rules.spoon_points(rider.seat)
            if cringe != rules.cringe(rider.seat):
                self.feed(move_of(bike.HOLD_CRINGE, 0, cringe))
            self.feed(move_of(bike.BANK, 0, cards))
            self._tell(
                f"At {camp} {rider.name} banks {cards} in cards and {spoons} in spoons,"
                f" less {cringe} Cringe, and has {rules.score(rider.seat)}."
            )
            table.pack += rider.kept + rider.resources
            rider.kept, rider.resources, rider.rode_back = [], [], False
            rider.square = 0
        if self.edition == 1:
            self.rng.shuffle(table.pack)
