"""What the device keeps in flash: the settings, the journals and the short list of games to go on with."""

import os
import struct
import sys

import machine

from pyramid_rules import catalog
from pyramid_rules.compat import const

from . import journal, modules, saves, settings
from .match import Match, panel_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.game import Game

    Recent = tuple[int, int, int, int]  # number, game, level, seats

_STATE = const("<4sI")
_STATE_BYTES = const(8)
_RECENT = const("<IBBB")
_RECENT_BYTES = const(7)
_MOST_RECENT = const(16)  # which keeps the state file small enough to be stored without an erase


class Store:
    def __init__(self) -> None:
        self.match = Match()
        self.settings = bytearray(settings.DEFAULTS)
        for index, value in enumerate(saves.read_sealed(saves.SETTINGS)[: len(self.settings)]):
            if value <= settings.HIGHEST[index]:
                self.settings[index] = value
        self.epoch = b""  # random; it tells the host when numbering has started afresh
        self.counter = 1  # a journal's number is twice this, plus one if it is dice-only
        self._recent: list[Recent] = []
        self._finished = -1  # the number of a game that was over when it was let go
        state = saves.read_sealed(saves.STATE)
        if len(state) % _RECENT_BYTES == _STATE_BYTES % _RECENT_BYTES and len(state) >= _STATE_BYTES:
            self.epoch, self.counter = struct.unpack_from(_STATE, state)
            for at in range(_STATE_BYTES, len(state), _RECENT_BYTES):
                number, game, level, seats = struct.unpack_from(_RECENT, state, at)
                self._recent.append((number, game, level, seats))
        else:
            kept = modules.loaded()
            self.epoch = os.urandom(4)
            self.counter, self._recent = modules.load("pyramid_device.housekeeping").rebuild()
            modules.drop_all_but(kept)  # or else it would count as resident

    def save_settings(self) -> None:
        saves.write_sealed(saves.SETTINGS, bytes(self.settings))

    def recent(self) -> "list[Recent]":
        """The current game, then the unfinished ones and each dice-only level's latest, newest first."""
        games = catalog.GAMES  # after a downgrade, the list may name a game that is not here
        return [each for each in self._recent if each[1] < len(games) and each[2] < len(games[each[1]][3])]

    def recent_numbers(self) -> list[int]:
        """The only journals that can still change."""
        return [each[0] for each in self._recent]

    def resume(self, number: int, rules: "Game") -> bool:
        self.release()
        match = self.match
        path = saves.journal_path(number)
        try:
            with open(path, "rb") as file:
                fields, names, crc = journal.read_header(file)
                match.start(rules, fields, names, crc)
                sound = file.tell() + match.load(file) * journal.ENTRY_BYTES
                size = file.seek(0, 2)
            if sound < size:
                from .housekeeping import mend

                mend(match, path, sound, size)
            match.file = open(path, "ab")
        except (OSError, ValueError):
            match.close()
            self.forget(number)
            return False
        self.make_current(number, fields)
        return True

    def begin(
        self, game: int, level: int, rules: "Game", seats: int, options: int, bots: int, picks: list[int]
    ) -> None:
        names = journal.DEFAULT_NAMES.split()
        roster = self._roster_lines()
        for seat, pick in enumerate(picks):
            if 0 <= pick < len(roster):
                names[seat] = roster[pick]
        self._begin(rules, game, level, seats, options, bots, b"\n".join(names))

    def again(self, rules: "Game") -> None:
        with open(saves.journal_path(self._recent[0][0]), "rb") as file:
            fields, names, _ = journal.read_header(file)
        self._begin(rules, fields[0], fields[1], fields[2], fields[3], fields[4], names)

    def release(self) -> None:
        match = self.match
        if match.file and self._recent:
            self._finished = self._recent[0][0] if match.rules.over() else -1
        match.close()

    def make_room(self, dice_only: bool = False) -> bool:
        """Free flash for a new journal. False if only unsynced games could go."""
        from .housekeeping import make_room

        return make_room(self, dice_only)

    def drop_oldest(self) -> bool:
        """Delete up to a shelf of games, though not synced. False if only the current one is left."""
        from .housekeeping import delete_least

        return delete_least(self)

    def roster(self) -> list[bytes]:
        return [panel_name(line) for line in self._roster_lines()]

    def save_crash(self, error: BaseException) -> None:
        try:
            with open(saves.CRASH, "w") as file:
                sys.print_exception(error, file)
        except Exception:  # the panel shows the error too, and play matters more than the report
            pass

    def next_number(self, game: int, level: int) -> int:
        return self.counter * 2 + (catalog.GAMES[game][3][level][2] & catalog.DICE_ONLY)

    def make_current(self, number: int, fields: "journal.Fields") -> None:
        """Put a journal at the head of `recent`. This write is what decides where the next boot resumes."""
        game, level, seats = fields[:3]
        recent = [(number, game, level, seats)]
        for each in self._recent:
            superseded = each[0] & 1 and each[1:3] == (game, level)
            if each[0] != number and each[0] != self._finished and not superseded:
                recent.append(each)
        if recent != self._recent:
            self._save_state(max(self.counter, number // 2 + 1), recent[:_MOST_RECENT])

    def forget(self, number: int) -> None:
        recent = [each for each in self._recent if each[0] != number]
        if recent != self._recent:
            self._recent = recent
            try:
                self._save_state(self.counter, recent)
            except OSError:  # the next boot finds out again
                pass

    def _begin(
        self, rules: "Game", game: int, level: int, seats: int, options: int, bots: int, names: bytes
    ) -> None:
        self.release()
        number = self.next_number(game, level)
        chip, salt = machine.unique_id(), os.urandom(3)
        fields = (game, level, seats, options, bots, rules.REVISION, len(rules.state), number, chip, salt)
        header = journal.pack_header(fields, names)
        self.match.start(rules, fields, names, header[-2] << 8 | header[-1])
        file = self.match.file = open(saves.journal_path(number), "wb")
        file.write(header)
        file.flush()
        self.make_current(number, fields)

    def _save_state(self, counter: int, recent: "list[Recent]") -> None:
        state = struct.pack(_STATE, self.epoch, counter)
        for each in recent:
            state += struct.pack(_RECENT, *each)
        saves.write_sealed(saves.STATE, state)
        self.counter = counter
        self._recent = recent

    def _roster_lines(self) -> list[bytes]:
        roster = saves.read_sealed(saves.ROSTER)
        return roster.split(b"\n") if roster else []
