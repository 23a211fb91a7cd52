"""The library: a folder with one readable record for each game."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from .._errors import InputError
from .._files import keep_copy, write_atomically
from .._records.reader import read_record
from .._records.writer import format_record
from .._textfile import read_text
from .._words import fold, shown
from . import edits
from .export import FORMATS
from .names import check_names
from .stats import Stats, compute_stats
from .summary import GameSummary, summarise

_MOST_SUGGESTED = 4


def default_folder() -> Path:
    if chosen := os.environ.get("PYRAMID_LIBRARY"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("dice-pyramid", appauthor=False) / "library"


class Library:
    """A folder of records. The default one is in the platform's usual place for data.

    `parallel` reads many new records on every core. As with any process pool, the program's main module
    must then be safe to import.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None, *, parallel: bool = False) -> None:
        self._parallel = parallel
        self.folder = (default_folder() if folder is None else Path(folder)).expanduser()
        self.private = self.folder / ".sync"  # the devices' own journals, and what was synced
        self.skipped: dict[Path, str] = {}  # a message for each file that the latest listing skipped
        if any(path.exists() and not path.is_dir() for path in (self.folder, *self.folder.parents)):
            raise InputError(f"{self.folder}: the library must be a folder, and this names a file")

    @property
    def problems(self) -> list[str]:
        """Why the latest listing skipped any files. Each message names its file."""
        return list(self.skipped.values())

    def paths(self) -> list[Path]:
        if not self.folder.exists():
            return []
        visible = (name for name in os.listdir(self.folder) if not name.startswith("."))
        paths = (self.folder / name for name in sorted(visible) if name.lower().endswith(".txt"))
        return [path for path in paths if path.is_file() or not path.exists()]  # a dead link is reported

    def games(self) -> list[GameSummary]:
        """Every game, oldest first. A bad file is skipped, and named in `problems`."""
        summaries, self.skipped = summarise(self.paths(), self.private / "summaries", self._parallel)
        games: dict[str, GameSummary] = {}
        for game in sorted(summaries, key=lambda game: game.path.stem != game.id):
            first = games.setdefault(game.id, game)
            if first is not game:
                self.skipped[game.path] = f"{game.path}: it has the same id as {first.path.name}"
        return sorted(games.values(), key=_play_order)

    def stats(self) -> Stats:
        return compute_stats(self.games())

    def export(self, format: str) -> str:
        """The library as `csv`, `json` or `bgstats`."""
        if format not in FORMATS:
            raise InputError(f"unknown format '{shown(format)}'; expected one of: {', '.join(FORMATS)}")
        return FORMATS[format](self.games())

    def find(self, game_id: str) -> Path:
        """Find a record by its id, a unique part of that, its file's name, or `last`."""
        wanted = fold(game_id).removesuffix(".txt")
        by_name = {fold(path.stem): path for path in self.paths()}
        if wanted in by_name:
            return by_name[wanted]
        games = self.games()
        if wanted == "last" and games:
            return max(games, key=_sync_order).path
        known = by_name | {fold(game.id): game.path for game in games}
        matches = (
            {path for name, path in known.items() if wanted == name}
            or {path for name, path in known.items() if wanted in name.split("-")}
            or {path for name, path in known.items() if wanted and wanted in name}
        )
        if not matches:
            raise InputError(f"no game '{shown(game_id)}' in {self.folder}; 'pyramid games' lists them")
        if len(matches) > 1:
            some = ", ".join(path.stem for path in sorted(matches)[:_MOST_SUGGESTED])
            raise InputError(f"'{shown(game_id)}' fits {len(matches)} games, such as {some}")
        return matches.pop()

    def set_date(self, game_id: str, played: date | None) -> None:
        """Set the day on which a game was played. None makes it unknown."""
        path = self.find(game_id)
        text = read_text(path)
        if edits.parse_until_error(text) is None:
            read_record(path)  # raises an error that names the wrong line
        if played and played > date.today():
            raise InputError(f"{played} is in the future")
        write_atomically(path, edits.with_header_line(text, "date", played))

    def name_seats(self, game_id: str, names: Sequence[str | None]) -> list[str]:
        """Give a name for each seat in order, or None to leave one as it is. Returns every seat's name."""
        path = self.find(game_id)
        record, _ = read_record(path)
        if not record.names:
            raise InputError(f"{path.stem} was played with no seats")
        if len(names) != len(record.names):
            raise InputError(
                f"{path.stem} has {len(record.names)} seats ({', '.join(record.names)}), not {len(names)}"
            )
        chosen = check_names(
            old if new is None else new for old, new in zip(record.names, names, strict=True)
        )
        text = edits.with_names(read_text(path), record, chosen)
        if text is None:  # the record must be rewritten, so a copy keeps the owner's comments
            text = format_record(replace(record, names=chosen))
            after = edits.parse_or_none(text)
            if after is None or after.moves != record.moves:
                raise InputError("with those names the record could not be read back; spell them another way")
            keep_copy(path)
        write_atomically(path, text)
        return chosen


def _play_order(game: GameSummary) -> tuple[date, str]:
    return game.played or game.synced or date.min, _numeric_order(game.id)


def _sync_order(game: GameSummary) -> tuple[date, str]:
    """The sync date comes first, so `last` stays the same game when one is given a date."""
    return game.synced or game.played or date.min, _numeric_order(game.id)


def _numeric_order(game_id: str) -> str:
    """Pad an id's numbers, so that game 9 sorts before game 10."""
    return re.sub(r"-(\d+)", lambda run: run[1].zfill(9), game_id)
