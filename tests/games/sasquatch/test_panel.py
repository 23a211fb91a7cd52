"""The slap judge and the score sheet, in the simulator."""

import pytest

from pyramid_host._simulator import Simulator
from tests.players.menus import choose, read, through_menu
from tests.players.sasquatch import judge as sasquatch_judge
from tests.players.sasquatch.judge import begin, count, end_play, open_race, race, verdict


@pytest.fixture
def sim():
    with Simulator(seed=3) as simulator:
        yield simulator


def fix(sim, *labels):
    return through_menu(sim, "Fix", *labels)


@pytest.mark.parametrize("seats", [2, 3, 6, 7, 8])
def test_a_whole_game_by_keys(sim, seats):
    sasquatch_judge.play(sim, seats)
    assert sim.device.match.rules.over()


def test_s6_the_order_and_the_gaps_survive_a_power_cut(sim):
    begin(sim, 4)
    open_race(sim, 2)
    for seat, after_us in ((4, 300_000), (1, 450_300), (3, 452_800)):
        sim.down(seat, after_us)
        sim.up(seat, after_us + 80_000)
    sim.wait(1000)
    lines = sim.text()
    assert verdict(lines) == ["ELK takes pile", "slapped last"]
    assert [line.split()[:2] for line in lines[3:6]] == [["1st", "BEE"], ["2nd", "FOX"], ["3rd", "ELK"]]
    gaps = [float(line.split()[2].removesuffix("ms")) for line in lines[4:6]]
    assert gaps == [150, pytest.approx(2.5, abs=0.05)]
    sim.cut_power()
    sim.tap("right")
    assert read(sim)[:7] == ["Last pile: ELK", *lines[1:7]]


def test_s7_five_seconds_close_a_race_and_silent_seats_could_not_slap(sim):
    begin(sim, 4)
    open_race(sim, 4)
    sim.tap("2")
    sim.wait(4600)
    assert sim.text()[0] == "SLAP!"
    sim.wait(500)
    lines = sim.text()
    assert verdict(lines) == ["FOX takes pile", "2 did not slap, so it"]
    assert lines[5:7] == ["    FOX       no slap", "    ELK       no slap"]


def test_s8_two_players_race_on_a_signal_after_a_random_delay(sim):
    begin(sim, 2)
    delays = set()
    for _ in range(5):
        began_us = sim.now_us
        sim.tap("1")
        while sim.text()[0] == "Wait for GO...":
            sim.wait(50)
        delays.add((sim.now_us - began_us) // 100_000)
        sim.tap("1")
        sim.tap("2")
        sim.wait(1200)
        assert verdict(sim.text()) == ["OWL takes pile", "slapped last"]
    assert len(delays) > 2 and 10 <= min(delays) and max(delays) <= 31


def test_s8_the_drawer_says_when_neither_slaps(sim):
    begin(sim, 2)
    start = read(sim)
    assert "OWL says" in " ".join(race(sim, 2, [], close=True)[2:4]).replace("so ", "")
    sim.cut_power()
    sim.tap("1")
    assert verdict(read(sim)) == ["FOX takes pile", "as the drawer said"]
    sim.hold("back", 800)
    sim.tap("back")
    assert read(sim) == start


@pytest.mark.parametrize("seats", [2, 3])
def test_back_calls_a_race_off(sim, seats):
    begin(sim, seats)
    sim.tap("1")
    sim.tap("back")
    assert sim.text()[7] == "Race called off"
    sim.wait(6000)
    assert sim.text()[0] == "Sasquatch" and sim.device.match.count == 0


def test_a_late_slap_opens_no_race(sim):
    begin(sim, 3)
    open_race(sim, 1)
    for key in ("2", "ok", "3"):
        sim.tap(key)
    lines = sim.text()
    assert (lines[0], lines[7]) == ("ELK takes pile", "Too late to slap")


def test_a_wrong_press_is_corrected(sim):
    begin(sim, 4)
    assert race(sim, 1, [2, 3], close=True)[0] == "BEE takes pile"
    assert fix(sim, "A player's slap", "BEE", "1st")[:4] == ["ELK takes pile", "", "slapped last", "1st BEE"]
    assert verdict(fix(sim, "A player's slap", "OWL", "No slap")) == ["OWL takes pile", "could not slap"]
    assert verdict(fix(sim, "Who takes", "FOX")) == ["FOX takes pile", "as the table said"]
    sim.hold("back", 800)
    assert "Undone: the pile from OWL to FOX" in " ".join(read(sim))
    sim.tap("right")
    assert read(sim)[0] == "Last pile: OWL"


def test_eight_players_with_long_names_are_all_listed(sim):
    begin(sim, 8)
    sim.device.match.names[:8] = [b"NAME-OF%d" % seat for seat in range(1, 9)]
    first = race(sim, 8, [7, 6, 5, 4, 3], close=True)
    listed = first[4:7]
    for _ in range(2):
        sim.tap("right")
        listed += read(sim)[4:7]
    assert [line[11] for line in listed if line] == list("7654312")
    end_play(sim, "Nobody")
    for seat in range(8):
        count(sim, seat)
        count(sim, 1, 1)
    first = read(sim)
    sim.tap("right")
    assert [line[12] for line in first[2:7] + read(sim)[2:5]] == list("87654321")


def test_s13_the_sheet_resumes_is_corrected_and_shares_a_tie(sim):
    begin(sim, 2)
    end_play(sim, "FOX")
    count(sim, 2, 1)
    sim.cut_power()
    assert read(sim)[0] == "OWL's sets?"
    for key in ("3", "right", "right", "left", "ok"):
        sim.tap(key)
    count(sim, 3, 1)
    assert [line.split()[1:3] for line in read(sim)[2:4]] == [["FOX", "12"], ["OWL", "8"]]
    assert fix(sim, "Sets collected", "OWL")[2].split() == ["<", "4", ">"]
    for key in ("right", "ok", "right", "ok"):
        sim.tap(key)
    assert read(sim)[0] == "FOX & OWL win!"
    assert fix(sim, "Who went out", "OWL")[0] == "FOX's hand?"
    sim.tap("back")
    choose(sim, "Again")
    choose(sim, "Yes")
    assert read(sim)[0] == "Sasquatch"


def test_the_largest_count_fits(sim):
    begin(sim, 2)
    end_play(sim, "FOX")
    for _ in range(33):
        sim.tap("8")
    assert read(sim)[2].endswith("255")
    count(sim, 0, 1)
    count(sim, 0)
    count(sim, 0)
    assert read(sim)[2].split() == ["1st", "FOX", "771"]
