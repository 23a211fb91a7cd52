"""Any dice as anyone may see it. Nothing is secret: a bag has no order until it is drawn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pyramid_rules.any_dice import Rules

from ..snapshot import Snapshot, standing
from .chances import chances
from .sets import DiceSet, Die, Face, set_in, title_in


@dataclass(frozen=True)
class ShownDie:
    name: str  # as in "red attack", or else "d6"
    sides: int
    colour: str | None  # the face's, or else the die's
    face: Face | None  # None before its roll, and while it is in the bag
    held: bool
    counted: bool  # False if the total leaves it out: it was dropped, or drawn earlier


@dataclass(frozen=True)
class Bag:
    of: str  # "results" or "dice"
    size: int
    left: int  # at 0, the next draw refills it first
    at_once: int


@dataclass(frozen=True)
class Count:
    face: str
    dice: int


@dataclass(frozen=True)
class Bar:
    """Some neighbouring totals in the chart."""

    lowest: int
    highest: int
    rolled: int
    chance: float  # of each throw


@dataclass(frozen=True)
class GameSnapshot(Snapshot):
    title: str | None  # of the last set that had one
    lowest_wins: bool
    named_winners: bool  # whether the players said who won, whatever the scores
    scored: bool  # False if they did so with no scores
    set_name: str | None  # its title, or as in "2d20kh1+3"; None until a set is chosen
    modifier: int
    dice: tuple[ShownDie, ...]  # of a bag that gives handfuls, only the last one
    counts: tuple[Count, ...]  # if the faces are counted and not summed; of a bag, all that are out
    total: int | None  # None before the roll, and for dice that are not summed
    rolls: int  # in this turn
    most_rolls: int | None
    can_hold: bool
    bag: Bag | None
    chart: tuple[Bar, ...]  # of the throws of every die since the set was chosen

    def has_scores(self) -> bool:
        return self.scored

    def facts(self) -> dict[str, object]:
        return {
            **super().facts(),
            "title": self.title,
            "set": self.set_name,
            "dice": [die.face and die.face.text for die in self.dice],
            "total": self.total,
            **({"counts": {each.face: each.dice for each in self.counts}} if self.counts else {}),
        }

    def counts_text(self) -> str:
        return ", ".join(f"{each.face} x{each.dice}" for each in self.counts)


def take(rules: Rules, names: Sequence[str], viewer: int | None) -> GameSnapshot:
    dice_set = set_in(rules)
    size = rules.bag_size()
    counted = rules.counted()
    summed = bool(rules.bars()) and not counted
    return GameSnapshot(
        **vars(standing("any-dice", rules, names, viewer)),
        title=title_in(rules),
        lowest_wins=rules.lowest_wins(),
        named_winners=rules.named_winners(),
        scored=rules.scored(),
        set_name=dice_set.name() if dice_set else None,
        modifier=dice_set.modifier if dice_set else 0,
        dice=_dice(rules, dice_set) if dice_set else (),
        counts=_counts(rules, dice_set) if dice_set and counted and rules.showing() else (),
        total=rules.total() if rules.showing() and summed else None,
        rolls=rules.rolls(),
        most_rolls=rules.most_rolls() or None,
        can_hold=rules.can_hold() and not rules.over(),
        bag=Bag(dice_set.bag, size, size - rules.drawn(), dice_set.at_once)
        if dice_set and dice_set.bag
        else None,
        chart=_chart(rules, dice_set) if dice_set and summed else (),
    )


def _counts(rules: Rules, dice_set: DiceSet) -> tuple[Count, ...]:
    faces = (die.faces[rules.face(at) - 1].text for at, die in enumerate(dice_set.dice) if rules.face(at))
    return tuple(Count(*each) for each in Counter(faces).items())


def _dice(rules: Rules, dice_set: DiceSet) -> tuple[ShownDie, ...]:
    left_out = (
        ~(1 << rules.drawn_die()) if dice_set.bag == "dice" and not rules.handful() else rules.dropped()
    )
    shown = []
    for place in range(rules.places()):
        at = rules.die_at(place)
        die = dice_set.dice[at]
        face = die.faces[rules.face(at) - 1] if rules.face(at) else None
        if rules.handful() and not face:  # nobody knows yet which die it will be
            die = Die(None, None, die.faces)
        shown.append(
            ShownDie(
                name=die.label() or f"d{len(die.faces)}",
                sides=len(die.faces),
                colour=(face and face.colour) or die.colour,
                face=face,
                held=bool(rules.held() >> place & 1),
                counted=face is not None and not left_out >> at & 1,
            )
        )
    return tuple(shown)


def _chart(rules: Rules, dice_set: DiceSet) -> tuple[Bar, ...]:
    bars = _bars(dice_set, range(rules.least(), rules.most() + 1), rules.bar_width())
    return tuple(Bar(low, high, rules.tally(at), chance) for at, (low, high, chance) in enumerate(bars))


@lru_cache
def _bars(dice_set: DiceSet, totals: range, width: int) -> list[tuple[int, int, float]]:
    chance = chances(dice_set)
    spans = (totals[at : at + width] for at in range(0, len(totals), width))
    return [(span[0], span[-1], float(sum(chance.get(total, 0) for total in span))) for span in spans]
