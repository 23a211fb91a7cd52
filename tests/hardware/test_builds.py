"""Each build's figures are counted rightly, and stay within an evening's work and a day's printing."""

import pytest

from hardware import articles, circuit, parts, printing
from hardware.generated import ROOT
from hardware.netlist import Pin, Sheet
from pyramid_device.boards.devkit import pins
from pyramid_device.ui.lights import PIP_COUNT


@pytest.fixture
def builds():
    return {build.name: build for build in parts.builds(printing.costs(ROOT))}


def test_the_full_build_keeps_its_targets(builds):
    assert builds["Full"].wires <= 12
    assert builds["Full"].joints <= 100
    assert builds["Full"].printed.minutes <= 25 * 60
    assert builds["Each pad"].printed.minutes <= 1.5 * 60


def test_the_joints_agree_with_a_count_by_part(builds):
    on_board = {"DevKit": 30, "keys": 24, "piezo": 2, "shake": 2}
    modules = {"strips": 6 + 6 + 6 + 4, "capstone": 2, "panels": 6 + 3, "OLED's header": 4}
    assert (builds["Full"].wires, builds["Full"].joints) == (9 + 3, sum((on_board | modules).values()))
    assert (builds["Each pad"].wires, builds["Each pad"].joints) == (2, 4)


def test_another_wire_is_counted(monkeypatch, builds):
    wired = circuit.full()
    wired.sheet = Sheet.LEADS
    wired.join(Pin("LED4", "5V out"), Pin("LED6", "5V out"), "RD")
    monkeypatch.setattr(circuit, "full", lambda: wired)
    changed = parts.builds(printing.costs(ROOT))[2]
    assert (changed.wires, changed.joints) == (builds["Full"].wires + 1, builds["Full"].joints + 2)


def test_the_parts_list_has_every_led_and_key(builds):
    small, full, pad = (builds[name].shopping for name in ("Smallest", "Full", "Each pad"))
    assert [each[articles.SWITCH] for each in (small, full, pad)] == [1, len(pins.KEY_PINS), 1]
    assert 3 * small[articles.STRIP] == PIP_COUNT
    assert 3 * full[articles.STRIP] + 64 * full[articles.MATRIX] == pins.LED_COUNT


def test_the_slicers_figures_are_read():
    gcode = "; total filament used [g] = 7.5\n; estimated printing time (normal mode) = 1d 2h 3m 30s\n"
    assert printing.read_cost(gcode) == (26 * 60 + 3.5, 7.5)
    with pytest.raises(ValueError, match="no time"):
        printing.read_cost("")
