"""A day, a month or a year as a person types it, in a command or in a record."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from .._system.errors import InputError
from .words import fold, shown

_UNITS = ("day", "week", "month", "year")
_NAMED = {"today": ("day", 0), "yesterday": ("day", 1)} | {
    f"{word} {unit}": (unit, back) for unit in _UNITS[1:] for back, word in enumerate(("this", "last"))
}
_AGO = re.compile(r"(?:last )?([0-9]{1,4}) ?(d|days?|w|weeks?|m|months?|y|years?)(?: ago)?")
_ISO = re.compile(r"([0-9]{4}) ([0-9]{1,2}) ([0-9]{1,2})")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)(s|rs?|(s|nes|rs|ur)?day)? ")
_FORMS = {
    "year": ["%Y"],
    "month": ["%Y %m", "%m %Y", "%B %Y", "%b %Y", "%Y %B", "%Y %b"],
    "day": ["%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"],
}
_LEAP_CYCLE = 8  # years; every day of the calendar comes round within this many


class Period(NamedTuple):
    first: date = date.min
    last: date = date.max


def read_day(typed: str, today: date | None) -> date:
    """With no `today`, as in a file that is read again later, the date must be whole."""
    first, last = read_period(typed, today or date.today())
    if first != last:
        raise InputError(f"'{shown(typed)}' is more than one day; write year-month-day, such as 2025-03-09")
    if today is None and not _written_out(_plain(typed)):
        raise InputError(f"'{shown(typed)}' depends on when it is read; write the year too, as in {first}")
    return first


def read_period(typed: str, today: date) -> Period:
    text, words = fold(typed), _plain(typed)
    if text in _NAMED:
        unit, back = _NAMED[text]
        return _around(_earlier(today, back, unit), unit)
    if ago := _AGO.fullmatch(text):
        unit = next(unit for unit in _UNITS if unit[0] == ago[2][0])
        return _around(_earlier(today, int(ago[1]), unit), "day")
    if period := _written_out(words):
        return period
    if re.fullmatch(r"([0-9]{1,2} )?[a-z]+( [0-9]{1,2})?", words):  # with no year, it is the latest to begin
        for year in range(today.year, today.year - _LEAP_CYCLE, -1):
            if (period := _written_out(f"{words} {year}")) and period.first <= today:
                return period
    if _ISO.fullmatch(words):
        raise InputError(f"the calendar has no {shown(typed)}; the order is year-month-day")
    if re.fullmatch("[0-9]+ [0-9]+ [0-9]+", words):  # countries differ on the order
        raise InputError(f"write the date as year-month-day, such as 2025-03-09, not '{shown(typed)}'")
    raise InputError(f"'{shown(typed)}' is no date; try 2025-03-09 or '9 March 2025'")


def _plain(typed: str) -> str:
    """Only the numbers and the month's name."""
    words = " ".join(re.sub(r"[-/.,]|(?<=[0-9])(st|nd|rd|th)\b|\b(of|the)\b", " ", fold(typed)).split())
    words = re.sub(r"\bsept\b", "sep", _WEEKDAY.sub("", words))
    return re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1 \2 \3", words)


def _written_out(words: str) -> Period | None:
    if parts := _ISO.fullmatch(words):  # nearly every record's, and `strptime` is slow
        with suppress(ValueError):
            return _around(date(*map(int, parts.groups())), "day")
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
