"""What the device keeps in flash: the settings, the journals and the short list of games to go on with."""

from pyramid_rules.catalog import GAMES
from pyramid_rules.compat import const, once

from .. import modules
from . import journal, saves, settings
from .match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pyramid_rules.game import Game

NOT_IN_CATALOG = const(255)  # in place of a listed game, as after a downgrade


class Recent:
    """A journal that can still change, with what the menus need to know of it."""

    def __init__(self, number: int, game: int, level: int, seats: int, over: bool, begun: bool) -> None:
        self.number = number
        self.game = game
        self.level = level
        self.seats = seats
        self.over = over  # when it was last let go
        self.begun = begun  # whether anything had been entered by then


class Store:
    @once
    def __init__(self, handover: bytes = b"") -> None:
        self.match = Match()
        self.settings = bytearray(settings.DEFAULTS)
        self.load_settings()
        self.epoch = b""  # random; it tells the host when numbering has started afresh
        self.counter = 1  # of the next journal
        self.listed: list[Recent] = []  # as in the state file
        if handover:
            _briefly("state", "take_over", self, handover)
        else:
            _briefly("state", "read", self)

    def hand_over(self) -> bytes:
        """Let go of the game in hand. Returns what makes this store again after a restart."""
        self.release()
        return bytes(_briefly("state", "hand_over", self))

    def load_settings(self) -> None:
        for index, value in enumerate(saves.read_sealed(saves.SETTINGS)[: len(self.settings)]):
            if value <= settings.HIGHEST[index]:
                self.settings[index] = value

    def save_settings(self) -> None:
        saves.write_sealed(saves.SETTINGS, bytes(self.settings))

    def recent(self) -> list[Recent]:
        """The current game, then the latest others and each dice-only level's latest, newest first."""
        return [each for each in self.listed if each.game != NOT_IN_CATALOG]

    def recent_numbers(self) -> list[int]:
        """The only journals that can still change."""
        return [each.number for each in self.listed]

    def current_number(self) -> int:
        return self.listed[0].number if self.listed else 0

    def resume(self, number: int, rules: "Game") -> bool:
        self.release()
        return bool(_briefly("opening", "resume", self, number, rules))

    def begin(
        self, header: journal.Header, rules: "Game", prepare: "Callable[[], None] | None" = None
    ) -> None:
        """`prepare` makes the moves that the game must already hold when it becomes current."""
        self.release()
        _briefly("opening", "begin", self, header, rules, prepare)

    def carry_on(self, options: int) -> None:
        """Move dice-only play to a new journal with these house rules. The same dice stay showing."""
        _briefly("housekeeping", "carry_on", self, options)

    def release(self) -> None:
        match = self.match
        rules = match.rules if match.file and self.listed else None
        begun = match.begun()
        match.close()
        if rules:
            self.listed[0].over = rules.over()
            self.listed[0].begun = begun
            if match.seats:
                _briefly("tonight", "keep", self.listed[0].number, rules, match.names)

    def name_seat(self, seat: int, line: bytes, bots: int) -> None:
        _briefly("housekeeping", "name_seat", self, seat, line, bots)

    def make_room(self, dice_only: bool = False) -> bool:
        """Free flash for a new journal. False if only unsynced games could go."""
        return bool(_briefly("housekeeping", "make_room", self, dice_only))

    def delete_least(self) -> bool:
        """Delete what matters least, even unsynced games. False if only the current game is left."""
        return bool(_briefly("housekeeping", "delete_least", self))

    def next_number(self, header: journal.Header) -> int:
        return self.counter * 2 + (1 if GAMES[header.game].levels[header.level].dice_only else 0)


def _briefly(module: str, job: str, *arguments: object) -> "Any":
    """Call a function of a module beside this one, whose code is in memory only meanwhile."""
    return modules.briefly(lambda: getattr(modules.load("storage." + module), job)(*arguments))
