"""Only what changes is painted, and the screen is still what painting all of it would give."""

import pytest

from pyramid_host._games import GAMES
from tests.players.touch import begin, open_menu, wander
from tests.support import touch_font
from tests.support.rig import TouchWasmRig

LEVELS = {
    f"{kind.title} {level.label.decode()}": (kind, level) for kind in GAMES.values() for level in kind.levels
}
LEAST_SIDE = 39  # 7 mm


def start(panel, name):
    kind, level = LEVELS[name]
    begin(panel, kind.title, level.label.decode(), level.most_seats * (level.most_seats > level.fewest_seats))


def check(sim):
    display = sim.device.display
    for x, y, width, height in (button["box"] for button in sim.buttons()):
        assert min(width, height) >= LEAST_SIDE and x + width <= 240 and y + height <= 320
    if sim.board.chip.sleeping and not display.behind():
        sim.board.chip.spend, spend = lambda *_: None, sim.board.chip.spend
        painted, sim.lcd.memory[:] = bytes(sim.lcd.memory), bytes(len(sim.lcd.memory))
        display.repaint()
        while display.send_page(0):
            pass
        sim.board.chip.spend = spend
        assert (sim.lcd.memory == painted) is True, sim.text()
        return 1
    return 0


@pytest.mark.parametrize("name", LEVELS)
def test_nothing_old_is_left_showing_and_buttons_are_large_enough(cyd, name):
    start(cyd, name)
    compared = 0
    for seed in range(12):
        wander(cyd, 1, seed)
        compared += check(cyd)
    open_menu(cyd)
    assert compared + check(cyd) > 6


@pytest.mark.long
def test_play_allocates_nothing_with_the_boards_integers():
    with TouchWasmRig() as rig:
        start(rig, "Camel Up Referee")
        wander(rig, 12)
        assert rig.facts()["locked_moves"] > 3


def test_the_firmwares_letters_are_those_drawn():
    assert touch_font.PATH.read_text(encoding="utf-8") == touch_font.source()
