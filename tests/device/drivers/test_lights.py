import pytest

from pyramid_device.boards.devkit.layout import LAYOUTS, SERPENTINE, led_index


@pytest.mark.parametrize("face", range(7))
def test_a_die_has_as_many_spots_as_its_face(sim, face):
    lights = sim.device.lights
    lights.clear()
    lights.die(9, face, 1)
    assert (sum(map(bool, lights.cells)), lights.cells.count(7)) == (49, face)


def test_drawing_stops_at_the_edge_of_the_matrix(sim):
    lights = sim.device.lights
    lights.clear()
    lights.box(-3, -3, 4, 4, 1)
    lights.box(15, 7, 9, 9, 2)
    lights.picture(15, b"\x01\xff", 3)
    assert {at - 12: cell for at, cell in enumerate(lights.cells) if cell} == {0: 1, 15: 3, 127: 2}
    with pytest.raises(IndexError):
        lights.glyph(0, 10, 1)


def test_every_layout_is_a_different_wiring_of_all_the_leds():
    wirings = {
        tuple(led_index(layout, x, y) for y in range(8) for x in range(16)) for layout in range(LAYOUTS)
    }
    assert len(wirings) == LAYOUTS
    assert all(sorted(wiring) == list(range(12, 140)) for wiring in wirings)
    assert [led_index(0, x, y) for x, y in ((0, 0), (7, 0), (0, 1), (8, 0))] == [12, 19, 20, 76]
    assert [led_index(SERPENTINE, x, 1) for x in (7, 0)] == [20, 27]
