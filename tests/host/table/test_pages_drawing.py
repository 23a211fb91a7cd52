"""The pages in Chromium, fed with states: what they show, that it fits, and what a tap asks for."""

import json
import re
from contextlib import ExitStack
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from pyramid_host import Library
from pyramid_host._games import GAMES
from pyramid_host._records.reader import parse_record
from tests.games.tables import record_text
from tests.host.table.browsing import PHONE, STAGED, TV, barriers, flaws, launched, tell
from tests.host.table.samples import LONG_NAMES, ODDS, a_game, after_the_end, in_the_lobby, levels, states
from tests.players import phones
from tests.support.table import LiveTable

pytestmark = pytest.mark.long

START = "start 1:RG 2:B 3:YP 15:K 16:W"
MOMENTS = 8  # of each game, that are measured
# Draws with a table that throws at a field which the snapshot lacks.
DRAW_STRICTLY = """async (text) => {
    const { draw } = await import("/static/board.js");
    const strict = (value) => value === null || typeof value !== "object" ? value : new Proxy(value, {
        get(target, key) {
            if (!Array.isArray(target) && !(key in target)) throw new Error(`no field ${String(key)}`);
            return strict(target[key]);
        },
    });
    const container = document.createElement("div");
    return JSON.parse(text).flatMap((table) => {
        draw(container, strict(table), { still: true });
        return container.outerHTML.match(/undefined|NaN|null|\\bfalse\\b|\\[object|<img/g) ?? [];
    });
}"""


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    with LiveTable(Library(tmp_path_factory.mktemp("library"))) as table, launched(chromium) as browser:
        table.power_off()  # only the server's files and headers are wanted
        yield browser, table.url


@pytest.fixture(autouse=True)
def no_errors(site):
    yield
    errors, site[0].errors[:] = list(site[0].errors), []
    assert not errors


@pytest.fixture
def staged(site):
    """Opens a page of the test's own."""
    browser, url = site
    with ExitStack() as stack:

        def staged(size, motion="reduce", script=STAGED, **options):
            page = browser.open(
                url + "phone" * (size is PHONE), size, script, reduced_motion=motion, **options
            )
            stack.callback(page.context.close)
            return page

        yield staged


@pytest.fixture(scope="module")
def tv_and_phone(site):
    """Shared by the tests that only look, so these pages also go from game to game."""
    browser, url = site
    return [
        browser.open(url + path, size, STAGED, reduced_motion="reduce")
        for path, size in (("", TV), ("phone", PHONE))
    ]


def race(lines, seats=3, seat=None, names=None):
    record = parse_record(record_text("camel-up", seats, lines))[0]
    return list(states(replace(record, names=names[:seats]) if names else record, seat))[-1] | {"odds": ODDS}


def spread(moments):
    return [moments[(len(moments) - 1) * step // (MOMENTS - 1)] for step in range(MOMENTS)]


def tap(page, name):
    page.get_by_role("button", name=re.compile(f"^{re.escape(name)}( Pays .*)?$")).click()


@pytest.mark.parametrize("game, level, seats, opening", levels())
def test_every_level_fits_and_can_be_read_on_a_tv_and_a_phone(tv_and_phone, game, level, seats, opening):
    record = a_game(game, level, seats, opening)
    for page, seat in zip(tv_and_phone, (None, 0 if seats else None), strict=True):
        moments = list(states(record, seat))
        assert page.evaluate(DRAW_STRICTLY, json.dumps([each["table"] for each in moments[-150:]])) == []
        busiest = max(moments, key=lambda each: len(each["choices"]))
        for state in (*spread(moments), busiest):
            tell(page, state)
            assert flaws(page) == [], f"after {state['moves']} moves"
        # axe-core is slow, so it sees the middle of a game with many players, and the end of one with few.
        middle = spread(moments)[3] if seat is None else busiest
        tell(page, moments[-1] if 0 < seats < 4 else middle)
        assert barriers(page) == []


def test_the_fullest_tables_of_camel_up_fit(tv_and_phone):
    colours = ["red", "green", "blue", "yellow", "purple"]
    hoard = ";".join(f"fix turn Ana;Ana ticket {colour}" for colour in colours * 2)
    hoard += ";fix turn Ana;Ana partner Cho;fix turn Ana;Ana winner red;fix turn Ana;Ana roll red 1"
    names = "Ana Ben Cho Dee Eli Fay Gus Hal".split()
    cards = ";".join(f"{name} winner {colour}" for colour in colours for name in names)
    tiles = ";".join(f"{name} tile {2 + 2 * at} +" for at, name in enumerate(names))
    leg = ";".join(f"fix turn Ana;Ana roll {colour} 2" for colour in colours[1:])
    for lines in (
        f"start 5:RGBYPKW;{hoard};fix money Ana 999",
        f"{START};{hoard};{leg}",
        f"start 1:RGBYPKW;{tiles}",
        f"start 16:RGBYPKW;{cards};Ana roll red 3",
    ):
        for page, seat in zip(tv_and_phone, (None, 0), strict=True):
            tell(page, race(lines + ";fix turn Ana" * ("16:R" not in lines), 8, seat, LONG_NAMES))
            assert flaws(page) == [], lines


def test_the_checks_notice_what_they_look_for(staged):
    page = staged(TV)
    tell(page, race(START))
    page.evaluate("""() => {
        document.querySelector(".story h2").style.cssText = "font-size: 12px; color: #333";
        document.querySelector(".score").style.translate = "-8em";
        document.querySelector(".racers").style.translate = "0 9em";
    }""")
    found = " ".join(flaws(page))
    assert "12.0 pixels" in found and 'is on "' in found and "out of its box" in found
    assert "color-contrast" in [name for name, *_ in barriers(page)]


def test_the_screen_says_in_words_how_the_race_stands(staged):
    page = staged(TV)
    opening = f"{START};Ana ticket purple;Ben tile 5 -;Cho winner red;Ana roll red 2"
    tell(page, race(opening))
    expect(page.get_by_role("status")).to_contain_text("Ben to play")
    for meaning in ("red on purple", "green on red", "blue on space 2", "booing tile on 5", "red 2"):
        expect(page.get_by_role("img", name=meaning, exact=True).first).to_be_visible()
    expect(page.locator(".tile")).to_contain_text("Ben")
    expect(page.locator(".latest")).to_have_text("Red 2to 3, carrying green")
    expect(page.locator(".player").first).to_contain_text("purple ticket 5")
    expect(page.locator(".racers tbody tr").first).to_contain_text("<1%")
    expect(page.locator(".face-down")).to_contain_text("1 winner 0 loser")
    tell(page, race(opening) | {"odds": None})
    expect(page.locator(".racers")).not_to_contain_text("%")

    tell(page, race(f"{opening};Ben roll green 1;Cho roll blue 1;Ana roll black 1;Ben roll purple 3"))
    expect(page.locator(".result")).to_have_text("Leg 1: blue first, red second")
    expect(page.locator(".player .details").first).to_have_text("paid +1others −1rolls +2")


@pytest.mark.parametrize("motion, hops", [("no-preference", ["green", "red"]), ("reduce", [])])
def test_the_camels_that_move_hop_unless_motion_is_unwelcome(staged, motion, hops):
    page = staged(TV, motion)
    tell(page, race(START))
    moving = page.evaluate(
        """text => {
            tell(text);
            tell(text);  // as when the odds arrive
            return document.getAnimations().map(({ effect }) => effect.target)
                .map((target) => target.matches(".piece") ? target.firstChild.dataset.colour : "");
        }""",
        json.dumps(race(f"{START};Ana roll red 2")),
    )
    assert sorted(filter(None, moving)) == hops and bool(moving) == bool(hops)


def test_a_game_that_the_page_does_not_know_gets_its_scores(staged):
    page, state = staged(TV), race(START)
    common = ("level", "viewer", "players", "turn", "scores", "over", "winners")
    tell(
        page,
        state | {"title": "Ludo", "table": {"game": "ludo"} | {key: state["table"][key] for key in common}},
    )
    expect(page.locator(".player .score")).to_have_text(["3"] * 3)
    assert flaws(page) == []


def test_every_move_of_camel_up_is_two_taps_away_on_the_first_screen(staged):
    page, state = staged(PHONE, fake_clock=True), race(START, seats=6, seat=0)
    page.clock.resume()  # axe-core needs timers
    tell(page, state)
    openers = {"+": "Cheer +1", "-": "Boo −1", "winner": "Winner card", "loser": "Loser card"}
    assert {choice["group"] for choice in state["choices"]} == {"roll", "ticket", "tile", "card", "partner"}
    inspected = set()
    for choice in state["choices"]:
        opener = "Partner" if "player" in choice else openers.get(choice.get("side") or choice.get("pile"))
        if opener:
            tap(page, opener)
            page.clock.run_for(500)
        if opener not in inspected:
            inspected.add(opener)
            assert flaws(page) == barriers(page) == []
        tap(page, choice["label"])
        assert page.evaluate("sent.splice(0)") == [
            {"type": "move", "id": choice["id"], "version": state["version"]}
        ]
        tell(page, {"type": "done"})
        page.clock.run_for(500)


def test_a_double_tap_asks_once_and_a_refusal_is_shown(staged):
    page = staged(PHONE, fake_clock=True)
    tell(page, race(START, seat=0))
    box = page.get_by_role("button", name="Boo").bounding_box()
    for _ in range(2):  # the second lands on a space of the sheet that the first opened
        page.touchscreen.tap(box["x"] + 30, box["y"] + 20)
    assert page.evaluate("sent") == []
    page.clock.run_for(500)
    page.touchscreen.tap(box["x"] + 30, box["y"] + 20)
    tell(page, {"type": "refused", "reason": "A menu is open."})
    page.touchscreen.tap(box["x"] + 30, box["y"] + 20)
    assert len(page.evaluate("sent")) == 1
    expect(page.get_by_role("alert")).to_have_text("A menu is open.")


def test_a_phone_can_hide_its_cards_from_a_neighbour(staged):
    page = staged(PHONE)
    tell(page, race(f"{START};Ana loser green", seat=0))
    expect(page.locator(".card")).to_have_text(list("RBYPG"))
    tap(page, "Hide")
    expect(page.locator(".card")).to_have_text(["?"] * 5)


def test_a_number_that_is_being_typed_outlasts_a_new_state(staged):
    page = staged(PHONE)
    state = list(states(parse_record(record_text("sasquatch", 3, "Ben out"))[0], 0))[-1]
    tell(page, state)
    tap(page, "Count my sets")
    page.get_by_label("Number").fill("4")
    page.get_by_label("Among them").select_option(label="With 1 Sasquatch")
    tell(page, state | {"version": "later"})
    assert flaws(page) == barriers(page) == []
    tap(page, "Enter")
    (chosen,) = (choice["id"] for choice in state["choices"] if choice.get("value") == 1)
    assert page.evaluate("sent") == [{"type": "move", "id": chosen, "version": "later", "number": 4}]


@pytest.mark.parametrize("size", [TV, PHONE], ids=["tv", "phone"])
def test_a_page_says_what_it_is_out_of_touch_with(staged, size):
    page, state = staged(size), race(START, 8, names=LONG_NAMES)
    expect(page.get_by_text("Looking for the pyramid")).to_be_visible()
    assert flaws(page) == barriers(page) == []
    tell(page, state | {"connected": False})
    expect(page.get_by_role("alert").first).to_contain_text("Out of touch with the pyramid")
    assert flaws(page) == barriers(page) == []
    tell(page, state | {"notice": "Flash the board for phones."})
    expect(page.get_by_role("alert").first).to_be_empty()
    expect(page.get_by_text("Flash the board")).to_be_visible()
    assert flaws(page) == []
    if size is TV:
        tap(page, "Host")
        assert flaws(page) == barriers(page) == []


def test_a_socket_that_falls_silent_is_replaced(staged):
    page = staged(PHONE, script=STAGED.replace("setInterval", "void "), fake_clock=True)
    tell(page, race(START, seat=0))
    tap(page, "Roll")
    page.evaluate("window.first = socket")
    page.clock.run_for(7000)
    expect(page.get_by_role("alert")).to_contain_text("Out of touch with the computer")
    expect(page.get_by_role("button", name="Roll")).to_be_disabled()
    assert page.evaluate("socket !== first")
    tell(page, race(START, seat=0))
    expect(page.get_by_role("button", name="Roll")).to_be_enabled()
    assert len(page.evaluate("sent")) == 1  # the move whose answer was lost is not sent again


def test_the_screen_calls_a_slow_player_and_helps_when_no_phone_comes(staged):
    page, state = staged(TV, fake_clock=True), race(START)
    state["seats"][0] |= {"awaited": True, "here": True}
    tell(page, state)
    expect(page.locator(".calling")).to_have_count(0)
    page.clock.run_for(11_000)
    expect(page.locator(".calling")).to_contain_text("Ana")
    page.clock.run_for(35_000)
    expect(page.locator(".join")).to_contain_text("No phone? Get help")
    assert flaws(page) == []
    tell(page, state | {"version": "later"})
    expect(page.locator(".calling")).to_have_count(0)


def test_a_phone_is_called_to_turn_up_its_own_cardboard_card(staged):
    lines = "start 16:RGBYPKW;Ana ticket red;Ben winner ?;Cho roll red 3"
    page = staged(PHONE)
    tell(page, race(lines, seat=0))
    expect(page.locator(".call")).to_contain_text("Ben to turn up a winner card")
    tell(page, state := race(lines, seat=1))
    expect(page.locator(".call")).to_contain_text("Your turn")
    assert flaws(page) == []
    tap(page, "My card is blue")
    assert page.evaluate("sent[0].id") == state["choices"][2]["id"]


def test_a_choice_says_what_it_pays_and_an_unavailable_one_says_why(staged):
    page = staged(PHONE)
    tell(page, race(START, seat=0))
    phones.tap(page, "Cheer")
    phones.says(page, "Pays £1 when camels land on it")
    page.locator("button.gone").nth(1).click()
    reason = page.locator(".refusal").inner_text()
    assert "camel" in reason and page.evaluate("sent") == []
    phones.tap(page, "Help")
    for words in ("Pays £5 if red leads", reason):
        phones.says(page, words)
    assert flaws(page) == barriers(page) == []


def test_an_undo_is_withdrawn_when_the_game_moves_on(staged):
    page, state = staged(PHONE), race(f"{START};Ana ticket red", seat=0)
    tell(page, state)
    tap(page, "Undo")
    phones.says(page, state["undo"]["text"])
    tell(page, state | {"version": "later"})
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert page.evaluate("sent") == []


def test_a_name_that_is_being_typed_outlasts_the_arrival_of_others(staged):
    page = staged(PHONE)
    tell(page, in_the_lobby(0, joined=False) | {"known_names": []})
    page.get_by_label("What is your name?").fill("Zo")
    tell(page, in_the_lobby(6, joined=False))
    assert flaws(page) == barriers(page) == []
    page.keyboard.type("e\n")
    assert page.evaluate("sent") == [{"type": "join", "name": "Zoe"}]


def cut_names(page):
    names = page.locator(".party .name, .ranks .name, .player > .who > .name, .me .name")
    cut = "name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 8"
    return names.evaluate_all(f"names => names.filter((name) => {cut}).map((name) => name.textContent)")


@pytest.mark.parametrize("size", [TV, PHONE], ids=["tv", "phone"])
def test_the_lobby_and_the_standings_fit_with_names_in_full(staged, size):
    page = staged(size)
    for people in (0, 8, 20):
        for host in (False, True):
            tell(page, in_the_lobby(people, joined=size is PHONE and people > 0) | {"host": host})
            assert flaws(page) == cut_names(page) == [], (people, host)
    assert barriers(page) == []
    for game, level, seats in (("camel-up", 2, 8), ("bikepacking", 1, 10)):
        tell(page, after_the_end(game, level, seats, 0 if size is PHONE else None))
        assert flaws(page) == cut_names(page) == [], game
        expect(page.locator(".ranks")).to_have_count(3)
        assert flaws(page) == cut_names(page) == [], game
    assert barriers(page) == []
    if size is TV:
        tap(page, "The finish")
        expect(page.locator(".player")).to_have_count(10)


@pytest.mark.parametrize("size", [TV, PHONE], ids=["tv", "phone"])
def test_the_hosts_sheets_and_the_lessons_fit(staged, size):
    page = staged(size)

    def visit(*names, axe=True):
        phones.tap(page, *names)
        assert flaws(page) == [] and not (axe and barriers(page)), (names, barriers(page))

    state = in_the_lobby(8, joined=size is PHONE) | {"host": True}
    tell(page, state)
    for slug, kind in GAMES.items():
        visit(kind.title, axe=slug == "camel-up")
        visit("How to play", axe=slug == "camel-up")
        assert 60 < len(page.locator(".lesson").inner_text().split()) < 200  # a minute's reading
        page.keyboard.press("Escape")
        if size is TV:
            tell(page, state | {"lesson": slug})
            assert flaws(page) == []
            tell(page, state)
    visit("Log another game")
    page.keyboard.press("Escape")

    tell(
        page,
        race(f"{START};Ana ticket red", 8, 0 if size is PHONE else None)
        | {"host": True, "party": state["party"]},
    )
    visit("Host")
    visit("Fix", "A player's money")
    visit("Back", "Back", "Players and seats")
