"""What can be told of the circuit board with no KiCad: its pinouts, its Gerbers and the factory's lists."""

import cmath
import math
import re

import pytest

pytest.importorskip("gerbonara", reason="needs the hardware extra")

from gerbonara.graphic_objects import Flash

from hardware import circuit
from hardware.board import gerbers, layout, lists, proof, router
from hardware.generated import BOARD, GERBERS, ROOT
from hardware.netlist import Mount

# Written out from KiCad's symbols and footprints and the DevKit's markings, not taken from the layout.
PINOUTS = {
    "U1": {
        "1": "EN",
        "6": "GPIO 32",
        "13": "GPIO 13",
        "14": "GND",
        "15": "VIN",
        "16": "3V3",
        "30": "GPIO 23",
    },
    "U2": {"1": "NC", "2": "A", "3": "GND", "4": "Y", "5": "VCC"},
    "C1": {"1": "+", "2": "-"},
    "J1": {"T": "tip", "R": "ring", "S": "sleeve"},
}


@pytest.fixture(scope="module")
def stack():
    return gerbers.read((ROOT / GERBERS).read_bytes())


def test_the_pads_follow_the_pinouts():
    pads = {part.component.name: part.pads for part in layout.parts(circuit.full())}
    assert {
        name: {pad: pads[name][pad].name for pad in pinout} for name, pinout in PINOUTS.items()
    } == PINOUTS


def test_an_independent_reader_finds_every_layer(stack):
    sides = [(side, use) for side in ("top", "bottom") for use in ("copper", "mask", "silk")]
    assert all(stack[layer].objects for layer in [*sides, ("top", "paste"), ("mechanical", "outline")])
    assert stack.drill_pth.objects and stack.drill_npth.objects


def test_the_gerbers_fit_the_case_and_spare_the_antenna(stack):
    assert list(proof.gerber_faults(stack)) == []


def test_copper_where_the_antenna_is_would_be_caught(stack, monkeypatch):
    monkeypatch.setattr(layout, "ANTENNA", (layout.ANTENNA[0] - 8, layout.ANTENNA[1]))
    assert list(proof.gerber_faults(stack)) == ["antenna: there is copper under it"]


def test_the_factorys_lists_name_each_small_part_once_and_lie_on_its_paste(stack):
    wired = circuit.full()
    small = sorted(part.name for part in wired.on_board() if part.mount is Mount.FACTORY)
    _, *bill = lists.bill_of_materials(wired)
    _, *places = lists.placements(wired)
    assert sorted(name for row in bill for name in row[1].split(",")) == small
    assert sorted(row[0] for row in places) == small
    paste = [(item.x, item.y) for item in stack["top", "paste"].objects if isinstance(item, Flash)]
    paste += [item.outline[0] for item in stack["top", "paste"].objects if hasattr(item, "outline")]
    for name, x, y, *_ in places:
        at = (float(x.removesuffix("mm")), float(y.removesuffix("mm")))
        assert min(math.dist(at, pad) for pad in paste) < (2 if name[0] in "RU" else 5), name


# Some pads of the parts as JLCPCB's library has them at 0 degrees, in mm to the right and up.
FACTORY_PADS = {
    "SOT-23-5": {"1": 1.3 - 0.95j, "3": 1.3 + 0.95j, "5": -1.3 - 0.95j},
    "JST_PH_S4B": {"1": 3 - 3.04j, "4": -3 - 3.04j},
}


def drawn(footprint):
    """The name, the angle and the pads of a part in the committed board, whose y points down."""
    blocks = (ROOT / BOARD).read_text(encoding="utf-8").split("\n  (footprint ")
    block = next(block for block in blocks[1:] if f":{footprint}" in block.partition("\n")[0])
    turn = float(re.search(r"\(at \S+ [^ )]+ ?([^)]*)\)", block)[1] or 0)
    pads = re.findall(r'\(pad "(\w+)" \w+ \w+ \(at (\S+) ([^ )]+)', block)
    name = re.search(r'reference "(\w+)"', block)[1]
    return name, turn, {pad: complex(float(x), -float(y)) for pad, x, y in pads}


def turned(point, degrees):
    return point * cmath.rect(1, math.radians(degrees))


@pytest.mark.parametrize("footprint", FACTORY_PADS)
def test_the_factorys_angle_puts_each_leg_on_its_own_pad(footprint):
    name, turn, pads = drawn(footprint)
    angle = next(row[-1] for row in lists.placements(circuit.full()) if row[0] == name)
    for pad, leg in FACTORY_PADS[footprint].items():
        assert abs(turned(leg, angle) - turned(pads[pad], turn)) < 0.25


def test_only_the_parts_that_the_libraries_disagree_on_are_turned():
    ours = {part.component.name: part.place.turn for part in layout.parts(circuit.full())}
    changes = {name: (angle - ours[name]) % 360 for name, *_, angle in lists.placements(circuit.full())[1:]}
    assert {name: by for name, by in changes.items() if by} == dict.fromkeys(
        ("C1", "U2", "J9", "J10", "J11"), 180
    )


def test_every_line_of_the_bill_names_a_part():
    _, *bill = lists.bill_of_materials(circuit.full())
    assert len({makers for *_, makers, _ in bill} - {""}) == len(bill)
    assert [makers for *_, makers, lcsc in bill if not re.fullmatch(r"C\d+", lcsc)] == ["SJ-3523-SMT-TR"]


def test_the_router_goes_under_a_wall_and_says_when_there_is_no_way():
    pads = [router.Shape((x, 5), (0.5, 0.5), 0, (0,), "A") for x in (3, 17)]
    wall = router.Shape((10, 5), (0.5, 5), 0, (0,))
    routed = router.route(router.Field((0, 0), (20, 10), pads, [wall], []), ["A"])
    assert sorted(at[0] < 10 for _, at in routed.vias) == [False, True]
    with pytest.raises(ValueError, match="no room for a track of A"):
        router.route(router.Field((0, 0), (20, 10), pads, [wall._replace(layers=(0, 1))], []), ["A"])
