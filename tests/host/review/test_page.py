"""The page: what it holds, and how it works in Chromium with the network off."""

import json
import re
from dataclasses import replace

import pytest

from pyramid_host._pages.sources import source
from pyramid_host._records.reader import parse_record
from pyramid_host._review.page import review_page
from tests.host.review.games import NEAR_THE_END, first, wild_game
from tests.host.table.browsing import PHONE, barriers, launched
from tests.host.table.samples import a_game, levels

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
AWKWARD = [
    "</script><script>alert(1)</script>",
    "<!--<script>",
    "[red]:smile:\\",
    "__proto__",
    "W" * 240,
    "عبد",
]


def script(page, attribute):
    return json.loads(re.search(f"<script [^>]*{attribute}[^>]*>(.*?)</script>", page)[1])


@pytest.mark.parametrize(
    "then",
    ["", "Cho tile 5 +\nAna roll blue 1\n", "Cho winner ?\nAna roll red 1\n", "drop track\nroll red 1\n"],
)
def test_a_card_that_is_still_face_down_leaves_no_trace(then):
    texts = [NEAR_THE_END + f"Ana loser {colour}\nBen loser green\n{then}" for colour in ("blue", "red", "?")]
    assert len({review_page(parse_record(text)[0]) for text in texts}) == 1


def test_the_cards_of_a_finished_game_are_shown():
    page = review_page(parse_record(NEAR_THE_END + "Ana winner yellow\nBen roll red 1\n")[0])
    assert "Ana chose yellow on the winner pile in leg 1. Best was red on the winner pile." in page


def test_the_table_screens_own_files_draw_the_game():
    page = review_page(first(wild_game(1), 2))
    assert source("_games/camel_up/page.js").rpartition("export ")[2] in page
    assert "importmap" not in page


def test_a_name_is_only_text():
    page = review_page(replace(first(wild_game(1, 6), 12), names=AWKWARD))
    assert page.count("<script") == page.count("</script") == 2 and "<!--" not in page
    assert [seat["name"] for seat in script(page, 'id="data"')["seats"]] == AWKWARD


@pytest.fixture
def opened(chromium, tmp_path):
    with launched(chromium) as browser:

        def open_page(record, size, **options):
            path = tmp_path / "review.html"
            path.write_text(review_page(record), encoding="utf-8")
            return browser.open(path.as_uri(), size, offline=True, **options)

        yield open_page
        assert not browser.errors


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.long
@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")])
def test_a_race_is_stepped_through(opened, size, scheme):
    record = wild_game(1, 6, face_down=0.5)
    page = opened(record, size, color_scheme=scheme, reduced_motion="reduce")
    assert page.locator(".piece").count() == 7 and page.locator(".graph").count() == 4
    page.get_by_role("button", name="Next").click()
    assert page.inner_text("#deed").startswith("Ana ")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#deed").startswith("Ben ")
    page.get_by_role("button", name="Back").click()
    assert page.input_value("#moment") == "2"

    costliest = page.locator(".highlights li", has_text="lost").first
    costliest.get_by_role("button").click()
    assert f"Lost {costliest.locator('b').inner_text().split()[0]}" in page.inner_text("#note")
    assert abs(page.locator("#board").bounding_box()["y"]) < 2
    assert fits(page) and not barriers(page)

    plot = page.locator(".plot").first
    plot.click(position={"x": plot.bounding_box()["width"] - 0.6, "y": 100})
    page.keyboard.press("ArrowRight")
    assert "win" in page.locator(".headline").inner_text()


@pytest.mark.long
def test_every_game_and_level_is_drawn_from_start_to_end(opened):
    awkward = replace(wild_game(2, 6), names=AWKWARD)
    for record in (awkward, first(awkward, 0), *(a_game(*level) for level in levels())):
        page = opened(record, PHONE)
        for key in ("Home", "PageUp", "End"):
            page.press("#moment", key)
            assert page.locator(".headline").inner_text() and fits(page), record
        assert page.locator(".graph").count() or not (record.seats and record.moves)
        page.context.close()


@pytest.mark.long
def test_with_no_script_all_but_the_board_is_there(opened):
    page = opened(wild_game(1), PHONE, java_script_enabled=False)
    assert page.locator("polyline").count() == 18 and page.locator("#no-script").is_visible()
    assert page.get_by_text("The biggest upset").is_visible() and not page.get_by_role("button").count()
