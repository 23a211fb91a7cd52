"""Nothing is lost: reloads, killed tabs, second tabs, bad storage, no network, updates and saved files."""

import json

import pytest
from playwright.sync_api import expect

from pyramid_host._library.journals import decode, encode
from pyramid_host._site.browser.saved_file import Saved
from pyramid_host._site.build import site_files
from tests.players.camper_damper import referee as camper
from tests.players.menus import through_menu
from tests.support.saves import camel_game

from .browsing import PHONE

pytestmark = pytest.mark.long
expect.set_options(timeout=30_000)

# While `window.failure` is set, every write fails with an error of that name.
FAILING = """
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        if (!window.failure) return put.apply(this, given);
        this.transaction.abort();
        throw new DOMException("", failure);
    };
"""
REFUSED = """
    for (const name of ["indexedDB", "localStorage"]) {
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
    }
"""
# Tells the page of a finished write only when `window.finish` is called.
SLOW = """
    const { set } = Object.getOwnPropertyDescriptor(IDBTransaction.prototype, "oncomplete");
    Object.defineProperty(IDBTransaction.prototype, "oncomplete", {
        set(done) { set.call(this, () => (window.slow ? (window.finish = done) : done())); },
    });
"""


def roll(panel):
    panel.tap("capstone")
    panel.wait(1500)
    return panel.text()


def moves(panel):
    return decode(panel.journals()[-1]).record.moves


def await_offline(panel):
    panel.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    expect(panel.page.locator("#offline")).to_contain_text("works with no network")


def test_a_reload_at_every_move_resumes_at_that_move(visit):
    panel = visit()
    camper.begin(panel, 2)
    tap, reloads = panel.tap, []

    def tap_and_reload(key):
        before = moves(panel)
        tap(key)
        if moves(panel) != before:
            shown = panel.text()[:5]
            panel.reload()
            assert panel.text()[:5] == shown
            reloads.append(key)

    panel.tap = tap_and_reload
    camper.finish(panel)
    assert len(reloads) == len(moves(panel)) - 1 > 4


def test_a_move_is_shown_only_once_it_is_stored_and_outlives_a_killed_tab(visit):
    panel = visit(script=SLOW)
    camper.begin(panel, 2)
    before = panel.text()
    panel.page.evaluate("window.slow = true")
    panel.tap("1")
    panel.wait(2000)
    assert panel.text() == before
    panel.page.evaluate("window.slow = false; finish()")
    panel.wait(200)
    after = panel.text()
    assert after[0] != before[0]
    with panel.page.expect_event("crash"), pytest.raises(Exception, match="crash|ERR_ABORTED"):
        panel.page.goto("chrome://kill")
    assert visit(beside=panel).text()[:5] == after[:5]


@pytest.mark.parametrize("told", [True, False])
def test_a_second_tab_takes_over_and_the_first_writes_no_more(told, visit):
    first = visit(
        script="" if told else 'addEventListener("storage", (event) => event.stopImmediatePropagation())'
    )
    shown = roll(first)
    second = visit(beside=first)
    assert second.text() == shown
    later = roll(second)
    stored = second.stored()
    assert roll(first)[0] in (shown[0], "Rolling...")
    expect(first.page.get_by_text("open in another tab")).to_be_visible()
    assert second.stored() == stored
    with first.page.expect_navigation():
        first.page.get_by_role("button", name="Play here").click()
    first.await_start()
    assert first.text() == later


def test_full_storage_holds_the_move_until_there_is_room(visit):
    panel = visit(script=FAILING)
    before = roll(panel)
    panel.page.evaluate("window.failure = 'QuotaExceededError'")
    panel.tap("capstone")
    expect(panel.page.get_by_text("storage is full")).to_be_visible()
    panel.page.keyboard.press("Escape")
    panel.wait(2000)
    assert panel.text() == before and len(moves(panel)) == 1
    panel.page.evaluate("window.failure = ''")
    panel.page.get_by_role("button", name="Try again").click()
    panel.wait(2000)
    assert panel.text() != before and len(moves(panel)) == 2


def test_refused_storage_is_said_and_the_games_can_still_go_to_a_file(visit, cli, tmp_path):
    page = visit(script=REFUSED, real_time=True)
    expect(page.get_by_text("refuses to store")).to_be_visible()
    page.get_by_role("button", name="Play without saving").click()
    expect(page.locator("#text")).to_contain_text("No dice are out")
    page.keyboard.press("Space")
    expect(page.locator("#text")).to_contain_text("Dice out")
    expect(page.get_by_role("alert")).to_contain_text("not being saved")
    page.get_by_role("button", name="My games").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my games").click()
    assert "1 new" in cli("sync", download.value.path())[1]


def test_after_one_visit_it_installs_and_plays_a_whole_game_with_no_network(visit, server):
    first = visit(PHONE, offline=True)
    await_offline(first)
    session = first.page.context.new_cdp_session(first.page)
    problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
    server.stop()
    panel = visit(beside=first)
    panel.page.get_by_role("button", name="Full pyramid").click()
    panel.wait(1000)
    camper.begin(panel, 2)
    assert "wins!" in camper.finish(panel)[0]


def test_an_update_waits_for_the_next_opening_and_comes_whole(visit, server, monkeypatch):
    def versions():
        names = panel.page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
        return {name.removeprefix(server.url).split("/")[0] for name in names if "/v" in name}

    def look_for_update():
        return panel.page.evaluate(
            """async () => {
                const { installing } = await (await navigator.serviceWorker.ready).update();
                const change = () => new Promise((done) => (installing.onstatechange = done));
                while (!/activated|redundant/.test(installing.state)) await change();
                return installing.state;
            }"""
        )

    panel = visit(offline=True)
    await_offline(panel)
    camper.begin(panel, 2)
    old = versions()
    firmware = server.files[f"{min(old)}/firmware.bin"]
    monkeypatch.setattr("pyramid_host._site.build._letters", lambda: b"another")
    monkeypatch.setattr("pyramid_host._site.build.bundle", lambda: firmware)
    update = site_files()
    server.files = {name: b"cut short" if name.endswith(".bin") else data for name, data in update.items()}
    assert look_for_update() == "redundant"
    panel.reload()
    assert versions() == old
    server.files = update
    panel.page.evaluate("window.untouched = true")
    assert look_for_update() == "activated"
    panel.tap("1")
    shown = panel.text()[:5]
    assert panel.page.evaluate("untouched") and len(moves(panel)) == 2
    server.stop()
    panel.reload()
    assert len(versions()) == len(old) == 1 and versions() != old and panel.text()[:5] == shown
    assert "wins!" in camper.finish(panel)[0]


def test_a_file_carries_games_to_another_browser_and_both_can_play_on(visit, cli, library, tmp_path):
    home, away = visit(), visit()
    camper.begin(home, 3)
    shown = home.text()
    carried = home.save(tmp_path / "carried.json")
    camper.begin(away, 2)
    own = away.stored()
    damaged = tmp_path / "damaged.json"
    damaged.write_text(carried.read_text().replace("RFBK", "RFBL", 1))
    assert "is damaged" in away.load(damaged) and away.stored() == own
    assert "1 new" in away.load(carried)
    assert "here already" in away.load(carried) and len(away.journals()) == 3
    through_menu(away, "Continue", "Camper Damper")
    away.wait(500)
    assert away.text()[:5] == shown[:5]

    home.tap("1")
    assert "1 played further" in away.load(home.save(tmp_path / "further.json"))
    assert away.text()[:5] == home.text()[:5]
    home.tap("2")
    away.tap("3")
    away.page.get_by_role("button", name="My games").click()
    away.page.get_by_label("Seat 1").fill("Ana")
    away.page.keyboard.press("Enter")
    expect(away.page.get_by_text("The names are kept")).to_be_visible()
    away.page.keyboard.press("Escape")
    assert decode(away.journals()[-1]).id == decode(home.journals()[-1]).id
    files = [home.save(tmp_path / "home.json"), away.save(tmp_path / "away.json")]
    assert "2 new" in home.load(files[1])
    files += [home.save(tmp_path / "both.json"), carried]
    reports = [json.loads(cli("sync", file, "--json")[1]) for file in files]
    assert [len(report["new"]) for report in reports] == [1, 2, 0, 0]
    assert not any(report["updated"] or report["warnings"] for report in reports)
    assert len(library.games()) == 3


def test_many_loaded_games_are_shelved_and_none_is_lost_or_crowds_out_the_game_in_hand(visit, cli, tmp_path):
    journals = dict(encode(camel_game(1, moves=5 + count), count, bytes(6)) for count in range(1, 21))
    many = tmp_path / "many.json"
    many.write_text(Saved(bytes(6), journals, list(journals)[:16], {}).text())
    panel = visit()
    camper.begin(panel, 2)
    shown = panel.text()[:5]
    assert "20 new" in panel.load(many) and panel.text()[:5] == shown
    through_menu(panel, "Again", "Yes")
    panel.reload()
    assert any("/shelves/" in path for path in panel.stored())
    assert "here already" in panel.load(many)
    assert "21 new" in cli("sync", panel.save(tmp_path / "all.json"))[1]
