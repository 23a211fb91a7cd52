"""Setting up a game: its level, and then its seats and house rules."""

from pyramid_rules.catalog import EASY_BOTS, GAMES
from pyramid_rules.compat import const
from pyramid_rules.game import OPTION_BITS, option

from .. import commands, modules
from ..storage import saves
from ..storage.journal import DEFAULT_NAMES, Header
from ..ui.text import HEADLINE_LETTERS
from .widgets import Confirm, Menu, NumberEntry, call, some_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..device import Device
    from ..ui.screen import Item
    from .seats import Seats

_NAMES_LETTERS = const(12)


def pick_level(device: "Device", game: int, seats: "Seats", back: "Callable[[], object]") -> None:
    levels = GAMES[game].levels
    if len(levels) == 1:
        _Choices(device, game, 0, seats, back).enter()
        return
    here = call(pick_level, device, game, seats, back)
    items: list[Item] = [
        (level.label, _Choices(device, game, index, seats, here).enter) for index, level in enumerate(levels)
    ]
    Menu(device, GAMES[game].title, items, back)


def begin(device: "Device", header: Header, opening: "list[int] | None" = None) -> None:
    """Begin a game, or ask about what stands in its way. The other menus must have made way for its rules."""

    def delete_oldest() -> None:
        if device.store.delete_least():
            begin(device, header, opening)
        else:
            device.switcher.return_to_game()
            device.panel.notice(b"Flash is full of other files")

    answer = commands.begin(device, header, opening)
    if answer == b"ok":
        saves.write_if_room(saves.SEATS, b"")
    elif answer == b"full":
        question = b"Delete the oldest games, up to 16, never synced? Or sync to make room."
        Confirm(device, b"Flash is full", question, delete_oldest)
    else:
        seats = modules.load("menus.seats").Seats(device)
        choices = _Choices(device, header.game, header.level, seats, device.switcher.open_menu)
        choices.options = header.options
        choices.show()
        device.panel.screen.refuse(b"Those house rules do not go together")


class _Choices:
    """The choices so far, shown as one menu with Start at its top."""

    def __init__(
        self, device: "Device", game: int, level: int, seats: "Seats", back: "Callable[[], object]"
    ) -> None:
        self.device = device
        self.game = game
        self.index = level
        self.level = GAMES[game].levels[level]
        self.back = back
        self.seats = seats
        self.options = self.level.default_options()

    def enter(self) -> None:
        if self.level.dice_only and not self.level.house_rules:
            self.start()
        else:
            self.show()
            if 0 < self.level.most_seats < len([line for line in self.seats.lines if line]):
                self.device.panel.notice(b"Only %d can play. Check the names" % self.level.most_seats)

    def show(self, at: int = 0) -> None:
        items: list[Item] = [(b"Start", self.start)]
        if labels := self.seats.labels(self.level):
            items.append((b"Players: %d" % len(labels), call(self.seats.ask_count, self.level, self.show)))
            names = b"Names: " + some_of([label.replace(b" bot", b"") for label in labels], _NAMES_LETTERS)
            if labels == DEFAULT_NAMES.split()[: len(labels)]:
                names = b"Names and bots" if self.level.has_bots else b"Names"
            items.append((names, call(self.seats.show, self.level, self.show)))
        if self.seats.bots(self.level):
            level = b"Bots: easy" if self.seats.easy else b"Bots: strong"
            items.append((level, call(self.change_bots, len(items))))
        for index, rule in enumerate(self.level.house_rules):
            value = option(self.options, index)
            shown = rule.values[value] if rule.values else b"%d" % value
            items.append((rule.label + b": " + shown, call(self.change_option, index, len(items))))
        title = GAMES[self.game].title
        if len(title + self.level.label) < HEADLINE_LETTERS:
            title += b" " + self.level.label
        Menu(self.device, title, items, self.back, at)

    def change_bots(self, row: int) -> None:
        self.seats.easy ^= EASY_BOTS
        self.show(row)

    def change_option(self, index: int, row: int) -> None:
        rule = self.level.house_rules[index]
        value = option(self.options, index)

        def done(chosen: int) -> None:
            self.options += chosen - value << index * OPTION_BITS
            self.show(row)

        if rule.values:
            done((value + 1) % len(rule.values))
        else:
            NumberEntry(self.device, rule.label, value, 0, rule.highest, done, call(self.show, row))

    def start(self) -> None:
        if self.level.dice_only:  # dice have no beginning, and those showing may still be wanted
            commands.open_dice(self.device, self.game, self.options)
            if self.device.match.count:
                self.device.panel.notice(b"The dice are as you left them")
        elif self.level.has_bots and not any(self.seats.at(self.level)):
            self.device.panel.screen.refuse(b"One seat must be a person's")
        else:
            seats, level = self.seats, self.level
            table = len(seats.at(level)), self.options, seats.bots(level), seats.header_names(level)
            self.device.switcher.show_loading(call(begin, self.device, Header(self.game, self.index, *table)))
