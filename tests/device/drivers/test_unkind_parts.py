"""The display, the LEDs and the piezo, on hardware as unkind as MicroPython's and ESP-IDF's sources allow."""

import pytest

from pyramid_device.ui.lights import PIP_COUNT
from pyramid_host._simulator import Simulator, Wiring
from pyramid_host._simulator.fake_board.parts.leds import garbled as garbled_frame
from tests.device.test_idle import DARK_MS, DIM_MS
from tests.players.camel_up.dice import roll, shown_die
from tests.players.sasquatch.judge import begin
from tests.support.rig import UnixRig, WasmRig
from tests.support.saves import connection_to

LATE_INTERRUPTS = Wiring(late_interrupts=True)
MODULES = [(0x3C, True), (0x3D, True), (0x3C, False), (0x3D, False)]  # the address, and whether it answers


def first_light_ms(sim, key):
    sim.clear_logs()
    pressed_us = sim.now_us
    sim.tap(key)
    return (sim.leds.frames[0].time_us - pressed_us) / 1000


def meant(sim):
    return sim.leds.frames[-1].data


def until_still(sim):
    """Roll until the lights neither blink nor shimmer, since those are sent again anyway."""
    while roll(sim) and sim.device.leds._animated:
        pass


def test_the_smallest_build_rolls_however_often_it_looks_for_a_display():
    with Simulator(wiring=Wiring(smallest=True)) as sim:
        for count in range(1, 9):
            sim.wait(1700)
            roll(sim)
            assert sim.device.match.count == count and any(meant(sim)[: 3 * PIP_COUNT])


@pytest.mark.parametrize("display", ["ssd1309", "ssd1306"])
@pytest.mark.parametrize(("address", "answers"), MODULES)
def test_any_module_shows_the_same_from_the_first_boot_and_dims(sim, display, address, answers):
    with Simulator(wiring=Wiring(display=display, display_address=address, display_answers=answers)) as other:
        assert other.oled.pixels() == sim.oled.pixels() and other.device.display.blind != answers
        assert roll(other) == shown_die(other) is not None
        for wait_ms, brightness in ((DIM_MS, 0.48), (DARK_MS, 0)):
            other.wait(wait_ms)
            assert other.oled.brightness() == brightness
        other.tap("1")
        assert shown_die(other) and other.oled.brightness() == 1


def test_one_module_may_be_swapped_for_another_in_play(sim):
    for address, answers in [*MODULES, *MODULES[::-1]]:
        sim.oled.unplug()
        sim.wait(1600)
        roll(sim)
        sim.oled.address, sim.oled.answers = address, answers
        sim.oled.mend()
        sim.wait(3300)
        assert shown_die(sim) and sim.device.display.blind != answers


def test_a_dark_panel_does_not_look_for_a_display():
    with Simulator(wiring=Wiring(smallest=True)) as sim:
        sim.wait(DARK_MS + 1000)
        tried_at = sim.device.display._tried_at
        sim.wait(60_000)
        assert sim.device.display._tried_at == tried_at


@pytest.mark.parametrize("answers", [True, False])
@pytest.mark.parametrize("fault", ["unplug", "jam_bus"])
def test_a_display_may_come_loose_at_any_point_of_a_page(sim, fault, answers):
    sim.oled.answers = answers
    sim.cut_power()
    for count, after_us in enumerate(range(0, 40_000, 3_700), 1):
        writes = sim.oled.writes
        sim.down("capstone")
        sim.up("capstone", 60_000)
        while sim.oled.writes == writes:
            sim.wait(1)
        sim.clock.at(sim.now_us + after_us, getattr(sim.oled, fault))
        sim.wait(1000)
        assert sim.device.match.count == count
        sim.oled.mend()
        sim.wait(3200)
        assert shown_die(sim)


@pytest.mark.parametrize("fault", ["absent", "stuck"])
def test_looking_for_a_display_never_holds_up_a_press(fault):
    with Simulator(wiring=Wiring(display_fault=fault)) as sim:
        for _ in range(3):
            tried_at = sim.device.display._tried_at
            while sim.now_us // 1000 < tried_at + 3004:  # by when the next try has begun
                sim.wait(1)
            assert first_light_ms(sim, "1") < 10
            sim.wait(100)


def test_with_no_display_a_press_waits_for_one_page_at_most():
    with Simulator(wiring=Wiring(display_fault="absent")) as sim:
        for after_ms in range(0, 24, 2):
            sim.wait(2500)
            while sim.device.display._lit:  # until it tries the whole picture again
                sim.wait(1)
            sim.wait(after_ms)
            assert first_light_ms(sim, "1") < 10 + 5
            sim.wait(3000)


def test_a_still_picture_is_put_right_after_a_save_and_a_bouncing_key():
    with Simulator(seed=1, wiring=LATE_INTERRUPTS, bounce_ms=20) as sim:
        until_still(sim)
        sim.down("back")
        while sim.device.match.pending_roll() < 0:
            sim.wait(10)
        sim.run(150)  # the undone roll is drawn straight after the save
        sim.wait(100)
        assert sim.leds.lit == meant(sim)
        sim.up("back")
        sim.wait(100)
        sim.tap("ok")
        sim.wait(200)
        assert sim.leds.lit == meant(sim)


def test_a_key_may_be_let_go_during_the_frame_that_is_sent_again():
    garbled = 0
    with Simulator(seed=1, wiring=LATE_INTERRUPTS) as sim:
        for held_ms in range(100, 130, 2):
            sim.down("1")
            sim.up("1", held_ms * 1000)
            sim.wait(held_ms + 10)
            garbled += sim.leds.lit != meant(sim)
            sim.wait(200)
            assert sim.leds.lit == meant(sim)
    assert garbled


def test_an_upload_may_be_written_just_before_the_frame_that_is_sent_again():
    with Simulator(seed=1, wiring=LATE_INTERRUPTS) as sim:
        sim.tap("1")
        sim.wait(50)
        connection_to(sim).request("put 0 " + "A" * 192)
        sim.wait(200)
        assert sim.leds.lit == meant(sim)


def test_a_still_frame_is_sent_again_only_once(sim):
    sim.tap("1")
    sim.wait(3000)  # its notice has gone
    *_, first, again = sim.leds.frames
    sim.wait(60_000)
    assert first.data == again.data and sim.leds.frames[-1] is again
    assert 100_000 <= again.time_us - first.time_us + 5000 < 120_000


def test_no_frame_is_sent_again_during_a_slap_race(sim):
    begin(sim, 3)
    sim.tap("1")
    sim.clear_logs()
    sim.tap("3")
    sim.wait(2000)
    assert not sim.leds.frames
    sim.tap("2")
    sim.wait(200)
    assert sim.leds.frames


def test_no_note_of_any_tune_keeps_interrupts_masked(sim):
    sound = sim.load("pyramid_device.drivers.sound")
    for tune in (sound.CLICK, sound.RATTLE, sound.DONE, sound.REFUSED, sound.CHIME, sound.FANFARE):
        sim.clear_logs()
        masked_us = sim.piezo.masked_us
        sim.device.sound.play(tune)
        sim.wait(1500)
        assert [note.hertz for note in sim.piezo.notes if note.duty] == [
            20 * step for step in tune[::2] if step
        ]
        assert sim.piezo.masked_us == masked_us


@pytest.mark.parametrize(("rig", "build"), [(UnixRig, "unix_micropython"), (WasmRig, "wasm_micropython")])
def test_play_with_no_display_allocates_nothing_on_real_micropython(rig, build, request):
    request.getfixturevalue(build)
    with rig() as panel:
        panel.plug_display(False)
        for _ in range(3):
            assert roll(panel) is None
            panel.wait(2500)
        for address, answers in MODULES[::-1][:3]:
            panel.plug_display(True, address, answers)
            panel.wait(3300)
            assert shown_die(panel) and roll(panel)
        assert panel.facts()["locked_moves"] == 6


def test_a_still_picture_is_put_right_on_real_micropython(unix_micropython):
    with UnixRig() as panel:
        panel.wait(300)
        first = panel.leds
        roll(panel)
        panel.down("back")
        seen = set()
        for _ in range(100):
            panel.wait(10)
            seen.add(panel.leds)
        assert panel.leds == first and garbled_frame(first) in seen
