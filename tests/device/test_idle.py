"""A panel that is left on: dim after ten minutes, dark after an hour, and back as it was at a press."""

import json

import pytest
from PIL import Image

from pyramid_host._records.writer import format_record
from pyramid_host._simulator import KEYS, WRAP_US, Simulator, Wiring
from pyramid_host._simulator.geometry import DISPLAY
from pyramid_host._simulator.live import Live
from pyramid_host._simulator.picture import pixel_box
from tests.players.camel_up.dice import roll, shown_die
from tests.players.sasquatch.judge import begin
from tests.support.micropython import firmware_sources
from tests.support.rig import UnixRig, WasmRig
from tests.support.saves import camel_game, plug

MINUTE_MS = 60_000
DIM_MS, DARK_MS = 10 * MINUTE_MS + 2000, 60 * MINUTE_MS + 2000


def panel(sim):
    return sim.text(), sim.oled.brightness(), sim.leds.lit


def is_dark(sim):
    return not (any(sim.oled.pixels()) or any(sim.leds.lit))


def roll_a_still_die(sim):
    """One that does not shimmer, so that frames can be compared."""
    while roll(sim) and sim.device.leds._animated:
        pass
    sim.wait(200)


@pytest.mark.parametrize("wrap_minutes", [5, 30, 61, 600])
def test_dim_after_ten_minutes_and_dark_after_an_hour_wherever_the_ticks_wrap(wrap_minutes):
    with Simulator(uptime_us=WRAP_US - wrap_minutes * MINUTE_MS * 1000) as sim:
        text, brightness, lit = panel(sim)
        sim.wait(DIM_MS - 4000)
        assert panel(sim) == (text, brightness, lit)
        sim.wait(4000)
        dim = panel(sim)
        assert dim[0] == text and 0 < dim[1] < brightness / 2
        assert sum(dim[2]) < sum(lit) / 2 and list(map(bool, dim[2])) == list(map(bool, lit))
        sim.wait(DARK_MS - DIM_MS - 4000)
        assert panel(sim) == dim
        sim.wait(4000)
        assert is_dark(sim)


def test_it_stays_dark_through_a_whole_turn_of_the_ticks(sim):
    sim.wait(DARK_MS)
    sim.clear_logs()
    for _ in range(16):
        sim.clock.now_us += WRAP_US // 16
        sim.wait(100)
    assert is_dark(sim) and not sim.leds.frames


def test_a_press_begins_the_ten_minutes_again(sim):
    bright = panel(sim)
    for _ in range(2):
        sim.tap("1")
        sim.wait(9 * MINUTE_MS)
    assert panel(sim) == bright


def test_the_press_that_wakes_a_dark_panel_does_nothing_else_however_long_it_is_held(sim):
    roll_a_still_die(sim)
    before = panel(sim), sim.files()
    for key in (*KEYS, "shake"):
        sim.wait(DARK_MS)
        assert is_dark(sim)
        sim.clear_logs()
        pressed_us = sim.now_us
        sim.hold(key, 3500 if key in ("capstone", "back") else 100)
        assert sim.leds.frames[0].time_us - pressed_us < 20_000
        assert (panel(sim), sim.files()) == before and not sim.piezo.notes
    count = sim.device.match.count
    assert roll(sim) and sim.device.match.count == count + 1


def test_a_hand_on_several_keys_only_wakes_it_and_a_menu_returns_as_it_was(sim):
    sim.tap("ok")
    sim.tap("right")
    sim.wait(200)
    before = sim.text(), sim.highlights()
    sim.wait(DARK_MS)
    for place, key in enumerate(("1", "2", "ok", "back")):
        sim.down(key, 1 + 12_000 * place)
        sim.up(key, 900_000)
    sim.wait(1200)
    assert (sim.text(), sim.highlights()) == before


def test_a_press_on_a_dim_panel_acts_as_usual_and_so_does_a_hold(sim):
    sim.wait(DIM_MS)
    assert roll(sim) and sim.device.match.count == 1 and sim.oled.brightness() == 1
    sim.wait(DIM_MS)
    sim.hold("back", 800)
    assert sim.device.match.count == 0


def test_a_slap_race_that_is_opened_on_a_dim_panel_is_bright(sim):
    def open_race():
        sim.tap("1")
        sim.wait(100)
        shown = sim.oled.brightness(), sim.pips()
        sim.tap("back")
        return shown

    begin(sim, 4)
    bright = open_race()
    sim.wait(DIM_MS + 5000)
    assert sim.oled.brightness() < 1 and open_race() == bright


def test_blinking_ends_in_the_dark_and_a_stuck_key_keeps_nothing_lit():
    with Simulator(seed=1, wiring=Wiring(stuck=("3",))) as sim:
        while not sim.device.leds._animated:
            roll(sim)
        sim.wait(DARK_MS)
        assert is_dark(sim) and len(sim.leds.frames) < 3000  # the simulator skipped most of the blinking
        sim.clear_logs()
        sim.wait(10_000)
        assert not sim.leds.frames


def test_the_smallest_build_goes_dark_and_wakes():
    with Simulator(seed=1, wiring=Wiring(smallest=True)) as sim:
        roll(sim)
        lit, count = sim.leds.lit, sim.device.match.count
        sim.wait(DARK_MS)
        assert any(lit) and is_dark(sim)
        sim.tap("capstone")
        assert list(map(bool, sim.leds.lit)) == list(map(bool, lit)) and sim.device.match.count == count == 1


def test_a_display_that_was_loose_meanwhile_is_darkened_and_brought_back(sim):
    bright = panel(sim)
    sim.oled.jam_bus()
    sim.wait(DARK_MS)
    sim.oled.mend()
    sim.wait(3200)
    assert is_dark(sim)
    sim.oled.reset()
    sim.tap("1")
    assert panel(sim) == bright


def test_the_link_answers_in_the_dark_and_only_a_pushed_game_wakes_it(sim, library, tmp_path):
    (path := tmp_path / "game.txt").write_text(format_record(camel_game(9, moves=20)))
    roll(sim)
    sim.wait(DARK_MS)
    assert len(plug(sim).sync(library).new) == 1 and is_dark(sim)
    for _ in range(2):  # the first restarts the interpreter, and the second does not
        sim.wait(DARK_MS)
        plug(sim).push(path)
        sim.finish_loading()
        sim.run(200)
        assert "Game received" in sim.text() and any(sim.leds.lit)


def test_show_shot_and_the_page_tell_dim_and_dark_from_bright(cli, tmp_path, sim):
    waits = (1000, DIM_MS, 86_400_000)
    steps = "".join(f"wait {ms}\nshow\nshot {ms}.png\n" for ms in waits)
    (script := tmp_path / "script").write_text("tap capstone\n" + steps)
    status, printed, _ = cli("sim", "--script", script)
    bright, dim, dark = map(json.loads, printed.splitlines())
    assert status == 0 and bright["text"] == dim["text"] and not any(dark["text"])
    assert max(map(max, bright["pips"])) > max(map(max, dim["pips"])) > max(map(max, dark["pips"])) == 0
    glass = [Image.open(f"{ms}.png").convert("L").crop(pixel_box(DISPLAY)).getextrema()[1] for ms in waits]
    assert glass[0] > 2 * glass[1] > 8 * glass[2]
    roll(sim)
    live, views = Live(sim, None), []
    sim.board.stopwatch = None
    for wait_ms in (0, DIM_MS, DARK_MS):
        sim.wait(wait_ms)
        views.append(live.view())
    assert [view["brightness"] for view in views] == [1, 0.48, 0]
    assert len({tuple(view["pips"]) for view in views}) == 3


@pytest.mark.parametrize(("rig", "build"), [(UnixRig, "unix_micropython"), (WasmRig, "wasm_micropython")])
def test_resting_and_waking_allocate_nothing_on_real_micropython(rig, build, request):
    """With the times cut short. The rig's ticks wrap after nine seconds."""
    request.getfixturevalue(build)
    path = "pyramid_device/idle.py"
    hasty = firmware_sources()[path].replace("600_000, 3_600_000", "4000, 12_000")
    with rig(changed={path: hasty}) as board:
        board.wait(500)
        bright = board.text(), board.leds
        board.wait(5000)
        assert board.oled.brightness() < 1 and 0 < sum(board.leds) < sum(bright[1]) / 2
        board.wait(8000)
        assert not any(board.oled.pixels()) and not any(board.leds)
        board.tap("capstone")
        board.wait(900)
        assert (board.text(), board.leds) == bright
        board.wait(5000)
        assert roll(board) == shown_die(board) and board.facts()["locked_moves"] == 1
