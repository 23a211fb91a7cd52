"""Plays Camel Up's Track level from an entered start to the line."""

from tests.players.menus import new_game

from .referee import TILE, roll, said, taps, turn_back_to

SEATS = (0, 0)


def enter_start(panel):
    """1:RG 2:B 3:YP 15:K 16:W"""
    return taps(panel, *"1 2 right 3 right 4 5 left left left 7 left 6".split())


def play(panel, seats):
    new_game(panel, "Camel Up", "Track")
    assert "1:RED GREEN, 2:BLUE, 3:YELLOW PURPLE, 15:BLACK, 16:WHITE" in said(enter_start(panel))
    assert "cheering tile on 4" in said(taps(panel, TILE, "1"))
    assert "Tile taken off 4" in taps(panel, TILE, "3")
    assert "No dice are out" in turn_back_to(panel, "Dice")
    taps(panel, "back")
    for _ in range(100):
        taps(panel, TILE, "2", "back")
        lines = roll(panel)
        if "The race is over" in lines:
            return
        if "Leg over. Tiles off" in lines:
            panel.wait(4000)
    raise AssertionError("the race never ended")
