"""Warnings and tables, for the library's commands."""

import shutil
import sys
from collections.abc import Collection, Iterable, Sequence

from rich.cells import cell_len

from .._wording import printable

_GAP = "  "
_NARROWEST_COLUMN = 30


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        print("pyramid:", printable(message), file=sys.stderr)


def print_table(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> None:
    """Plain columns. Only a terminal's last one is folded, so ids can be copied and piped lines searched."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        *cells, last = (gaps[at] + cell if at in right else cell + gaps[at] for at, cell in enumerate(row))
        for line in _fitted(_GAP.join([*cells, ""]), last.rstrip()):
            print(printable(line.rstrip()))


def _fitted(start: str, items: str) -> list[str]:
    """A row's lines: its closing list breaks at commas, and goes below the rest if there is little room."""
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
