"""Warnings and tables, for the library's commands."""

import shutil
import sys
from collections.abc import Collection, Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from .._text.phrases import printable

GAP = 2  # between columns

_NARROWEST_LIST = 30  # with less room than this, the last column goes below the rest of its row
_UNLIMITED = 1_000_000
_GLUE = "\ue000"  # stands for a space inside a list's item while it wraps, as `rich` breaks at any real one


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        print("pyramid:", printable(message), file=sys.stderr)


def room() -> int:
    """How long a line may be. Piped lines never wrap, so that they can be searched."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else _UNLIMITED


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], right_aligned: Collection[str] = ()
) -> None:
    """Only the last column wraps, at its commas, so ids can be copied."""
    cells = [[printable(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    left = room() - sum(widths[:-1]) - GAP * len(widths[:-1])
    wraps = widths[-1] > left
    if wraps:
        widths[-1] = left
        for row in cells:
            row[-1] = row[-1].replace(" ", _GLUE).replace(f",{_GLUE}", ", ")
    columns = [
        Column(justify="right" if heading in right_aligned else "left", width=width, overflow="fold")
        for heading, width in zip(headings, widths, strict=True)
    ]
    if not wraps or left >= _NARROWEST_LIST or len(columns) == 1:
        lines = _lines(_grid(columns, cells), _UNLIMITED)
    else:
        starts = _lines(_grid(columns[:-1], [row[:-1] for row in cells]), _UNLIMITED)
        lists = (_lines(Padding.indent(Text(row[-1]), 2 * GAP), room()) for row in cells)
        lines = [line for start, below in zip(starts, lists, strict=True) for line in (start, *below) if line]
    print(*lines, sep="\n")


def _grid(columns: Sequence[Column], rows: Iterable[Sequence[str]]) -> Table:
    grid = Table.grid(*columns, padding=(0, GAP, 0, 0))
    for row in rows:
        grid.add_row(*map(Text, row))  # as `Text`, nothing is read as markup
    return grid


def _lines(shown: RenderableType, width: int) -> list[str]:
    console = Console(width=width, height=1, legacy_windows=False)
    lines = console.render_lines(shown, pad=False)
    return ["".join(piece.text for piece in line).replace(_GLUE, " ").rstrip() for line in lines]
