"""Every link, anchor and picture in the README and the docs leads somewhere, and every picture is shown."""

import re
from functools import cache

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "hardware" / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@cache
def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link, with the file and the anchor that it names."""
    for link in re.findall(r'(?:\]\(|src=")([^)"\s]+)', prose(page)):
        path, _, anchor = link.partition("#")
        if ":" not in path:
            yield link, (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_resolve(page):
    broken = [
        link
        for link, file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_picture_is_shown_and_the_readme_lists_every_page():
    shown = {file for page in PAGES for _, file, _ in links(page)}
    assert set((ROOT / "docs" / "images").iterdir()) - shown == set()
    assert set(PAGES[2:]) - {file for _, file, _ in links(PAGES[0])} == set()
