"""`pyramid export`: writes the library as CSV, JSON or a BG Stats file."""

import argparse
import os
import sys
from pathlib import Path

from ..._library import backups, memory
from ..._library.export import FORMATS, bgstats_plays, export
from ..._library.library import Library, listing_of
from ..._system.errors import InputError
from ..._system.files import write_atomically
from ..._text.phrases import counted, printable
from .. import library_options as options
from ..output import warn

_SUFFIXES = {".csv": "csv", ".json": "json", ".bgsplay": "bgstats"}
_NEUTRAL_SUFFIXES = ("", ".txt")  # these promise no format
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--format", choices=FORMATS, help="default: by the output's ending; csv if it has none")
    kind.add_argument("--json", dest="format", action="store_const", const="json", help="--format json")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help=f"{', '.join(_SUFFIXES)}; default: standard output"
    )
    options.add_selection(parser)


def run(args: argparse.Namespace) -> int:
    library = options.library_of(args)
    output: Path | None = args.output
    if output:
        _check_output(output, library)
    kind = args.format or (_format_of(output) if output else "csv")
    listing = listing_of(library)
    games = options.chosen_games(listing, args)
    if kind == "bgstats":
        games = bgstats_plays(games)
        if undated := sum(not game.played for game in games):
            notice = "the latest possible one stands in, and the play's comment says so; see 'pyramid date'"
            warn([f"the date of {counted(undated, 'play')} is not known: {notice}"])
    text = export(kind, games, listing)
    if output is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="replace"))  # UTF-8, whatever the terminal's encoding
        return 0
    # Excel takes a CSV file for UTF-8 only if it has a byte order mark.
    data = text.encode("utf-8-sig" if kind == "csv" else "utf-8", "replace")
    if output.exists() and not output.is_file():  # a device or a pipe cannot be replaced
        output.write_bytes(data)
    else:
        write_atomically(output, data)
    print(f"Wrote {counted(len(games), 'game')} to {printable(str(output))}", file=sys.stderr)
    return 0


def _format_of(output: Path) -> str:
    suffix = output.suffix.lower()
    if suffix in _NEUTRAL_SUFFIXES or not suffix[1].isalpha():  # such as the end of a date
        return "csv"
    if suffix not in _SUFFIXES:
        endings = ", ".join(_SUFFIXES)
        raise InputError(
            f"{output}: there is no such export; end the name in one of {endings}, or give --format"
        )
    return _SUFFIXES[suffix]


def _check_output(output: Path, library: Library) -> None:
    if output.is_dir():
        raise InputError(f"{output}: this is a folder; name a file in it")
    if output.suffix.lower() in _WORKBOOKS:
        raise InputError(f"{output}: there is no such export; spreadsheets open a .csv file")
    if not output.parent.is_dir():
        raise InputError(f"{output}: there is no folder {output.parent}")
    target, folder = (Path(os.path.realpath(path)) for path in (output, library.folder))
    in_library = target.parent == folder or (target.is_relative_to(folder) and target.exists())
    if target in (folder / memory.FILE_NAME, folder / backups.FILE_NAME):
        raise InputError(f"{output}: the library keeps its own notes there; choose another name")
    if in_library and target.suffix.lower() == ".txt":
        raise InputError(f"{output}: .txt files in the library are records; choose another name")
