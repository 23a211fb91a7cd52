"""The capstone, on a device fresh from flashing."""

import pytest

from pyramid_host._simulator import WRAP_US, Simulator, Wiring
from tests.players.camel_up.dice import DIE, roll, shown_die
from tests.players.menus import choose, read


def lit_per_face(sim):
    pips = sim.pips()
    return [sum(any(pip) for pip in pips[face : face + 3]) for face in range(0, 12, 3)]


def die_of(shown):
    colour = shown.split()[0]
    return "grey" if colour in ("BLACK", "WHITE") else colour.lower()


def test_c3_c7_each_leg_is_five_different_dice_shown_in_words_and_pips(sim):
    pip_colours = {}
    for _ in range(20):
        out = []
        for count in range(1, 6):
            shown = roll(sim)
            out.append(die_of(shown))
            colour, steps = shown.split()
            assert lit_per_face(sim) == [int(steps)] * 4
            pip_colours.setdefault(colour, set()).add(max(sim.pips()))
            text = " ".join(sim.text())
            assert [die_of(die[0]) for die in DIE.finditer(text.split("Dice out:")[1])] == out
            assert ("The leg is over" in text) == (count == 5)
        assert len(set(out)) == 5
    assert len(pip_colours) == 7
    assert len(set().union(*pip_colours.values())) == sum(map(len, pip_colours.values())), (
        "two colours look alike"
    )


@pytest.mark.parametrize("erase_ms", [70, 500])
def test_a_press_is_acknowledged_then_saved_and_only_then_shown(erase_ms):
    with Simulator(seed=2, erase_ms=erase_ms) as sim:
        for _ in range(8):
            sim.clear_logs()
            pressed_us = sim.now_us
            sim.tap("capstone")
            sim.wait(1500)
            saving = sim.flash.operations
            before = [frame for frame in sim.leds.frames if frame.time_us < saving[-1].time_us]
            lit_at = next(frame.time_us for frame in before if len(set(frame.data[:36:3])) == 1)
            assert pressed_us < lit_at <= saving[0].time_us
            assert sim.leds.frames[-1].time_us > saving[-1].time_us
            sounding = [note for note in sim.piezo.notes if note.time_us <= saving[0].time_us]
            assert sounding[-1].duty == 0, "a note would last through the erase"


def test_the_tumble_takes_half_a_second_rattles_and_ignores_presses(sim):
    sim.clear_logs()
    sim.tap("capstone")
    for key in ("capstone", "ok"):
        sim.tap(key)
        assert shown_die(sim) is None
    sim.wait(300)
    assert shown_die(sim) and sim.device.match.count == 1
    assert len({frame.data for frame in sim.leds.frames}) > 5
    assert sum(note.duty > 0 for note in sim.piezo.notes) > 8


@pytest.mark.parametrize("smallest", [False, True])
def test_holding_the_capstone_through_the_countdown_puts_all_dice_back(smallest):
    with Simulator(wiring=Wiring(smallest=smallest)) as sim:
        roll(sim)
        sim.hold("capstone", 2500)
        assert sim.device.match.count == 1
        sim.down("capstone")
        sim.wait(500)
        for count in (3, 2, 1):
            sim.wait(700)
            assert lit_per_face(sim) == [count] * 4
        sim.wait(400)
        sim.up("capstone")
        sim.cut_power()
        assert not sim.device.match.rules.dice_out() and lit_per_face(sim) == [0] * 4


def test_c4_the_starting_places_are_rolled_and_undo_brings_back_the_last(sim):
    def start():
        sim.tap("ok")
        choose(sim, "Starting places")
        sim.wait(800)
        return sim.text()

    first = start()
    for camel in ("RED", "GREEN", "BLUE", "YELLOW", "PURPLE", "BLACK", "WHITE"):
        assert " ".join(first).count(camel) == 1
    assert start() != first
    sim.hold("back", 800)
    sim.wait(2600)
    assert sim.text() == first


def test_undone_rolls_come_out_again_in_order_across_legs_and_power_cuts(sim):
    rolls = [roll(sim) for _ in range(7)]
    sim.hold("back", 4000)
    assert shown_die(sim) == rolls[2]
    sim.cut_power()
    assert shown_die(sim) == rolls[2]
    assert [roll(sim) for _ in range(4)] == rolls[3:]


def test_undone_rolls_can_be_put_back(sim):
    rolls = [roll(sim) for _ in range(5)]
    sim.hold("back", 6000)
    assert "Nothing to undo" in sim.text()
    sim.tap("ok")
    choose(sim, "Put undone dice in")
    choose(sim, "Yes")
    assert [roll(sim) for _ in range(5)] != rolls


def test_press_timing_alone_makes_games_differ():
    games = set()
    for boot in range(100):
        with Simulator(urandom=bytes) as sim:
            sim.wait(boot * 4.1)
            games.add(tuple(roll(sim) for _ in range(4)))
    assert len(games) > 95


def test_a_power_cut_in_the_tumble_cannot_redo_the_roll(sim):
    sim.tap("capstone")
    rolled = sim.device.match.move(0)
    assert shown_die(sim) is None
    sim.cut_power()
    assert shown_die(sim) and sim.device.match.move(0) == rolled


def test_endless_play_moves_to_a_new_journal_between_legs(sim):
    first = sim.device.store.recent()[0]
    rolls = [roll(sim) for _ in range(300)]
    assert sim.device.store.recent()[0] == first
    shown = roll(sim)
    assert sim.device.store.recent()[0] != first and sim.device.match.count == 6
    sim.cut_power()
    assert shown_die(sim) == shown
    for earlier in reversed(rolls[-5:]):
        sim.hold("back", 800)
        assert shown_die(sim) == earlier


@pytest.mark.parametrize("before_ms", [450, 700, 1600, 2600])
def test_play_goes_on_across_the_clocks_wrap(before_ms):
    with Simulator(uptime_us=WRAP_US - before_ms * 1000) as sim:
        rolls = [roll(sim), roll(sim)]
        sim.hold("back", 800)
        assert shown_die(sim) == rolls[0]
        sim.wait(3000)
        assert "OK:menu" in read(sim)[7]
