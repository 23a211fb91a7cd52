"""Rolls Bikepacking's two dice."""

import re

from tests.players import menus

SEATS = (0, 0)


def roll(panel):
    panel.tap("capstone")
    panel.wait(900)
    first, second, total = map(int, re.search(r"([1-6]) \+ ([1-6]) = (\d+)", panel.text()[0]).groups())
    assert first + second == total
    return first, second


def play(panel, seats):
    panel.tap("ok")
    menus.choose(panel, "Other dice")
    menus.choose(panel, "Bikepacking")
    panel.wait(500)
    rolls = [roll(panel) for _ in range(6)]
    panel.hold("back", 800)
    panel.tap("2")
    panel.tap("5")
    assert menus.read(panel)[0] == "2 + 5 = 7"
    panel.hold("back", 800)
    assert roll(panel) == rolls[-1]
