"""Changing game: the loading screen, the restart of the interpreter, and what is left in memory."""

import pytest

from pyramid_host._link.frames import request_line
from pyramid_host._records.writer import format_record
from pyramid_host._simulator import Simulator
from pyramid_host._simulator.fake_board.parts.reading import read_lines
from pyramid_host._system.firmware import firmware_sources
from tests.players.camel_up.dice import roll, shown_die
from tests.players.menus import choose, new_game, read, set_up
from tests.support.saves import camel_game, plug

RESTART = b"soft reboot"


def loading(sim):
    """From the display as it is this instant."""
    return any("Loading" in line for line in read_lines(sim.oled.pixels()))


@pytest.fixture
def slow_sim(tmp_path):
    """Its game screens take time to load, as they do on the board."""
    sources, path = firmware_sources(), "pyramid_device/games/__init__.py"
    (tmp_path / "slow.py").write_text("import time\ntime.sleep_ms(400)\n")
    with Simulator(sources=sources | {path: tmp_path / "slow.py"}) as simulator:
        yield simulator


def press_start(sim, title="Sasquatch", level="Judge"):
    set_up(sim, title, level)
    sim.clear_logs()
    sim.down("ok")


def test_loading_shows_before_the_flash_is_touched_and_until_the_game_does(sim):
    press_start(sim)
    pressed_us = sim.now_us
    while not loading(sim):
        assert not sim.flash.operations and sim.now_us - pressed_us < 50_000
        sim.wait(1)
    sim.up("ok")
    sim.wait(40)
    hourglass = sim.matrix()
    assert any(map(any, hourglass[0])) and any(map(any, sim.pips()))
    while not (sim.device and sim.device.switcher.home):
        assert loading(sim) and sim.matrix() == hourglass
        sim.wait(5)
    assert read(sim)[0] == "Sasquatch" and RESTART in sim.serial_read()


@pytest.mark.parametrize("title", ["Camel Up", "Camper Damper"], ids=["with no restart", "with a restart"])
@pytest.mark.parametrize("key", ["1", "ok", "back", "capstone"])
def test_keys_pressed_while_it_loads_are_dropped(slow_sim, title, key):
    sim = slow_sim
    new_game(sim, "Camel Up", "Referee")
    new_game(sim, title, "Referee")
    fresh = read(sim)
    new_game(sim, "Camel Up", "Referee")
    press_start(sim, title, "Referee")
    sim.wait(40)
    sim.up("ok")
    presses = 0
    sim.wait(200)
    while not (sim.device and sim.device.switcher.home):
        sim.down(key)
        sim.wait(20)
        sim.up(key)
        sim.wait(200)
        presses += 1
    assert presses and read(sim) == fresh and sim.device.match.count == 0
    roll(sim)
    assert sim.device.match.count == 1


def test_the_capstone_held_through_a_restart_neither_rolls_nor_starts_the_self_test(sim):
    press_start(sim, "Camper Damper", "Referee")
    sim.down("capstone")
    sim.wait(5000)
    assert sim.text()[0] == "Camper Damper" and sim.device.match.count == 0
    sim.cut_power()
    assert sim.text()[0] == "Self-test"


def test_only_another_screen_takes_a_restart(sim):
    new_game(sim, "Camel Up", "Referee")
    assert RESTART in sim.serial_read()
    new_game(sim, "Camel Up", "Track")
    sim.tap("ok")
    choose(sim, "Again")
    choose(sim, "Yes")
    assert sim.text()[0] == "The start" and not sim.serial_read()


def test_a_refused_set_up_leaves_no_other_games_rules_in_memory(sim):
    shown = roll(sim)
    set_up(sim, "Bikepacking", "Referee")
    for label in ("From", "To", "Start"):
        choose(sim, label)
    assert "pyramid_rules.bikepacking.rules" in sim.modules
    sim.hold("back", 800)
    assert shown_die(sim) == shown and "pyramid_rules.bikepacking.rules" not in sim.modules


def test_the_set_up_menus_take_the_room_of_the_games_screen_and_back_returns_it(sim):
    new_game(sim, "Camel Up", "Referee")
    roll(sim)
    race = read(sim)
    sim.tap("ok")
    menu = read(sim)
    choose(sim, "New game")
    choose(sim, "Sasquatch")
    assert not [name for name in sim.modules if name.startswith("pyramid_device.games")]
    sim.tap("back")
    sim.tap("back")
    assert read(sim) == menu
    sim.tap("back")
    assert read(sim) == race and not [name for name in sim.modules if "menus" in name]


def test_a_submenus_code_goes_when_the_main_menu_comes_back(sim):
    new_game(sim, "Camel Up", "Referee")
    sim.tap("ok")
    before = set(sim.modules)
    choose(sim, "Settings")
    assert set(sim.modules) > before
    sim.tap("back")
    assert set(sim.modules) == before


def test_a_pushed_games_notice_outlives_the_restart_and_the_host_is_answered_after_it(sim, tmp_path):
    (tmp_path / "game.txt").write_text(format_record(camel_game(1, moves=20)))
    plug(sim).push(tmp_path / "game.txt")
    sim.wait(300)
    sim.serial_write(request_line(b"7", "hello"))
    sim.finish_loading()
    assert read(sim)[7] == "Game received" and sim.device.match.count == 20
    assert sim.serial_read().startswith(b"MPY: soft reboot\r\n#=7 ok ")
    sim.wait(2500)
    assert read(sim)[7] != "Game received"


def test_the_links_code_goes_though_its_quiet_time_ran_out_in_a_tumble(sim):
    plug(sim)
    assert "pyramid_device.link.requests" in sim.modules
    sim.wait(2800)
    roll(sim)
    assert "pyramid_device.link.requests" not in sim.modules


def test_a_power_cut_while_it_loads_comes_back_in_the_new_game(sim):
    press_start(sim)
    while RESTART not in sim.serial_read():
        sim.wait(20)
    sim.up("ok")
    sim.cut_power()
    assert sim.text()[0] == "Sasquatch"


def test_the_race_screen_gives_way_to_a_menu_and_a_key_straight_after_it_counts(sim):
    new_game(sim, "Camel Up", "Referee")
    sim.tap("ok")
    assert "New game" in " ".join(read(sim)) and not [name for name in sim.modules if name.endswith(".race")]
    sim.tap("back")
    sim.tap("capstone")
    sim.wait(1000)
    assert sim.device.match.count == 1
