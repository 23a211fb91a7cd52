"""Gives a pyramid the roster, sets, settings and current game that the library kept of others.

Each step is one atomic request, and is worked out from what the device holds, so a repeat does only the rest.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pyramid_device.link.protocol import MOST_SEALED_BYTES
from pyramid_device.storage.settings import DEFAULTS

from .._games.any_dice.stored import MOST_SETS, block_of, sets_of
from .._link.remote import Remote
from .._records.reader import parse_record
from .._records.record import Record
from .._system.errors import InputError
from .._text.textfile import read_text
from .._text.words import fold, unknown
from . import journals
from .backups import CARRIED_SETTINGS, Backup, chosen_settings, load_backups, read_sealed, save_backups
from .filing import SyncReport
from .library import Library, listing_of
from .locking import locked
from .names import read_name_lines, roster_block
from .pushes import fingerprint, read_push
from .summary import DEVICE_ID, GameSummary
from .sync import sync

# The device deletes old games to keep 32 blocks free. The rest is for what a restore itself writes.
_LEAST_FREE_FLASH = 44 * 4096


@dataclass
class Plan:
    sources: list[str] = field(default_factory=list)  # the pyramids that it draws on, the latest first
    names: list[str] = field(default_factory=list)  # to add
    sets: list[str] = field(default_factory=list)  # to add
    settings: list[str] = field(default_factory=list)  # to change
    game: GameSummary | None = None  # to make current
    left_out: list[str] = field(default_factory=list)  # each says what, and why

    @property
    def changes_anything(self) -> bool:
        return bool(self.names or self.sets or self.settings or self.game)


def backups_in(library: Library, source: str | None) -> list[Backup]:
    """All, or those of the pyramid named. Raises InputError if there are none."""
    backups = load_backups(library.folder)
    if not backups:
        raise InputError(
            f"{library.folder} has no pyramid's backup, which 'pyramid sync' makes; "
            "--library names another folder, and 'pyramid push last' puts back a game alone"
        )
    named = [each for each in backups if source is None or fold(source) in (each.name, each.device_id)]
    if not named:
        raise unknown("pyramid", source or "", dict.fromkeys(each.name for each in backups))
    return named


class Restoration:
    """Making one only reads, and gives its `plan`."""

    def __init__(self, remote: Remote, device_id: str, library: Library, source: str | None = None) -> None:
        self._remote, self._device_id, self._library = remote, device_id, library
        self._state = remote.state()
        self._listing = listing_of(library)
        self._files: dict[str, bytes] = {}  # what to write to the device
        self._push: tuple[Record, bytes, bool] | None = None
        self._lacks_room = False
        backups = [each for each in backups_in(library, source) if not self._is_blank(each)]
        own = [each for each in backups if each.is_of(device_id, self._state.epoch)]
        self._others = [each for each in backups if each not in own and (source or not each.replaced)]
        sources = [*self._others, *own]
        self.plan = Plan(list(dict.fromkeys(each.name for each in self._others or own)))
        self._plan_roster(sources)
        self._plan_sets(sources)
        self._plan_settings(self._others or own)
        self._plan_game(sources)

    def carry_out(self) -> SyncReport:
        """It ends with a sync, after which this pyramid's backup stands for those that it drew on."""
        remote = self._remote
        for what, body in self._files.items():
            remote.write_sealed(what, body)
        if self._push:
            record, source, restored = self._push
            chip = bytes.fromhex(self._device_id)
            remote.write_journal(*journals.encode(record, remote.state().counter, chip, source, restored))
        report = sync(remote, self._device_id, self._library)
        if self._others and not (report.failures or self._lacks_room):
            self._note_replacement()
        return report

    def _note_replacement(self) -> None:
        folder = self._library.folder
        with locked(folder):
            backups = load_backups(folder)
            backups.sort(key=lambda each: not each.is_of(self._device_id, self._state.epoch))
            for each in backups:
                is_own = each.is_of(self._device_id, self._state.epoch)
                each.replaced = not is_own and (each.replaced or each in self._others)
            save_backups(folder, backups)

    def _is_blank(self, backup: Backup) -> bool:
        return not (backup.roster or backup.sets or backup.settings or self._records(backup))

    def _records(self, backup: Backup) -> list[Path]:
        """A game that was only set up has none."""
        return list(filter(None, map(self._listing.record_with_id, backup.games)))

    def _no_room_for(self, what: str) -> None:
        self._lacks_room = True
        self.plan.left_out.append(f"{what}: this pyramid has no room")

    def _plan_roster(self, sources: Sequence[Backup]) -> None:
        there = [name.full for name in read_name_lines(read_sealed(self._remote, "roster") or b"")]
        seen = set(map(fold, there))
        for name in (name for backup in sources for name in backup.roster):
            if fold(name) not in seen:
                seen.add(fold(name))
                try:
                    self._files["roster"] = roster_block([*there, *self.plan.names, name])
                    self.plan.names.append(name)
                except InputError:
                    self._no_room_for(f"the name {name}")

    def _plan_sets(self, sources: Sequence[Backup]) -> None:
        block = read_sealed(self._remote, "sets") or b""
        there = {fold(each.name()): each for each in sets_of(block)}
        seen = set(there)
        for each in (each for backup in sources for each in sets_of(bytes.fromhex(backup.sets))):
            name = each.name()
            if fold(name) in seen:
                clash = f"the set {name}: this pyramid keeps its own of that name"
                if there.get(fold(name), each) != each and clash not in self.plan.left_out:
                    self.plan.left_out.append(clash)
                continue
            seen.add(fold(name))
            longer = block + block_of([each])
            if len(there) + len(self.plan.sets) >= MOST_SETS or len(longer) + 2 > MOST_SEALED_BYTES:
                self._no_room_for(f"the set {name}")
            else:
                block = self._files["sets"] = longer
                self.plan.sets.append(name)

    def _plan_settings(self, sources: Sequence[Backup]) -> None:
        if not sources:
            return
        wanted = next((each.settings for each in sources if each.settings), {})
        stored = read_sealed(self._remote, "settings") or b""
        there = chosen_settings(stored)
        self.plan.settings = [name for name in CARRIED_SETTINGS if wanted.get(name) != there.get(name)]
        if self.plan.settings:
            body = bytearray(stored + DEFAULTS[len(stored) :])
            for name, at in CARRIED_SETTINGS.items():
                body[at] = wanted.get(name, DEFAULTS[at])
            self._files["settings"] = bytes(body)

    def _plan_game(self, sources: Sequence[Backup]) -> None:
        path = next((path for backup in sources for path in self._records(backup)), None)
        if path is None:
            return
        summaries = {each.path: each for each in self._listing.records}
        game, text = summaries[path], read_text(path)
        record, _ = parse_record(text)
        push = read_push(record, text)
        source = bytes.fromhex(fingerprint(record, push))
        ids = {summaries[each].id for each in self._listing.versions_of(path)}
        held = self._journals(ids)
        if any(each.id in ids or each.source == source for each in held.values()):
            return
        current = held.get(self._state.current)
        if game.over and current and current.record.seats and current.record.moves:
            self.plan.left_out.append(f"the game {game.id}: it is over, and this pyramid has a later one")
        elif self._remote.health().free_flash < _LEAST_FREE_FLASH:
            self._no_room_for(f"the game {game.id} ('pyramid push' deletes synced games to make some)")
        else:
            try:
                journals.check_pushable(record)
            except InputError as error:
                self.plan.left_out.append(f"the game {game.id}: {error}")
                return
            # An untouched push goes by the record that it came from, which may begin many games.
            is_that_game = not push or push.restored or not push.is_untouched(len(record.moves))
            self.plan.game, self._push = game, (record, source, is_that_game)

    def _journals(self, ids: set[str]) -> dict[int, journals.Journal]:
        """The device's recent games, and any older ones that may have these ids."""
        made = filter(None, map(DEVICE_ID.fullmatch, ids))
        firsts = [
            journals.first_number(int(each["number"]))
            for each in made
            if self._device_id.endswith(each["chip"])
        ]
        held = {}
        for number in {*self._state.recent, *firsts, *(first + 1 for first in firsts)}:
            with suppress(journals.UnreadableJournal):
                held[number] = journals.decode(self._remote.read(number) or b"")
        return held
