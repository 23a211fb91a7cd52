"""Wrong keys and double taps in Camper Damper."""

import pytest

from pyramid_host._simulator import Simulator
from tests.players.camper_damper import dice
from tests.players.camper_damper.referee import BUY, DAMPER, PASS, begin, taps
from tests.players.menus import read, through_menu
from tests.support.saves import plug


def roll_a_three(sim):
    while not any(sim.device.match.rules.face(kind) == 3 for kind in range(3)):
        dice.roll(sim)
    return [sim.device.match.rules.face(kind) for kind in range(3)]


def test_the_menu_counts_the_same_dice_for_five_but_a_double_tap_on_ok_does_not(sim):
    dice.open_dice(sim)
    earlier = dice.roll(sim)
    dice.roll(sim)
    faces = roll_a_three(sim)
    taps(sim, ["ok", "ok", "back"])
    assert dice.shown_needs(sim) == faces
    through_menu(sim, "5 players")
    sim.cut_power()
    assert dice.shown_needs(sim) == [min(face, 2) for face in faces]
    through_menu(sim, "5 players")
    assert dice.shown_needs(sim) == faces
    while sim.device.match.count > 1:
        sim.hold("back", 800)
    assert dice.shown_needs(sim) == earlier


def test_a_five_player_roll_is_still_there_after_other_dice(sim):
    dice.open_dice(sim, "for 5 players")
    faces = roll_a_three(sim)
    dice.open_dice(sim, "Bikepacking")
    dice.open_dice(sim)
    assert dice.shown_needs(sim) == faces


def test_recounting_keeps_an_undone_roll(sim):
    dice.open_dice(sim)
    rolls = [dice.roll(sim) for _ in range(3)]
    sim.hold("back", 800)
    through_menu(sim, "5 players")
    through_menu(sim, "5 players")
    assert dice.roll(sim) == rolls[2]


def test_recounted_dice_count_once_in_the_fairness_table(sim, library):
    dice.open_dice(sim)
    for _ in range(3):
        dice.roll(sim)
        through_menu(sim, "5 players")
    plug(sim).sync(library)
    assert sum(sum(faces.values()) for game in library.games() for faces in game.rolls.values()) == 3 * 3


def test_a_power_cut_while_recounting_keeps_the_dice():
    for operation in range(1, 12):
        with Simulator(seed=2) as sim:
            dice.open_dice(sim)
            dice.roll(sim)
            rolled = sim.device.match.move(0)
            sim.flash.cut_power_at(operation, torn=True)
            taps(sim, ["ok", "1"])
            sim.flash.cancel_cut()
            sim.cut_power()
            assert (sim.device.match.count, sim.device.match.move(0)) == (1, rolled)


def test_after_a_sold_kind_the_keys_place_again(sim):
    begin(sim, 2, "222")
    taps(sim, BUY + "3")
    assert taps(sim, BUY + "31")[5] == "OWL placed Food"


@pytest.mark.parametrize("entry", [BUY, DAMPER])
@pytest.mark.parametrize("key", [PASS, BUY, DAMPER, "ok", "right", "capstone"])
def test_while_a_kind_is_asked_for_no_other_key_acts(sim, entry, key):
    begin(sim, 2, "222")
    asking = taps(sim, entry)
    assert taps(sim, [key])[:6] == asking[:6] and sim.device.match.count == 1


def test_key_1_is_one_card(sim):
    begin(sim, 2, "222")
    through_menu(sim, "Fix", "A collection", "OWL", "Food")
    sim.tap("1")
    assert sim.device.match.rules.cards(1, 0) == 1
    through_menu(sim, "Fix", "A collection", "OWL", "Food", "0 in all")
    assert sim.device.match.rules.cards(1, 0) == 0 and "OWL's Food from 1 to 0" in " ".join(read(sim))


def test_the_referees_dice_turn_past_every_seat(sim):
    begin(sim, 2)
    seen = set()
    for _ in range(3):
        seen.add(max(sim.pips()[:3]))
        sim.wait(1024)
    assert len(seen) == 3
