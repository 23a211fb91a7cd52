"""Wrong keys, double taps and false starts in Camping with Sasquatch."""

import pytest

from tests.players.menus import choose, entries, read, through_menu
from tests.players.sasquatch.judge import begin, count, end_play, open_race, race


def taps(sim, *keys):
    for key in keys:
        sim.tap(key)
    return " ".join(" ".join(read(sim)).split())


def await_go(sim):
    while sim.text()[0] == "Wait for GO...":
        sim.wait(20)


def finished(sim):
    """FOX wins by 17 to 9."""
    begin(sim, 2)
    end_play(sim, "FOX")
    for number in (4, 4, 3):
        count(sim, number)
    return read(sim)


def test_closing_a_race_with_a_double_tap_and_a_late_slap_stays_in_the_game(sim):
    begin(sim, 3)
    open_race(sim, 1)
    assert taps(sim, "2", "ok", "ok", "3").startswith("ELK takes pile")
    assert len(sim.device.store.recent()) == 2


def test_a_double_tap_on_the_final_table_starts_no_game(sim):
    table = finished(sim)
    taps(sim, "ok", "2", "2")
    sim.hold("back", 800)
    assert read(sim) == table


def test_checking_a_count_changes_nothing(sim):
    table = finished(sim)
    assert "< 4 >" in through_menu(sim, "Fix", "Sets collected", "FOX")[2]
    assert taps(sim, "ok", "ok").endswith("Nothing changed") and read(sim)[:7] == table[:7]


def test_before_any_count_there_is_none_to_fix(sim):
    begin(sim, 2)
    end_play(sim, "FOX")
    sim.tap("back")
    choose(sim, "Fix")
    assert [label for _, _, label in entries(read(sim))] == ["Who went out"]


def test_a_double_tap_saves_no_count_for_the_next(sim):
    begin(sim, 3)
    end_play(sim, "FOX")
    assert "OWL has 0 sets. None at all?" in taps(sim, "3", "ok", "ok")
    assert taps(sim, "ok").startswith("OWL's sets?") and sim.device.match.count == 2


@pytest.mark.parametrize(
    ("keys", "question"),
    [
        (["8"] * 7, "FOX has 56 sets. That makes more cards"),
        (["2", "ok"], "FOX has 0 cards. An empty hand"),
        (["8", *["capstone"] * 8, "ok", "1", "capstone"], "over 8 Sasquatches"),
    ],
)
def test_an_unlikely_count_is_queried_and_then_taken(sim, keys, question):
    begin(sim, 2)
    end_play(sim, "Nobody")
    entered = taps(sim, *keys)
    moves = sim.device.match.count
    assert question in taps(sim, "ok")
    assert taps(sim, "ok") == entered
    taps(sim, "ok", "8")
    assert sim.device.match.count == moves + 1


def test_an_unlikely_correction_is_queried_too(sim):
    finished(sim)
    through_menu(sim, "Fix", "Sets collected", "FOX")
    assert "FOX has 54 sets" in taps(sim, *"88888", "ok", "ok")


def test_a_count_outlasts_the_menu_a_power_cut_and_an_undo_until_it_is_cleared(sim):
    begin(sim, 2)
    end_play(sim, "FOX")
    entered = taps(sim, "5", "capstone")
    assert taps(sim, "back", "back") == entered
    sim.wait(1100)
    sim.cut_power()
    assert taps(sim) == entered
    sim.tap("ok")
    sim.hold("back", 800)
    sim.wait(2600)
    assert taps(sim) == entered
    sim.tap("back")
    for label in ("Clear this count", "Yes"):
        choose(sim, label)
    assert "Sets of three: 0" in taps(sim)


def test_a_slow_back_while_waiting_for_go_keeps_the_last_race(sim):
    begin(sim, 2)
    race(sim, 1, [1, 2])
    sim.tap("1")
    sim.hold("back", 750)
    sim.wait(4000)
    assert taps(sim, "right").startswith("Last pile: OWL")


def test_a_seats_own_key_picks_it(sim):
    begin(sim, 8)
    race(sim, 1, [2], close=True)
    through_menu(sim, "Fix", "A player's slap")
    assert taps(sim, "1").startswith("Whose slap?") and taps(sim, "7").startswith("EMU really was")
    sim.tap("1")
    assert sim.device.match.rules.place(6) == 1
    for key in "78":
        through_menu(sim, "Score the game")
        sim.tap(key)
        assert sim.device.match.rules.went_out() == int(key) - 1
        sim.hold("back", 800)


@pytest.mark.parametrize("drummer", ["1", "2"])
@pytest.mark.parametrize("gap_ms", [0, 500, 900])
def test_drumming_before_go_never_wins(sim, drummer, gap_ms):
    begin(sim, 2)
    loser, other = ("FOX", "2") if drummer == "1" else ("OWL", "1")
    sim.tap("1")
    sim.wait(min(gap_ms, 700))
    while sim.text()[0] == "Wait for GO...":
        sim.tap(drummer)
        assert sim.text()[3] == f"{loser}: too early"
        sim.wait(gap_ms)
    lines = taps(sim, drummer, other)
    assert lines.startswith(f"{loser} takes pile slapped too early") and f"2nd {loser} early" in lines


def test_one_early_press_is_not_reported_as_no_slap(sim):
    begin(sim, 2)
    taps(sim, "1", "2")
    await_go(sim)
    assert "OWL early" in taps(sim, "1")


def test_the_drawers_double_tap_costs_nothing(sim):
    begin(sim, 2)
    taps(sim, "1", "1")
    await_go(sim)
    assert taps(sim, "1", "2").startswith("OWL takes pile slapped last")


def test_if_both_are_early_they_wait_anew(sim):
    begin(sim, 2)
    sim.tap("1")
    sim.wait(500)
    assert taps(sim, "2", "1").endswith("Both too early")
    await_go(sim)
    assert taps(sim, "2", "1").startswith("FOX takes pile slapped last")


@pytest.mark.parametrize("closing", [["2", "1"], ["back"], ["ok"]], ids=" ".join)
def test_no_race_opens_until_the_keys_have_been_quiet(sim, closing):
    begin(sim, 2)
    open_race(sim, 1)
    taps(sim, *closing)
    moves = sim.device.match.count
    for _ in range(10):
        shown = taps(sim, "1")
    assert shown.endswith("Hands off for a second")
    sim.wait(9000)
    assert sim.device.match.count == moves


def test_a_double_tap_on_who_takes_the_pile_opens_no_race(sim):
    begin(sim, 2)
    race(sim, 1, [], close=True)
    assert taps(sim, "2", "2").startswith("OWL takes pile")
    sim.wait(1100)
    assert taps(sim, "2").startswith("Wait for GO")
