"""Files one journal in the library, without ever overwriting what the owner wrote.

The library keeps the journal from which each record was written. If that journal still gives the record's
text, apart from names and dates, the record may be replaced. Otherwise its owner has edited it.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path

from .._errors import InputError
from .._files import keep_copy, write_atomically
from .._records.reader import parse_record
from .._records.record import Record
from .._textfile import read_text
from . import edits
from .journals import Journal, UnreadableJournal, decode
from .library import Library


@dataclass
class SyncReport:
    """What a sync did. Games are listed by id. A warning never means that the sync itself lost a move."""

    device_id: str
    new: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    restored: list[str] = field(default_factory=list)  # their records had been deleted
    unchanged: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # a game was not stored, or its replay differs


class Filer:
    def __init__(self, library: Library, report: SyncReport, today: date) -> None:
        self._library = library
        self._report = report
        self._today = today

    def file(self, journal: Journal, data: bytes) -> bool:
        """Store a journal and its record. Returns False if it does not continue the one synced before."""
        path = self.find_record(journal.id)
        journal_path = self._journal_path(journal.id)
        # The journal is saved as `.next` before its record is written, and renamed afterwards.
        # So a record from an interrupted sync is not mistaken for one that the owner edited.
        next_path = journal_path.with_suffix(".next")
        interrupted = _read_journal(next_path) if path else None
        if path and interrupted and _is_unedited(_text_or_empty(path), interrupted):
            next_path.replace(journal_path)
        previous = _read_journal(journal_path)
        continues = previous is None or journal.entries[: len(previous.entries)] == previous.entries
        if previous and not continues:
            if previous.entries[: len(journal.entries)] == journal.entries:
                cause = "damaged" if journal.lost_bytes else "older"
                self._report.warnings.append(
                    f"{journal.id}: the device's copy is {cause} and ends early, "
                    "so the library keeps its own; 'pyramid push' can put that back"
                )
                return False
            earlier = [keep_copy(each) for each in (journal_path, path) if each][-1]
            self._report.warnings.append(
                f"{journal.id}: the device's game went another way; what was synced before is in {earlier}"
            )
        write_atomically(next_path, data)
        if path is None:
            self._create(journal, self._report.new)
        elif previous is None or (previous.entries, previous.notes) != (journal.entries, journal.notes):
            self._update(path, journal, previous)
        next_path.replace(journal_path)
        return continues

    def check_record(self, game_id: str, file_names: set[str]) -> None:
        """Restore a deleted record, and warn for as long as an edited one conflicts with the device's."""
        path = self._library.folder / f"{game_id}.txt"
        if path.name not in file_names and self.find_record(game_id) is None:
            if journal := _read_journal(self._journal_path(game_id)):
                self._create(journal, self._report.restored)
        device_version = self._device_version_path(game_id)
        if device_version.name in file_names and device_version.exists():
            path = self.find_record(game_id) or path
            owner_record, device_record = (
                edits.parse_or_none(_text_or_empty(each)) for each in (path, device_version)
            )
            if owner_record and device_record and owner_record.moves == device_record.moves:
                device_version.unlink()
            else:
                self._report.warnings.append(
                    f"{path} was edited and the device's game has changed too, so it is left as it is. "
                    f"The device's version is {device_version.name}: "
                    "copy it over yours, or delete it to keep yours"
                )

    def has_journal(self, game_id: str) -> bool:
        return self._journal_path(game_id).exists()

    def find_record(self, game_id: str) -> Path | None:
        path = self._library.folder / f"{game_id}.txt"
        return path if path.exists() else self._moved_records.get(game_id)

    @cached_property
    def _moved_records(self) -> dict[str, Path]:
        """Records that the owner has renamed or put in a subfolder, by id."""
        library = self._library
        paths = [
            path
            for path in library.folder.rglob("*.txt")
            if path.is_file() and (path.parent != library.folder or not self.has_journal(path.stem))
        ]
        return {game_id: path for path in paths if (game_id := edits.header_id(_text_or_empty(path)))}

    def _journal_path(self, game_id: str) -> Path:
        return self._library.private / f"{game_id}.journal"

    def _device_version_path(self, game_id: str) -> Path:
        return self._library.folder / f"{game_id}.from-device"

    def _create(self, journal: Journal, listed_in: list[str]) -> None:
        path = self._library.folder / f"{journal.id}.txt"
        self._write(path, journal, journal.text(replace(journal.record, synced=self._today)), listed_in)

    def _update(self, path: Path, journal: Journal, previous: Journal | None) -> None:
        text = _text_or_empty(path)
        existing = replace(edits.parse_until_error(text) or journal.record, synced=self._today)
        if _is_unedited(text, journal):
            return
        if previous and _is_unedited(text, previous):
            self._write(path, journal, journal.text(existing), self._report.updated)
        elif merged := _with_new_moves(text, journal.record_with_names_and_dates(existing), previous):
            if merged.strip() != text.strip():
                self._write(
                    path, journal, edits.with_header_line(merged, "synced", self._today), self._report.updated
                )
        else:
            device_version, text = self._device_version_path(journal.id), journal.text(existing)
            write_atomically(device_version, text)
            self._verify(device_version, journal, text)

    def _write(self, path: Path, journal: Journal, text: str, listed_in: list[str]) -> None:
        write_atomically(path, text)
        self._device_version_path(journal.id).unlink(missing_ok=True)
        listed_in.append(journal.id)
        self._verify(path, journal, text)

    def _verify(self, path: Path, journal: Journal, text: str) -> None:
        report = self._report
        if journal.lost_bytes:
            report.warnings.append(
                f"{path}: the device's journal was damaged, and {journal.lost_bytes} bytes of it are lost"
            )
        try:
            written, _ = parse_record(text)
        except InputError as error:
            report.warnings.append(f"{path}: {error}; every move is kept, but the game will not count")
            return
        if journal.agrees is False or written.moves != journal.record.moves:
            report.failures.append(
                f"{path}: its replay does not end in the device's state; 'pyramid doctor' compares versions"
            )
        elif journal.agrees is None:
            report.warnings.append(
                f"{path}: it was played under another revision of the rules, so its end was not checked"
            )


def _is_unedited(text: str, journal: Journal) -> bool:
    return text == journal.text(edits.parse_until_error(text))


def _with_new_moves(text: str, record: Record, previous: Journal | None) -> str | None:
    """Add the device's new moves to an edited text. Returns None if the owner edited the moves."""
    edited = edits.parse_or_none(text)
    if edited is None or (previous and edited.moves not in (record.moves, previous.record.moves)):
        return None
    return edits.with_more_moves(text, len(edited.moves), record)


def _read_journal(path: Path) -> Journal | None:
    with suppress(FileNotFoundError, UnreadableJournal):
        return decode(path.read_bytes())
    return None


def _text_or_empty(path: Path) -> str:
    """A file that is not text reads as empty, and so counts as edited."""
    with suppress(InputError):
        return read_text(path)
    return ""
