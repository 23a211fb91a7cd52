"""A line graph over a game's moments. It is drawn here, since a phone's preview of a file runs no script."""

from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import NamedTuple
from xml.etree.ElementTree import Element

from .._pages import tag

_MOST_GAPS = 5  # between the levels that are ruled
_MARK_HEIGHT = 8.5  # in hundredths of the plot's


class Line(NamedTuple):
    name: str
    mark: str  # at its end and in the legend, so that colour is not the only sign
    colour: str
    values: Mapping[int, float]  # by moment


def graph(title: str, lines: Sequence[Line], last: int, unit: str, stages: Mapping[int, str]) -> Element:
    """`unit` is a format such as "£{}", and `stages` has a label for each moment at which one begins."""
    levels = _levels([value for line in lines for value in line.values.values()])

    def across(moment: int) -> str:
        return f"{100 * moment / last:.2f}"

    def down(value: float) -> float:
        return 100 * (levels[-1] - value) / (levels[-1] - levels[0])

    rules = [f"M0 {down(level):.2f}H100" for level in levels] + [f"M{across(at)} 0V100" for at in stages]
    drawing = tag(
        "svg",
        tag("path", d="".join(rules)),
        *(
            tag(
                "polyline",
                points=" ".join(f"{across(at)},{down(value):.2f}" for at, value in line.values.items()),
                style=f"--paint:{line.colour}",
            )
            for line in lines
        ),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
    )
    ends = [line.values[max(line.values)] for line in lines]
    plot = tag(
        "div",
        drawing,
        *(tag("span", unit.format(each), class_="level", style=f"top:{down(each):.2f}%") for each in levels),
        *(tag("span", text, class_="stage", style=f"left:{across(at)}%") for at, text in stages.items()),
        *(
            _mark(line, f"top:{top:.2f}%")
            for line, top in zip(lines, _apart([down(end) for end in ends]), strict=True)
        ),
        class_="plot",
        aria_hidden="true",
    )
    legend = (
        tag("li", _mark(line), tag("bdi", line.name), tag("b", unit.format(round(end))))
        for line, end in zip(lines, ends, strict=True)
    )
    return tag("figure", tag("figcaption", title), plot, tag("ul", *legend), class_="graph")


def _mark(line: Line, style: str = "") -> Element:
    return tag("span", line.mark, class_="mark", style=f"--paint:{line.colour};{style}")


def _levels(values: Sequence[float]) -> range:
    """Round numbers that span the values and 0."""
    low, high = min(0, *values), max(1, *values)
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    step = next(each for each in steps if ceil(high / each) - floor(low / each) <= _MOST_GAPS)
    return range(floor(low / step) * step, ceil(high / step) * step + 1, step)


def _apart(tops: Sequence[float]) -> list[float]:
    """Marks moved just enough not to cover each other."""
    order = sorted(range(len(tops)), key=lambda at: tops[at])
    moved = list(tops)
    limit = 0.0
    for at in order:
        moved[at] = max(moved[at], limit)
        limit = moved[at] + _MARK_HEIGHT
    limit = 100.0
    for at in reversed(order):
        moved[at] = min(moved[at], limit)
        limit = moved[at] - _MARK_HEIGHT
    return moved
