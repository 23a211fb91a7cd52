"""The camels' lights as seen with no red or no green cones, by the matrices of Machado et al. (2009)."""

import math
from itertools import combinations

import pytest

from pyramid_device.storage import settings

CAMELS = ("red", "green", "blue", "yellow", "purple", "black", "white")
EYES = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
}
TO_XYZ = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))  # scaled so that white is 1
PLAINLY_APART = 25  # in CIELAB, where 2 can just be seen side by side


def times(matrix, vector):
    return [max(sum(a * b for a, b in zip(row, vector, strict=True)), 0) for row in matrix]


def lab(colour, white, eyes):
    """An LED's bytes are linear in light, so there is no gamma to undo."""
    x, y, z = (
        (value / white) ** (1 / 3) if value / white > 0.00886 else 7.787 * value / white + 16 / 116
        for value in times(TO_XYZ, times(eyes, colour))
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def watch(sim, brightness, colour_blind):
    """Each camel's colour on the matrix in the four quarters of a second."""
    sim.device.settings[settings.BRIGHTNESS] = brightness
    sim.device.settings[settings.COLOUR_BLIND] = colour_blind

    def light(lights):
        lights.clear()
        for camel in range(len(CAMELS)):
            lights.dot(camel, 0, camel + 1)

    sim.device.panel.screen.light = light
    sim.device.apply_settings()
    sim.wait(300)
    frames = []
    for _ in range(4):
        sim.wait(256)
        frames.append(sim.matrix()[0][: len(CAMELS)])
    return dict(zip(CAMELS, zip(*frames, strict=True), strict=True))


def confused(looks, eyes):
    """The pairs that have the same rhythm, and are alike at their brightest."""
    white = max(looks["white"][0])
    return {
        (one, other)
        for one, other in combinations(CAMELS, 2)
        if rhythm(looks[one]) == rhythm(looks[other])
        and math.dist(lab(max(looks[one]), white, eyes), lab(max(looks[other]), white, eyes)) < PLAINLY_APART
    }


def rhythm(look):
    """How many quarters are faint, and how often that changes: no eye can tell where a second begins."""
    return sum(each != max(look) for each in look), sum(look[at] != look[at - 1] for at in range(4))


@pytest.mark.parametrize("brightness", range(5))
def test_the_setting_tells_every_two_camels_apart(sim, brightness):
    looks = watch(sim, brightness, 1)
    assert [confused(looks, eyes) for eyes in EYES.values()] == [set(), set()]
    looks = watch(sim, brightness, 0)
    assert all(confused(looks, eyes) for eyes in EYES.values())


@pytest.mark.parametrize("brightness", range(5))
def test_black_is_a_flickering_grey_and_far_fainter_than_white(sim, brightness):
    looks = watch(sim, brightness, 0)
    assert all(red == green == blue > 0 for red, green, blue in looks["black"])
    assert rhythm(looks["black"]) == (2, 4) and 3 * max(looks["black"])[0] < looks["white"][0][0]
