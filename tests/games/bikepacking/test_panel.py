"""Bikepacking on the simulated device. The simulator fails any test in which text is cut off."""

import pytest

from pyramid_host._simulator import Simulator
from tests.players import menus
from tests.players.bikepacking import dice as bike_dice
from tests.players.bikepacking import referee as bike_referee
from tests.players.bikepacking.referee import (
    ARRIVE,
    PAIR,
    SCORES,
    STOP,
    all_arrive,
    bank,
    enter,
    picked,
    press,
    roll,
    shown,
)
from tests.players.menus import through_menu


@pytest.fixture
def booted():
    with Simulator(seed=1) as panel:
        yield panel


@pytest.fixture
def panel(booted):
    menus.new_game(booted, "Bikepacking", "Referee", 4)
    return booted


def undo(panel):
    panel.hold("back", 800)
    panel.wait(2600)  # until its notice has gone


@pytest.mark.parametrize("seats", bike_referee.SEATS)
def test_a_whole_game_by_keys_alone(booted, seats):
    bike_referee.play(booted, seats)
    assert booted.device.match.rules.score(1) >= 4 * (36 - 10)


def spots_in(pips):
    """How many are orange, and how many cyan."""
    return sum(red > blue for red, _, blue in pips), sum(blue > red for red, _, blue in pips)


def test_the_dice_level_shows_both_dice_on_the_matrix_and_to_every_side_on_the_pips(booted):
    bike_dice.play(booted, 0)
    for _ in range(8):
        dice = bike_dice.roll(booted)
        matrix = booted.matrix()[:7]
        for left, spots in zip((0, 9), dice, strict=True):
            white = [len(set(cell)) == 1 for row in matrix for cell in row[left : left + 7]]
            assert sum(white) == spots
        assert spots_in(booted.pips()) == dice
        seen_from_one_side = []
        for _ in range(4):
            seen_from_one_side += booted.pips()[:3]
            booted.wait(1024)
        assert spots_in(seen_from_one_side) == dice


def test_the_roller_stays_current_until_the_next_roll(panel):
    roll(panel)
    assert picked(panel) == ("FOX", "riding") and panel.text()[3] == "Next: OWL"
    panel.tap("left")
    assert picked(panel)[0] == "BEE"
    assert "1:stop 4:pair 5:camp 7:real dice 8:scores" in shown(panel)
    press(panel, STOP)
    assert picked(panel)[0] == "FOX"
    assert "2:solved 3:rescued 7:real" in press(panel, "left")
    roll(panel)
    assert picked(panel)[0] == "OWL"


def test_a_refused_key_says_why_and_changes_nothing(panel):
    roll(panel)
    for key, reason in (
        ("2", "Not stopped"),
        ("4", "pick the rider met"),
        ("6", "Not in camp"),
    ):
        assert reason in press(panel, key)
    assert panel.device.match.count == 1


def test_undo_and_a_power_cut_show_the_screen_that_was(panel):
    screens = []
    for keys in (["capstone"], [STOP], ["capstone"], ["right", PAIR, "back"], ["capstone"], [ARRIVE]):
        screens.append(panel.text())
        for key in keys:
            panel.tap(key)
            panel.wait(900)
    now = panel.text()
    panel.cut_power()
    assert panel.text() == now
    for screen in reversed(screens):
        undo(panel)
        assert panel.text() == screen


def test_the_tally_carries_cringe_over_and_undoes_a_rider_at_a_time(panel):
    all_arrive(panel)
    assert "Bank the points first" in press(panel, "capstone")
    enter(panel, 36)
    panel.tap("right")
    enter(panel, 15)
    panel.tap("2")
    assert press(panel, "ok").startswith("OWL banks 0")
    undo(panel)
    assert "FOX banks 26" in shown(panel) and "Story+Situation 36 less Cringe 10" in shown(panel)
    for key in "11116":
        panel.tap(key)
    for _ in range(4):
        bank(panel)
    assert shown(panel).startswith("Next: FOX FOX -9 11")
    roll(panel)
    all_arrive(panel)
    assert "less Cringe 10" in shown(panel)


def test_late_players_and_every_fix(panel):
    through_menu(panel, "Fix", "Whose turn", "ELK")
    assert "Fixed: the turn from FOX to ELK" in shown(panel)
    roll(panel)
    through_menu(panel, "Late player", "YAK")
    assert "YAK joins at the next camp" in press(panel, "8")
    for fix, said in (("Score", "OWL's score from 0 to 16"), ("Spoon pieces", "OWL's pieces from 0 to 16")):
        through_menu(panel, "Fix", fix, "OWL")
        enter(panel, 16)
        assert said in press(panel, "ok")
    assert "YAK waiting 0" in press(panel, SCORES)
    panel.tap("back")
    all_arrive(panel)
    for _ in range(4):
        bank(panel)
    through_menu(panel, "Fix", "Where the ride ends", "Camp 1")
    assert "OWL wins!" in shown(panel) and "OWL 96" in shown(panel)
    through_menu(panel, "Fix", "Score", "OWL")
    for _ in range(9):
        panel.tap("1")
    assert "ELK wins!" in press(panel, "ok")
