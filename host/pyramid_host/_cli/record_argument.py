"""RECORD on the command line: a file or a library id, perhaps read only as far as `--at`."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._system.errors import InputError
from .._text.phrases import printable

if TYPE_CHECKING:
    from .._games.notation import Notation
    from .._records.record import Record

RECORD_HELP = "a record's file, or a game's id in the library, or 'last'"


def add_record_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--at", type=int, metavar="LINE", help="the game just before this line (default: at the record's end)"
    )
    add_library(parser)


def add_library(parser: argparse.ArgumentParser) -> None:
    """Here, so that a command can offer it without importing the library."""
    parser.add_argument(
        "--library", type=Path, metavar="DIR", help="default: $PYRAMID_LIBRARY, or one in your data folder"
    )


def find_record(typed: str, library: Path | None) -> Path:
    """A path is never looked up in the library, so that a missing file is reported as one."""
    from .._library.library import Library, listing_of

    if os.path.exists(typed) or Path(typed).name != typed:
        return Path(typed)
    try:
        return listing_of(Library(library, parallel=True)).find(typed)
    except InputError as error:
        raise InputError(f"no such file, and {error}") from None


def read_up_to(path: Path, line: int | None) -> "tuple[Record, Notation[Any]]":
    """The game as it stood before `line`. That line and those after it need not be legal."""
    from .._records.reader import parse_record, read_record
    from .._text.textfile import read_text

    if line is None:
        return read_record(path)
    lines = read_text(path).removesuffix("\n").split("\n")
    if not 1 <= line <= len(lines) + 1:
        raise InputError(f"--at must be from 1 to {len(lines) + 1} for {printable(str(path))}, not {line}")
    try:
        return parse_record("\n".join(lines[: line - 1]))
    except InputError:
        read_record(path)  # raises the record's own fault, if it has one
        raise InputError(f"{path}: line {line} is in the header, before the first move") from None
