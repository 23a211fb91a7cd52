"""Opens the pages in Chromium, and inspects them."""

import json
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import tools

_FLAWS = Path(__file__).with_name("flaws.js").read_text(encoding="utf-8")
_AXE_OPTIONS = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}
TV = {"viewport": {"width": 1920, "height": 1080}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# In place of the server's socket: `tell(state)` feeds the page, and `sent` has what it asked for.
STAGED = """
    window.sent = [];
    window.WebSocket = class {
        constructor() { window.socket = this; }
        send(text) { sent.push(JSON.parse(text)); }
        close() {}
    };
    window.tell = (text) => socket.onmessage({ data: text });
    setInterval(() => window.socket && tell('{"type": "alive"}'), 1000);
"""


class Browser:
    """`errors` has whatever a page threw, was refused by its security policy, or asked of another host."""

    def __init__(self, browser):
        self._browser = browser
        self.errors = []

    def open(self, url, size, script="", fake_clock=False, **options):
        context = self._browser.new_context(**size, **options)
        if fake_clock:  # it stands still until `page.clock` moves it
            context.clock.install(time=0)
            context.clock.pause_at(3600)
        page = context.new_page()
        origin = "/".join(url.split("/")[:3])
        page.on("pageerror", self.errors.append)
        page.on("dialog", self.errors.append)
        page.on("console", self._note)
        page.on("request", lambda request: request.url.startswith(origin) or self.errors.append(request))
        page.add_init_script(script)
        page.goto(url)
        return page

    def _note(self, message):
        reconnecting = "WebSocket" in message.text or "/api/poll" in message.location["url"]
        if message.type == "error" and not (reconnecting or message.location["url"].endswith("/tv")):
            self.errors.append(message.text)


@contextmanager
def launched(chromium):
    with sync_playwright() as playwright:
        yield Browser(playwright.chromium.launch(executable_path=chromium))


def tell(page, state):
    page.evaluate("text => tell(text)", json.dumps(state))


def barriers(page):
    """What axe-core finds against WCAG 2.2 AA and its own best practices."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((tools.node_modules() / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    found = page.evaluate("options => axe.run(options).then(all => all.violations)", _AXE_OPTIONS)
    return [(each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"]]


def flaws(page):
    """On a TV, 22 pixels are about 14 mm of a 55 inch screen. A camel's letter also has its colour."""
    on_tv = page.viewport_size["width"] > 900
    limits = (22, 20, 36, False) if on_tv else (14, 11, 44, True)
    names = "smallestText", "smallestArtText", "smallestButton", "scrolls"
    return page.evaluate(_FLAWS, dict(zip(names, limits, strict=True)))
