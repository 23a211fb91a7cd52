"""Plays Camel Up's Track level from an entered start to the line."""

from tests.players.menus import new_game

from .referee import TILE, roll, taps

SEATS = (0, 0)


def enter_start(panel):
    """1:RG 2:B 3:YP 15:K 16:W"""
    return taps(panel, *"1 2 right 3 right 4 5 left left left 7 left 6".split())


def play(panel, seats):
    new_game(panel, "Camel Up", "Track")
    assert enter_start(panel)[1].startswith("1:RG 2:B 3:YP 15:K")
    assert "cheering tile on 4" in " ".join(taps(panel, TILE, "1"))
    assert "Tile taken off 4" in taps(panel, TILE, "3")
    for _ in range(100):
        taps(panel, TILE, "2", "back")
        if roll(panel)[4] == "Race over":
            return
    raise AssertionError("the race never ended")
