"""What the games' Fix menus share. Each fix is a move, so it is saved and can be undone."""

from .widgets import choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..ui.game_screen import GameScreen


class Fixer:
    def __init__(self, screen: "GameScreen") -> None:
        self.screen = screen
        self.device = screen.device
        self.rules = screen.match.rules
        self.names = screen.names[: self.rules.seats()]

    def show(self) -> None:
        """Open the Fix menu itself, which is also where Back leads from a question."""
        raise NotImplementedError

    def ask(
        self, title: bytes, labels: "Sequence[bytes]", then: "Callable[[int], object]", at: int = 0
    ) -> None:
        choose(self.device, title, labels, then, self.show, at)

    def play(self, move: int) -> bool:
        self.device.switcher.return_to_game()
        return self.screen.play(move)
