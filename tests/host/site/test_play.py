"""Playing on the site, in real Chromium."""

import json
import time

import pytest
from playwright.sync_api import expect

from pyramid_host._library.journals import decode
from pyramid_host._simulator import Simulator
from pyramid_host._simulator.fake_board.chip import Chip
from tests.host.table.browsing import barriers
from tests.players.camper_damper import referee as camper
from tests.players.menus import choose, new_game, offers, set_up
from tests.players.sasquatch import judge
from tests.support.players import game_players

from .browsing import PHONE, TABLET, TouchPanel

pytestmark = pytest.mark.long
expect.set_options(timeout=30_000)

NO_CHANCE = "crypto.getRandomValues = (bytes) => bytes.fill(0);"
NO_STIRRING = """
import time, usys
time.ticks_us = usys.modules["pyramid_device.ui.gestures"].ticks_us = lambda: 0
"""
WATCH = """
    window.asked = [];
    const set = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (value, time) {
        if (value > 100) asked.push("note");
        return set.call(this, value, time);
    };
    StorageManager.prototype.persist = async () => asked.push("persist") > 0;
    WakeLock.prototype.request = async (kind) => (asked.push(kind), { release: () => asked.push("release") });
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("name", game_players())
def test_every_level_plays_to_its_end_and_syncs(name, visit, cli, library, tmp_path):
    panel, player = visit(), game_players()[name]
    panel.page.evaluate("document.querySelector('.device').style.display = 'none'")  # to spare the drawing
    player.play(panel, player.SEATS[0])
    status, output, errors = cli("sync", panel.save(tmp_path / "games.json"), "--json")
    assert (status, errors) == (0, "")
    latest = library.folder / f"{json.loads(output)['new'][-1]}.txt"
    status, output, _ = cli("replay", latest, "--json")
    assert status == 0
    assert json.loads(output)["over"] or name.endswith("dice")


def test_a_script_gives_the_simulators_journal(visit, monkeypatch):
    """The microsecond of each press also stirs the dice, and no two clocks agree on that: it is left out."""

    def play(panel):
        new_game(panel, "Camel Up", "Referee", 3)
        for key in ["capstone"] * 7 + ["2", "capstone", "4"]:
            panel.tap(key)
            panel.wait(6000)
        panel.hold("back", 800)
        panel.wait(1500)

    site = visit(script=NO_CHANCE)
    site.python(NO_STIRRING)
    play(site)
    monkeypatch.setattr(Chip, "ticks_us", lambda chip: 0)
    with Simulator(urandom=bytes) as simulator:
        simulator.board.chip_id = bytes(6)
        play(simulator)
        journals = [data for path, data in sorted(simulator.files().items()) if "/games/" in path]
    assert site.journals()[-1] == journals[-1] and len(decode(journals[-1]).entries) > 10


def test_each_browser_has_dice_of_its_own(visit):
    def rolls(script):
        panel = visit(script=script)
        for _ in range(5):
            panel.tap("capstone")
            panel.wait(1500)
        return decode(panel.journals()[0]).record.moves

    unseeded = rolls(NO_CHANCE)
    assert rolls(NO_CHANCE) == unseeded != rolls("") and len(unseeded) == 5


def test_slaps_are_judged_by_each_touchs_own_time(visit):
    """They all reach the page at once, and in another order."""
    panel = visit()
    judge.begin(panel, 4)
    panel.page = page = visit(beside=panel, real_time=True)
    expect(page.locator("#text")).to_contain_text("FOX")
    session, began = page.context.new_cdp_session(page), time.time()
    points = []
    for key, after_ms in ((1, 0), (3, 452), (4, 450), (2, 300)):
        box = button(page, f"Key {key}").bounding_box()
        points.append({"x": box["x"] + 9, "y": box["y"] + 9, "id": key})
        touch = {"type": "touchStart", "touchPoints": points, "timestamp": began + after_ms / 1000}
        session.send("Input.dispatchTouchEvent", touch)
    expect(page.locator("#text")).to_contain_text("ELK takes pile")
    slaps = [line.split() for line in decode(panel.journals()[-1]).text().splitlines() if " slap" in line]
    assert [slap[0] for slap in slaps] == ["OWL", "BEE", "ELK"]


def test_a_race_that_somebody_sits_out_ends_by_itself(visit):
    panel = visit()
    judge.begin(panel, 3)
    judge.open_race(panel, 1)
    panel.tap("3")
    panel.wait(4200)
    assert panel.text()[0] == "SLAP!"
    panel.wait(800)
    assert judge.verdict(panel.text()) == ["OWL takes pile", "could not slap"]


def test_a_phone_plays_by_touch_and_has_the_same_game_on_the_full_pyramid(visit):
    page = visit(PHONE).page
    panel = TouchPanel(page)
    camper.begin(panel, 2)
    lines = camper.finish(panel)
    button(page, "Full pyramid").tap()
    panel.wait(1000)
    assert panel.text()[0] == lines[0] and button(page, "Key 1").is_visible()
    panel.reload()
    assert button(page, "Touch board").is_visible()


def test_names_are_typed_in_any_script_and_kept_in_full(visit):
    page = visit(PHONE).page
    panel = TouchPanel(page)
    set_up(panel, "Camper Damper", "Referee", 3)
    choose(panel, "Names")
    for seat, name in enumerate(["Zoë  de la Cruz", "Жанна", "<b>李雷"], 1):
        panel.tap(seat)
        choose(panel, "Spell")
        expect(page.locator("#name")).to_be_focused()
        if seat == 2:
            page.get_by_label("Type a name").last.fill("zoë de la cruz")
            page.keyboard.press("Enter")
            expect(page.get_by_text("the same name")).to_be_visible()
        page.get_by_label("Type a name").last.fill(name)
        page.keyboard.press("Enter")
        panel.wait(300)
    shown = " ".join(offers(panel).values())
    assert all(name in shown for name in ("ZOE", "ZHANNA", "BLILEI"))
    panel.tap("back")
    choose(panel, "Start")
    panel.tap("capstone")
    assert decode(panel.journals()[-1]).record.names == ["Zoë de la Cruz", "Жанна", "<b>李雷"]
    button(page, "My games").click()
    page.get_by_label("Seat 1").fill("민준")
    button(page, "Keep these names").click()
    expect(page.get_by_text("The names are kept")).to_be_visible()
    page.keyboard.press("Escape")
    panel.wait(2000)
    assert decode(panel.journals()[-1]).record.names[0] == "민준" and panel.text()[0] == "MINJUN's turn"


def test_it_sounds_keeps_the_screen_awake_and_asks_to_keep_its_storage(visit):
    panel = visit(script=WATCH)
    panel.page.keyboard.press("s")
    panel.page.wait_for_timeout(500)  # for the audio to start
    panel.tap("capstone")
    panel.wait(1000)
    assert set(panel.page.evaluate("asked")) == {"screen", "persist", "note"}
    panel.page.evaluate("document.querySelector('.device').style.display = 'none'")
    panel.wait(3_700_000)
    assert panel.page.evaluate("asked.pop()") == "release"
    panel.tap("capstone")
    assert "screen" in panel.page.evaluate("asked.slice(-3)")


@pytest.mark.parametrize("size", [(360, 640), (740, 340), (780, 1100), (1100, 780)])
def test_both_boards_fit_the_screen_and_have_no_barriers(size, visit):
    page = visit(TABLET | {"viewport": dict(zip(("width", "height"), size, strict=True))}, real_time=True)
    expect(page.locator("#text")).to_contain_text("Camel Up")
    assert button(page, "Full pyramid").is_visible() == (min(size) < 600)
    for other in ("Touch board", "Full pyramid")[:: -1 if min(size) < 600 else 1]:
        expect(page.locator("#text")).to_contain_text("pyramid" if other == "Full pyramid" else "capstone")
        for each in page.get_by_role("button").all():
            box = each.bounding_box()
            assert min(box["x"], box["y"]) > -1 and min(box["width"], box["height"]) >= 40, each
            assert box["x"] + box["width"] < size[0] + 1 and box["y"] + box["height"] < size[1] + 1, each
        if other == "Full pyramid" and min(size) < 600:
            box = page.locator(".touch-screen").bounding_box()
            assert max(box["width"] / size[0], box["height"] / size[1]) > 0.99
        assert not barriers(page)
        button(page, other).click()
    for name in ("My games", "Help"):
        button(page, name).click()
        assert not barriers(page)
        page.keyboard.press("Escape")
