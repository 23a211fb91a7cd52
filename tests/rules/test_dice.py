from collections import Counter

import pytest

from pyramid_rules.dice import DRAWS, Dice


class EveryDraw(Dice):
    """Gives each output of the generator once, in order."""

    def __init__(self):
        self.outputs = iter(range(DRAWS))

    def draw(self):
        return next(self.outputs)


def chi_square(counts, cells):
    expected = counts.total() / cells
    return (
        sum((count - expected) ** 2 / expected for count in counts.values())
        + (cells - len(counts)) * expected
    )


@pytest.mark.parametrize("faces", [1, 2, 3, 5, 6, 7, 27, 36, 1000])
def test_over_every_output_each_face_is_equally_often(faces):
    dice = EveryDraw()
    counts = Counter()
    with pytest.raises(StopIteration):
        while True:
            counts[dice.below(faces)] += 1
    assert counts == dict.fromkeys(range(faces), DRAWS // faces)


@pytest.mark.parametrize("lag", [1, 24, 55])
def test_pairs_of_rolls_are_independent(lag):
    dice = Dice(b"pairs")
    rolls = [dice.below(6) for _ in range(36_000)]
    assert chi_square(Counter(zip(rolls, rolls[lag:], strict=False)), 36) < 67  # p = 0.001


@pytest.mark.parametrize("step_us", [1, 16, 1000, 4096, 1 << 15])
def test_the_moment_of_one_press_alone_makes_a_fair_roll(step_us):
    counts = Counter()
    for press in range(1080):
        dice = Dice(b"\0")
        dice.stir(2_000_000 + press * step_us)
        counts[dice.below(36)] += 1
    assert chi_square(counts, 36) < 67


def test_presses_at_a_steady_beat_make_fair_rolls():
    dice = Dice(bytes(32))
    counts = Counter()
    for press in range(18_000):
        dice.stir(press * 1_000_000 & 0x3FFFFFFF)
        counts[dice.below(36)] += 1
    assert chi_square(counts, 36) < 67


def test_every_byte_of_the_seed_matters():
    seeds = [bytes(at) + b"\1" + bytes(31 - at) for at in range(32)]
    openings = {tuple(dice.draw() for _ in range(3)) for dice in map(Dice, seeds)}
    assert len(openings) == 32
