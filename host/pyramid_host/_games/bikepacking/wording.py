"""The words that records and the dealer share."""

from collections.abc import Sequence

from pyramid_rules import bikepacking as bike
from pyramid_rules.game import NOBODY

CAMPS = ("camp-1", "camp-2", "camp-3", "finish")  # where each day ends


def camp_name(day: int) -> str:
    return "the finish" if day == bike.FINISH_DAY else f"camp {day + 1}"


def rider_status(rules: bike.Rules, seat: int, names: Sequence[str]) -> str:
    words = [("riding", "stopped", "in camp", "joins at the next camp")[rules.status(seat)]]
    if rules.co_rider(seat) != NOBODY:
        words.append(f"paired with {names[rules.co_rider(seat)]}")
    if rules.first_in() == seat:
        words.append("first in")
    return ", ".join(words)
