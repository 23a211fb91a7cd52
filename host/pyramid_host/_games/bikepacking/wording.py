"""The words that records and the dealer share."""

from collections.abc import Sequence

from pyramid_rules import bikepacking as bike
from pyramid_rules.game import NOBODY

CAMPS = ("camp-1", "camp-2", "camp-3", "finish")  # where each day ends


def camp_name(day: int) -> str:
    return "the finish" if day == bike.FINISH_DAY else f"camp {day + 1}"


def rider_status(rules: bike.Rules, seat: int, names: Sequence[str]) -> str:
    state = rules.state
    words = [("riding", "stopped", "in camp", "joins at the next camp")[state[bike.STATUS + seat]]]
    if state[bike.CO_RIDER + seat] != NOBODY:
        words.append(f"paired with {names[state[bike.CO_RIDER + seat]]}")
    if state[bike.FIRST_IN] == seat:
        words.append("first in")
    return ", ".join(words)
