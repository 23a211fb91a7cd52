"""The race's timing, with edges placed to the microsecond on the simulator's bouncing switches."""

import itertools
from collections import Counter

import pytest

from pyramid_host._simulator import WRAP_US, Simulator
from pyramid_host._simulator.fake_board.devkit import KEY_PINS
from pyramid_rules.sasquatch import rules as core
from tests.players.sasquatch.judge import begin

PAIRS = list(itertools.permutations(range(1, 9), 2))
HELD_US = 60_000


def table(seats=8, **options):
    sim = Simulator(seed=5, **options)
    begin(sim, seats)
    return sim


def press(sim, key, after_us, held_us=HELD_US):
    sim.down(key, after_us)
    sim.up(key, after_us + held_us)


def order(sim):
    """The keys of the last race's slaps."""
    rules = sim.device.match.rules
    return [rules.slapper(index) + 1 for index in range(rules.slap_count())]


def race(sim, opener, slaps, close_us=200_000):
    """`slaps` gives each key's time from the opener's press."""
    races = sim.device.match.rules.race_count()
    press(sim, opener, 1)
    for key, after_us in slaps.items():
        press(sim, key, after_us)
    if len(slaps) < sim.device.match.seats - 1:
        press(sim, "ok", close_us)
    sim.wait(close_us / 1000 + 1200)
    assert sim.device.match.rules.race_count() == races + 1
    return order(sim)


def bystander(pair):
    return min({1, 2, 3} - set(pair))


@pytest.mark.parametrize("bounce_ms", [0, 2, 20])
def test_every_pair_one_millisecond_apart(bounce_ms):
    with table(bounce_ms=bounce_ms) as sim:
        for index, (first, second) in enumerate(PAIRS):
            at_us = 100_000 + 37 * index
            assert race(sim, bystander((first, second)), {second: at_us + 1000, first: at_us}) == [
                first,
                second,
            ]


def test_seven_keys_a_millisecond_apart():
    with table(bounce_ms=20) as sim:
        for keys in ([8, 7, 6, 5, 4, 3, 2], [2, 3, 4, 5, 6, 7, 8], [5, 2, 8, 3, 7, 4, 6]):
            assert race(sim, 1, {key: 100_000 + 1000 * place for place, key in enumerate(keys)}) == keys


def test_every_pair_across_the_wrap_of_the_microsecond_clock():
    with table(uptime_us=WRAP_US - 2_000_000) as sim:
        for first, second in PAIRS:
            sim.power_off()
            wrap_us = sim.now_us + 2_000_000
            sim.power_on()
            sim.wait((wrap_us - 100_500 - sim.now_us) / 1000)
            assert sim.now_us == wrap_us - 100_500
            assert race(sim, bystander((first, second)), {first: 100_000, second: 101_000}) == [first, second]
            assert sim.device.match.rules.gap(1) * core.TICK_US == pytest.approx(1000, abs=50)


def test_a_race_with_no_slap_ends_across_the_wrap_of_both_clocks():
    with table(uptime_us=WRAP_US - 8_000_000) as sim:
        assert 3_000_000 < sim.now_us < 7_000_000
        sim.tap("1")
        sim.wait(5200)
        assert sim.text()[2:4] == ["7 did not slap, so it", "goes left of FOX"]


def test_exact_ties_favour_no_seat():
    rounds = 20
    lasts, firsts = Counter(), Counter()
    with table() as sim:
        for opener in [*range(1, 9)] * rounds:
            keys = race(sim, opener, {key: 60_000 for key in range(1, 9) if key != opener}, 60_000)
            firsts[keys[0]] += 1
            lasts[keys[-1]] += 1
            assert sim.text()[2] == "tied last, by lot"
    for tally in (firsts, lasts):
        assert sum((tally[key] - rounds) ** 2 / rounds for key in range(1, 9)) < 24.3  # chi-square, p = 0.001


def test_the_lot_gives_each_order_exactly_once():
    class Scripted:
        def below(self, count):
            draw = next(self.draws)
            assert count == draw[1]
            return draw[0]

    with table() as sim:
        module = sim.modules["pyramid_device.boards.devkit.slap_race"]
        judge = module.SlapRace(type("Device", (), {"dice": (dice := Scripted())}), None, 10)
        judge.times = [9, 5, 5, 1, 5, 5, 0, 0]
        orders = []
        for draws in itertools.product(*map(range, (1, 1, 2, 1, 3, 4))):
            dice.draws = zip(draws, (1, 1, 2, 1, 3, 4), strict=True)
            judge._put_in_order(module._gpios(0b111111))
            orders.append(tuple(judge.order[:6]))
    assert sorted(orders) == [(3, *tied, 0) for tied in itertools.permutations((1, 2, 4, 5))]


@pytest.mark.parametrize("released_us", [20_000, 30_000, 40_000, 150_000, 400_000])
def test_a_key_held_early_does_not_count_nor_does_its_release(released_us):
    with table(4, bounce_ms=20) as sim:
        sim.down(1)
        press(sim, 2, 10_000, released_us)
        sim.up(1, HELD_US)
        press(sim, 3, 100_000)
        press(sim, "ok", 300_000)
        sim.wait(600)
        assert order(sim) == [3]


def test_a_key_held_early_counts_when_it_is_hit_again():
    with table(2) as sim:
        sim.tap("1")
        sim.down("2")
        while sim.text()[0] != "SLAP!":
            sim.wait(100)
        sim.up(2, 50_000)
        press(sim, 1, 100_000)
        press(sim, 2, 200_000)
        sim.wait(600)
        assert order(sim) == [1, 2]


def test_a_stuck_key_cannot_hang_a_race():
    with table(3) as sim:
        sim.down(1)
        sim.wait(10)
        sim.switches.jam("2")
        sim.switches.jam("ok")
        sim.wait(5300)
        assert sim.text()[2] == "2 did not slap, so it"


def test_a_first_contact_too_brief_to_sample_is_timed_but_noise_is_not():
    def spike(key, after_us):
        sim.clock.at(sim.now_us + after_us, lambda: sim.switches.on_edge(KEY_PINS[key], True))

    with table(5, bounce_ms=0) as sim:
        spike("4", 60_000)
        spike("5", 70_000)
        spike("3", 150_000)
        assert race(sim, 1, {2: 151_000, 3: 153_000, 4: 160_000}) == [3, 2, 4]


@pytest.mark.parametrize("erase_ms", [70, 500])
def test_nothing_else_happens_in_an_open_race(erase_ms):
    with table(3, erase_ms=erase_ms) as sim:
        erases = 0
        for _ in range(6):
            press(sim, 1, 1)
            sim.wait(70)
            sim.clear_logs()
            sim.serial_read()
            writes = sim.oled.writes
            sim.serial_write(b"noise\n" * 9)
            press(sim, 3, 500_000)
            sim.wait(1000)
            assert not (sim.flash.operations or sim.leds.frames or sim.serial_read())
            assert sim.oled.writes == writes
            sim.tap("2")
            sim.wait(2500)
            assert order(sim) == [3, 2]
            erases += sum(operation.kind == "erase" for operation in sim.flash.operations)
        assert erases >= 4


def test_ctrl_c_leaves_an_open_race():
    with table(3) as sim:
        sim.tap("1")
        sim.ctrl_c()
        assert sim.at_repl
