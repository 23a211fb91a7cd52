"""One reading of the library's folder: each game once, and the file that each id or name means."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path

from .._system.errors import InputError
from .._text.textfile import read_text
from .._text.words import fold, shown
from . import edits
from .order import in_play_order
from .summary import GameSummary, Version, summarise
from .versions import Game, as_games, originals_among, precedence

_MOST_SUGGESTED = 4


def is_record_name(name: str) -> bool:
    return name.lower().endswith(".txt") and not name.startswith(".")


def may_be_a_record(path: Path) -> bool:
    """Not a folder or a pipe. A dead link passes, so that it is reported."""
    return os.path.isfile(path) or not os.path.exists(path)


class Listing:
    def __init__(self, folder: Path, paths: Sequence[Path], cache_path: Path, parallel: bool) -> None:
        self.folder = folder
        self.is_locked = False  # whether it is sure to be true still, so that changes may rest on it
        self._paths = paths
        self._versions, self.unreadable = summarise(paths, cache_path, parallel)
        self.skipped = dict(self.unreadable)  # a message for each file that is not counted
        self._by_id: dict[str, Version] = {}
        self._twins: dict[Path, Version] = {}  # files that repeat an id, with the record that keeps it
        for version in sorted(self._versions, key=precedence):
            first = self._by_id.setdefault(version.summary.id, version)
            if first is not version:
                self._twins[version.path] = first
                self.skipped[version.path] = f"{version.path}: it has the same id as {first.path.name}"
        self.with_versions = in_play_order(as_games(*self._without_copies()))
        self.games = [game.summary for game in self.with_versions]

    def _without_copies(self) -> tuple[list[Version], dict[Version, list[Version]]]:
        originals = []
        copies = defaultdict(list)
        for version, first in originals_among(self._by_id.values()).items():
            if first is version:
                originals.append(version)
            else:
                copies[first].append(version)
                self.skipped[version.path] = (
                    f"{version.path}: it is the same game as {first.path.name}; "
                    "if it is another, give it its own 'date' or 'id' line"
                )
        return originals, copies

    @cached_property
    def records(self) -> list[GameSummary]:
        """Every file that reads, each by itself, with the copies and earlier versions of a game."""
        return [version.summary for version in self._versions]

    @cached_property
    def _game_at(self) -> dict[Path, Game]:
        return {version.path: game for game in self.with_versions for version in game.versions}

    def game_at(self, path: Path) -> GameSummary | None:
        """The game that this file holds as it now stands, with any date or name from another version."""
        game = self._game_at.get(path)
        return None if game is None or self._is_outdated(path) else game.summary

    def games_with(self, ids: set[str]) -> list[GameSummary]:
        """The games that go by any of these ids."""
        return [
            game.summary
            for game in self.with_versions
            if any(each.summary.id in ids for each in game.versions)
        ]

    def versions_of(self, path: Path) -> list[Path]:
        """This file, and the others that hold the same game."""
        game = self._game_at.get(path)
        return [path, *(each.path for each in (game.versions if game else ()) if each.path != path)]

    def dated_with(self, path: Path) -> list[Path]:
        """The files that a date for this one must reach. A date for a skipped copy sets it apart."""
        return [path] if path in self.skipped else self.versions_of(path)

    def play_with_id(self, game_id: str) -> str | None:
        """A digest of the set-up and moves in the file that keeps this id."""
        version = self._by_id.get(game_id)
        return version.play if version else None

    def record_with_id(self, game_id: str) -> Path | None:
        """The file that keeps this id, though a later version may stand for its game."""
        version = self._by_id.get(game_id)
        return version.path if version else None

    @cached_property
    def damaged_ids(self) -> dict[Path, str | None]:
        """The id of each file that does not read, if that much of it is left."""
        ids: dict[Path, str | None] = {}
        for path in self.unreadable:
            try:
                ids[path] = edits.header_id(read_text(path))
            except (InputError, OSError):
                ids[path] = None
        return ids

    def find(self, typed: str) -> Path:
        """The record of a game as it now stands. A file's name with its ending gives that very file."""
        if path := self._files.get(typed) or self._files.get(fold(typed)):
            return path
        wanted = fold(typed).removesuffix(".txt")
        named = self._files.get(f"{typed}.txt") or self._files.get(f"{wanted}.txt")
        if named and not (named in self.unreadable and wanted in self._by_id):
            return self._standing_for(named) if self._is_outdated(named) else named
        if wanted == "last" and self._by_id:
            return self._standing_for(max(self._by_id.values(), key=_sync_order).path)
        matches = next(filter(None, self._matches(wanted)), None)
        if not matches:
            raise InputError(f"no game '{shown(typed)}' in {self.folder}; 'pyramid games' lists them")
        if len(matches) > 1:
            some = ", ".join(path.stem for path in sorted(matches)[:_MOST_SUGGESTED])
            raise InputError(f"'{shown(typed)}' fits {len(matches)} games, such as {some}")
        return matches.pop()

    def _matches(self, wanted: str) -> Iterator[set[Path]]:
        """The closest matches first. An id outranks a name, to which a copy may have added a date."""
        yield {path for name, path in self._ids if wanted == name}
        for known in (self._ids, self._stems):
            yield {path for name, path in known if wanted in name.split("-")}
        yield {path for name, path in (*self._ids, *self._stems) if wanted and wanted in name}
        yield {game.path for game in self.games if wanted == fold(game.name)}

    @cached_property
    def _files(self) -> dict[str, Path]:
        return {fold(path.name): path for path in self._paths} | {path.name: path for path in self._paths}

    @cached_property
    def _ids(self) -> list[tuple[str, Path]]:
        return [
            (fold(each.summary.id), game.summary.path)
            for game in self.with_versions
            for each in game.versions
        ]

    @cached_property
    def _stems(self) -> list[tuple[str, Path]]:
        """A second file with a game's id, even a damaged one, is no second game."""
        keepers = {
            path: self._by_id.get(game_id or "") for path, game_id in self.damaged_ids.items()
        } | self._twins
        return [
            (fold(path.stem), self._standing_for(keeper.path if (keeper := keepers.get(path)) else path))
            for path in self._paths
        ]

    def _is_outdated(self, path: Path) -> bool:
        """Whether play went on in another version."""
        game = self._game_at.get(path)
        moves = {each.path: each.spelt_moves for each in game.versions} if game else {}
        return game is not None and moves[path] != moves[game.summary.path]

    def _standing_for(self, path: Path) -> Path:
        game = self._game_at.get(path)
        return game.summary.path if game else path


def _sync_order(version: Version) -> tuple[date, str]:
    """The sync date comes first, so `last` stays the same game when one is given a date."""
    return version.summary.synced or version.summary.played or date.min, version.order
