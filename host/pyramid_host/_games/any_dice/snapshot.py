"""Any dice as anyone may see it. Nothing is secret: a bag has no order until it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pyramid_rules.any_dice import Rules

from ..snapshot import Snapshot, standing
from .chances import chances
from .sets import DiceSet, Face, set_in, title_in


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
    dice: tuple[ShownDie, ...]
    total: int | None  # None before the roll, and for dice with no numbers
    rolls: int  # in this turn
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
        }


def take(rules: Rules, names: Sequence[str], viewer: int | None) -> GameSnapshot:
    dice_set = set_in(rules)
    size = rules.bag_size()
    return GameSnapshot(
        **vars(standing("any-dice", rules, names, viewer)),
        title=title_in(rules),
        lowest_wins=rules.lowest_wins(),
        named_winners=rules.named_winners(),
        scored=rules.scored(),
        set_name=dice_set.name() if dice_set else None,
        modifier=dice_set.modifier if dice_set else 0,
        dice=_dice(rules, dice_set) if dice_set else (),
        total=rules.total() if rules.showing() and rules.bars() else None,
        rolls=rules.rolls(),
        can_hold=rules.can_hold() and not rules.over(),
        bag=Bag(dice_set.bag, size, size - rules.drawn()) if dice_set and dice_set.bag else None,
        chart=_chart(rules, dice_set) if dice_set and rules.bars() else (),
    )


def _dice(rules: Rules, dice_set: DiceSet) -> tuple[ShownDie, ...]:
    left_out = ~(1 << rules.drawn_die()) if dice_set.bag == "dice" else rules.dropped()
    shown = []
    for at, die in enumerate(dice_set.dice):
        face = die.faces[rules.face(at) - 1] if rules.face(at) else None
        shown.append(
            ShownDie(
                name=die.label() or f"d{len(die.faces)}",
                sides=len(die.faces),
                colour=(face and face.colour) or die.colour,
                face=face,
                held=bool(rules.held() >> at & 1),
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
