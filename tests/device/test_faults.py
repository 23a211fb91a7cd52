"""Missing parts, power and crashes."""

import errno

import pytest

from pyramid_device.boards.devkit import power
from pyramid_host._simulator import Simulator, Wiring
from tests.players.camel_up.dice import roll, shown_die
from tests.players.menus import choose, read


def test_the_first_frame_is_black(sim):
    assert sim.leds.frames[0].data == bytes(420)


def test_an_all_white_panel_is_dimmed_to_what_usb_gives(sim):
    device = sim.device
    device.settings[0] = 4
    device.apply_settings()
    device.switcher.home.draw = lambda text, lights: (lights.box(0, 0, 16, 8, 7), lights.pips(3, 7))
    sim.wait(100)
    frame = sim.leds.frames[-1].data
    milliamps = power.BOARD_MA + len(frame) // 3 * power.DARK_LED_MA + sum(frame) * power.CHANNEL_MA / 255
    assert 450 < milliamps <= 500 and all(frame)


@pytest.mark.parametrize("fault", ["absent", "stuck"])
def test_play_and_saving_go_on_whatever_the_display_does(fault):
    with Simulator(wiring=Wiring(display_fault=fault)) as sim:
        roll(sim)
        sim.oled.mend()
        sim.wait(3500)
        assert shown_die(sim)
        sim.oled.unplug() if fault == "absent" else sim.oled.jam_bus()
        roll(sim)
        assert any(map(any, sim.pips()))
        sim.oled.mend()
        sim.wait(3500)
        shown = sim.text()
        sim.cut_power()
        assert sim.text() == shown and sim.device.match.count == 2


def fail(*arguments):
    raise ZeroDivisionError("planted")


@pytest.mark.parametrize("method", ["press", "tick", "draw"])
def test_a_crash_is_saved_and_shown_and_the_game_resumes(method):
    with Simulator(strict=False) as sim:
        shown = roll(sim)
        setattr(sim.device.switcher.home, method, fail)
        sim.tap("1")
        sim.wait(500)
        assert "pyramid doctor" in " ".join(sim.text())
        assert any(b"ZeroDivisionError: planted" in data for data in sim.files().values())
        assert shown_die(sim) == shown and sim.piezo.duty == 0
        assert roll(sim) and sim.device.match.count == 2


def test_a_game_that_keeps_crashing_leaves_the_others_playable():
    with Simulator(strict=False) as sim:
        device = sim.device
        resume, device.store.resume, device.switcher.home.draw = device.store.resume, fail, fail
        sim.tap("1")
        sim.wait(2000)
        device.store.resume = resume
        sim.tap("right")
        choose(sim, "Other dice")
        choose(sim, "Camel Up")
        assert roll(sim)


def fail_to_write(*arguments):
    raise OSError(errno.EIO)


def test_a_roll_that_cannot_be_saved_is_never_shown():
    with Simulator(strict=False) as sim:
        shown = roll(sim)
        sim.device.match.file.write = fail_to_write
        assert roll(sim) == shown
        assert "Error" in " ".join(read(sim))
        sim.cut_power()
        assert shown_die(sim) == shown


@pytest.mark.parametrize("keys", [(), ("capstone",), ("ok",), ("ok", "3", "1", "3")])
def test_ctrl_c_reaches_the_repl_in_silence(sim, keys):
    for key in keys:
        sim.tap(key)
    sim.ctrl_c()
    assert sim.at_repl and sim.piezo.duty == 0


def test_ten_thousand_notes_use_one_timer(sim):
    sim.clear_logs()
    sim.device.sound.play(bytes(byte for note in range(10_000) for byte in (note % 250, 1)))
    sim.wait(100_000)
    assert sum(note.duty > 0 for note in sim.piezo.notes) == 9960
    assert sim.piezo.duty == 0


def test_a_display_that_was_reset_between_two_writes_comes_back(sim):
    sim.oled.unplug()
    sim.wait(2000)
    sim.oled.mend()
    assert roll(sim)
