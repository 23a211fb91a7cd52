"""What every game's own screen can do: play, roll and undo, each with its sound and its words."""

from pyramid_rules.compat import const, once
from pyramid_rules.game import FIRST_REFUSAL, GAME_OVER

from ..drivers.sound import DONE, UNDONE
from ..storage.match import AT_LIMIT
from .banner import FIREWORKS
from .lights import SAND, SEAT_COLOURS
from .screen import Screen
from .tumble import Tumble

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device
    from .screen import Item
    from .text import Text

_TURN_SHIFT = const(10)
_DROPPED_MS = const(4000)  # it has the tumble to outlast


class GameScreen(Screen):
    """A level's screen module exports one subclass, named `Home`. `refresh` is called before it is drawn."""

    REFUSALS: "dict[int, bytes]" = {}  # for each of the game's own codes, 2 rows of text or fewer
    COLOURS = b""  # that a tumble flickers through
    hold_action = b""  # what holding the capstone through the countdown does, if anything
    turned = False  # whether all that Back would cancel is a page that someone asked for
    gives_way = False  # whether it is dropped while a menu is open, so that its `Fix` has no screen

    @once
    def __init__(self, device: "Device") -> None:
        self.device = device
        self.match = device.match
        self.names = device.match.names
        self.banner = device.panel.banner
        self.pips_turned = 0
        self._tumble = Tumble(device, self.COLOURS, self._land)

    def refresh(self) -> None:
        """Leave any half-made entry: the game was resumed or undone, or a menu has closed."""

    def landed(self) -> None:
        """The tumble is over, and the roll is about to be drawn."""
        self.device.sound.play(DONE)

    def undone(self, move: int) -> None:
        """Undo has taken this move back. Several come latest first."""

    def tell_undone(self, move: int, text: "Text") -> None:
        """Name the first move of those undone, in about 35 letters. The rules stand just before it."""
        text.put(b"the last roll" if self.match.rules.is_roll(move) else b"the last move")

    def held(self) -> None:
        """The capstone was held through the countdown."""

    def menu_items(self) -> "list[Item]":
        """This game's entries at the top of the menu. Each must return to the game or open another screen."""
        items: list[Item] = self.device.switcher.fixer().menu_items()
        return items

    def play(self, move: int, joined: bool = False) -> bool:
        """Make a move, or say why not. Undo takes a `joined` one back with the one before."""
        return self.report(self.match.play(move, joined))

    def roll(self, joined: bool = False) -> bool:
        """Roll and tumble, or say why not. An undone roll comes out again if it still fits."""
        match = self.match
        waiting = match.pending_roll()
        code = 0
        if waiting < 0 or match.play(waiting, joined):
            code = match.play(match.rules.roll(self.device.dice), joined)
            if waiting >= 0 and not code:
                self.tell_rolls_dropped()
        if self.report(code):
            self.tumble()
        return not code

    def tell_rolls_dropped(self) -> None:
        self.device.panel.notice(b"Undone rolls did not fit, and are dropped", _DROPPED_MS)

    def tumble(self) -> None:
        self._tumble.begin()

    def _land(self) -> None:
        self.device.panel.open(self)
        self.landed()

    def say(self, seat: int) -> "Text":
        """Have the matrix name a player. More words may follow, after a space."""
        return self.banner.say(SEAT_COLOURS[seat]).put(self.names[seat])

    def say_turn(self) -> None:
        seat = self.match.rules.turn()
        if seat >= 0:
            self.banner.say(SAND).put(b"NEXT")
            self.say(seat)

    def say_gain(self, seat: int, gain: int) -> None:
        self.say(seat).put(b" ").number(gain, 0, True)

    def say_winners(self) -> None:
        rules = self.match.rules
        winners = colour = 0
        for seat in range(rules.seats()):
            if rules.won(seat):
                colour = SEAT_COLOURS[seat]
                if not winners:
                    self.banner.say(colour).char(FIREWORKS)
                winners += 1
                self.say(seat)
        if winners:
            self.banner.say(SAND if winners > 1 else colour).put(b"WIN " if winners > 1 else b"WINS ").char(
                FIREWORKS
            )

    def turn_pips(self, now: int) -> None:
        """Count `pips_turned` up once a second, for dice that take more than one face of the pyramid."""
        if now >> _TURN_SHIFT != self.pips_turned:
            self.pips_turned = now >> _TURN_SHIFT
            self.device.panel.redraw()

    def undo(self) -> bool:
        standing = self.match.count
        if not self.match.undo():
            self.refuse(b"Nothing to undo")
            return False
        while standing > self.match.count:
            standing -= 1
            self.undone(self.match.move(standing))
        self.banner.hush()
        self.refresh()
        self.device.sound.play(UNDONE)
        text = self.device.panel.notice(b"Undone: ")
        move = self.match.move(standing)
        self.tell_undone(move, text)
        if self.match.pending_roll() == move:  # any other that waits may not fit when its time comes
            text.put(b". Undone roll is next")
        return True

    def report(self, code: int) -> bool:
        """Answer the rules' verdict on a move. Returns whether they took it."""
        if not code:
            self.banner.hush()
            self.device.sound.play(DONE)
            self.device.panel.redraw()
        elif code == AT_LIMIT:
            self.refuse(b"Limit of 2000 moves. Start a new game")
        elif code < FIRST_REFUSAL:
            self.refuse(b"The game is over" if code == GAME_OVER else b"Not possible now")
        else:
            self.refuse(self.REFUSALS[code])
        return not code
