"""Files one journal in the library, without ever overwriting what the owner wrote.

The journal that a record was written from is kept beside it. A record that still reads as that journal
would is the program's own, whatever its names and dates, and anything else has been edited.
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

_DEVICE_SUFFIX = ".from-device"


@dataclass
class SyncReport:
    """Games are listed by id. Nothing in `warnings` lost a move that could have been kept."""

    device_id: str
    new: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    restored: list[str] = field(default_factory=list)  # their records had been deleted
    unchanged: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # not stored, or not ending in the device's state


class Filer:
    def __init__(self, library: Library, report: SyncReport, today: date) -> None:
        self._library = library
        self._report = report
        self._today = today

    def file(self, found: Journal, data: bytes) -> bool:
        """Returns False if the journal does not carry on from the one that the library had."""
        path = self.locate(found.id)
        held_path = self._held_path(found.id)
        # It is stored before its record and promoted after, so an interruption cannot look like an edit.
        next_path = held_path.with_suffix(".next")
        if path and (interrupted := _read_journal(next_path)) and _reads_as(_read_text(path), interrupted):
            next_path.replace(held_path)
        held = _read_journal(held_path)
        continues = held is None or found.steps[: len(held.steps)] == held.steps
        if held and not continues:
            if held.steps[: len(found.steps)] == found.steps:
                self._report.warnings.append(
                    f"{found.id}: the device's copy is {'damaged' if found.lost_bytes else 'older'} and ends "
                    "early, so the library keeps its own; 'pyramid push' can put that back"
                )
                return False
            earlier = [keep_copy(each) for each in (held_path, path) if each][-1]
            self._report.warnings.append(
                f"{found.id}: the device's game went another way; what was synced before is in {earlier}"
            )
        write_atomically(next_path, data)
        if path is None:
            self._create(found, self._report.new)
        elif held is None or (held.steps, held.notes) != (found.steps, found.notes):
            self._update(path, found, held)
        next_path.replace(held_path)
        return continues

    def look_after(self, game_id: str, present: set[str]) -> None:
        """Bring back a deleted record, and go on reporting one that differs from the device's."""
        path = self._library.folder / f"{game_id}.txt"
        if path.name not in present and self.locate(game_id) is None:
            if held := _read_journal(self._held_path(game_id)):
                self._create(held, self._report.restored)
        aside = path.with_name(game_id + _DEVICE_SUFFIX)
        if aside.name in present and aside.exists():
            path = self.locate(game_id) or path
            ours, theirs = (edits.parsed(_read_text(each)) for each in (path, aside))
            if ours and theirs and ours.moves == theirs.moves:
                aside.unlink()
            else:
                self._report.warnings.append(
                    f"{path} was edited and the device's game has changed too, so it is left as it is. "
                    f"The device's version is {aside.name}: copy it over yours, or delete it to keep yours"
                )

    def holds(self, game_id: str) -> bool:
        return self._held_path(game_id).exists()

    def locate(self, game_id: str) -> Path | None:
        path = self._library.folder / f"{game_id}.txt"
        return path if path.exists() else self._moved.get(game_id)

    @cached_property
    def _moved(self) -> dict[str, Path]:
        """Records that the owner has renamed or put in a subfolder, by id."""
        library = self._library
        paths = [
            path
            for path in library.folder.rglob("*.txt")
            if path.is_file() and (path.parent != library.folder or not self.holds(path.stem))
        ]
        return {game_id: path for path in paths if (game_id := edits.header_id(_read_text(path)))}

    def _held_path(self, game_id: str) -> Path:
        return self._library.private / f"{game_id}.journal"

    def _create(self, found: Journal, listed_in: list[str]) -> None:
        path = self._library.folder / f"{found.id}.txt"
        self._write(path, found, found.text(replace(found.record, synced=self._today)), listed_in)

    def _update(self, path: Path, found: Journal, held: Journal | None) -> None:
        text = _read_text(path)
        like = replace(edits.parsed_start(text) or found.record, synced=self._today)
        if _reads_as(text, found):
            return
        if held and _reads_as(text, held):
            self._write(path, found, found.text(like), self._report.updated)
        elif merged := _merged(text, found.dressed(like), held):
            if merged.strip() != text.strip():
                self._write(
                    path, found, edits.with_header_line(merged, "synced", self._today), self._report.updated
                )
        else:
            aside, text = self._library.folder / (found.id + _DEVICE_SUFFIX), found.text(like)
            write_atomically(aside, text)
            self._check(aside, found, text)

    def _write(self, path: Path, found: Journal, text: str, listed_in: list[str]) -> None:
        write_atomically(path, text)
        (self._library.folder / (found.id + _DEVICE_SUFFIX)).unlink(missing_ok=True)
        listed_in.append(found.id)
        self._check(path, found, text)

    def _check(self, path: Path, found: Journal, text: str) -> None:
        report = self._report
        if found.lost_bytes:
            report.warnings.append(
                f"{path}: the device's journal was damaged, and {found.lost_bytes} bytes of it are lost"
            )
        try:
            written, _ = parse_record(text)
        except InputError as error:
            report.warnings.append(f"{path}: {error}; every move is kept, but the game will not count")
            return
        if found.agrees is False or written.moves != found.record.moves:
            report.failures.append(
                f"{path}: its replay does not end in the device's state; 'pyramid doctor' compares versions"
            )
        elif found.agrees is None:
            report.warnings.append(
                f"{path}: it was played under another revision of the rules, so its end was not checked"
            )


def _reads_as(text: str, found: Journal) -> bool:
    return text == found.text(edits.parsed_start(text))


def _merged(text: str, record: Record, held: Journal | None) -> str | None:
    """An edited text with the device's further moves added, unless the edit was to the moves."""
    edited = edits.parsed(text)
    if edited is None or (held and edited.moves not in (record.moves, held.record.moves)):
        return None
    return edits.with_more_moves(text, len(edited.moves), record)


def _read_journal(path: Path) -> Journal | None:
    with suppress(FileNotFoundError, UnreadableJournal):
        return decode(path.read_bytes())
    return None


def _read_text(path: Path) -> str:
    """Nothing for a file that is not text, which then counts as edited."""
    with suppress(InputError):
        return read_text(path)
    return ""
