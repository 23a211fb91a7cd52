"""The case can be printed and put together, and its buttons move."""

import io
import math
from functools import cache
from itertools import combinations

import pytest

pytest.importorskip("manifold3d", reason="needs the hardware extra")

import trimesh
from manifold3d import JoinType

from hardware.case import assembly, bought, pad, plan, pyramid, sizes, stl, views
from hardware.case.prints import PRINTS
from hardware.case.shapes import box, rods

TOUCHING_MM3 = 0.05
ASSEMBLIES = {
    "full": lambda: assembly.device(plan.FULL),
    "full with the 0.96 inch OLED": lambda: assembly.device(plan.FULL, "0.96"),
    "smallest": lambda: assembly.device(plan.SMALL),
    "slap pad": lambda: assembly.slap_pad(8),
}
each_print = pytest.mark.parametrize("item", PRINTS, ids=[item.name for item in PRINTS])
on_bed = cache(assembly.on_bed)


@cache
def pieces(name):
    return {piece.name: piece for piece in ASSEMBLIES[name]()}


def collide(one, other):
    first, second = one.bounding_box(), other.bounding_box()
    near = all(first[axis] < second[axis + 3] and second[axis] < first[axis + 3] for axis in range(3))
    return near and (one ^ other).volume() > TOUCHING_MM3


def blocked_by(name, moving, by):
    """The pieces that one piece would run into if it were moved."""
    solid = pieces(name)[moving].solid.translate(by)
    return {other for other, piece in pieces(name).items() if other != moving and collide(solid, piece.solid)}


def overhang_heights(solid, step=1.0, steepest_degrees=50, ledge=1.2, bridge=16.0):
    """The heights at which something overhangs more than a short ledge, and is no short bridge either."""
    heights = []
    below = solid.slice(0.05)
    for level in range(1, math.ceil(solid.bounding_box()[5] / step)):
        layer = solid.slice(level * step + 0.05).simplify(0.1)
        reach = max(ledge, step * math.tan(math.radians(steepest_degrees)))
        if (layer - below.offset(reach, JoinType.Miter)).area() > 1:
            spanned = below.offset(bridge / 2, JoinType.Miter).offset(reach - bridge / 2, JoinType.Miter)
            if (layer - spanned).area() > 1:
                heights.append(level * step)
        below = layer
    return heights


@each_print
def test_the_stl_file_is_watertight_and_fits_the_bed(item):
    mesh = trimesh.load_mesh(io.BytesIO(stl.encode(on_bed(item))), "stl")
    assert mesh.is_volume
    assert max(mesh.extents) <= sizes.BED
    assert mesh.bounds[0][2] == pytest.approx(0, abs=0.01)
    bodies = {"key-caps": len(plan.KEYS), "pad-buttons": len(plan.SOCKETS)}.get(item.name, 1)
    assert len(on_bed(item).decompose()) == bodies


@each_print
def test_it_prints_without_supports(item):
    assert overhang_heights(on_bed(item)) == []


def test_a_part_the_wrong_way_up_would_need_supports():
    cover = next(item for item in PRINTS if item.name == "pad-cover")
    assert overhang_heights(assembly.on_bed(cover._replace(upside_down=False)))


@pytest.mark.parametrize("name", ASSEMBLIES)
def test_nothing_collides(name):
    pairs = combinations(pieces(name).values(), 2)
    assert [(one.name, other.name) for one, other in pairs if collide(one.solid, other.solid)] == []


@pytest.mark.parametrize("name", ["full", "slap pad"])
def test_every_button_travels_far_enough_to_close_its_switch(name):
    buttons = [piece for piece in pieces(name).values() if piece.travel]
    assert len(buttons) == (len(plan.KEYS) + 1 if name == "full" else 1)
    for button in buttons:
        assert button.travel >= sizes.SWITCH_ACTUATION + 1
        assert blocked_by(name, button.name, (0, 0, -button.travel)) == set(), button.name


def test_a_slap_lands_on_the_floor_and_not_on_the_switch():
    assert blocked_by("slap pad", "pad-button", (0, 0, -pad.TRAVEL - 0.3)) == {"pad-floor"}


@pytest.mark.parametrize(
    ("name", "button", "retainer"),
    [("smallest", "capstone", "shell"), ("slap pad", "pad-button", "pad-cover")],
)
def test_a_big_button_cannot_be_pulled_off_its_stem(name, button, retainer):
    assert blocked_by(name, button, (0, 0, sizes.STEM_HEIGHT / 2)) == {retainer}
    assert retainer in blocked_by(name, button, (2 * sizes.PLAY, 0, 0))


@pytest.mark.parametrize("module", ["perfboard", "matrix", "grid", "diffuser", "oled"])
def test_a_module_is_held_on_every_side(module):
    for axis in range(3):
        for step in (-1.2, 1.2):
            if (module, axis, step) != ("oled", 2, -1.2):  # foam, which is not modelled, holds it from below
                assert blocked_by("full", module, [step * (axis == each) for each in range(3)]), (axis, step)


def test_the_shell_goes_on_over_the_finished_core():
    for lift in (1, 3, 6, 12, 24):
        assert blocked_by("smallest", "shell", (0, 0, lift)) <= {"lenses 1", "lenses 2", "lenses 3"}


def test_each_lens_has_an_led_right_behind_it():
    for x in pyramid.PIP_OFFSETS:
        line_of_sight = box(4, 4, -pyramid.SHELL_THICKNESS - 2.5, 5, (x, pyramid.PIP_RISE))
        assert collide(line_of_sight, bought.strip())
        for face in range(4):
            assert not collide(pyramid.on_face(line_of_sight, face), pieces("smallest")["shell"].solid)


def test_each_matrix_led_has_a_cell_of_its_own():
    cells = pieces("full")["grid"].solid.slice(7.0)
    assert cells.num_contour() == 1 + 16 * 8
    assert (cells ^ bought.matrix().slice(2.5)).is_empty()


@pytest.mark.parametrize("name", ["full", "smallest", "slap pad"])
def test_every_screw_has_plastic_to_bite(name):
    """A screw at its full diameter must overlap what it holds, by a thread's depth over 3 mm or more."""
    bite_mm3 = math.pi * (3.0**2 - sizes.SCREW_PILOT**2) / 4 * 3
    groups = [piece.solid for piece in pieces(name).values() if piece.name.endswith("screws")]
    screws = [screw for group in groups for screw in group.decompose()]
    for screw in screws:
        left, front, bottom, right, back, top = screw.bounding_box()
        thread = rods(3.0, [((left + right) / 2, (front + back) / 2)], bottom, top)
        printed = [
            piece.solid for piece in pieces(name).values() if piece.material in ("sand", "brown", "black")
        ]
        assert any(collide(thread, solid) and (thread ^ solid).volume() > bite_mm3 for solid in printed)
    pads = len(plan.SOCKETS) * len(plan.PAD_SCREWS)
    expected = {"full": plan.screw_count(plan.FULL) - pads, "smallest": plan.screw_count(plan.SMALL)}
    assert len(screws) == expected.get(name, len(plan.PAD_SCREWS))


def test_a_picture_is_drawn_without_a_display():
    picture = views.pad_apart()
    assert picture.height > picture.width / 2 and len(picture.getcolors(1 << 24)) > 100
