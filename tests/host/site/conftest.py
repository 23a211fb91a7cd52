import pytest
from playwright.sync_api import sync_playwright

from .browsing import STOPPED_CLOCK, TABLET, Panel, served


@pytest.fixture(scope="module")
def browser(chromium, wasm_micropython):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def server(wasm_micropython):
    with served() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens the site in a new browser, or `beside` a page. None may throw, or ask another site."""
    errors, contexts = [], []

    def note(message):
        if message.type == "error" or "Traceback" in message.text:
            errors.append(message.text)

    def visit(size=TABLET, script="", beside=None, real_time=False, offline=False):
        if not beside:
            contexts.append(browser.new_context(**size, service_workers="allow" if offline else "block"))
            contexts[-1].on("request", lambda asked: asked.url.startswith(server.url) or errors.append(asked))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", errors.append)
        page.on("console", note)
        page.add_init_script(("" if real_time else STOPPED_CLOCK) + script)
        page.goto(server.url)
        return page if real_time else Panel(page)

    yield visit
    for context in contexts:
        context.close()
    assert not errors
