"""One touch is one press of the button that it was meant for."""

import pytest

from pyramid_device.ui.keys import OK
from pyramid_host._simulator import Simulator
from tests.players.touch import begin, labels, pick

LANDED_MS = 1200


def moves(sim):
    return sim.device.match.count


def middle(sim, label):
    x, y, width, height = next(each["box"] for each in sim.buttons() if each["label"] == label)
    return x + width // 2, y + height // 2


@pytest.fixture
def race(cyd):
    begin(cyd, "Camel Up", "Referee", 4)
    cyd.tap("capstone")
    cyd.wait(LANDED_MS)
    return cyd


@pytest.mark.parametrize("key", ["capstone", "boot", "button"])
def test_each_way_to_roll_rolls_once(cyd, key):
    cyd.tap(key)
    cyd.wait(LANDED_MS)
    assert moves(cyd) == 1 and cyd.text()[0][-1] in "123"


def test_the_pictured_pyramid_rolls_and_the_text_does_not(cyd):
    cyd.touch(120, 200)
    assert moves(cyd) == 0
    cyd.touch(120, 70)
    assert moves(cyd) == 1


def test_a_computer_that_opens_the_port_rolls_nothing(cyd):
    cyd.hold("boot", 8)
    assert moves(cyd) == 0


def test_bounce_drift_and_stray_points_never_press_a_neighbour(race):
    pick(race, "Tile")
    pressed = []
    race.device.panel.screen.press = pressed.append
    for _ in range(60):
        race.touch(124, 300)  # four pixels inside Right
    assert pressed == [9] * 60


def test_a_slide_presses_only_where_it_began(race):
    before = moves(race)
    race.await_buttons()
    race.screen.land(*middle(race, "RED 5"))
    for label in ("GREEN 5", "Roll"):
        race.wait(400)
        race.screen.aim(*middle(race, label))
    race.wait(400)
    race.screen.lift()
    race.wait(200)
    assert moves(race) == before + 1 and {"RED 3", "GREEN 5"} <= set(labels(race))


def test_a_button_that_has_just_changed_takes_no_touch(race):
    before = moves(race)
    race.await_buttons()
    for _ in range(2):
        race.down(1)
        race.run(60)
        race.up(1)
        race.run(90)
    race.wait(500)
    assert moves(race) == before + 1


def test_yes_is_clear_of_the_button_that_asked(cyd):
    begin(cyd, "Bikepacking", "Referee", 3)
    cyd.device.switcher.fixer().ask_if_no_cards(pytest.fail)
    cyd.wait(500)
    assert labels(cyd) == ["Leave", "Yes", "No"]
    yes = cyd.buttons()[1]["box"]
    pick(cyd, "No")
    cyd.device.panel.screen.offer = lambda legend: legend.offer(OK, b"bank")  # alone, it is at its widest
    cyd.device.panel.redraw()
    cyd.wait(500)
    assert next(each["box"][0] for each in cyd.buttons() if each["key"] == "ok") >= yes[0] + yes[2]


def test_buttons_keep_their_places_when_others_go(race):
    before = {each["key"]: each["box"] for each in race.buttons()}
    for _ in range(4):
        race.tap(2)
    del before["2"]
    assert {each["key"]: each["box"] for each in race.buttons()} == before


def test_undo_must_be_held_and_says_so(race):
    race.tap(1)
    before = moves(race)
    race.tap("back")
    race.tap("back")
    assert moves(race) == before and "Keep holding to undo" in race.text()
    race.hold("back", 800)
    assert moves(race) == before - 1


def test_it_dims_and_darkens_and_a_touch_in_the_dark_only_wakes_it(cyd):
    bright = cyd.brightness()
    cyd.wait(601_000)
    assert 0 < cyd.brightness() < bright / 2
    cyd.touch(120, 200)
    assert cyd.brightness() == bright
    cyd.wait(3_601_000)
    assert cyd.brightness() == 0
    cyd.tap("capstone")
    assert cyd.brightness() == bright and moves(cyd) == 0


def test_a_change_of_game_keeps_the_screen_lit_and_set_up(cyd):
    pick(cyd, "Menu", "New game", "Camel Up", "Track")
    first, levels = cyd.device, []
    for step in range(400):
        cyd.clock.at(cyd.now_us + step * 10_000, lambda: levels.append(cyd.brightness()))
    pick(cyd, "Start")
    cyd.wait(4000)
    assert cyd.device is not first and min(levels) > 0.5 and cyd.lcd.resets == 1


def test_games_and_settings_outlive_the_wrong_board(tmp_path):
    with Simulator(tmp_path) as sim:
        sim.device.settings[3] = 5
        sim.device.store.save_settings()
        sim.tap("capstone")
    with Simulator(tmp_path, board="cyd") as sim:
        pick(sim, "Menu", "Settings", "Brightness", "Leave", "Leave")
        sim.tap("capstone")
    with Simulator(tmp_path) as sim:
        assert moves(sim) == 2 and sim.device.settings[3] == 5 and sim.device.settings[0] == 3


@pytest.mark.parametrize(
    ("seats", "touches", "verdict"),
    [
        (4, ["OWL", "BEE", "FOX"], ["ELK takes pile", "", "slapped last"]),
        (4, ["FOX", "BEE", "Nobody else"], ["OWL takes pile", "", "2 did not slap, so it"]),
        (2, ["FOX", "FOX"], ["OWL takes pile", "", "slapped last"]),
    ],
)
def test_the_players_say_who_slapped_first(cyd, seats, touches, verdict):
    begin(cyd, "Sasquatch", "Judge", seats)
    pick(cyd, touches[0])
    assert cyd.text()[0] == "Who slapped first?" and "cannot time a race" in " ".join(cyd.text())
    cyd.wait(400)
    pick(cyd, *touches[1:])
    assert cyd.text()[:3] == verdict
    cyd.hold("back", 800)
    assert moves(cyd) == 0
