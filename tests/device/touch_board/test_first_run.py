"""The first run, on every panel and with the touch wired any way."""

import pytest

from pyramid_host._simulator import Simulator, Wiring
from tests.players.touch import pick

PANELS = ["ili9341", "ili9341-usb-c", "st7789", "st7789-late"]


def new_board(**wiring):
    return Simulator(board="cyd", first_run=True, wiring=Wiring(**wiring))


def first_picture():
    with Simulator(board="cyd") as sim:
        return sim.pixels().tobytes()


def looks_upright(sim):
    """The Yes button is along the bottom, and the moon on the left."""
    picture = sim.pixels()
    return (
        picture.getpixel((28, 24))
        != picture.getpixel((211, 24))
        == picture.getpixel((120, 2))
        != picture.getpixel((20, 300))
        != picture.getpixel((5, 200))
    )


def looks_red(sim):
    red, green, blue = sim.pixels().getpixel((25, 75))
    return red > 200 and green < 60 and blue < 60


@pytest.mark.parametrize("answers", [True, False])
@pytest.mark.parametrize("panel", PANELS)
def test_boot_alone_sets_up_any_panel_for_good(panel, answers):
    with new_board(panel=panel, display_answers=answers) as sim:
        for is_right in (looks_upright, looks_red):
            for _ in range(8):
                if is_right(sim):
                    break
                sim.tap("boot")
                sim.wait(100)
            sim.hold("boot", 1200)
        sim.hold("boot", 1200)
        sim.cut_power()
        assert sim.pixels().tobytes() == first_picture()


@pytest.mark.parametrize(
    "wiring",
    [{"touch_span": (280, 3860, 3860, 340)}, {"touch_span": (3500, 600, 500, 3400), "touch_crossed": True}],
)
def test_four_crosses_fit_the_touch(wiring):
    with new_board(**wiring) as sim:
        for _ in range(6):
            sim.tap("ok")
        sim.cut_power()
        for x, y in ((10, 170), (230, 240), (120, 200)):
            sim.touch(x, y)
            assert abs(sim.device.keys.x - x) <= 4 and abs(sim.device.keys.y - y) <= 4


@pytest.mark.parametrize("last", [(120, 160), (20, 300)])
def test_a_missed_cross_begins_them_again(last):
    with new_board() as sim:
        for _ in range(5):
            sim.tap("ok")
        sim.touch(*last)
        assert sim.text()[0] == "Touch cross 1 of 4" and "/saves/screen" not in sim.files()


def test_boot_held_at_power_on_runs_it_again_and_a_power_cut_keeps_the_old(cyd):
    cyd.tap("capstone")
    cyd.wait(1200)
    picture = cyd.pixels()
    cyd.down("boot")
    cyd.cut_power()
    cyd.up("boot")
    cyd.wait(200)
    assert cyd.text()[0] == "Welcome!" and looks_upright(cyd)
    cyd.tap("boot")
    cyd.wait(100)
    assert not looks_upright(cyd)
    cyd.cut_power()
    assert cyd.pixels() == picture


@pytest.mark.parametrize(("panel", "name"), [("ili9341-usb-c", "ILI9341"), ("st7789-late", "ST7789")])
def test_the_self_test_shows_each_input_and_leads_to_the_set_up(panel, name):
    with Simulator(board="cyd", wiring=Wiring(panel=panel)) as sim:
        pick(sim, "Menu", "Settings", "Self-test")
        sim.down("button")
        sim.wait(100)
        lines = [line.split() for line in sim.text()]
        assert ["Display", name] in lines and ["BOOT", "up"] in lines
        assert ["Button", "on", "27", "pressed"] in lines
        sim.up("button")
        pick(sim, "Lamp")
        assert [sim.board.chip.driven_low[gpio] for gpio in (4, 16, 17)] == [1, 0, 0]
        pick(sim, "Set up screen")
        assert sim.text()[0] == "Welcome!" and not sim.board.chip.driven_low[4]
