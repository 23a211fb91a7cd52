"""The page in real Chromium."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from pyramid_host._simulator import geometry

pytestmark = pytest.mark.long

DIE = re.compile(r"^[A-Z]+ [123]\n")
LIT_OLED_PIXELS = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
    .data.filter((value, index) => index % 4 == 3 && value).length"""
COUNT_NOTES = """
    const original = AudioParam.prototype.setValueAtTime;
    window.notes = 0;
    AudioParam.prototype.setValueAtTime = function (value, time) {
        window.notes += value > 100;
        return original.call(this, value, time);
    };
"""
NOTE_PRESSES = """
    const send = WebSocket.prototype.send;
    window.presses = [];
    WebSocket.prototype.send = function (text) {
        if (JSON.parse(text).down) presses.push(JSON.parse(text).key);
        return send.call(this, text);
    };
"""
COUNT_FINGERS = """body => {
    body.dataset.fingers = 0;
    addEventListener("pointerdown", () => body.dataset.fingers++);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => body.dataset.fingers--);
}"""
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = [(1280, 720), (1920, 1080), (900, 700)]
UPRIGHT = [(360, 640), (360, 740), (375, 667), (390, 844), (412, 915), (768, 1024)]
SIDEWAYS = [(640, 360), (568, 320), (667, 375), (800, 360), (915, 412), (740, 300)]
# What is left of a small phone under the browser's bars. The switches may need a scroll, but no key does.
CRAMPED = [(320, 568), (360, 560), (375, 553)]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Afterwards, no page may have thrown an error or asked for anything from elsewhere."""
    errors, contexts = [], []

    def note_error(message):
        if message.type == "error" and "WebSocket" not in message.text:  # it may be reconnecting
            errors.append(message.text)

    def open_page(session, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", note_error)
        page.on("request", lambda request: request.url.startswith(session.url) or errors.append(request))
        page.add_init_script(COUNT_NOTES + NOTE_PRESSES)
        page.goto(session.url)
        expect(display(page)).to_contain_text("Camel Up")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def display(page):
    return page.get_by_role("log", name="Display")


def test_a_click_rolls_with_light_and_sound_and_the_power_switch_loses_nothing(start, open_page):
    page = open_page(start())
    page.get_by_role("button", name="Capstone").click()
    expect(display(page)).to_have_text(DIE)
    rolled = display(page).text_content()
    expect(page.locator(".pips i[style*=background]:visible")).to_have_count(3 * int(rolled.split()[1]))
    assert page.locator("#matrix .lit").count() > 20 and page.evaluate("notes") > 5
    lit, copied = page.evaluate(f"[...document.querySelectorAll('canvas')].map({LIT_OLED_PIXELS})")
    assert lit == copied > 1000

    power = page.get_by_role("switch", name="Power")
    power.click()
    expect(power).not_to_be_checked()
    expect(display(page)).to_have_text("")
    assert page.locator(".lit").count() == page.locator("#oled").evaluate(LIT_OLED_PIXELS) == 0
    power.click()
    expect(display(page)).to_have_text(rolled)

    page.get_by_role("button", name="Sound").click()
    notes = page.evaluate("notes")
    page.keyboard.press("Enter")  # this must press OK, not the button that was clicked last
    expect(display(page)).to_contain_text("New game")
    assert page.evaluate("notes") == notes


def test_the_keyboard_works_every_key_and_holds(start, open_page):
    page = open_page(start())
    page.keyboard.press("Space")
    expect(display(page)).to_have_text(DIE)
    page.keyboard.down("Backspace")
    expect(display(page)).to_contain_text("Undone")
    page.evaluate("dispatchEvent(new Event('blur'))")
    expect(page.locator(".pressed")).to_have_count(0)
    page.keyboard.up("Backspace")

    page.keyboard.press("?")
    page.keyboard.press("Space")  # closes the help, and rolls nothing
    expect(page.get_by_role("dialog")).to_be_hidden()
    for key, shown in (
        ("Enter", "New game"),
        ("ArrowRight", "1>"),
        ("ArrowRight", "2>"),
        ("ArrowLeft", "1>"),
        ("Escape", "Press the capstone"),
    ):
        page.keyboard.press(key)
        expect(display(page)).to_contain_text(shown)

    for digit in "18":
        page.keyboard.down(digit)
    expect(page.locator(".pressed")).to_have_text(["1", "8"])
    page.get_by_role("button", name="OK").focus()
    page.keyboard.press("Space")
    expect(display(page)).to_contain_text("New game")


def test_every_key_of_a_phone_is_in_reach_and_upright_it_fits_a_finger(start, open_page):
    page = open_page(start(), **PHONE)
    for size in UPRIGHT + SIDEWAYS + CRAMPED:
        width, height = size
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.locator("nav > *, .device button").evaluate_all(
            """buttons => buttons.map(button => {
                const box = button.getBoundingClientRect();
                const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
                return [button.innerText, !!button.closest(".switches"), button.contains(top), box.toJSON()];
            })"""
        )
        assert len(boxes) == 19
        for name, is_switch, on_top, box in boxes:
            assert box["left"] >= 0 and box["right"] < width + 0.5, (size, name)
            assert (on_top and box["bottom"] <= height) or (is_switch and size in CRAMPED), (size, name)
            assert min(box["width"], box["height"]) >= 44 or size in SIDEWAYS, (size, name)


def test_the_parts_are_drawn_to_one_scale_in_any_window_and_the_copy_is_larger(start, open_page):
    page = open_page(start())
    parts = {"#matrix": geometry.MATRIX, "#true-oled": geometry.DISPLAY, ".pyramid": geometry.PYRAMID}
    keys = {f"[data-key='{key}']": box for key, box in geometry.KEYS.items()}
    for size in [*DESKTOP, *UPRIGHT, *SIDEWAYS, *CRAMPED]:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        deck = page.locator(".deck img").bounding_box()
        scale = deck["width"] / geometry.DECK.width
        for selector, (x, y, width, depth) in (parts | keys if size in DESKTOP else parts).items():
            left, top = geometry.from_corner((x - width / 2, y + depth / 2))
            expected = [deck["x"] + left * scale, deck["y"] + top * scale, width * scale, depth * scale]
            drawn = list(page.locator(selector).bounding_box().values())
            assert drawn == pytest.approx(expected, abs=0.1), (size, selector)
        assert page.locator("#oled").bounding_box()["width"] > 1.9 * geometry.DISPLAY.width * scale, size
        expect(page.get_by_text("The display, enlarged")).to_be_in_viewport(ratio=1)


def test_the_link_to_the_table_screen_opens_by_keyboard_and_presses_nothing(start, open_page):
    session = start()
    page = open_page(session)
    page.get_by_role("link", name="Table screen").focus()
    with page.context.expect_page() as opened:
        page.keyboard.press("Enter")
    expect(opened.value.get_by_role("heading", name="Game night")).to_be_visible()
    assert page.evaluate("presses") == []


def test_one_click_asks_to_invite_phones_and_opens_the_table_screen(start, open_page):
    page = open_page(start())
    page.route("**/api/send", lambda route: route.fulfill(json=[]))  # a test opens no real network
    with page.context.expect_page() as opened, page.expect_request("**/api/send") as asked:
        page.get_by_role("link", name="Invite phones").click()
    assert asked.value.post_data_json == {"type": "invite"}
    expect(opened.value.get_by_role("heading", name="Game night")).to_be_visible()


def test_a_phone_plays_by_touch(start, open_page):
    page = open_page(start(), **PHONE)
    page.get_by_role("button", name="OK").tap()
    expect(display(page)).to_contain_text("New game")
    page.get_by_role("button", name="Right").evaluate("button => button.click()")  # as a screen reader does
    expect(display(page)).to_contain_text("1>")


class Fingers:
    """Touches that go through the browser's own handling of scrolls. The page's time stands still."""

    def __init__(self, page):
        self.page = page
        self.browser = page.context.new_cdp_session(page)
        self.points = []
        page.locator("body").evaluate(COUNT_FINGERS)
        page.clock.install(time=0)
        page.clock.pause_at(3600)

    def send(self, kind):
        self.browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": self.points})
        if kind != "touchMove":  # the browser answers before the page has heard
            expect(self.page.locator("body")).to_have_attribute("data-fingers", str(len(self.points)))

    def land(self, key):
        box = self.page.locator(f"[data-key='{key}']").bounding_box()
        middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.points.append({"id": len(self.points), **middle})
        self.send("touchStart")

    def slide(self, right, down):
        self.points[-1]["x"] += right
        self.points[-1]["y"] += down
        self.send("touchMove")

    def lift(self):
        self.points = []
        self.send("touchEnd")

    def presses_after(self, duration_ms):
        self.page.clock.run_for(duration_ms)
        return self.page.evaluate("presses.splice(0)")


def test_a_swipe_presses_nothing_but_a_tap_and_a_hold_do(start, open_page):
    page = open_page(start(), **PHONE)
    fingers = Fingers(page)
    for key, right, down in (("capstone", 0, -20), ("capstone", 20, 0), ("4", -20, 0), ("back", 0, 20)):
        fingers.land(key)
        assert not fingers.presses_after(100)
        for _ in range(3):
            fingers.slide(right, down)
        fingers.lift()
        assert not fingers.presses_after(1000), key

    fingers.land("capstone")
    fingers.slide(3, 3)  # no finger is quite still
    fingers.lift()
    assert fingers.presses_after(0) == ["capstone"]

    fingers.land("7")
    fingers.land("2")
    fingers.points.pop(0)
    fingers.send("touchEnd")  # lifts the later finger first
    assert fingers.presses_after(0) == ["7", "2"]
    fingers.lift()

    fingers.land("back")
    assert fingers.presses_after(250) == ["back"]
    expect(page.locator('.pressed[data-key="back"]')).to_have_count(1)
    fingers.lift()
    expect(page.locator(".pressed")).to_have_count(0)


@pytest.mark.parametrize(("options", "press"), [({}, "click"), (PHONE, "tap")], ids=["mouse", "touch"])
def test_one_press_starts_the_self_test_with_the_power_on_or_off(start, open_page, options, press):
    page = open_page(start(), **options)
    for before, shown in (("Power", ""), ("OK", re.compile("thin line", re.IGNORECASE))):
        getattr(page.locator(".device button", has_text=before), press)()
        expect(display(page)).to_have_text(shown)
        getattr(page.get_by_role("button", name="Self-test"), press)()
        expect(display(page)).to_contain_text("test everything")


def test_help_on_a_phone_starts_at_its_top_names_no_keyboard_and_closes_by_a_tap_outside(start, open_page):
    page = open_page(start(), **PHONE)
    help = page.get_by_role("dialog")
    for width, height in ((360, 640), (640, 360)):
        page.set_viewport_size({"width": width, "height": height})
        page.get_by_role("button", name="Help").tap()
        expect(help.get_by_text("This is the firmware")).to_be_in_viewport(ratio=1)
        expect(help.locator("kbd:visible")).to_have_count(0)
        help.get_by_text("Mutes").tap()
        expect(help.get_by_role("button", name="Close")).to_be_in_viewport()
        page.touchscreen.tap(width / 2, height - 20)
        expect(help).to_be_hidden()
    assert page.evaluate("presses") == []


def test_space_rolls_after_help_however_the_keyboard_closed_it(start, open_page):
    page = open_page(start())
    for closing in ("Escape", "Enter", "Space"):
        page.get_by_role("button", name="Help").focus()
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog").get_by_text("Space")).to_be_visible()
        page.keyboard.press(closing)
        page.keyboard.press("Space")
        expect(page.get_by_role("dialog")).to_be_hidden()
        assert page.evaluate("presses.splice(0)") == ["capstone"], closing


def test_the_page_says_when_the_simulator_is_gone_and_finds_it_again(start, open_page):
    session = start()
    page = open_page(session)
    session.close()
    expect(page.get_by_role("status")).to_contain_text("not running")
    start(port=session.port)
    expect(page.get_by_role("switch", name="Power")).to_be_checked()
    page.keyboard.press("Space")
    expect(display(page)).to_have_text(DIE)


def test_the_touch_board_shows_its_pixels_and_takes_the_mouse_fingers_and_keys(start, open_page):
    page = open_page(start("--board", "cyd"), has_touch=True)
    true_size = page.locator(".true-size canvas")
    assert [true_size.bounding_box()[side] for side in ("width", "height")] == [240, 320]
    expect(page.get_by_role("button", name="Key 1")).to_be_hidden()
    page.keyboard.press("Space")
    expect(display(page)).to_have_text(DIE)
    colours = "canvas => new Set(canvas.getContext('2d').getImageData(0, 0, 240, 320).data).size"
    assert true_size.evaluate(colours) > 10
    for press, name, shown in (("click", "Menu", "New game"), ("tap", "New game", "Sasquatch")):
        page.wait_for_timeout(1000)  # a button that has only just appeared takes no touch
        getattr(page.get_by_role("button", name=name), press)()
        expect(page.get_by_role("button", name=shown)).to_be_visible()
    page.get_by_role("button", name="Leave").evaluate("button => button.click()")  # as a screen reader does
    expect(page.get_by_role("button", name="New game")).to_be_visible()
