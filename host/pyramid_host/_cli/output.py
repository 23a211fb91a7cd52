"""Warnings and tables, for the library's commands."""

import shutil
import sys
from collections.abc import Collection, Iterable, Sequence

from rich.cells import cell_len

from .._text.phrases import printable

_GAP = "  "
_NARROWEST_COLUMN = 30


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        print("pyramid:", printable(message), file=sys.stderr)


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], right_aligned: Collection[str] = ()
) -> None:
    """Only the last column wraps, and only on a terminal, so ids can be copied and piped lines searched."""
    table = [[printable(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        *cells, last = (
            gaps[at] + cell if headings[at] in right_aligned else cell + gaps[at]
            for at, cell in enumerate(row)
        )
        for line in _wrap_row(_GAP.join([*cells, ""]), last.rstrip()):
            print(line.rstrip())


def _wrap_row(start: str, items: str) -> list[str]:
    """Break a row's last cell at its commas. It goes below the other cells if there is little room."""
    columns = shutil.get_terminal_size().columns
    if not sys.stdout.isatty() or cell_len(start + items) <= columns:
        return [start + items]
    beside = columns - cell_len(start) >= _NARROWEST_COLUMN
    indent = " " * cell_len(start) if beside else 2 * _GAP
    first, *rest = items.split(", ")
    lines = [start + first] if beside else [start, indent + first]
    for item in rest:
        if cell_len(f"{lines[-1]}, {item},") <= columns:
            lines[-1] += f", {item}"
        else:
            lines[-1:] = [f"{lines[-1]},", indent + item]
    return lines
