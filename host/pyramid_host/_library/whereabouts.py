"""Finds the record of a device's game, wherever its owner has put it and whatever they have called it."""

import os
from functools import cached_property
from pathlib import Path

from .._system.errors import InputError
from .._text.phrases import error_message
from .._text.textfile import read_text
from .._text.words import fold
from . import edits
from .library import Library, listing_of
from .listing import Listing, is_record_name, may_be_a_record


class Whereabouts:
    """`warnings` gains a line for each file or folder that had to be searched and could not be read."""

    def __init__(self, library: Library, warnings: list[str]) -> None:
        self._library = library
        self._warnings = warnings

    def find(self, game_id: str) -> Path | None:
        """The file that listings show comes first, and one in a subfolder last."""
        usual = self.usual_path(game_id)
        return (
            self._listing.record_with_id(game_id)
            or (usual if usual.exists() else None)
            or self._damaged.get(game_id)
            or self._in_subfolders.get(game_id)
        )

    def names_in(self, fingerprint: str) -> set[str]:
        """The names in the records that have this fingerprint."""
        records = (record for record in self._listing.records if record.fingerprint == fingerprint)
        return {seat.name for record in records for seat in record.seats}

    def usual_path(self, game_id: str) -> Path:
        return self._library.folder / f"{game_id}.txt"

    @cached_property
    def _listing(self) -> Listing:
        return listing_of(self._library)

    @cached_property
    def _damaged(self) -> dict[str, Path]:
        return _by_id(self._listing.damaged_ids)

    @cached_property
    def _in_subfolders(self) -> dict[str, Path]:
        ids = {}
        for parent, folders, names in os.walk(self._library.folder, onerror=self._skip):
            folders[:] = sorted(
                name for name in folders if not name.startswith(".")
            )  # such as a trash folder
            folder = Path(parent)
            if folder != self._library.folder:
                paths = (folder / name for name in sorted(filter(is_record_name, names)))
                ids.update({path: self._id_in(path) for path in filter(may_be_a_record, paths)})
        return _by_id(ids)

    def _id_in(self, path: Path) -> str | None:
        try:
            return edits.header_id(read_text(path))
        except InputError as error:
            self._skip(error)
        except OSError as error:  # a failed read, unlike a failed open, does not name its file
            self._skip(OSError(error.errno, error.strerror, str(path)))
        return None

    def _skip(self, error: Exception) -> None:
        self._warnings.append(f"skipped {error_message(error)}")


def _by_id(ids: dict[Path, str | None]) -> dict[str, Path]:
    """The first file with each id. One that has lost its id line goes by its name."""
    found = list(reversed(ids.items()))
    return {fold(path.stem): path for path, game_id in found if not game_id} | {
        game_id: path for path, game_id in found if game_id
    }
