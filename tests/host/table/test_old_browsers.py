"""The oldest browsers that package.json names: Chromium plays one, and the linters know the rest."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from pyramid_host import Library
from pyramid_host._pages import document
from pyramid_host._records.reader import parse_record
from pyramid_host._review.page import review_page
from tests.games.tables import record_text
from tests.host.table.browsing import PHONE, STAGED, TV, flaws, launched, tell
from tests.host.table.samples import states
from tests.support import tools
from tests.support.table import LiveTable

pytestmark = pytest.mark.long

ONE_STACK = parse_record(record_text("camel-up", 3, "start 5:RGBYPKW;Ana ticket red"))[0]
NEWER_CSS = re.compile(
    r"(?<=\d)(cq[a-z]+|[dsl]v[hw])\b|(?<=:)(has|is|where)(?=\()|\b(container|color-mix|subgrid|importmap)\b"
    r"|(?<![-\w])(aspect-ratio|translate|rotate|scale)(?=:)"
)
WITHOUT_NEWER_SCRIPT = """
    delete Array.prototype.at; delete String.prototype.at; delete Array.prototype.findLast;
    delete Object.hasOwn; delete window.structuredClone;
    for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
"""
NOTICE = "getComputedStyle(document.documentElement, '::before').content"


def as_on_chromium_87(text):
    return NEWER_CSS.sub("unknown", text)


def as_on_chromium_86(text):
    return re.sub(r"\binset:", "unknown:", as_on_chromium_87(text))


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    with LiveTable(Library(tmp_path_factory.mktemp("library"))) as table, launched(chromium) as browser:
        table.power_off()
        yield browser, table.url


def aged(site, size, age):
    browser, url = site
    page = browser.open(url + "phone" * (size is PHONE), size, STAGED + WITHOUT_NEWER_SCRIPT)
    page.route(
        "**/*.css", lambda route: route.fulfill(content_type="text/css", body=age(route.fetch().text()))
    )
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    return page


def saved(site, folder, text, size):
    (folder / "page.html").write_text(text, encoding="utf-8")
    return site[0].open((folder / "page.html").as_uri(), size, offline=True, bypass_csp=True)


def check_the_race(page, size):
    boxes = [piece.bounding_box() for piece in page.locator(".piece").all()]
    tops = sorted(box["y"] for box in boxes)
    assert len(tops) == 7
    assert all(lower - upper > boxes[0]["height"] / 3 for upper, lower in zip(tops, tops[1:], strict=False))
    rows = {space.bounding_box()["y"] for space in page.locator(".space").all()}
    assert len(rows) == (1 if size is TV else 2)
    assert page.evaluate(NOTICE) == "none"


@pytest.mark.parametrize("size", [TV, PHONE], ids=["tv", "phone"])
def test_every_camel_of_a_stack_shows_and_a_tv_gets_its_own_layout(site, size, tmp_path):
    page = aged(site, size, as_on_chromium_87)
    tell(page, list(states(ONE_STACK, 0 if size is PHONE else None))[-1])
    check_the_race(page, size)
    assert flaws(page) == []
    review = saved(site, tmp_path, as_on_chromium_87(review_page(ONE_STACK)), size)
    review.get_by_role("button", name="Next").click()
    check_the_race(review, size)
    assert site[0].errors == []


def test_the_layout_follows_the_window(site):
    page = aged(site, TV, as_on_chromium_87)
    tell(page, list(states(ONE_STACK, None))[-1])
    for width, size in ((1280, "16px"), (1600, "20px"), (600, "16px")):
        page.set_viewport_size({"width": width, "height": 1080})
        expect(page.locator(".board")).to_have_css("font-size", size)
    expect(page.locator(".wide")).to_have_count(0)


def test_a_sheet_opens_and_closes_with_no_dialog_element(site):
    page = aged(site, TV, as_on_chromium_87)
    tell(page, list(states(ONE_STACK, None))[-1])
    page.get_by_role("button", name="Host").click()
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert site[0].errors == []


def test_an_older_browser_is_told_so(site, tmp_path):
    pages = [aged(site, size, as_on_chromium_86) for size in (TV, PHONE)]
    pages.append(saved(site, tmp_path, as_on_chromium_86(document("League", "", [])), PHONE))
    for page in pages:
        assert "This browser is too old" in page.evaluate(NOTICE)


def linted(program, *arguments, text):
    command = [tools.node(), tools.node_modules() / program, *arguments]
    done = subprocess.run(command, input=text, cwd=tools.ROOT, capture_output=True, text=True)
    return json.loads(done.stdout or done.stderr)[0]


def test_the_linter_refuses_newer_css():
    planted = [
        "a { width: 5cqw; }",
        "a { height: 100dvh; }",
        "@container (min-width: 9px) { }",
        "@layer base;",
        "@media (width < 9px) { }",
        "a:has(b) { top: 0; }",
        "a :is(b, i) { top: 0; }",
        "a { aspect-ratio: 2; }",
        "a { translate: 1px; }",
        "a { color: color-mix(in srgb, red, blue); }",
        "a { & b { top: 0; } }",
        "a { overflow: clip; }",
        "a { align-items: end; }",
        "a { grid-template-columns: subgrid; }",
        "a { text-wrap: balance; }",
    ]
    text = "\n".join([*planted, "a { inset: 0; }"])
    found = linted("stylelint/bin/stylelint.mjs", "--formatter=json", "--stdin-filename=a.css", text=text)[
        "warnings"
    ]
    assert {each["line"] for each in found} == set(range(1, len(planted) + 1))


def test_the_linter_refuses_newer_javascript():
    planted = ["structuredClone(1);", "Object.hasOwn({}, 1);", "/(?<=a)b/.test('');", "class A { static {} }"]
    text = "\n".join([*planted, "new ResizeObserver(() => {});"])
    found = linted("eslint/bin/eslint.js", "--format=json", "--stdin", text=text)["messages"]
    lines = {each["line"] for each in found if each["ruleId"] in ("compat/compat", "no-restricted-syntax")}
    assert lines == set(range(1, len(planted) + 1))
