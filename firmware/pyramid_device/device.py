"""The parts of the device and the game in hand: everything that a screen may use."""

import os

from pyramid_rules.catalog import DICE_ONLY, GAMES, default_options
from pyramid_rules.compat import const
from pyramid_rules.dice import Dice

from . import modules, settings
from .clock import ticks_add, ticks_ms
from .keys import Keys
from .lights import Lights
from .oled import Oled
from .screen import Screen
from .sound import REFUSED, UNDONE, Sound
from .store import Store
from .text import Text
from .tumble import Tumble

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyramid_rules.game import Game

    from .screen import GameScreen

_NOTICE_MS = const(2500)
_ROLLOVER_MOVES = const(300)  # dice-only play never ends, and a short journal resumes quickly


class Device:
    def __init__(self) -> None:
        self.lights = Lights()
        self.sound = Sound()
        self.keys = Keys()
        self.text = Text()
        self.oled = Oled(self.text.cells, ticks_ms())
        self.dice = Dice(os.urandom(32))
        self.store = Store()
        self.match = self.store.match
        self.settings = self.store.settings
        self._blank = self.screen = Screen(self)
        self.home: GameScreen | None = None  # the game's screen, while a game is loaded
        self.stale = True  # whether the panel must be redrawn
        self.stale_lights = False  # or only its lights
        self.moved = False  # whether there are moves that the loop has yet to save
        self.message = b""
        self.message_end = 0
        self._tumble = Tumble(self)
        self._level = 0
        self._dice_only = False
        self._resident = self._with_rules = self._with_screen = modules.loaded()
        self.apply_settings()

    def apply_settings(self) -> None:
        values = self.settings
        self.lights.configure(
            values[settings.BRIGHTNESS], values[settings.LAYOUT], values[settings.COLOUR_ORDER]
        )
        self.oled.configure(values[settings.OLED_OFFSET])
        self.sound.volume = values[settings.SOUND]
        self.stale = True

    # The panel

    def redraw(self) -> None:
        self.stale = True

    def relight(self) -> None:
        """Ask for an animation's next frame: the text stays, and `Screen.light` gets cleared lights."""
        self.stale_lights = True

    def notice(self, message: bytes, length_ms: int = _NOTICE_MS) -> None:
        """Show up to two rows of text at the bottom, for a moment or until the next press."""
        self.message = message
        self.message_end = ticks_add(ticks_ms(), length_ms)
        self.stale = True

    def draw(self) -> None:
        text = self.text
        text.clear()
        self.lights.clear()
        self.screen.draw(text, self.lights)
        if self.message:
            top = 7 if len(self.message) <= 21 else 6
            text.clear(top)
            text.line(top, 8 - top).put(self.message)
            text.invert(top, 0, (8 - top) * 21)
        self.stale = self.stale_lights = False

    def light(self) -> None:
        if self.stale_lights:
            self.stale_lights = False
            self.lights.clear()
        self.screen.light(self.lights)

    def present(self, now: int) -> None:
        self.oled.notice_changes(now)
        self.lights.show(now)

    def save(self) -> None:
        if self.moved:
            self.moved = False
            self.sound.tone(0)  # a note would drone on through an erase
        self.match.save()
        self.follow_level()

    def flush(self) -> None:
        """Save, fall silent and bring the whole panel up to date, before a screen stops the loop."""
        self.save()
        self.sound.stop()
        self.draw()
        self.light()
        self.present(ticks_ms())
        while self.oled.stale and self.oled.send_page(ticks_ms()):
            pass

    def open(self, screen: Screen) -> None:
        self.screen = screen
        self.stale = True

    def open_menu(self) -> None:
        modules.load_screen("menus").main_menu(self)

    def close(self) -> None:
        """Return to the game, and drop the code that menus and the link have loaded."""
        if self.home is None:
            self.restore()
        elif not self.follow_level():
            self.open(self.home)
            self.drop_extras()
            self.home.refresh()

    def drop_extras(self) -> None:
        modules.drop_all_but(self._with_screen)

    def tumble(self, colours: bytes) -> None:
        self._tumble.begin(colours, ticks_ms())
        self.open(self._tumble)

    def land(self) -> None:
        if self.home is not None:
            self.open(self.home)
            self.home.landed()

    # Moves

    def play(self, move: int, joined: bool = False) -> int:
        """Make a move, to be saved before it is drawn. Undo takes a `joined` one back with the one before."""
        self.moved = self.stale = True
        return self.match.play(move, joined)

    def roll(self, joined: bool = False) -> int:
        """Play the next undone roll if it still fits, or else a new one."""
        match = self.match
        waiting = match.pending_roll()
        if waiting >= 0:
            if not self.play(waiting, joined):
                return 0
        elif self._dice_only and match.count >= _ROLLOVER_MOVES and match.rules.at_rest():
            self.store.make_room(True)
            self.store.again(match.rules)
        return self.play(match.rules.roll(self.dice), joined)

    def undo(self) -> None:
        if self.home is None or not self.match.undo():
            self.sound.play(REFUSED)
            self.notice(b"Nothing to undo")
            return
        self.moved = True
        if not self.follow_level():
            self.home.refresh()
        self.sound.play(UNDONE)
        self.notice(
            b"Undone. The same roll will come out again" if self.match.pending_roll() >= 0 else b"Undone"
        )

    # Changing game

    def unload(self) -> None:
        self.open(self._blank)
        self.home = None
        self.lights.raw = None  # however the self-test was left
        if self.oled.border:
            self.oled.border = False
            self.apply_settings()
        self.store.release()
        self._with_screen = self._resident
        self.drop_extras()

    def restore(self) -> None:
        """Open the game that was last played. A new device rolls Camel Up's dice."""
        for number, game, _, _ in self.store.recent():
            if self.resume(number, game):
                return
        self.open_dice(0)

    def resume(self, number: int, game: int) -> bool:
        if not self.store.resume(number, self._load_rules(game)):
            return False
        self._load_screen()
        if self.match.warning:
            self.notice(self.match.warning, 3 * _NOTICE_MS)
        return True

    def begin(self, game: int, level: int, seats: int, options: int, bots: int, picks: list[int]) -> bool:
        """Begin a new game. If the rules refuse the set-up, no game is left loaded."""
        rules = self._load_rules(game)
        if rules.start(level, seats, options):
            return False
        self.store.begin(game, level, rules, seats, options, bots, picks)
        self._load_screen()
        return True

    def again(self) -> None:
        self.store.again(self.match.rules)
        self._load_screen()

    def open_dice(self, game: int, options: int = -1) -> None:
        """Go on with a game's dice-only level, or begin it afresh if other house rules are asked for."""
        for number, recent_game, level, _ in self.store.recent():
            if recent_game == game and level == 0 and self.resume(number, game):
                if options in (-1, self.match.options):
                    return
                break
        self.store.make_room(True)
        self.begin(game, 0, 0, default_options(GAMES[game][3][0]) if options < 0 else options, 0, [])

    def follow_level(self) -> bool:
        """Change screens if a move or an undo has changed the level."""
        if self.home is None or self.match.rules.level() == self._level:
            return False
        self._load_screen()
        return True

    def _load_rules(self, game: int) -> "Game":
        self.unload()
        rules: Game = modules.load("pyramid_rules." + GAMES[game][1]).Rules()
        self._with_rules = modules.loaded()
        return rules

    def _load_screen(self) -> None:
        self.open(self._blank)
        self.home = None
        modules.drop_all_but(self._with_rules)
        self._level = self.match.rules.level()
        level = GAMES[self.match.game][3][self._level]
        self._dice_only = GAMES[self.match.game][3][self.match.level][2] & DICE_ONLY != 0
        home: GameScreen = modules.load_screen(level[1]).Panel(self)
        self._with_screen = modules.loaded()
        self.home = home
        self.close()
