"""The manual's pictures of the touch board."""

from pyramid_host._simulator import Simulator
from tests.players.camel_up import dice, referee
from tests.players.menus import new_game


def pictures(folder):
    with Simulator(board="cyd", first_run=True) as panel:
        panel.shot(folder / "touch-welcome.png")
    with Simulator(seed=2, board="cyd") as panel:
        dice.roll(panel)
        panel.shot(folder / "touch-die.png")
        new_game(panel, "Camel Up", "Referee", 4)
        for _ in range(4):
            referee.roll(panel)
        referee.taps(panel, "3")
        while panel.device.panel.banner.busy:
            panel.wait(100)
        panel.wait(300)
        panel.shot(folder / "touch-race.png")
