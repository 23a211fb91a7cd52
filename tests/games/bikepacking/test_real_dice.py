"""Dice from the box, entered on the keys."""

import json

import pytest

from pyramid_host._records.reader import parse_record
from pyramid_host._simulator import Simulator
from pyramid_host._system.errors import InputError
from tests.players.bikepacking.referee import REAL_DICE, STOP, press, roll, shown
from tests.players.menus import new_game
from tests.support.saves import plug

HEADER = "game bikepacking\nplayers Ana Ben Cho\n"


@pytest.fixture
def panel(sim):
    new_game(sim, "Bikepacking", "Referee", 3)
    return sim


def enter(panel, dice):
    return [press(panel, key) for key in REAL_DICE + dice][-1]


def test_three_presses_make_a_turn_like_any_roll(panel):
    assert "7:real dice" in shown(panel)
    assert enter(panel, "61").startswith("FOX rolled 7")
    press(panel, STOP)
    for _ in range(2):
        enter(panel, "11")
    assert enter(panel, "25").startswith("OWL rolled 7 Spoon piece: FOX")
    assert sum(map(any, panel.pips())) == 7


def test_a_double_tap_or_another_key_loses_no_die_and_back_cancels(panel):
    roll(panel)
    for key in (REAL_DICE, REAL_DICE, "4", "capstone", "8", "ok"):
        panel.tap(key)
    assert press(panel, "4").startswith("OWL rolled 8")
    enter(panel, "3")
    panel.hold("back", 800)
    assert shown(panel).startswith("OWL rolled 8") and panel.device.match.count == 2


def test_real_dice_never_come_out_again_and_leave_an_undone_roll_waiting(panel):
    match = panel.device.match
    enter(panel, "66")
    panel.hold("back", 800)
    assert shown(panel).endswith("Undone: FOX rolled 12") and not match.pending_count()
    rolled = roll(panel)
    panel.hold("back", 800)
    enter(panel, "12")
    assert match.pending_count() == 1 and roll(panel) == rolled


def test_they_survive_sync_push_and_export_and_stay_out_of_the_fairness_table(panel, library, cli):
    enter(panel, "34")
    roll(panel)
    plug(panel).sync(library)
    (game,) = (game for game in library.games() if game.game == "bikepacking")
    assert [sum(faces.values()) for faces in game.rolls.values()] == [1, 1]
    (record,) = (path for path in library.folder.glob("*.txt") if "FOX roll 3 4 real\n" in path.read_text())
    with Simulator() as other:
        plug(other).push(record)
        other.wait(2000)
        assert [other.device.match.move(at) for at in (0, 1)] == [
            panel.device.match.move(at) for at in (0, 1)
        ]
    status, output, _ = cli("export", "--json")
    assert status == 0 and game.id in json.dumps(json.loads(output))


def test_a_record_spells_them_with_the_word_real():
    rolled, real = (parse_record(f"{HEADER}Ana roll 3 4{end}")[1].rules for end in ("", " Real"))
    assert real.turn() == rolled.turn() == 1 and not real.is_roll(real.last_roll())
    assert not parse_record("game bikepacking\nroll 1 6 real")[1].rules.over()
    for wrong in ("Ana roll 3 7 real", "Ana roll 3 real", "Ana roll 3 4 really", "Ben roll 3 4 real"):
        with pytest.raises(InputError, match="line 3"):
            parse_record(HEADER + wrong)
