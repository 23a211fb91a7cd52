"""What a rider may do from a phone in Bikepacking. Each acts for their own rider, or on their own turn."""

from collections.abc import Iterator, Sequence
from functools import partial

from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.bikepacking.rules import Rules, move_of

from ..choice import ROLL, Choice, Number

_OWN_DEEDS = {
    bike.STOP: ("stop", "I am stopped"),
    bike.SOLVE: ("solve", "I solved it"),
    bike.ARRIVE: ("arrive", "I reached camp"),
    bike.RIDE_BACK: ("back", "Ride back out of camp"),
    bike.SPLIT: ("split", "Split from my co-rider"),
}
_TALLIES = {
    bike.HOLD_CRINGE: ("cringe", "First, any change in the Cringe that I hold"),
    bike.BANK: ("bank", "Bank my Story and Situation points"),
}


def choices(rules: Rules, names: Sequence[str], seat: int) -> Iterator[Choice]:
    if rules.turn() == seat:
        yield from _on_own_turn(rules)
    for kind, (group, label) in _OWN_DEEDS.items():
        if not rules.refusal(kind, seat):
            yield Choice(group, label, move_of(kind, seat))
    for other, name in enumerate(names[: rules.seats()]):
        # For the Wood Goblin only stopped riders draw (B9), though the rules also take the last roller.
        may_help = rules.phase() != bike.GOBLIN or rules.status(seat) == bike.STOPPED
        if may_help and not rules.refusal(bike.RESCUE, other, seat):
            yield Choice("rescue", f"Rescue {name}", move_of(bike.RESCUE, other, seat), {"player": name})
        if seat == rules.roller() and not rules.refusal(bike.PAIR, other):
            yield Choice("pair", f"Ride with {name}", move_of(bike.PAIR, other), {"player": name})


def _on_own_turn(rules: Rules) -> Iterator[Choice]:
    if not rules.refusal(bike.ROLL, 1, 1):
        yield ROLL
    if not rules.refusal(bike.FREE_ALL):
        yield Choice("goblin", "The Wood Goblin frees everyone", move_of(bike.FREE_ALL))
    for kind, (group, label) in _TALLIES.items():
        if not rules.refusal(kind):
            yield Choice(group, label, Number(0, bike.MOST_POINTS, partial(move_of, kind, 0)))
