"""Warnings and tables, for the library's commands."""

import sys
from collections.abc import Collection, Iterable, Sequence

from rich.cells import cell_len

from .._wording import printable


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        print("pyramid:", printable(message), file=sys.stderr)


def print_table(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> None:
    """Plain columns that never wrap, so that ids can be copied and lines searched."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = (gaps[at] + cell if at in right else cell + gaps[at] for at, cell in enumerate(row))
        print(printable("  ".join(cells).rstrip()))
