"""Keeps docs/reference/performance.md in step with the benches: one generated section for each area."""

import re
from collections.abc import Sequence

from . import Figure


def section(area: str, summary: str, figures: Sequence[Figure], machine: str) -> str:
    title, _, introduction = summary.strip().partition("\n")
    methods = list(dict.fromkeys(figure.method for figure in figures))
    lines = [f"## {title.rstrip('.')}", ""]
    if introduction.strip():
        lines += [introduction.strip(), ""]
    lines += [f"`make bench AREAS={area}` on {machine}.", ""]
    lines += ["| Figure | Value | Target | Method |", "|---|---|---|---|"]
    for figure in figures:
        target = figure.target + (" (**missed**)" if figure.missed else "")
        lines.append(f"| {figure.name} | {figure.reading} | {target} | {methods.index(figure.method) + 1} |")
    lines += ["", *(f"{number}. {method}" for number, method in enumerate(methods, 1))]
    return "\n".join(lines)


def with_section(page: str, area: str, text: str) -> str:
    """The page with this area's section replaced, or added at the end."""
    block = f"<!-- bench {area} -->\n{text}\n<!-- end {area} -->\n"
    old = re.search(rf"<!-- bench {area} -->\n.*?<!-- end {area} -->\n", page, re.DOTALL)
    return page[: old.start()] + block + page[old.end() :] if old else f"{page}\n{block}"
