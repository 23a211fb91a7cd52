"""The statistics in a terminal of any width. Piped, a row is always one line."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from .._league import tables
from .._league.people import Person, lookalikes
from .._library.names import as_argument
from .._library.stats import Stats
from .._text.phrases import printable
from .output import GAP, print_table, room

_WIDEST_PROSE = 80


def print_stats(stats: Stats, people: Sequence[Person], selection: str) -> None:
    _print_prose(f"The league: {tables.summary(stats, selection)}")
    if people:
        _print(tables.league(people))
    for rare, usual in lookalikes(people):
        _print_prose(f"If {rare.name} and {usual.name} are one person:", gap=True)
        print(printable(f"  pyramid names --rename {as_argument(rare.name)} {as_argument(usual.name)}"))
    if not all(row.named or row.bot for row in stats.standings):
        _print_prose("Unnamed seats are not in the league. To say who had one:", gap=True)
        print("  pyramid names --game ID NAME...")
    for table in tables.details(stats, people):
        _print(table)


def _print(table: tables.Table) -> None:
    _print_prose(table.title, gap=True)
    for columns in _parts(table):
        headings, *rows = ([row[at] for at in columns] for row in (table.headings, *table.rows))
        print()
        print_table(headings, rows, [table.headings[at] for at in columns if at in table.numbers])
    if table.note:
        _print_prose(table.note, gap=True)


def _parts(table: tables.Table) -> Iterator[list[int]]:
    """Columns that do not fit go in a further table below, which repeats the rows' names."""
    widths = [max(map(cell_len, column)) + GAP for column in zip(table.headings, *table.rows, strict=True)]
    if table.ends_in_a_list:
        widths[-1] = 0
    keys = list(range(table.keys))
    part: list[int] = []
    for at in range(table.keys, len(widths)):
        if part and widths[at] and sum(widths[each] for each in (*keys, *part, at)) - GAP > room():
            yield keys + part
            part = []
        part.append(at)
    yield keys + part


def _print_prose(text: str, gap: bool = False) -> None:
    lines = textwrap.wrap(printable(text), min(room(), _WIDEST_PROSE), break_on_hyphens=False)
    print("\n" * gap + "\n".join(lines))
