"""The site

Chromium runs with its CPU slowed four times, and the site comes from loopback. The firmware is on the page's
own thread, so it is slowed too. A press is timed from its event until the page has been given the firmware's
first answer: a light, a lit button or a note, after any move is stored. Idle is a minute after the last
press, at full speed.
"""

import gzip
import time

from playwright.sync_api import sync_playwright

from tests.host.site.browsing import PHONE, STOPPED_CLOCK, TABLET, Panel, built, served
from tests.players.camel_up.referee import roll
from tests.players.menus import new_game
from tests.support.tools import chromium

from . import Figure

_SLOWER = 4
_METHOD = "the page's clock in Chromium, slowed four times"
_PRESSES = 12
_LEFT_S = 62
_IDLE_S = 10
_TIMING = """
    window.delays = [];
    let pressedAt = null;
    addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp), true);
    // The firmware answers each press with a click, and the page reads a view's notes once it has drawn it.
    const parse = JSON.parse;
    JSON.parse = (json) => {
        const view = parse(json);
        if (!view.notes?.some(([, hertz, duty]) => duty && hertz === 2400)) return view;
        view.notes[Symbol.iterator] = () => {
            if (pressedAt !== null) delays.push(performance.now() - pressedAt);
            pressedAt = null;
            return view.notes.values();
        };
        return view;
    };
    addEventListener("DOMContentLoaded", () => new MutationObserver(() => {
        if (text.textContent.includes("Press the")) window.readyAt ??= performance.now();
    }).observe(text, { childList: true }));
"""


def _slowed(context, url):
    page = context.new_page()
    session = context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWER})
    page.add_init_script(_TIMING)
    page.goto(url)
    page.wait_for_selector("#text:not(:empty)", state="attached")
    return page, session


def _press(page, key):
    page.locator(f"[data-key='{key}']:visible").first.tap()


def _delays(page):
    return page.evaluate("delays.splice(0)")


def _with_bots(browser, url, size):
    """A browser in which a leg of Camel Up has just begun, against strong bots."""
    context = browser.new_context(**size)
    page = context.new_page()
    page.add_init_script(STOPPED_CLOCK)
    page.goto(url)
    panel = Panel(page)
    if size is PHONE:
        page.click("#other-board")
        panel.wait(1000)
    new_game(panel, "Camel Up", "Referee", 8, bots=range(1, 8))
    roll(panel)
    if size is PHONE:
        page.click("#other-board")
    page.close()
    return context


def _cpu_s(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(process["cpuTime"] for process in processes)


def _board(browser, url, size, name):
    with browser.new_context(**size) as context:
        page, session = _slowed(context, url)
        page.locator("#text", has_text="Press the").wait_for(state="attached")
        ready_s = page.evaluate("readyAt") / 1000
        yield Figure(f"{name}: ready to roll, on a first visit", ready_s, "s", method=_METHOD, at_most=3)
        for _ in range(_PRESSES):
            _press(page, "capstone")
            time.sleep(2)
        yield Figure(
            f"{name}: a roll answered, at worst", max(_delays(page)), "ms", method=_METHOD, at_most=50
        )
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        time.sleep(_LEFT_S)
        before = _cpu_s(browser)
        time.sleep(_IDLE_S)
        idle = 100 * (_cpu_s(browser) - before) / _IDLE_S
        yield Figure(f"{name}: idle", idle, "% of a core", method="all of Chromium's processes", at_most=2)
    with _with_bots(browser, url, size) as context:
        page, _ = _slowed(context, url)
        time.sleep(2)
        for _ in range(_PRESSES):  # through the pages of odds and the hint
            _press(page, "right")
            time.sleep(0.6)
        worst = max(_delays(page))
        yield Figure(
            f"{name}: a press answered while the odds think", worst, "ms", method=_METHOD, at_most=50
        )
        _press(page, "back")
        time.sleep(0.6)
        _press(page, "capstone")
        time.sleep(4)
        _delays(page)
        for key in ("right", "back") * (_PRESSES // 2):  # Back sets the bot going again
            _press(page, key)
            time.sleep(0.6)
        worst = max(_delays(page))
        yield Figure(f"{name}: a press answered while a bot thinks", worst, "ms", method=_METHOD, at_most=50)


def measure():
    packed = sum(len(gzip.compress(content)) for content in built().values())
    yield Figure("To download", packed / 1000, "KB", method="every file, by gzip", at_most=600)
    with served() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        yield from _board(browser, server.url, PHONE, "Touch board")
        yield from _board(browser, server.url, TABLET, "Full pyramid")
