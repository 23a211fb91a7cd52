"""Wrong keys and double taps in Bikepacking."""

import pytest

from pyramid_rules.bikepacking import rules as bike
from tests.players.bikepacking.referee import (
    ARRIVE,
    RESCUED,
    STOP,
    all_arrive,
    bank,
    enter,
    pick_next,
    press,
    roll,
    shown,
)
from tests.players.menus import choose, entries, new_game, through_menu


@pytest.fixture
def panel(sim):
    new_game(sim, "Bikepacking", "Referee", 3)
    return sim


def through_tally_menu(panel, *labels):
    panel.tap("back")
    for label in labels:
        choose(panel, label)


def labels(lines):
    return [(key, label) for key, _, label in entries(lines)]


def test_a_tally_outlasts_the_menu_a_fix_another_game_and_an_undo(panel):
    all_arrive(panel)
    enter(panel, 20)
    entered = shown(panel)
    through_tally_menu(panel, "Fix", "Score", "ELK")
    press(panel, "8")
    press(panel, "ok")
    through_tally_menu(panel, "Other dice", "Camel Up")
    through_menu(panel, "Continue", "Bikepacking")
    assert shown(panel) == entered and "Story+Situation 20" in entered
    assert "Story+Situation 0" in press(panel, "ok")
    panel.hold("back", 800)
    panel.wait(2600)
    assert shown(panel) == entered


def test_quick_taps_at_a_tally_wait_for_no_flash_and_a_banked_one_does_not_come_back(panel):
    all_arrive(panel)
    panel.clear_logs()
    enter(panel, 50)
    assert not panel.flash.operations
    panel.wait(1100)
    panel.cut_power()
    assert "Story+Situation 50" in shown(panel)
    panel.tap("ok")
    panel.cut_power()
    assert "OWL banks 0 >Story+Situation 0" in shown(panel)


def test_a_double_tap_banks_nothing_for_the_next_rider(panel):
    all_arrive(panel)
    enter(panel, 20)
    panel.tap("ok")
    assert "OWL has no Story" in press(panel, "ok")
    assert press(panel, "ok").startswith("OWL banks 0")


def test_after_a_rescue_the_keys_are_about_the_roller_again(panel):
    roll(panel)
    press(panel, STOP)
    roll(panel)
    pick_next(panel, "stopped")
    press(panel, RESCUED)
    assert "OWL is first into camp" in press(panel, ARRIVE)


def test_only_those_who_can_roll_are_listed_for_the_turn(panel):
    roll(panel)
    press(panel, STOP)
    assert labels(through_menu(panel, "Fix", "Whose turn")) == [("2", "OWL"), ("3", "ELK")]


@pytest.mark.parametrize("banks", [1, 3])
def test_spoon_pieces_are_refused_once_they_are_banked(panel, banks):
    all_arrive(panel)
    for _ in range(banks):
        bank(panel)
    (through_menu if banks == 3 else through_tally_menu)(panel, "Fix", "Spoon pieces", "FOX")
    assert "Banked already" in shown(panel)


def test_for_the_wood_goblin_the_panel_asks_who_helped(panel):
    for key in (STOP, STOP, ARRIVE):
        roll(panel)
        press(panel, key)
    assert press(panel, RESCUED).startswith("Who helped FOX?") and labels(panel.text()) == [("2", "OWL")]
    panel.tap("ok")
    assert "OWL rescued FOX" in press(panel, "2")


def test_a_lone_stopped_rider_is_not_rescued_from_camp(panel):
    for key in (STOP, ARRIVE, ARRIVE):
        roll(panel)
        press(panel, key)
    assert "3:rescued" not in shown(panel)
    press(panel, RESCUED)
    assert panel.device.match.rules.status(0) == bike.STOPPED


def test_the_ninth_and_tenth_riders_are_reached_with_the_arrows(sim):
    new_game(sim, "Bikepacking", "Referee", 10)
    through_menu(sim, "Fix", "Whose turn", "COD")
    assert sim.device.match.rules.turn() == 9


def test_again_keeps_a_late_rider(panel):
    through_menu(panel, "Late player", "BEE", "Yes")
    through_menu(panel, "Again")
    choose(panel, "Yes")
    panel.cut_power()
    assert (panel.device.match.rules.seats(), panel.device.match.count) == (4, 0)
