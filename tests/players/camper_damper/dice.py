"""Rolls Camper Damper's dice."""

import re

from tests.players.menus import choose, read

SEATS = (0, 0)


def shown_needs(panel):
    return [int(found[1]) for line in read(panel) if (found := re.match(r"(\d) (?:Food|Shelter|Fun)", line))]


def open_dice(panel, entry="Camper Damper"):
    panel.tap("ok")
    choose(panel, "Other dice")
    choose(panel, entry)
    panel.wait(500)


def roll(panel):
    panel.tap("capstone")
    panel.wait(900)
    return shown_needs(panel)


def play(panel, seats):
    open_dice(panel)
    for _ in range(3):
        needs = roll(panel)
        assert len(needs) == 3
    panel.hold("back", 800)
    assert roll(panel) == needs
    panel.wait(2500)
    assert shown_needs(panel) == needs
