"""Slap races from the pins to the journal: pads that bounce, rebound and are hit twice, on a busy device."""

import io
from random import Random

import pytest

from pyramid_device.storage import journal
from pyramid_host._simulator import Simulator, Wiring
from pyramid_host._simulator.fake_board.devkit import KEY_PINS
from pyramid_rules.sasquatch import rules as core
from tests.players.sasquatch.judge import begin
from tests.support.rig import UnixRig

FIRST_SLAP_US = 300_000  # after the opener's key, which is quicker than anybody


def saved_race(panel):
    """From the flash alone: the number of races, and the last one's keys with their times in microseconds."""
    files = {path: data for path, data in panel.files().items() if path.startswith("/saves/games/")}
    file = io.BytesIO(files[max(files)])
    header, rules = journal.read_header(file), core.Rules()
    rules.start(header.level, header.seats, header.options)
    for kind, value, _, _ in journal.read_entries(file, header.crc):
        assert kind == journal.NOTE or not rules.apply(value)
    places = range(rules.slap_count())
    return rules.race_count(), {rules.slapper(at) + 1: rules.slap_time(at) * core.TICK_US for at in places}


def hit(rng, at_us):
    """A pad's edges as times and levels: a brief first contact, chatter, and a bouncing release."""
    gaps = [rng.randint(20, 900) for _ in range(2 * rng.randint(1, 6))]
    gaps += [rng.randint(30_000, 200_000)] + [rng.randint(20, 2500) for _ in range(2 * rng.randint(0, 4))]
    return [(at_us + sum(gaps[:index]), index % 2) for index in range(len(gaps) + 1)]


def play_edges(sim, edges):
    """`edges` maps a key to its contacts, which are put on its pin as they are."""
    for key, contacts in edges.items():
        for at_us, level in contacts:
            pin = KEY_PINS[str(key)]
            sim.clock.at(
                sim.now_us + at_us, lambda pin=pin, level=level: sim.switches.contact(pin, not level)
            )
    sim.wait(3000)


def seven_slaps(rng):
    """The opener, and when each of the others slaps: just over a millisecond after the one before."""
    opener, *slappers = rng.sample(range(1, 9), 8)
    return opener, {
        key: FIRST_SLAP_US + 1200 * place + rng.randrange(200) for place, key in enumerate(slappers)
    }


def assert_timed(found, slaps, within_us):
    assert list(found) == list(slaps)
    first = next(iter(slaps))
    for key in slaps:
        assert found[key] - found[first] == pytest.approx(slaps[key] - slaps[first], abs=within_us)


@pytest.mark.parametrize("display", ["there", "loose"])
def test_the_journal_has_each_pad_s_first_contact(display):
    rng = Random(1)
    with Simulator(seed=5, wiring=Wiring(late_interrupts=True), erase_ms=70) as sim:
        begin(sim, 8)
        if display == "loose":
            sim.oled.unplug()
        for count in range(1, 21):
            opener, slaps = seven_slaps(rng)
            sim.serial_write(b"noise on the line " * 300)
            play_edges(sim, {key: hit(rng, at_us) for key, at_us in {opener: 1, **slaps}.items()})
            races, found = saved_race(sim)
            assert races == count
            assert_timed(found, slaps, 100)


def test_a_pad_that_is_hit_twice_or_rebounds_after_the_race_counts_once():
    rng = Random(2)
    with Simulator(seed=5) as sim:
        begin(sim, 4)
        for count in range(1, 9):
            slaps = {3: FIRST_SLAP_US, 2: FIRST_SLAP_US + 1000, 4: FIRST_SLAP_US + 500_000}
            edges = {key: hit(rng, at_us) for key, at_us in {1: 1, **slaps}.items()}
            for key in (3, 4):
                edges[key] += hit(rng, edges[key][-1][0] + count * 10_000)
            play_edges(sim, edges)
            races, found = saved_race(sim)
            assert races == count
            assert_timed(found, slaps, 100)


@pytest.mark.parametrize("beep_ends_us", range(140_000, 190_000, 10_000))
def test_the_end_of_the_beep_does_not_blur_a_slap(beep_ends_us):
    """Silencing the piezo is the one thing that the device does in an open race."""
    with Simulator(seed=5) as sim:
        begin(sim, 8)
        slaps = {key: beep_ends_us + 1500 * place for place, key in enumerate((8, 2, 7, 3, 6, 4, 5))}
        play_edges(sim, {key: hit(Random(key), at_us) for key, at_us in {1: 1, **slaps}.items()})
        assert_timed(saved_race(sim)[1], slaps, 100)


def test_on_real_micropython(unix_micropython):
    rng = Random(3)
    with UnixRig() as rig:
        begin(rig, 8)
        for count in range(1, 4):
            opener, slaps = seven_slaps(rng)
            pads = {opener: 0, **slaps}.items()
            now_us = 0
            for at_us, level, key in sorted((*edge, key) for key, at in pads for edge in hit(rng, at)):
                rig.wait((at_us - now_us) / 1000)
                rig.contact(KEY_PINS[str(key)], not level)
                now_us = at_us
            rig.wait(2000)
            races, found = saved_race(rig)
            assert races == count
            assert_timed(found, slaps, 150)
