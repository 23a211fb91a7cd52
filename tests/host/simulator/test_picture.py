"""`shot` draws the device that `hardware/` describes, and its lights in their true colours."""

import math

import pytest
from PIL import Image

from hardware.case import plan, sizes
from pyramid_host._simulator import Simulator, geometry
from pyramid_host._simulator.fake_board.parts.glow import MATRIX_FULL, PIP_FULL, glow
from pyramid_host._simulator.picture import ENLARGED, draw_device, pixel_box, to_pixels
from tests.support import page_drawing

DARK = (0, 0, 0)


def footprint(solid):
    left, front, _, right, back, _ = solid.bounding_box()
    return (left + right) / 2, (front + back) / 2, right - left, back - front


def test_the_parts_are_where_the_plan_puts_them():
    picture_middle = [at + offset for at, offset in zip(plan.OLED, sizes.OLED_PICTURE_OFFSET, strict=True)]
    for box, expected in (
        (geometry.DECK, (0, 0, plan.FULL.width, plan.FULL.depth)),
        (geometry.MATRIX, (*plan.MATRIX, *plan.MATRIX_SIZE)),
        (geometry.DISPLAY, (*picture_middle, *sizes.OLED_PICTURE)),
        (geometry.WINDOW[:2], picture_middle),
        (geometry.HOOD[:2], plan.OLED),
        (geometry.PYRAMID, (*plan.FULL.pyramid, 2 * plan.PYRAMID_HALF, 2 * plan.PYRAMID_HALF)),
        ([geometry.led(column, 0).x for column in range(16)], plan.COLUMNS),
        ([geometry.led(0, row).y for row in range(8)], plan.ROWS[::-1]),
        *((box[:2], at) for box, at in zip(geometry.KEYS.values(), plan.KEYS.values(), strict=True)),
    ):
        assert tuple(box) == pytest.approx(tuple(expected))


def test_the_printed_parts_have_the_models_sizes():
    pytest.importorskip("manifold3d", reason="needs the hardware extra")
    from hardware.case import hood, panel, pyramid, switches

    above_deck = panel.frame().trim_by_plane((0, 0, 1), 0.1)
    assert footprint(above_deck) == pytest.approx(geometry.FRAME, abs=0.01)
    for key, box in geometry.KEYS.items():
        assert footprint(switches.key_cap("1", key.isdigit()))[2:] == pytest.approx(box[2:], abs=0.01)
    assert footprint(pyramid.capstone().trim_by_plane((0, 0, 1), 14))[2] == geometry.CAPSTONE_WIDTHS[0]
    for ours, theirs in (
        (geometry.HOOD.width, hood._WIDTH),
        (geometry.HOOD.depth, hood._DEPTH),
        (geometry.GRID_WALL, panel._GRID_WALL),
        (geometry.SLOPE_DEGREES, pyramid.SLOPE_DEGREES),
        (geometry.SHELL_TOP_WIDTH, 2 * (pyramid._MOUTH_HALF + pyramid._RIM)),
        (geometry.COURSE, pyramid._COURSE),
        (geometry.PIP_RISE, pyramid.PIP_RISE),
        (geometry.PIP_PITCH, sizes.STRIP_PITCH),
        (geometry.PIP_DIAMETER, pyramid._PIP_DIAMETER),
    ):
        assert ours == pytest.approx(theirs)


@pytest.mark.parametrize("name", page_drawing.FILES)
def test_the_pages_drawing_is_up_to_date(name):
    made = page_drawing.FILES[name]()
    assert (page_drawing.PAGE / name).read_text() == made, "run: python -m tests.support.page_drawing"


def middle(outline):
    return [sum(axis) / len(outline) for axis in zip(*outline, strict=True)]


def test_a_pip_on_the_front_is_round_and_of_its_true_size():
    outline = geometry.pip(geometry.FRONT, 0)
    assert [math.dist(point, middle(outline)) for point in outline] == pytest.approx([5.5] * len(outline))


def lit_size(picture, box):
    """Of all that is brighter than the case, within a few pixels of a box."""
    left, top, right, bottom = pixel_box(box)
    around = picture.convert("L").crop((left - 3, top - 3, right + 3, bottom + 3))
    left, top, right, bottom = around.point(lambda value: value > 200).getbbox()
    return right - left, bottom - top


def test_the_display_is_drawn_at_the_matrixs_scale_and_again_at_twice_that():
    picture = draw_device([DARK] * 12, [[(99, 99, 99)] * 16] * 8, b"\xff" * 1024, 1)
    pixels_a_mm = lit_size(picture, geometry.MATRIX)[0] / plan.MATRIX_SIZE[0]
    for box, zoom in ((geometry.DISPLAY, 1), (ENLARGED, 2)):
        drawn_mm = [side / pixels_a_mm / zoom for side in lit_size(picture, box)]
        assert drawn_mm == pytest.approx(sizes.OLED_PICTURE, rel=0.01)


def test_a_shot_has_each_light_in_its_place_and_colour_and_is_small(tmp_path):
    path = tmp_path / "new" / "all.png"
    with Simulator() as simulator:
        lights = simulator.device.lights
        lights.clear()
        lights.cells[:44] = bytes(1 + index % 12 for index in range(44))
        simulator.device.leds.show(0)
        simulator.shot(path)
        pips, matrix = simulator.pips(), simulator.matrix()
    picture = Image.open(path).convert("RGB")
    expected = [
        (geometry.led(x, y)[:2], glow(matrix[y][x], MATRIX_FULL)) for x in range(16) for y in range(8)
    ]
    expected += [
        (middle(geometry.pip(face, index)), glow(pips[3 * face + index], PIP_FULL))
        for face in geometry.SEEN_FACES
        for index in range(3)
    ]
    for place, colour in expected:
        assert picture.getpixel(to_pixels(place)) == pytest.approx(
            colour if any(colour) else (30, 30, 30), abs=6
        )
    assert picture.width == 800 and path.stat().st_size < 20_000


def light(byte):
    """What a screen gives for a byte, by sRGB's curve."""
    return byte / 3294.6 if byte <= 10 else ((byte / 255 + 0.055) / 1.055) ** 2.4


@pytest.mark.parametrize(
    "colour", [(9, 9, 15), (22, 0, 34), (34, 11, 0), (1, 1, 2), (96, 30, 0), (255, 9, 80)]
)
def test_the_screen_gives_the_leds_mix_of_light(colour):
    shown = [light(byte) for byte in glow(colour, MATRIX_FULL)]
    assert [each / max(shown) for each in shown] == pytest.approx([c / max(colour) for c in colour], abs=0.02)


def test_light_is_in_proportion_up_to_the_default_brightness_and_still_grows_beyond():
    reds = [light(glow((byte, 0, 0), MATRIX_FULL)[0]) for byte in (1, 6, 34, 56, 96)]
    assert reds[:3] == pytest.approx([byte / MATRIX_FULL for byte in (1, 6, 34)], rel=0.03)
    assert reds[2] < reds[3] < reds[4] < 1
