"""The key card prints on one page."""

import re

from playwright.sync_api import sync_playwright

from hardware.generated import ROOT
from pyramid_rules.catalog import GAMES


def test_it_names_every_game_and_fills_one_page_of_either_paper(chromium):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto((ROOT / "docs" / "key-card.html").as_uri())
        headings = " ".join(page.locator("h2").all_inner_texts())
        papers = [page.pdf(format=paper) for paper in ("A4", "Letter")]
    assert all(game.title.decode() in headings for game in GAMES)
    assert [len(re.findall(rb"/Type\s*/Page\b", paper)) for paper in papers] == [1, 1]
