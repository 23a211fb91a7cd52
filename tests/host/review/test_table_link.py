"""The table screen's link to a finished game's review."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from pyramid_host._records.reader import parse_record
from pyramid_host._review import page as pages
from pyramid_host._review import review
from pyramid_host._table.reviewer import Reviewer
from tests.host.review.games import NEAR_THE_END
from tests.host.table.browsing import PHONE, TV, launched
from tests.support.table import LiveTable

FINISHED = parse_record(NEAR_THE_END + "Ana winner yellow\nBen roll red 1\n")[0]


def test_only_a_finished_game_has_a_review_and_only_for_those_let_in(library):
    with LiveTable(library, FINISHED) as table:
        assert table.await_state(over=True)["review"] == "/review"
        status, headers, body = table.get(f"{table.url}review")
        assert status == 200 and b"Ana chose yellow" in body and headers["Cache-Control"] == "no-store"
        with_token = table.join_url.replace("phone?", "review?")
        assert table.get(with_token)[::2] == (200, body)
        assert table.get(with_token.partition("?")[0])[0] == 403
        table.undo()
        assert table.await_state(over=False)["review"] is None
        assert table.get(f"{table.url}review")[0] == 404


def test_a_page_is_made_once_off_the_loop_and_given_up_for_another(monkeypatch):
    threads, go_on = [], threading.Event()
    other = parse_record(NEAR_THE_END + "Ana roll red 1\n")[0]

    def slow_review(record, progress):
        threads.append(threading.current_thread())
        assert go_on.wait(30)
        progress(0.5)
        return review.Review(record, SimpleNamespace(players=[]))

    async def ask():
        reviewer = Reviewer()
        waiting = [asyncio.create_task(reviewer.page(each)) for each in (other, FINISHED, FINISHED)]
        await asyncio.sleep(0)
        go_on.set()
        return [*await asyncio.gather(*waiting), await reviewer.page(FINISHED)]

    monkeypatch.setattr(review, "review_of", slow_review)
    monkeypatch.setattr(pages, "page_of", lambda made: str(len(made.record.moves)))
    assert asyncio.run(ask()) == [None, *[b"%d" % len(FINISHED.moves)] * 3]
    assert len(threads) == 2 and threading.current_thread() not in threads


@pytest.mark.long
def test_the_link_shows_progress_and_opens_a_page_that_leads_back(library, chromium, monkeypatch):
    go_on, review_of = threading.Event(), review.review_of

    def slow_review(record, progress):
        progress(0.4)
        assert go_on.wait(30)
        return review_of(record, progress)

    monkeypatch.setattr(review, "review_of", slow_review)
    with LiveTable(library, FINISHED) as table, launched(chromium) as browser:
        screen, phone = browser.open(table.url, TV), browser.open(table.join_url, PHONE)
        for page in (screen, phone):
            page.get_by_role("link", name="Review the game").click()
            page.get_by_text("Reviewing the game… 40%").wait_for()
        go_on.set()
        for page, path in ((screen, "/table"), (phone, "/phone")):
            page.get_by_role("button", name="Next").click()
            assert page.locator(".piece").count() == 7
            page.get_by_role("link", name="Back to the game").click()
            page.get_by_role("link", name="Review the game").wait_for()
            assert page.url.endswith(path)
        assert not browser.errors
