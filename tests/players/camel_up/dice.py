"""Plays Camel Up's Pyramid level, where a new device begins."""

import re

SEATS = (0, 0)
DIE = re.compile(r"(RED|GREEN|BLUE|YELLOW|PURPLE|BLACK|WHITE) ([123])")


def shown_die(panel):
    return next((found[0] for line in panel.text() if (found := DIE.search(line))), None)


def roll(panel):
    panel.tap("capstone")
    panel.wait(900)
    return shown_die(panel)


def play(panel, seats):
    for _ in range(2):
        assert all(roll(panel) for _ in range(5))
        assert "The leg is over" in panel.text()
    die = roll(panel)
    panel.hold("back", 800)
    assert roll(panel) == die
    panel.hold("capstone", 3200)
    panel.wait(300)
    assert shown_die(panel) is None


def pictures(folder):
    from pyramid_host._simulator import Simulator

    with Simulator(seed=1) as panel:
        roll(panel)
        roll(panel)
        panel.shot(folder / "pyramid-roll.png")
