"""Bikepacking's actions in words. Each rider acts for themselves, or on their own turn."""

from collections.abc import Iterator
from functools import partial

from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.bikepacking.actions import ACTIONS
from pyramid_rules.bikepacking.rules import move_of
from pyramid_rules.game import KIND_MASK, NOBODY

from ..actions import Actions, Wording, fixed
from ..offer import Number, Question
from .notation import GameNotation
from .wording import camp_name

# The deed, the group and the label.
_OWN_ACTIONS = {
    bike.STOP: ("was stopped", "stop", "I am stopped"),
    bike.SOLVE: ("solved it and rides on", "solve", "I solved it"),
    bike.RIDE_BACK: ("rode back out of camp", "back", "Ride back out of camp"),
    bike.SPLIT: ("split from the pair", "split", "Split from my co-rider"),
}
_NO_CARDS = "No Story or Situation points at all?"


class GameActions(Actions[bike.Rules]):
    ACTIONS = ACTIONS
    NOTATION = GameNotation
    ABOUT = {
        "game": "Ride from camp to camp, and get each other out of trouble on the way.",
        "dice": "Just the two dice.",
        "referee": "Turns, stops, spoons, camps and scores. The board and the cards stay on the table.",
        "from": "Where the ride starts. A later camp makes a shorter game.",
        "to": "Where the ride ends. An earlier camp makes a shorter game.",
        "spoon": "The points that a whole spoon is worth.",
        "bonus": "The points for being first into a camp.",
    }
    FIXES = {
        bike.JOIN: "Add a late rider",
        bike.FIX_TURN: "Who rolls next",
        bike.FIX_SCORE: "A rider's score",
        bike.FIX_PIECES: "A rider's spoon pieces",
        bike.FIX_END: "Where the ride ends",
        bike.REAL_ROLL: "Enter the real dice",
    }
    VALUE_WORDS = {b"day": [camp_name(day) for day in range(bike.FINISH_DAY + 1)]}

    def word(self, move: int) -> Wording:
        rules, names = self.rules, self.names
        turn, seat, value = rules.turn(), bike.seat_of(move), bike.value_of(move)
        match kind := move & KIND_MASK:
            case bike.ROLL | bike.REAL_ROLL:
                return Wording(
                    turn, f"rolled {seat} and {value}" + " with real dice" * (kind == bike.REAL_ROLL)
                )
            case bike.PAIR:
                name = names[seat]
                return Wording(
                    rules.roller(), f"rides with {name}", "pair", f"Ride with {name}", {"player": name}
                )
            case bike.ARRIVE:
                co_rider = rules.co_rider(seat)
                together = co_rider != NOBODY and self.after(move).status(co_rider) == bike.IN_CAMP
                deed = f"reached {camp_name(rules.day())}" + (f" with {names[co_rider]}" if together else "")
                stakes = f"The first in scores {rules.bonus()}." if rules.bonus() else ""
                return Wording(seat, deed, "arrive", "I reached camp", stakes=stakes)
            case bike.RESCUE:
                name = names[seat]
                return Wording(value, f"rescued {name}", "rescue", f"Rescue {name}", {"player": name})
            case bike.FREE_ALL:
                return Wording(
                    turn,
                    "called the Wood Goblin, who freed everyone",
                    "goblin",
                    "The Wood Goblin frees everyone",
                )
            case bike.HOLD_CRINGE:
                return Wording(
                    turn,
                    f"holds {value} Cringe",
                    "cringe",
                    "First, all the Cringe that I hold now",
                    stakes=f"You held {rules.cringe(turn)}. Give the new total; it comes off your bank.",
                )
            case bike.BANK:
                return self._word_bank(turn, value)
            case bike.JOIN:
                return self._word_join(self.after(move), rules.seats())
            case bike.FIX_TURN:
                return fixed("the turn", names[turn], names[seat])
            case bike.FIX_SCORE:
                return fixed(f"{names[seat]}'s score", rules.score(seat), value + bike.LOWEST_SCORE)
            case bike.FIX_PIECES:
                return fixed(f"{names[seat]}'s spoon pieces", rules.pieces(seat), value)
            case bike.FIX_END:
                return fixed("the ride's end", camp_name(rules.last_day()), camp_name(value))
        return Wording(seat, *_OWN_ACTIONS[kind])

    def _word_bank(self, seat: int, cards: int) -> Wording:
        rules = self.rules
        spoons, cringe = rules.spoon_points(seat), rules.cringe(seat)
        sums = f"{cards} for cards" + f", plus {spoons} for spoons" * bool(spoons)
        sums += f", less {cringe} for Cringe" * bool(cringe)
        return Wording(
            seat,
            f"banked {rules.day_points(seat, cards, cringe)} at {camp_name(rules.day())}: {sums}",
            "bank",
            "Bank my Story and Situation points",
            stakes=f"Your spoons add {spoons}, and your Cringe takes off {cringe}.",
            question="" if cards else _NO_CARDS,
        )

    @staticmethod
    def _word_join(after: bike.Rules, seat: int) -> Wording:
        if after.status(seat) == bike.WAITING:
            return Wording(
                seat,
                "will join the ride at the next camp",
                question="Join at the next camp, with the lowest score?",
            )
        deed = f"joined the ride with the lowest score, {after.score(seat)}"
        return Wording(seat, deed, question="Join now, with the lowest score?")

    def roll_label(self) -> str:
        return "" if self.rules.refusal(bike.ROLL, 1, 1) else "Roll"

    def late_move(self) -> int | None:
        return None if self.refusal(bike.JOIN) else bike.JOIN

    def candidates(self, seat: int) -> Iterator[int | Number]:
        rules = self.rules
        if seat == NOBODY:
            return
        if rules.phase() == bike.TALLY:
            cringe, bank = (partial(move_of, kind, 0) for kind in (bike.HOLD_CRINGE, bike.BANK))
            yield Number(0, bike.MOST_POINTS, cringe, start=rules.cringe(seat))
            yield Number(0, bike.MOST_POINTS, bank, questions=(Question(0, 0, _NO_CARDS),))
            return
        yield move_of(bike.FREE_ALL)
        yield from (
            move_of(kind, seat) for kind in (bike.STOP, bike.SOLVE, bike.ARRIVE, bike.RIDE_BACK, bike.SPLIT)
        )
        for other in range(rules.seats()):
            # For the Wood Goblin only stopped riders draw (B9), though the rules also take the last roller.
            if rules.phase() != bike.GOBLIN or rules.status(seat) == bike.STOPPED:
                yield move_of(bike.RESCUE, other, seat)
            yield move_of(bike.PAIR, other)
