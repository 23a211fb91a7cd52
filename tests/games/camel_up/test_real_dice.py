"""Dice that are rolled in the box's own pyramid."""

import pytest

from pyramid_host import InputError, Library
from pyramid_host._library.summary import count_rolls
from pyramid_host._records.reader import parse_record
from pyramid_host._records.writer import format_record
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import move_of
from tests.games.camel_up.test_panel import SPREAD, stage, state, undo
from tests.players.camel_up.dice import shown_die
from tests.players.camel_up.race import enter_start
from tests.players.camel_up.referee import real_roll, roll, said, taps, turn_back_to, whose_turn
from tests.players.menus import new_game, read
from tests.soak import slips
from tests.support.saves import moves_of, plug

HEADER = f"game camel-up\nplayers Ana Ben Cho\nstart {SPREAD}\n"
LEG = """Ana roll red 2 real
Ben roll black 1 real
Cho roll blue 3
Ana roll green 1 real
Ben roll yellow 1 real
"""


def lit_keys(sim):
    return "".join(str(key + 1) for key in range(8) if sim.device.lights.cells[-16 + 2 * key])


@pytest.mark.parametrize(
    ("key", "die"), [("1", "RED 1"), ("5", "PURPLE 2"), ("6", "BLACK 3"), ("7", "WHITE 1")]
)
def test_three_presses_enter_a_die_and_undo_does_not_bring_it_out_again(sim, key, die):
    assert "<real dice" in stage(sim)[7]
    before = state(sim)
    assert whose_turn(real_roll(sim, key, die[-1])) == "OWL" and shown_die(sim) == die
    assert sim.device.match.rules.pyramid_tickets(0) == 1
    sim.cut_power()
    sim.hold("back", 800)
    assert said(read(sim)).endswith(f"Undone: FOX rolled a real {die}")
    assert state(sim) == before and not sim.device.match.pending_count()


def test_a_die_that_is_out_is_unlit_and_refused_and_so_is_a_fourth_number(sim):
    new_game(sim, "Camel Up", "Track")
    enter_start(sim)
    real_roll(sim, "7", "1")
    real_roll(sim, "2", "3")
    before = state(sim)
    assert taps(sim, "left")[0] == "Real die" and lit_keys(sim) == "1345"
    for key in "267":
        assert "That die is out" in taps(sim, key)
    assert taps(sim, "1")[0] == "RED die" and lit_keys(sim) == "123"
    taps(sim, "4", "capstone")
    sim.hold("back", 1500)
    assert state(sim) == before
    assert "Dice out: WHITE 1, GREEN 3 Inside: RED BLUE YELLOW PURPLE" in said(turn_back_to(sim, "Dice"))


def test_it_is_three_presses_from_the_payments_too_and_right_never_leads_there(sim):
    stage(sim)
    for key in "12345":
        real_roll(sim, key, "1")
    sim.wait(20_000)
    assert read(sim)[0] == "Leg 1 over: money"
    assert real_roll(sim, "3", "2")[0] == "BLUE 2"
    assert "Real die" not in [taps(sim, "right")[0] for _ in range(25)]


THREE_ROLLS = "FOX roll red 1; OWL roll green 2; ELK roll blue 3"


@pytest.mark.parametrize(("key", "dropped"), [("1", True), ("4", False)])
def test_undone_rolls_come_out_after_a_real_die_or_the_panel_says_that_they_will_not(sim, key, dropped):
    stage(sim, script=THREE_ROLLS)
    undo(sim, 3)
    real_roll(sim, key, "2")
    assert ("did not fit" in said(roll(sim))) == dropped == (shown_die(sim) != "RED 1")
    assert sim.device.match.pending_count() == (0 if dropped else 2)


def test_undoing_a_real_die_promises_no_roll(sim):
    stage(sim, script=THREE_ROLLS)
    undo(sim, 3)
    real_roll(sim, "1", "2")
    real_roll(sim, "4", "2")
    sim.hold("back", 800)
    assert said(read(sim)).endswith("Undone: OWL rolled a real YELLOW 2")


def test_nobody_enters_a_die_for_a_bot(sim):
    stage(sim, script="FOX ticket red", bots=(1,))
    before = state(sim)
    taps(sim, "left", "1", "1")
    assert state(sim) == before


@pytest.mark.long
@pytest.mark.parametrize("keys", [["left"], ["left", "3"]])
def test_no_two_taps_lose_anything(sim, keys):
    stage(sim, script="FOX roll red 1")
    sim.hold("back", 800)
    taps(sim, *keys)
    assert slips.search(sim) > 10


def test_it_acts_as_a_roll_but_stays_out_of_the_fairness_table():
    record, table = parse_record(HEADER + LEG.replace("red 2 real", "red 2 REAL"))
    assert table.rules.state == parse_record(HEADER + LEG.replace(" real", ""))[1].rules.state
    assert table.rules.legs_ended() == 1 and format_record(record).count(" real") == 4
    assert count_rolls(record, range(len(record.moves))[-5:])[0] == {"blue": {"3": 1}}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Ana roll red 2 real\nBen roll red 1 real", "already come out"),
        ("Ana roll red 4 real", "from 1 to 3"),
        ("Ana roll red 2 real real", "real"),
        ("Ana ticket red real", "real"),
        ("Ben roll red 2 real", "turn"),
    ],
)
def test_a_wrong_line_is_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        parse_record(HEADER + lines)


def test_it_survives_push_and_sync(sim, tmp_path):
    (tmp_path / "game.txt").write_text(HEADER + LEG)
    host = plug(sim)
    host.push(tmp_path / "game.txt")
    sim.wait(1000)
    assert "Game received" in read(sim)
    real_roll(sim, "7", "3")
    assert moves_of(sim.device.match)[-1] == move_of(core.REAL_ROLL, core.WHITE, 3)
    host.sync(Library(tmp_path / "library"))
    (text,) = [text for path in tmp_path.glob("library/*.txt") if "Ana" in (text := path.read_text())]
    assert parse_record(text)[0].moves == moves_of(sim.device.match) and "Cho roll white 3 real" in text
