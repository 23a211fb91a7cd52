"""Copies a device's new and continued games into a library, and backs up what else it holds."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from pyramid_device.storage.journal import ENTRY_BYTES

from .._link.remote import Remote, State
from .._system.errors import DeviceError, InputError
from .._system.files import sweep_partial_files, write_atomically
from .._text.phrases import error_message
from .backups import back_up
from .filing import CORRECT_OR_DELETE, Filer, SyncReport
from .journals import NewerJournal, UnreadableJournal, counter_of, decode, first_number
from .ledger import Ledger, SeenJournal
from .library import Library, listing_of
from .locking import locked

Progress = Callable[[int, int], None]

_IMPOSSIBLE_SIZE = 0xFFFFFFFF  # keeps the device from counting a journal as synced


def sync(
    remote: Remote,
    device_id: str,
    library: Library,
    everything: bool = False,
    progress: Progress | None = None,
) -> SyncReport:
    library.private.mkdir(parents=True, exist_ok=True)
    return _Sync(remote, device_id, library).run(everything, progress)


class _Sync:
    def __init__(self, remote: Remote, device_id: str, library: Library) -> None:
        self._remote = remote
        self._library = library
        self._report = SyncReport(device_id)
        self._filer = Filer(library, self._report, date.today())
        self._state: State = remote.state()
        self._ledger = Ledger.load(library.private / f"{device_id}-{self._state.epoch}.ledger")
        self._checked: set[int] = set()
        self._not_stored: set[int] = set()
        # This happens when an older copy of the flash is restored.
        self._device_went_back = self._state.counter < self._ledger.counter

    def run(self, everything: bool, progress: Progress | None) -> SyncReport:
        ledger, state = self._ledger, self._state
        for number, seen in list(ledger.seen.items()):
            if seen.id and not self._filer.has_journal(seen.id):
                del ledger.seen[number]
                ledger.to_check.add(number)
        try:
            # A game that had ended can be reopened, and so be among the recent ones again.
            changeable = ledger.to_check | set(state.recent)
            self._copy_all(changeable | self._numbers_from(first_number(ledger.counter)), progress)
            if everything or self._device_went_back:
                self._copy_all(self._numbers_from(0), progress)
            ledger.counter = state.counter
            ledger.to_check = {*state.recent, *self._not_stored}
        finally:
            ledger.to_check |= self._checked & set(state.recent)
            ledger.save()
        with locked(self._library.folder):
            self._check_records(everything)
        sizes = {
            number: ledger.seen[number].size if number in ledger.seen else _IMPOSSIBLE_SIZE
            for number in ledger.to_check
        }
        try:
            self._remote.mark_synced(first_number(state.counter), sizes)
        except DeviceError as error:
            self._report.failures.append(f"the games are copied, but the device has not noted it: {error}")
        self._back_up()
        return self._report

    def _back_up(self) -> None:
        try:
            games = self._latest_games()
            back_up(self._remote, self._report.device_id, self._state.epoch, games, self._library.folder)
        except (DeviceError, InputError, OSError) as error:
            self._report.failures.append(
                f"the games are copied, but not the roster, sets and settings: {error_message(error)}"
            )

    def _latest_games(self) -> list[str]:
        """The current game's id, even if it has no record yet: the table files its moves without a sync."""
        seen = self._ledger.seen
        ids = [seen[number].id if number in seen else "" for number in self._state.recent]
        if ids and not ids[0]:
            with suppress(UnreadableJournal):
                ids[0] = decode(self._remote.read(self._state.current) or b"").id
        return list(filter(None, ids))[:2]

    def _numbers_from(self, lowest: int) -> set[int]:
        return set(self._remote.journal_numbers(range(lowest, first_number(self._state.counter))))

    def _copy_all(self, numbers: set[int], progress: Progress | None) -> None:
        unchecked = sorted(numbers - self._checked)
        for done, number in enumerate(unchecked, 1):
            self._copy(number)
            self._checked.add(number)
            if progress:
                progress(done, len(unchecked))

    def _copy(self, number: int) -> None:
        seen = self._ledger.seen.get(number)
        if seen:
            tail = self._remote.read(number, max(seen.size - ENTRY_BYTES, 0))
            if tail is not None and tail.hex() == seen.tail:
                return
        data = self._remote.read(number)
        if data is None:
            return
        self._ledger.seen.pop(number, None)
        try:
            game_id = self._store(number, data, seen)
        except NewerJournal as reason:
            self._not_stored.add(number)
            self._report.warnings.append(
                f"game {counter_of(number)} is left on the device, since {reason}: update this program"
            )
        except Exception as error:  # a full disk, or a fault in one game's notation, must not stop the rest
            self._not_stored.add(number)
            self._report.failures.append(
                f"game {counter_of(number)} is left on the device: {error_message(error)}"
            )
        else:
            self._ledger.seen[number] = SeenJournal(game_id, len(data), data[-ENTRY_BYTES:].hex())

    def _store(self, number: int, data: bytes, seen: SeenJournal | None) -> str:
        if not data:  # the power was cut as the journal was created
            return ""
        try:
            journal = decode(data)
        except NewerJournal:
            raise
        except UnreadableJournal as reason:
            path = self._ledger.path.with_name(f"{self._ledger.path.stem}-{number}.unreadable")
            write_atomically(path, data)
            self._report.warnings.append(
                f"game {counter_of(number)} cannot be read, since {reason}; its bytes are in {path}"
            )
            return seen.id if seen else ""
        if not (journal.entries or journal.lost_bytes or self._filer.has_journal(journal.id)):
            return ""
        continues = self._filer.file(journal, data)
        replaced = seen is not None and seen.id not in ("", journal.id)
        self._device_went_back |= replaced or not (continues or journal.lost_bytes)
        return journal.id

    def _check_records(self, closely: bool) -> None:
        report, library = self._report, self._library
        ids = [seen.id for _, seen in sorted(self._ledger.seen.items()) if seen.id]
        written = {*report.new, *report.updated}
        listing, compared = listing_of(library), self._ledger.compared
        clashing = set()
        for game_id in ids:
            play = listing.play_with_id(game_id)
            doubted = game_id not in written and (closely or play != compared.get(game_id))
            try:
                if not self._filer.check_record(game_id, doubted):
                    clashing.add(game_id)
                compared[game_id] = play
            except (InputError, OSError) as error:
                report.failures.append(f"{game_id}: {error_message(error)}")
        self._ledger.save()
        changed = {*report.new, *report.updated, *report.restored}
        report.unchanged = [game_id for game_id in ids if game_id not in changed and game_id not in clashing]
        records = {path: game_id for game_id in ids if (path := self._filer.find_record(game_id))}
        for folder in {library.folder, library.private, *(path.parent for path in records)}:
            sweep_partial_files(folder)
        # The device may now delete these games, so the owner must hear of a record that no longer reads.
        for path, problem in (listing if changed == written else listing_of(library)).unreadable.items():
            if path not in records:
                report.warnings.append(f"skipped {problem}")
            elif records[path] not in changed:
                report.warnings.append(f"{problem}; {CORRECT_OR_DELETE}")
