"""Keeps docs/reference/performance.md in step with the benches: one generated section for each area."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from tests.support.instructions import METHOD

from . import Figure

_MACHINE = re.compile(r"^Measured on .*\.(?=\n)", re.MULTILINE)


def section(summary: str, figures: Sequence[Figure]) -> str:
    title, _, introduction = summary.strip().partition("\n")
    methods = list(dict.fromkeys(figure.method for figure in figures))

    def noted(words: str, figure: Figure) -> str:
        return f"{words}<sup>{methods.index(figure.method) + 1}</sup>" if len(methods) > 1 else words

    parts = [f"## {title.rstrip('.')}", introduction.strip()]
    single = list(figures)
    for rows in _grids(figures):
        headings = (
            noted(figure.name.rpartition(": ")[2], figure) + (f", {figure.target}" if figure.target else "")
            for figure in next(iter(rows.values()))
        )
        parts.append(_table(["", *headings], ([name, *map(_value, row)] for name, row in rows.items())))
        single = [figure for figure in single if not any(figure in row for row in rows.values())]
    if single:
        lines = (
            [noted(figure.name, figure), _value(figure) + (f" ({figure.target})" if figure.target else "")]
            for figure in single
        )
        parts.append(_table(["Figure", "Value (target)"], lines))
    notes = (
        (f"{at}. {each}" for at, each in enumerate(methods, 1)) if methods[1:] else ["Method: " + methods[0]]
    )
    parts.append("\n".join(notes).replace(METHOD, "instruction count"))
    return "\n\n".join(filter(None, parts))


def _grids(figures: Sequence[Figure]) -> list[dict[str, list[Figure]]]:
    """Figures named `ROW: COLUMN`, where several rows have the same columns, targets and methods."""
    rows = defaultdict(list)
    for figure in figures:
        rows[figure.name.rpartition(": ")[0]].append(figure)
    grids = defaultdict(dict)
    for name, row in rows.items():
        if name and len(row) > 1:
            columns = tuple((each.name.rpartition(": ")[2], each.target, each.method) for each in row)
            grids[columns][name] = row
    return [grid for grid in grids.values() if len(grid) > 1]


def _value(figure: Figure) -> str:
    return "≈" * figure.estimate + figure.amount + " **missed**" * figure.missed


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    first, *rest = (f"| {' | '.join(row)} |" for row in (headings, *rows))
    return "\n".join([first, "|---" * len(headings) + "|", *rest])


def with_section(page: str, area: str, text: str, machine: str) -> str:
    """The page with this area's section replaced, or added at the end.

    The section names its machine only if that is not the one which the page names.
    """
    if f"Measured on {machine}." not in _MACHINE.findall(page):
        text += f"\n\nThis section is from {machine}."
    block = f"<!-- bench {area} -->\n{text}\n<!-- end -->\n"
    old = re.search(rf"<!-- bench {area} -->\n.*?<!-- end[\w ]* -->\n", page, re.DOTALL)
    return page[: old.start()] + block + page[old.end() :] if old else f"{page}\n{block}"


def with_machine(page: str, machine: str) -> str:
    """For a run of every area."""
    return _MACHINE.sub(lambda _: f"Measured on {machine}.", page)
