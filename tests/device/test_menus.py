import pytest

from pyramid_device.storage import settings
from pyramid_rules.catalog import GAMES
from tests.players.camel_up.dice import roll, shown_die
from tests.players.menus import choose, new_game, read, set_up, through_menu

LEVELS = [(game, level) for game, entry in enumerate(GAMES) for level in range(len(entry.levels))]


def change_setting(sim, label):
    sim.tap("ok")
    choose(sim, "Settings")
    choose(sim, label)
    sim.hold("back", 800)
    sim.cut_power()


def test_settings_take_effect_and_outlast_a_power_cut(sim):
    while "BLACK" in roll(sim):  # which is faint at any brightness
        pass
    before = max(map(max, sim.pips()))
    for _ in ("4", "5", "1"):
        change_setting(sim, "Brightness")
    assert 0 < max(map(max, sim.pips())) <= 40 < before  # the lowest level's full value
    change_setting(sim, "Sound")
    change_setting(sim, "Tumble")
    sim.clear_logs()
    sim.tap("capstone")
    sim.wait(700)
    assert shown_die(sim) is None
    sim.wait(400)
    assert shown_die(sim) and not sim.piezo.notes


def test_switching_games_keeps_each_one_and_holds_one_in_memory(sim):
    shown = roll(sim)
    new_game(sim, "Camper Damper", "Referee", 3)
    roll(sim)
    camper = sim.device.match.rules.state[:]
    assert not [name for name in sim.modules if "camel" in name or "menus" in name]
    sim.tap("ok")
    choose(sim, "Other dice")
    choose(sim, "Camel Up")
    assert shown_die(sim) == shown
    assert not [name for name in sim.modules if "camper" in name]
    sim.tap("ok")
    choose(sim, "Continue")
    choose(sim, "Camper Damper")
    assert sim.device.match.rules.state == camper


def test_again_keeps_the_seats_and_the_game_left_behind(sim):
    new_game(sim, "Camper Damper", "Referee", 5)
    roll(sim)
    sim.tap("ok")
    choose(sim, "Again")
    choose(sim, "Yes")
    assert (sim.device.match.seats, sim.device.match.count) == (5, 0)
    sim.tap("ok")
    choose(sim, "Continue")
    choose(sim, "Camper Damper")
    assert sim.device.match.count == 1


@pytest.mark.parametrize(("game", "level"), LEVELS)
def test_every_level_can_be_begun_and_resumed(sim, game, level):
    entry = GAMES[game]
    new_game(sim, entry.title.decode(), entry.levels[level].label.decode(), entry.levels[level].most_seats)
    shown = read(sim)
    sim.cut_power()
    assert (sim.device.match.game, sim.device.match.level) == (game, level)
    assert read(sim) == shown


def test_house_rules_that_clash_are_refused_and_can_be_mended(sim):
    set_up(sim, "Bikepacking", "Referee")
    for label in ("From", "To", "Start"):
        choose(sim, label)
    assert "do not go together" in " ".join(read(sim))
    sim.tap("right")
    for label in ("To", "Spoon"):
        choose(sim, label)
    for key in ("8", "left", "ok"):
        sim.tap(key)
    choose(sim, "Start")
    assert sim.device.match.options == 1 | 1 << 7 | 29 << 14 | 20 << 21


def test_a_table_of_bots_alone_is_refused(sim):
    new_game(sim, "Camel Up", "Referee", 3, bots=(0, 1, 2))
    assert "must be a person" in " ".join(read(sim))


def test_settings_are_reset_only_after_a_question(sim):
    sim.device.settings[settings.COLOUR_ORDER] = 1
    sim.device.store.save_settings()
    through_menu(sim, "Settings", "Reset settings", "No")
    assert sim.device.settings != settings.DEFAULTS
    for label in ("Reset settings", "Yes"):
        choose(sim, label)
    sim.cut_power()
    assert sim.device.settings == settings.DEFAULTS


def test_the_self_test_opens_from_the_settings_and_leads_back_to_the_game(sim):
    shown = roll(sim)
    assert through_menu(sim, "Settings", "Self-test")[0] == "Self-test"
    sim.tap("back")
    assert shown_die(sim) == shown
