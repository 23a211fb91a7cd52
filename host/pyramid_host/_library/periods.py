"""A day, a month or a year as a person types it, for choosing games by date."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from .._records.header import read_date
from .._system.errors import InputError
from .._text.words import Words, fold, shown
from .summary import GameSummary

_UNITS = ("day", "week", "month", "year")
_NAMED = {"today": ("day", 0), "yesterday": ("day", 1)} | {
    f"{word} {unit}": (unit, back) for unit in _UNITS[1:] for back, word in enumerate(("this", "last"))
}
_AGO = re.compile(r"(?:last )?([0-9]{1,4}) ?(d|days?|w|weeks?|m|months?|y|years?)(?: ago)?")
_FORMS = {
    "year": ["%Y"],
    "month": ["%Y %m", "%m %Y", "%B %Y", "%b %Y", "%Y %B", "%Y %b"],
    "day": ["%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"],
}
_LEAP_CYCLE = 8  # years; every day of the calendar comes round within this many


class Period(NamedTuple):
    first: date = date.min
    last: date = date.max


def day_of(game: GameSummary) -> date | None:
    """Where nobody gave a date the day of the sync stands in."""
    return game.played or game.synced


def read_period(typed: str, today: date) -> Period:
    text = fold(typed)
    if text in _NAMED:
        unit, back = _NAMED[text]
        return _around(_earlier(today, back, unit), unit)
    if ago := _AGO.fullmatch(text):
        unit = next(unit for unit in _UNITS if unit[0] == ago[2][0])
        return _around(_earlier(today, int(ago[1]), unit), "day")
    words = " ".join(re.sub(r"[-/.,]|(?<=[0-9])(st|nd|rd|th)\b|\bof\b", " ", text).split())
    words = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1 \2 \3", re.sub(r"\bsept\b", "sep", words))
    if period := _written_out(words):
        return period
    if re.fullmatch(r"([0-9]{1,2} )?[a-z]+( [0-9]{1,2})?", words):  # with no year, it is the latest to begin
        for year in range(today.year, today.year - _LEAP_CYCLE, -1):
            if (period := _written_out(f"{words} {year}")) and period.first <= today:
                return period
    if re.fullmatch("[0-9]+ [0-9]+ [0-9]+", words):
        read_date(Words([typed]))  # names an impossible day, or an order that differs between countries
    raise InputError(
        f"'{shown(typed)}' is no date; try 2025-03-09, 2025-03, 2025, '9 March', today or '30 days ago'"
    )


def _written_out(words: str) -> Period | None:
    for unit, forms in _FORMS.items():
        for form in forms:
            with suppress(ValueError):
                return _around(datetime.strptime(words, form).date(), unit)
    return None


def _earlier(day: date, count: int, unit: str) -> date:
    if unit in ("day", "week"):
        return day - timedelta(**{f"{unit}s": count})
    year, month = divmod(day.year * 12 + day.month - 1 - count * (12 if unit == "year" else 1), 12)
    if year < date.min.year:
        return date.min
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _around(day: date, unit: str) -> Period:
    match unit:
        case "year":
            return Period(date(day.year, 1, 1), date(day.year, 12, 31))
        case "month":
            return Period(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))
        case "week":
            monday = day - timedelta(days=day.weekday())
            return Period(monday, monday + timedelta(days=6))
    return Period(day, day)
