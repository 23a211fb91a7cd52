"""Plays a round of a game like Yahtzee at the Scores level of Any dice, and ends it."""

from tests.players.any_dice.dice import make, roll, taps, undo
from tests.players.menus import new_game, read, through_menu

SEATS = (2, 8)


def begin(panel, seats=2):
    new_game(panel, "Any dice", "Scores", seats)


def end(panel, *who):
    through_menu(panel, "End the game", *who or ["The highest"], "Yes")
    return read(panel)


def play(panel, seats):
    begin(panel, seats)
    taps(panel, "2")
    make(panel, 5)
    for seat in range(seats):
        if seat < 2:
            roll(panel)
            taps(panel, "1 3")
            assert roll(panel)[6].endswith("roll 2")
        assert taps(panel, f"right 4 {'8 ' * (seat % 3)} ok")[0].endswith("'s turn")
    panel.wait(4500)
    assert "Undone" in " ".join(undo(panel))
    taps(panel, "right right 8 ok")
    through_menu(panel, "Points for anyone")
    taps(panel, "1 5 5 ok")
    through_menu(panel, "Fix", "A score")
    taps(panel, "2 4 ok")
    assert end(panel)[0].endswith("wins")
    panel.wait(6000)
