"""What the dice-only levels share: the capstone rolls, and OK opens the menu."""

from ..pins import CAPSTONE, OK
from ..screen import GameScreen


class DiceScreen(GameScreen):
    COLOURS = b""  # that the tumble flickers through

    def press(self, key: int) -> None:
        if key == CAPSTONE:
            self.roll(self.COLOURS)
        elif key == OK:
            self.device.open_menu()
        else:
            self.device.notice(b"Press the capstone to roll, or OK for more")
