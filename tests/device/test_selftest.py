"""The self-test, in the simulator against every wiring, and once on real MicroPython."""

import random

import pytest

from pyramid_device.boards.devkit.layout import COLOUR_ORDERS, LAYOUTS
from pyramid_device.storage import settings
from pyramid_host._simulator import KEYS, Simulator, Wiring
from pyramid_host._simulator.fake_board.parts.leds import Leds
from tests.players.camel_up import dice as camel_dice
from tests.players.selftest import answer, begin, colour_name, dots, go_on, has_border, offered, words
from tests.support.rig import UnixRig

ORDERS = [order.decode() for order in COLOUR_ORDERS]
SMALLEST = {"smallest": True, "display_fault": "absent"}


def self_test(image=None, **wiring):
    """A device that boots with the capstone held, which starts the self-test."""
    return Simulator(held=["capstone"], wiring=Wiring(**wiring), image=image)


def results(lines):
    return dict(line.split(maxsplit=1) for line in lines[1:7])


def in_a_game(sim):
    device = sim.device
    return (
        device.panel.screen is device.switcher.home and device.leds.raw is None and not device.display.border
    )


def assert_unchanged_and_playing(sim):
    sim.finish_loading()
    assert in_a_game(sim)
    assert bytes(sim.device.settings) == settings.DEFAULTS
    assert sim.device.match.game == 0


@pytest.mark.parametrize("layout", range(LAYOUTS))
def test_it_finds_and_saves_any_wiring(layout):
    """Colour orders and displays vary with the layout. Modules sold as an SSD1306 are often an SH1106."""
    order, display = ORDERS[layout % 6], ("ssd1309", "ssd1306", "sh1106")[layout // 6 % 3]
    with self_test(layout=layout, colour_order=order, display=display) as sim:
        begin(sim)
        assert results(go_on(sim)) == {
            "Display": "good, SH1106" if display == "sh1106" else "good",
            "Keys": "good",
            "Sound": "good",
            "Colours": order,
            "LEDs": "good",
            "Matrix": "serpentine" if layout & 8 else "progressive",
        }
        sim.tap("ok")
        assert in_a_game(sim)
        sim.cut_power()
        with Simulator() as plain:
            assert (sim.pips(), sim.matrix()) == (plain.pips(), plain.matrix())
            assert sim.oled.pixels() == plain.oled.pixels()


def test_an_ssd1309_in_place_of_an_sh1106_is_found_too():
    with self_test(display="sh1106") as sim:
        begin(sim)
        go_on(sim, "Press key 1")
        image = sim.flash.image()
    with self_test(image) as sim:
        begin(sim)
        assert "speckles" in words(sim) and not has_border(sim)
        assert results(go_on(sim))["Display"] == "good"
        assert sim.device.settings[settings.OLED_OFFSET] == 0


@pytest.mark.parametrize(
    ("address", "answers", "found"),
    [(0x3D, True, "good, at 0x3D"), (0x3C, False, "good, no ACK"), (0x3D, False, "good, no ACK")],
)
def test_an_unusual_module_gets_the_questions_and_is_named(address, answers, found):
    with self_test(display_address=address, display_answers=answers) as sim:
        sim.up("capstone")
        sim.wait(300)
        assert ("test everything" if answers else "OK: test") in words(sim)
        sim.tap("ok")
        assert results(go_on(sim))["Display"] == found


def test_stuck_and_skipped_keys_are_listed_together():
    with self_test(stuck=("3",)) as sim:
        begin(sim)
        assert results(go_on(sim, dead=("left",)))["Keys"] == "check 3 Left"


def test_every_led_is_brightest_in_turn_and_shows_each_colour():
    with self_test() as sim:
        begin(sim)
        go_on(sim, "every LED")
        sim.clear_logs()
        sim.wait(14_000)
        frames = {frame.data for frame in sim.leds.frames}
    brightest = {frame.index(max(frame)) // 3 for frame in frames if frame.count(max(frame)) == 3}
    assert brightest == set(range(140))
    assert sum(all(frame[place::3]) for frame in frames for place in range(3) if 0 in frame) == 3


def test_the_fanfare_plays_with_the_sound_off_and_leaves_it_off():
    with self_test() as sim:
        sim.device.settings[settings.SOUND] = 0
        begin(sim)
        go_on(sim, "fanfare")
        sim.wait(2000)
        sim.clear_logs()
        answer(sim, "again")
        sim.wait(2000)
        assert len(sim.piezo.notes) >= 7
        answer(sim, "no")
        assert results(go_on(sim))["Sound"] == "FAULT: silent"
        assert sim.device.sound.volume == 0


@pytest.mark.parametrize(
    ("stuck", "named"), [(("3",), "3"), (("back",), "Back"), (("5", "left"), "5 Left"), (("shake",), "Shake")]
)
def test_a_stuck_key_is_named(stuck, named):
    with self_test(stuck=stuck) as sim:
        assert f"Stuck: {named}" in words(sim)
        begin(sim)
        assert results(go_on(sim))["Keys"] == f"stuck {named}"


def test_a_key_that_sticks_once_pressed_is_named():
    with self_test() as sim:
        begin(sim)
        go_on(sim, "Press key 2")
        sim.down("2")
        sim.wait(4500)
        assert "Stuck: 2" in words(sim)
        assert results(go_on(sim))["Keys"] == "stuck 2"


def test_a_swapped_key_is_named_and_dead_keys_are_listed():
    with self_test() as sim:
        begin(sim)
        go_on(sim, "Press key 4")
        sim.tap("5")
        assert "Press key 4" in words(sim) and "No, that was 5" in words(sim)
        assert (
            results(go_on(sim, dead=("4", "5", "6", "7", "8", "left", "shake")))["Keys"] == "skipped 4 5 6..."
        )


def test_a_wrong_answer_shows_in_the_check_and_can_be_put_right():
    with self_test(layout=9) as sim:
        begin(sim)
        go_on(sim, "Which half")
        answer(sim, "right")
        assert results(go_on(sim))["Matrix"] == "FAULT: layout"
        assert sim.device.settings[settings.LAYOUT] == 0
        sim.tap("back")
        assert results(go_on(sim))["Matrix"] == "serpentine"
        assert sim.device.settings[settings.LAYOUT] == 9


def test_the_arrows_and_ok_answer_too():
    with self_test(colour_order="BRG") as sim:
        begin(sim)
        go_on(sim, "What colour")
        for keys, picked in (
            (["right"], "3 blue"),
            (["ok", "left"], "1 red"),
            (["ok", "left"], "3 yes, save"),
        ):
            for key in keys:
                sim.tap(key)
            assert picked in sim.highlights()
        sim.tap("ok")
        assert ORDERS[sim.device.settings[settings.COLOUR_ORDER]] == "BRG"


ODD_WIRING = {"layout": 29, "colour_order": "BGR", "display": "sh1106"}


@pytest.mark.parametrize("wiring", [{}, ODD_WIRING], ids=["usual", "odd"])
def test_ok_at_every_question_changes_nothing_and_finds_what_was_saved(wiring):
    with self_test(**wiring) as sim:
        begin(sim)
        found, saved = go_on(sim), bytes(sim.device.settings)
        sim.down("capstone")
        sim.cut_power()
        begin(sim)
        while "results" not in words(sim):
            sim.tap("ok" if offered(sim) else "capstone")
        assert results(sim.text()) == results(found) | {"Keys": "skipped 1 2 3..."}
        assert bytes(sim.device.settings) == saved


@pytest.mark.parametrize(
    ("step", "last_question", "changing"),
    [
        ("Thin line", "Thin line", "2"),
        ("What colour", "colour are they now", "2"),
        ("Which half", "two dots", "1"),
    ],
)
@pytest.mark.parametrize("declining", ["1", "ok"])
def test_a_changed_answer_is_shown_first_and_no_double_tap_saves_it(step, last_question, changing, declining):
    with self_test() as sim:
        begin(sim)
        for second, begins_again in (("2", True), (declining, False)):
            go_on(sim, last_question)
            assert set(offered(sim).values()) == {"1", "2"}
            sim.tap(changing)
            assert "3 yes, save" in words(sim) and "1 no" in sim.highlights()
            sim.tap(second)
            assert (step in words(sim)) == begins_again
            assert bytes(sim.device.settings) == settings.DEFAULTS


def test_a_key_that_the_screen_does_not_offer_does_nothing():
    def ignored(*keys):
        before = words(sim)
        for key in keys:
            sim.tap(key)
        return words(sim) == before and bytes(sim.device.settings) == settings.DEFAULTS

    with self_test() as sim:
        assert "Let go" in words(sim) and ignored("ok", "1", "left")
        begin(sim)
        assert ignored(*"345678")
        go_on(sim)
        assert ignored(*"12345678", "left", "right")
    with self_test() as sim:
        sim.up("capstone")
        sim.wait(100)
        sim.tap("capstone")
        for _ in range(10):
            sim.tap("capstone")
            assert "Hold it" in words(sim) and ignored("ok", "1", "right")


@pytest.mark.parametrize("wiring", [{}, SMALLEST], ids=["full", "smallest"])
class TestEnteredByAccident:
    def test_a_stuck_capstone_gives_way_to_the_game(self, wiring):
        with self_test(stuck=("capstone",), **wiring) as sim:
            sim.wait(5000)
            assert wiring or "capstone is stuck" in words(sim)
            sim.wait(16_000)
            assert_unchanged_and_playing(sim)

    def test_left_alone_it_ends(self, wiring):
        with self_test(**wiring) as sim:
            sim.up("capstone")
            sim.wait(21_000)
            assert_unchanged_and_playing(sim)

    def test_tapping_for_a_roll_leads_out(self, wiring):
        with self_test(**wiring) as sim:
            sim.up("capstone")
            sim.wait(100)
            for _ in range(13):
                if not in_a_game(sim):
                    sim.tap("capstone")
            assert_unchanged_and_playing(sim)


def test_skipping_every_step_changes_nothing_and_the_game_goes_on():
    with Simulator(wiring=Wiring(display="sh1106")) as sim:
        die = camel_dice.roll(sim)
        sim.down("capstone")
        sim.cut_power()
        begin(sim)
        for _ in range(30):
            if not in_a_game(sim):
                sim.tap("capstone")
        assert_unchanged_and_playing(sim)
        assert camel_dice.shown_die(sim) == die
        assert not [name for name in sim.modules if "selftest" in name]


@pytest.mark.parametrize("seed", range(6))
def test_random_keys_cut_no_text_and_end_in_a_game(seed):
    rng = random.Random(seed)
    with self_test(stuck=tuple(rng.sample(KEYS[:-1], seed))) as sim:
        sim.up("capstone")
        sim.wait(100)
        for _ in range(150):
            if not in_a_game(sim):
                sim.hold(rng.choice([*KEYS, "capstone", "ok", "shake"]), rng.choice((60, 60, 60, 1300)))
        sim.down("capstone")
        sim.cut_power()
        sim.wait(21_000)
        sim.finish_loading()
        assert in_a_game(sim)


def test_the_questions_give_up_after_five_minutes():
    with self_test() as sim:
        begin(sim)
        sim.wait(290_000)
        assert "Thin line" in words(sim)
        sim.wait(11_000)
        assert_unchanged_and_playing(sim)


def test_an_error_inside_it_leaves_the_lights_and_the_display_working():
    with self_test() as sim:
        sim.strict = False
        begin(sim)
        go_on(sim, "What colour")
        sim.device.panel.screen.press = None
        sim.tap("ok")
        sim.wait(1000)
        assert sim.crashes and in_a_game(sim)


def test_the_smallest_build_lights_its_pips_one_by_one():
    with self_test(**SMALLEST) as sim:
        sim.up("capstone")
        sim.wait(130)
        for count in range(1, 13):
            assert [colour_name(pip) for pip in sim.pips()] == ["white"] * count + [""] * (12 - count)
            sim.wait(200)


@pytest.mark.parametrize(
    ("taps", "pips", "game", "options"), [(0, 1, 0, 0), (1, 2, 1, 0), (2, 2, 1, 1), (3, 3, 3, 0)]
)
def test_the_capstone_picks_the_dice_on_the_smallest_build(taps, pips, game, options):
    with self_test(**SMALLEST) as sim:
        sim.up("capstone")
        sim.wait(3500)
        for _ in range(taps):
            sim.tap("capstone")
        counts = set()
        for _ in range(4):
            sim.wait(150)
            counts.add(sum(map(any, sim.pips()[:3])))
        assert counts == ({0, pips} if options else {pips})
        sim.hold("capstone", 5000)
        assert in_a_game(sim) and sim.device.match.count == 0
        sim.cut_power()
        sim.tap("capstone")
        match = sim.device.match
        assert (match.game, match.options) == (game, options) and match.count > 0


@pytest.mark.parametrize("order", ORDERS)
def test_the_capstone_sets_the_colour_order_on_the_smallest_build(order):
    with self_test(colour_order=order, **SMALLEST) as sim:
        sim.up("capstone")
        sim.wait(3500)
        for _ in range(10):
            if [colour_name(pip) for pip in sim.pips()] == ["red", "green", "blue"] * 4:
                break
            sim.tap("capstone")
        sim.hold("capstone", 1500)
        sim.cut_power()
        assert ORDERS[sim.device.settings[settings.COLOUR_ORDER]] == order


class CapstoneHeldRig(UnixRig):
    """Boots with the capstone down, and shows its LEDs as a builder would see them."""

    wiring = Wiring(layout=29, colour_order="BGR")

    def wait(self, duration_ms):
        if not self.leds:
            self.leds = b"\0"
            self.down("capstone")
        super().wait(duration_ms)

    def wired_leds(self):
        leds = Leds(None, self.wiring, [])
        leds.lit = self.leds
        return leds

    def pips(self):
        return self.wired_leds().pips()

    def matrix(self):
        return self.wired_leds().matrix()


def test_the_whole_self_test_on_real_micropython(unix_micropython):
    with CapstoneHeldRig() as rig:
        begin(rig)
        found = results(go_on(rig))
        assert (found["Colours"], found["Matrix"]) == ("BGR", "serpentine")
        rig.tap("ok")
        assert "Camel Up" in words(rig) and dots(rig)
        rig.cut_power()
        rig.up("capstone")
        rig.wait(100)
        for _ in range(7):
            rig.tap("capstone")
        assert [colour_name(pip) for pip in rig.pips()[:3]] == ["red", "green", "blue"]
        rig.hold("capstone", 1500)
        rig.tap("capstone")
        assert "Camper Damper" in words(rig)
        rig.hold("capstone", 1500)
        assert "Hold it" not in words(rig) and rig.facts()["clipped"] == 0
