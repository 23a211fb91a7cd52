import pytest

from pyramid_host._simulator import KEYS, Simulator, Wiring
from tests.players.camel_up.dice import roll


def capture_presses(sim):
    """Collects the keys that reach the game's screen, in place of acting on them."""
    pressed = []
    sim.device.switcher.home.press = pressed.append
    return pressed


@pytest.mark.parametrize("seed", range(5))
def test_twenty_ms_of_chatter_is_one_press(seed):
    with Simulator(seed=seed, bounce_ms=20) as sim:
        pressed = capture_presses(sim)
        for key in KEYS:
            for _ in range(3):
                sim.hold(key, 90)
        assert pressed == [key for key in range(len(KEYS)) for _ in range(3)]


@pytest.mark.parametrize("key", ["1", "8", "left", "ok", "back"])
def test_a_40_ms_tap_inside_a_500_ms_erase_counts_once(key):
    with Simulator(erase_ms=500) as sim:
        for _ in range(12):  # until the journal is so long that littlefs erases to append
            roll(sim)
            sim.wait(700)
        device = sim.device
        move = device.match.rules.roll(device.dice)
        pressed = []
        device.switcher.home.press = lambda key: (
            pressed.append(key) or len(pressed) == 1 and device.match.play(move)
        )
        sim.clear_logs()
        began_us = sim.now_us
        sim.down("5")
        sim.up("5", after_us=100_000)  # its bounce is latched too, and must not count
        sim.down(key, after_us=200_000)
        sim.up(key, after_us=240_000)
        sim.wait(1500)
        assert not [frame for frame in sim.leds.frames if 100_000 < frame.time_us - began_us < 400_000]
        assert pressed == [4, KEYS.index(key)]


def test_a_voltage_spike_on_a_slap_pad_s_cord_is_not_a_press():
    with Simulator(bounce_ms=0) as sim:
        pressed = capture_presses(sim)
        while not sim.board.chip.sleeping:
            sim.wait(0.1)
        sim.down("3", after_us=1)
        sim.up("3", after_us=3)
        sim.wait(200)
        assert pressed == []


@pytest.mark.parametrize("key", ["1", "ok", "back"])
def test_a_stuck_key_does_not_stop_the_dice(key):
    with Simulator(wiring=Wiring(stuck=(key,))) as sim:
        assert roll(sim) and roll(sim)
        sim.wait(3000)
        assert sim.device.match.count == 2


def test_shaking_rattles_and_rolls_nothing(sim):
    sim.clear_logs()
    sim.tap("shake")
    assert sim.piezo.notes and sim.device.match.count == 0
