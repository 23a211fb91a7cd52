"""Files one journal in the library, without ever overwriting what the owner wrote.

The library keeps the journal from which each record was written. If that journal still gives the record's
text, apart from names and dates, the record may be replaced. Otherwise its owner has edited it.
"""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from .._records.reader import parse_record, read_record
from .._records.record import Record
from .._records.saving import Reading, read_leniently, reading_of, reads_as, save_record
from .._system.errors import InputError
from .._system.files import keep_copy, write_atomically
from .._text.phrases import counted
from .._text.textfile import read_text
from . import edits
from .changes import rename_in
from .journals import Journal, UnreadableJournal, decode
from .library import Library
from .locking import locked
from .memory import Memory
from .names import is_unnamed, unique_names
from .pushes import without_push
from .whereabouts import Whereabouts

CORRECT_OR_DELETE = "correct it, or delete it and sync again"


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
        self._whereabouts = Whereabouts(library, report.warnings)

    def file(self, journal: Journal, data: bytes) -> bool:
        """Store a journal and its record. Returns False if it does not continue the one synced before."""
        self._library.private.mkdir(parents=True, exist_ok=True)
        with locked(self._library.folder):
            return self._file(self._renamed(journal), data)

    def _renamed(self, journal: Journal) -> Journal:
        """The journal with each person's name as the library has it, whatever the device still calls them."""
        record = journal.record
        try:
            memory = Memory.load(self._library.folder)
        except InputError as error:  # the game matters more than its names
            if str(error) not in self._report.warnings:
                self._report.warnings.append(str(error))
            return journal
        if not memory.renames:
            return journal
        kept = {name for seat, name in enumerate(record.names) if record.bots >> seat & 1 or is_unnamed(name)}
        if journal.source:  # a push carries the library's own names
            kept |= self._whereabouts.names_in(journal.source.hex())
        return replace(
            journal, record=replace(record, names=unique_names(memory.renamed(record.names, kept)))
        )

    def _file(self, journal: Journal, data: bytes) -> bool:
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
        if path and previous:
            self._follow_names(path, journal, decode(data).record.names, previous.record.names)
        write_atomically(next_path, data)
        if path is None:
            self._create(journal, self._today, self._report.new)
        elif previous is None or _play_of(previous) != _play_of(journal):
            self._update(path, journal, previous)
        next_path.replace(journal_path)
        return continues

    def _follow_names(self, path: Path, journal: Journal, now: list[str], before: list[str]) -> None:
        """A seat that was renamed on the device since the last filing is renamed here. The others stay."""
        changed = {seat for seat, (new, old) in enumerate(zip(now, before, strict=False)) if new != old}
        if changed and (record := edits.parse_or_none(_text_or_empty(path))):
            names = journal.record.names
            rename_in(path, [names[at] if at in changed else name for at, name in enumerate(record.names)])
            self._report.updated.append(journal.id)

    def check_record(self, game_id: str, closely: bool) -> bool:
        """Restore a deleted record. Returns False, and warns, while it clashes with the device's game.

        A record is held against its journal only if `closely`, since that takes a replay. The caller holds
        the library's lock.
        """
        path = self.find_record(game_id)
        if (path is None or closely) and (journal := _read_journal(self._journal_path(game_id))):
            if path is None:
                # The day on which the game last changed keeps it in its place among the others.
                changed = date.fromtimestamp(self._journal_path(game_id).stat().st_mtime)
                self._create(self._renamed(journal), min(changed, self._today), self._report.restored)
            else:
                self._compare(path, self._renamed(journal))
        device_version = self._device_version_path(game_id)
        if path is None or not device_version.exists():
            return True
        owner_s, device_s = (read_leniently(_text_or_empty(each)) for each in (path, device_version))
        if owner_s and device_s and owner_s.play == device_s.play:
            device_version.unlink()
            return True
        fault = "was edited and differs from the device's game"
        if owner_s and device_s and (missing := _missing_moves(owner_s, device_s)):
            fault = f"was edited or cut short: the device has {counted(missing, 'more move')}"
        self._report.warnings.append(
            f"{path} {fault}. It is left as it is. "
            f"The device's version is {device_version.name}: copy it over yours, or delete it to keep yours"
        )
        return False

    def date_if_undated(self, game_id: str, played: date) -> None:
        """A date that the record already has was given by its owner, or on an earlier day of the game."""
        with locked(self._library.folder):
            path = self.find_record(game_id)
            text = _text_or_empty(path) if path else ""
            record = edits.parse_or_none(text)
            if path and record and record.played is None:
                dated = edits.with_date(text, record, "date", played)
                save_record(path, dated, reading_of(replace(record, played=played)))

    def has_journal(self, game_id: str) -> bool:
        return self._journal_path(game_id).exists()

    def find_record(self, game_id: str) -> Path | None:
        return self._whereabouts.find(game_id)

    def _journal_path(self, game_id: str) -> Path:
        return self._library.private / f"{game_id}.journal"

    def _device_version_path(self, game_id: str) -> Path:
        return self._library.folder / f"{game_id}.from-device"

    def _create(self, journal: Journal, synced: date, listed_in: list[str]) -> None:
        record = replace(journal.record, synced=synced)
        self._write(
            self._whereabouts.usual_path(journal.id), journal, journal.text(record), record, listed_in
        )

    def _update(self, path: Path, journal: Journal, previous: Journal | None) -> None:
        text = _text_or_empty(path)
        record = replace(_with_names_and_dates(journal, text), synced=self._today)
        if text == journal.text(_with_names_and_dates(journal, text)):
            return
        if _is_unedited(text, journal) or (previous and _is_unedited(text, previous)):
            self._write(path, journal, journal.text(record), record, self._report.updated)
        elif merged := _with_new_moves(text, record, previous):
            if merged.added:
                self._write(path, journal, merged.text, merged.record, self._report.updated)
        else:
            self._offer_device_version(journal, text)

    def _compare(self, path: Path, journal: Journal) -> None:
        """Look at the record of a game that has not changed on the device."""
        text = _text_or_empty(path)
        record = _with_names_and_dates(journal, text)
        if _is_unedited(text, journal):
            if text != journal.text(record):  # an earlier version said less about a push
                self._write(path, journal, journal.text(record), record, self._report.updated)
        elif edited := edits.parse_or_none(text):
            offered = _text_or_empty(self._offer_path(journal.id))
            if reading_of(edited).play != reading_of(record).play and offered != _clash(journal, text):
                self._offer_device_version(journal, text)
        elif path.parent != self._library.folder:  # a listing names the others
            try:
                read_record(path)
            except InputError as error:
                self._report.warnings.append(f"{error}; {CORRECT_OR_DELETE}")

    def _offer_device_version(self, journal: Journal, owner_s_text: str) -> None:
        path = self._device_version_path(journal.id)
        record = replace(_with_names_and_dates(journal, owner_s_text), synced=self._today)
        text = journal.text(record)
        save_record(path, text, reading_of(record))
        write_atomically(self._offer_path(journal.id), _clash(journal, owner_s_text))
        self._verify(path, journal, text)

    def _offer_path(self, game_id: str) -> Path:
        """Notes the last clash that was reported, so that one which the owner has settled stays settled."""
        return self._library.private / f"{game_id}.clash"

    def _write(self, path: Path, journal: Journal, text: str, record: Record, listed_in: list[str]) -> None:
        save_record(path, text, reading_of(record))
        self._device_version_path(journal.id).unlink(missing_ok=True)
        self._offer_path(journal.id).unlink(missing_ok=True)
        if journal.id not in listed_in:
            listed_in.append(journal.id)
        self._verify(path, journal, text)

    def _verify(self, path: Path, journal: Journal, text: str) -> None:
        report = self._report
        if journal.lost_bytes:
            report.warnings.append(
                f"{path}: the device's journal was damaged, and {journal.lost_bytes} bytes of it are lost"
            )
        try:
            parse_record(text)
        except InputError as error:
            report.warnings.append(f"{path}: {error}; every move is kept, but the game will not count")
            return
        if journal.agrees is False:
            report.failures.append(
                f"{path}: its replay does not end in the device's state; 'pyramid doctor' compares versions"
            )
        elif journal.agrees is None:
            report.warnings.append(
                f"{path}: it was played under another revision of the rules, so its end was not checked"
            )


def _play_of(journal: Journal) -> object:
    return journal.entries, journal.notes, journal.record.bots


def _missing_moves(shorter: Reading, whole: Reading) -> int:
    """How many moves a record lacks at its end, if that is all that differs."""
    kept, moves = shorter.record.moves, whole.record.moves
    return len(moves) - len(kept) if not shorter.unread and moves[: len(kept)] == kept else 0


def _with_names_and_dates(journal: Journal, text: str) -> Record:
    """The device's game, with the names and dates that a record's text gives it."""
    reading = read_leniently(text)
    return journal.record_with_names_and_dates(reading.record if reading else None)


def _is_unedited(text: str, journal: Journal) -> bool:
    return without_push(text) == without_push(journal.text(_with_names_and_dates(journal, text)))


def _clash(journal: Journal, text: str) -> str:
    """Stays the same until the moves change on either side."""
    reading = read_leniently(text)
    return hashlib.sha256(ascii((journal.record.moves, reading and reading.play)).encode()).hexdigest()


class _Merged(NamedTuple):
    text: str
    record: Record
    added: bool


def _with_new_moves(text: str, record: Record, previous: Journal | None) -> _Merged | None:
    """Add the device's new moves to an edited text. Returns None if the owner edited the moves."""
    edited = edits.parse_or_none(text)
    if edited is None or (previous and edited.moves not in (record.moves, previous.record.moves)):
        return None
    longer = edits.with_more_moves(text, len(edited.moves), record)
    dated = edits.with_date(longer, edited, "synced", record.synced)
    expected = replace(record, id=edited.id, bots=edited.bots)
    return (
        _Merged(dated, expected, longer.strip() != text.strip())
        if reads_as(dated, reading_of(expected))
        else None
    )


def _read_journal(path: Path) -> Journal | None:
    with suppress(FileNotFoundError, UnreadableJournal):
        return decode(path.read_bytes())
    return None


def _text_or_empty(path: Path) -> str:
    """A file that is not text or cannot be read counts as empty, and so as edited."""
    with suppress(InputError, OSError):
        return read_text(path)
    return ""
