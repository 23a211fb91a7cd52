"""What the loop asks of whatever is on the panel."""

from pyramid_rules.game import FIRST_REFUSAL, GAME_OVER

from .match import AT_LIMIT
from .sound import DONE, REFUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .device import Device
    from .lights import Lights
    from .text import Text

    Item = tuple[bytes, Callable[[], object]]


class Screen:
    repeats = False  # whether holding Left or Right presses it again and again
    deaf = False  # whether presses are ignored, without a click
    raw_keys = False  # whether Back is an ordinary key, and no hold means anything

    def __init__(self, device: "Device") -> None:
        self.device = device

    def press(self, key: int) -> None:
        """Act on a key of `pins`. The panel is redrawn afterwards, once any move is saved."""

    def tick(self, now: int) -> bool:
        """Animate or think for at most 10 ms, asking the device to redraw or relight. True forgoes idling."""
        return False

    def draw(self, text: "Text", lights: "Lights") -> None:
        """Draw on the cleared text and lights."""

    def light(self, lights: "Lights") -> None:
        """Follows `draw` in a pass of its own, for lights that are animated or slow to work out."""


class GameScreen(Screen):
    """A level's screen module exports one subclass, named `Panel`. `refresh` is called before it is drawn."""

    REFUSALS: "tuple[bytes, ...]" = ()  # the game's own codes in order, each in 2 rows of text or fewer
    hold_action = b""  # what holding the capstone through the countdown does, if anything

    def __init__(self, device: "Device") -> None:
        self.device = device
        self.match = device.match

    def refresh(self) -> None:
        """Leave any half-made entry: the game was resumed or undone, or a menu has closed."""

    def landed(self) -> None:
        """The tumble is over, and the roll is about to be drawn."""
        self.device.sound.play(DONE)

    def held(self) -> None:
        """The capstone was held through the countdown."""

    def menu_items(self) -> "list[Item]":
        """This game's entries at the top of the menu. Each must end in `device.close()` or another screen."""
        return []

    def play(self, move: int, joined: bool = False) -> bool:
        """Make a move with a sound, or say why not."""
        return self._report(self.device.play(move, joined))

    def roll(self, colours: bytes, joined: bool = False) -> bool:
        """Roll and tumble through these colours, or say why not."""
        rolled = self._report(self.device.roll(joined))
        if rolled:
            self.device.tumble(colours)
        return rolled

    def refuse(self, reason: bytes) -> None:
        self.device.sound.play(REFUSED)
        self.device.notice(reason)

    def _report(self, code: int) -> bool:
        if not code:
            self.device.sound.play(DONE)
        elif code == AT_LIMIT:
            self.refuse(b"Limit of 2000 moves. Start a new game")
        elif code < FIRST_REFUSAL:
            self.refuse(b"The game is over" if code == GAME_OVER else b"Not possible now")
        else:
            self.refuse(self.REFUSALS[code - FIRST_REFUSAL])
        return not code
