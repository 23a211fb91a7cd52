"""The page in real Chromium."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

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
        page.add_init_script(COUNT_NOTES)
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
    expect(page.locator(".pips circle[style*=fill]")).to_have_count(2 * int(rolled.split()[1]))
    assert page.locator("#matrix .lit").count() > 20 and page.evaluate("notes") > 5
    assert page.locator("#oled").evaluate(LIT_OLED_PIXELS) > 1000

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
        ("Enter", "1>"),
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


@pytest.mark.parametrize("size", [(360, 740), (800, 360)])
def test_a_phone_fits_the_device_and_plays_by_touch(start, open_page, size):
    width, height = size
    page = open_page(start(), viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)
    for button in page.locator(".device button").all():
        box = button.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= width and box["y"] + box["height"] <= height
    page.get_by_role("button", name="OK").tap()
    expect(display(page)).to_contain_text("1>")
    page.get_by_role("button", name="Right").evaluate("button => button.click()")  # as a screen reader does
    expect(display(page)).to_contain_text("2>")


def test_the_page_says_when_the_simulator_is_gone_and_finds_it_again(start, open_page):
    session = start()
    page = open_page(session)
    session.close()
    expect(page.get_by_role("status")).to_contain_text("not running")
    start(port=session.port)
    expect(page.get_by_role("switch", name="Power")).to_be_checked()
    page.keyboard.press("Space")
    expect(display(page)).to_have_text(DIE)
