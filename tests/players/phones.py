"""People at the table's pages in Chromium. They find things by their words, and their taps are counted."""

from playwright.sync_api import expect

from tests.host.table.browsing import PHONE
from tests.support.table import PATIENCE_S

expect.set_options(timeout=PATIENCE_S * 1000)

_COUNT_TAPS = """
    window.taps = 0;
    addEventListener("pointerdown", () => taps++, true);
"""


def front(page):
    """The open sheet, or else the page."""
    return page.locator("dialog[open], body:not(:has(dialog[open])) main")


def tap(page, *names):
    for name in names:
        front(page).get_by_role("button", name=name).first.click()


def taps_on(phone):
    return phone.evaluate("taps")


def scanned(browser, table):
    return browser.open(table.join_url, PHONE, _COUNT_TAPS, reduced_motion="reduce")


def type_name(phone, name):
    phone.get_by_label("What is your name?").tap()
    phone.keyboard.insert_text(name)
    tap(phone, "Join")


def joined(browser, table, name):
    phone = scanned(browser, table)
    type_name(phone, name)
    expect(phone.locator(".me")).to_contain_text(name)
    return phone


def fill(page, **fields):
    """Each is a list or a field whose label begins so."""
    for label, value in fields.items():
        field = front(page).locator("label", has_text=label.replace("_", " ")).locator("input, select").first
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))


def says(page, words):
    expect(front(page)).to_contain_text(words)


def act(table, page, *names):
    """Taps, and waits until the game has changed and the page knows it."""
    version = table.state()["version"]
    tap(page, *names)
    expect(page.locator("body[data-sending]")).to_have_count(0)
    assert page.locator(".refusal").all_inner_texts() == []
    state = table.state()
    assert state["version"] != version
    return state
