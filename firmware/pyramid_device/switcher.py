"""Switches between the games, the menus and the self-test, with only the code that each needs in memory.

MicroPython never frees a name that it has read, nor machine code. So an interpreter runs one game's screen
only, and any other takes a restart. The new game is made current in flash first, where the boot finds it.
"""

from pyramid_rules.catalog import GAMES
from pyramid_rules.compat import const, once

from . import modules
from .drivers import chip
from .drivers.clock import ticks_diff, ticks_ms
from .ui.keys import CAPSTONE
from .ui.loading import Loading
from .ui.pixels import COLUMNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pyramid_rules.game import Game

    from .device import Device
    from .ui.game_screen import GameScreen

# Where the game's screen is. In the last two states the loading screen is what brings it back.
_LOADED = const(0)  # showing, or under a menu
_ASIDE = const(1)  # dropped to make room for the menus, and the game is still the same
_GONE = const(2)  # not yet loaded, or dropped for a change of game or level

# A handover is the store's part after its length, then how long the notice has left, and its text.
_HANDOVER_UNIT_MS = const(100)


class Switcher:
    @once
    def __init__(self, device: "Device", handover: bytes) -> None:
        self.home: GameScreen | None = None  # the game's own screen, while it is loaded
        self.loading = Loading(device)
        self.waiting_move = -1  # for that screen to make once it is back
        self._device = device
        self._state = _GONE
        self._running = ""  # the module of the screen that this interpreter runs
        self._level = 0
        self._restart_due = self._menu_due = False
        self._job: Callable[[], object] | None = None  # for the loading screen to do first
        if not handover and (device.board.is_new or device.keys.down >> CAPSTONE & 1):
            self._job = self._start_self_test
        # The modules in memory at boot, once the game's screen had loaded, and once the main menu had.
        self._resident = self._with_screen = modules.loaded()
        self._with_menu: list[str] = []
        device.panel.open(self.loading)
        if handover:
            handover = handover[1 + handover[0] :]
            rows = [handover[at : at + COLUMNS].strip() for at in range(1, len(handover), COLUMNS)]
            device.panel.notice(b" ".join(rows).strip(), handover[0] * _HANDOVER_UNIT_MS)

    # Between a game and its menus

    def open_menu(self) -> None:
        if self.home is not None and self.home.gives_way:
            self._open_loading(_ASIDE)
            self._job = self._make_way_for_menu
        elif self._state == _GONE and self._device.match.rules:  # its screen has some of the entries
            self.show_loading()
            self._menu_due = True
        else:
            if self._with_menu:  # coming back from a submenu, whose code can go
                modules.drop_all_but(self._with_menu)
            modules.load("menus.main").show(self._device)
            self._with_menu = self._with_menu or modules.loaded()

    def _make_way_for_menu(self) -> None:
        """In a pass of its own, since collecting the garbage would hold up the next press."""
        self.drop_screen()
        self._job = self.open_menu

    def fixer(self) -> "Any":
        """The game's own menus and questions, which stay loaded until the game's screen is back."""
        return modules.load("games.%s.fix" % GAMES[self._device.match.game].folder).Fix(self._device)

    def open_self_test(self) -> None:
        self.show_loading(self._start_self_test)
        self._device.store.release()

    def _start_self_test(self) -> None:
        self._running = self._device.board.SELF_TEST
        self._device.panel.open(modules.load(self._running).Start(self._device))

    def return_to_game(self) -> None:
        if self.home is not None:
            self._device.panel.open(self.home)
            self.drop_extras()
            self.home.refresh()
        elif self._state == _ASIDE:
            self.drop_screen()
        else:
            self.show_loading()

    def drop_extras(self) -> None:
        """Drop the code that menus and the link load on demand."""
        self._with_menu = []
        modules.drop_all_but(self._with_screen)

    def drop_screen(self) -> None:
        """Drop the game's screen too, to make room."""
        self._open_loading(_ASIDE if self._state == _ASIDE else _GONE)
        self._with_screen = self._resident
        self.drop_extras()

    def start_over(self) -> None:
        """Let go of the journal as well. The loading screen then opens the game that was last played."""
        self._device.store.release()
        self._device.match.shrink()
        self._state = _GONE
        self.drop_screen()

    # Changing game

    def follow_level(self) -> None:
        """Change screens if a move or an undo has changed the level."""
        if self.home is not None and self._device.match.rules.level() != self._level:
            self.show_loading()

    def load_rules(self, game: int) -> "Game":
        """Let go of the game in hand, for one with these rules."""
        self.show_loading()
        self._device.store.release()
        folder = GAMES[game].folder
        if self._running and not self._running.startswith("games.%s." % folder):
            self._restart_due = True
        rules: Game = modules.load(folder, "pyramid_rules.").Rules()
        return rules

    def show_loading(self, job: "Callable[[], object] | None" = None) -> None:
        """Put the loading screen on the panel at once. It ends in the screen of the game then in hand.

        First it does the `job`, in the next pass, when nothing holds on to the old screen any more.
        """
        self._open_loading(_GONE)
        if self._device.panel.stale:
            self._device.panel.flush()
        self._device.match.note_draft()
        self._device.match.save()
        self.drop_screen()
        self._job = job or self._job

    def _open_loading(self, state: int) -> None:
        device = self._device
        if device.panel.screen is not self.loading:
            device.panel.open(self.loading)
        self.home = None
        self._state = state
        self._menu_due = False
        self.waiting_move = -1
        if self._running == device.board.SELF_TEST:  # however it was left
            device.apply_settings()

    def load_next(self) -> None:
        """Take the loading screen's next step. By now nothing holds on to the screens that went before it."""
        device = self._device
        job, self._job = self._job, None
        if job:
            job()
        elif not device.match.rules:
            modules.load("commands").restore(device)
        else:
            self._level = device.match.rules.level()
            game = GAMES[device.match.game]
            wanted = "games.%s.%s" % (game.folder, game.levels[self._level].screen)
            if self._restart_due or self._running not in ("", wanted):
                self._restart()
            else:
                self._open_home(wanted)

    def _open_home(self, module: str) -> None:
        self._running = module
        self.drop_extras()
        self.home = modules.load(module).Home(self._device)
        self._with_screen = modules.loaded()
        self.return_to_game()
        if self.waiting_move >= 0:
            self.home.play(self.waiting_move)
        if self._state == _GONE:  # whereas a key pressed straight after leaving a menu is meant
            self._device.keys.resync()
        self._state = _LOADED
        if self._menu_due:
            self.open_menu()

    def _restart(self) -> None:
        device = self._device
        if not device.sound.tune:  # which is short, and would be cut off
            left_ms = ticks_diff(device.panel.message_end, ticks_ms()) if device.panel.message else 0
            notice = bytes((max(left_ms, 0) // _HANDOVER_UNIT_MS,)) + (
                device.panel.note.cells if left_ms else b""
            )
            store = device.store.hand_over()
            chip.restart(bytes((len(store),)) + store + notice)
