"""The names of the places where Bikepacking's days end."""

from pyramid_rules.bikepacking.rules import FINISH_DAY

CAMPS = ("camp-1", "camp-2", "camp-3", "finish")  # by day, as a record spells them


def camp_name(day: int) -> str:
    return "the finish" if day == FINISH_DAY else f"camp {day + 1}"
