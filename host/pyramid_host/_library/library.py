"""The library: a folder with one readable record for each game."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from .._system.errors import InputError
from .._text.words import shown
from . import changes
from .export import FORMATS, export
from .listing import Listing, is_record_name, may_be_a_record
from .locking import PRIVATE_FOLDER, locked, roll_back_unfinished
from .stats import Stats, compute_stats
from .summary import GameSummary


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
        typed = default_folder() if folder is None else Path(folder)
        try:
            self.folder = typed.expanduser()
        except RuntimeError:
            raise InputError(f"{typed}: no home folder is known for '{shown(typed.parts[0])}'") from None
        self.private = self.folder / PRIVATE_FOLDER  # the devices' own journals, and what was synced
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
        paths = (self.folder / name for name in sorted(filter(is_record_name, os.listdir(self.folder))))
        return list(filter(may_be_a_record, paths))

    def games(self) -> list[GameSummary]:
        """Every game once, oldest first. A bad file is skipped, and named in `problems`."""
        return listing_of(self).games

    def stats(self) -> Stats:
        return compute_stats(self.games())

    def export(self, format: str) -> str:
        """The library as `csv`, `json` or `bgstats`."""
        if format not in FORMATS:
            raise InputError(f"unknown format '{shown(format)}'; expected one of: {', '.join(FORMATS)}")
        listing = listing_of(self)
        return export(format, listing.games, listing)

    def find(self, game_id: str) -> Path:
        """Find a record by its id, a unique part of that, its file's name, or `last`."""
        return listing_of(self).find(game_id)

    def set_date(self, game_id: str, played: date | None) -> None:
        """Set the day on which a game was played. None makes it unknown."""
        with editing(self) as listing:
            changes.set_date(listing, [listing.find(game_id)], played)

    def name_seats(self, game_id: str, names: Sequence[str | None]) -> list[str]:
        """Give a name for each seat in order, or None to leave one as it is. Returns every seat's name."""
        with editing(self) as listing:
            return changes.name_seats(listing, listing.find(game_id), names)


def listing_of(library: Library) -> Listing:
    """Reads the whole folder, so a command does it once."""
    roll_back_unfinished(library.folder)
    listing = Listing(library.folder, library.paths(), library.private / "summaries", library._parallel)
    library.skipped = listing.skipped
    return listing


@contextmanager
def editing(library: Library) -> Iterator[Listing]:
    """The listing from which to make changes. Nobody else writes to the library until the block ends."""
    with locked(library.folder):
        listing = listing_of(library)
        listing.is_locked = True
        try:
            yield listing
        finally:
            listing.is_locked = False


def write_problem(library: Library) -> str | None:
    """Why games could not be saved here. Only a real write finds a full disk or a read-only one."""
    for folder in (library.folder, library.private):
        nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
        try:
            with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
                probe.write(b"?")
                os.fsync(probe.fileno())
        except OSError as error:
            return f"{nearest} cannot be written: {error.strerror}"
    return None
