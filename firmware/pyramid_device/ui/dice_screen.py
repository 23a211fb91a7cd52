"""What the dice-only levels share: the capstone rolls, and OK opens the menu."""

from pyramid_rules.catalog import GAMES
from pyramid_rules.compat import const

from .game_screen import GameScreen
from .keys import CAPSTONE, OK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .legend import Legend
    from .screen import Item

_JOURNAL_MOVES = const(300)  # dice-only play never ends, and a short journal resumes quickly


class DiceScreen(GameScreen):
    def press(self, key: int) -> None:
        if key == CAPSTONE:
            self.roll()
        elif key == OK:
            self.device.switcher.open_menu()
        else:
            self.device.panel.notice(b"Press the ").put(self.device.board.CAPSTONE).put(b" to roll")

    def offer(self, legend: "Legend") -> None:
        legend.offer(CAPSTONE, b"roll")
        legend.offer(OK, b"menu")

    def roll(self, joined: bool = False) -> bool:
        self._keep_journal_short()
        return super().roll(joined)

    def menu_items(self) -> "list[Item]":
        return []

    def _keep_journal_short(self) -> None:
        match = self.match
        if match.count >= _JOURNAL_MOVES and not match.pending_count() and match.rules.at_rest():
            if GAMES[match.game].levels[match.level].dice_only:  # not a race that dropped to this level
                self.device.store.carry_on(match.options)
