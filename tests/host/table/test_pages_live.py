"""The pages in Chromium, at a simulated pyramid with its real server."""

from dataclasses import replace
from itertools import cycle

import pytest
from playwright.sync_api import expect

from pyramid_host._records.reader import parse_record
from tests.games.tables import record_text
from tests.host.table.browsing import PHONE, TV, barriers, flaws
from tests.players.phones import tap
from tests.support.table import eventually

pytestmark = pytest.mark.long


def game(slug, seats, lines="", bots=0):
    return replace(parse_record(record_text(slug, seats, lines))[0], bots=bots)


def seated(browser, table, name):
    phone = browser.open(table.join_url, PHONE)
    phone.locator(".picker button", has_text=name).tap()
    expect(phone.locator(".me")).to_contain_text(name)
    return phone


def sees(page, state):
    """Waits until the page has caught up with `state`, or with a bot's move after it."""
    expect(page.locator(".story")).to_contain_text(state["story"][-1]["text"])
    expect(page.locator("#trouble")).to_be_empty()


def test_three_phones_the_keys_and_a_bot_play_a_race_through_a_power_cut(open_table, browser):
    table = open_table(game("camel-up", 5, "start 6:RG 7:B 8:YP 15:K 16:W", bots=0b10000))
    screen = browser.open(table.url, TV)
    expect(screen.get_by_alt_text("QR code").first).to_be_visible()
    phones = {name: seated(browser, table, name) for name in ("Ana", "Ben", "Cho")}
    plans = {
        "Ana": [("Winner card", "Lay purple"), ("Take the blue",)],
        "Ben": [("Cheer", "Cheer on space 3"), ("Loser card", "Lay green")],
        "Cho": [("Take the yellow",)],
    }

    def cut_the_power():
        standing = table.moves()
        table.power_off()
        for page in (screen, *phones.values()):
            expect(page.locator("#trouble")).to_contain_text("Out of touch with the pyramid")
        expect(phones["Ben"].get_by_role("button", name="Roll")).to_be_disabled()
        table.power_on()
        table.await_state(connected=True)
        assert table.moves() == standing

    def drop_a_phone():
        """Its owner gets it back on their turn, and it still has their seat and their secret."""
        phones["Ana"].goto("about:blank")
        phones["Ana"].goto(table.join_url.split("?")[0])
        expect(phones["Ana"].locator(".laid", has_text="winner").get_by_label("purple card")).to_be_visible()

    mishaps = {("Ben", 1): cut_the_power, ("Ana", 1): drop_a_phone}
    for turn, name in enumerate(cycle(["Ana", "Ben", "Cho", "Dee", "Eli"])):
        state = table.await_state(connected=True)
        if state["table"]["phase"] != "racing":
            break
        if name == "Eli":
            table.on_device(lambda sim: sim.run(4000))  # the bot's pause
            eventually(lambda: table.state()["turn"] != "Eli", "the bot's move")
            continue
        assert state["turn"] == name
        mishaps.pop((name, turn // 5), lambda: None)()
        sees(screen, state)
        assert screen.locator(".card").count() == 0 and "purple" not in str(state["table"]["finish_cards"])
        if name == "Dee":
            table.on_device(lambda sim: sim.run(5000))
            table.tap("capstone")
        else:
            for owner, phone in phones.items():
                expect(phone.get_by_text("Your turn")).to_have_count(int(owner == name))
            tap(phones[name], *(plans[name].pop(0) if plans[name] else ["Roll"]))
        eventually(lambda state=state: table.state()["moves"] > state["moves"], f"{name}'s move")
        made = [action for action in table.state()["story"] if action["number"] > state["moves"]]
        assert made[0]["player"] == name

    state = table.await_state(over=True)
    assert not mishaps and not any(plans.values())
    assert state["moves"] == len(table.moves())
    expect(screen.get_by_role("status")).to_contain_text(state["winners"][0])
    for pile, colour, owner in ((0, "purple", "Ana"), (1, "green", "Ben")):
        card = screen.locator(".piles ol").nth(pile).locator("li", has_text=owner)
        expect(card.get_by_label(f"{colour} card")).to_be_visible()
    for name, money in state["scores"].items():
        expect(screen.locator(".player", has_text=name).locator(".score")).to_have_text(f"£{money}")
    for name, phone in phones.items():
        expect(phone.locator(".me .score")).to_have_text(f"£{state['scores'][name]}")
    for page in (screen, phones["Ana"]):
        page.wait_for_function("() => document.getAnimations().length === 0")
        assert flaws(page) == barriers(page) == []


def test_twenty_pages_follow_a_move_and_its_undoing(open_table, browser):
    table = open_table(game("camel-up", 8, "start 1:RG 2:B 3:YP 15:K 16:W"))
    pages = [seated(browser, table, name) for name in ("Ana", "Ben", "Cho")]
    pages += [browser.open(table.join_url, PHONE) for _ in range(15)]
    pages += [browser.open(table.url, TV) for _ in range(2)]
    tap(pages[0], "Take the red")
    for page in pages:
        expect(page.locator(".story li").first).to_have_text("Ana took the red 5 ticket")
    table.undo()
    for page in pages:
        expect(page.locator(".story li").first).to_have_text("The camels are on the start")


def test_the_screen_frees_a_seat_and_a_phone_heals_its_socket(open_table, browser):
    table = open_table(game("camper-damper", 2, "dice 2 1 3"))
    screen, ana = browser.open(table.url, TV), seated(browser, table, "Ana")

    async def hang_up():
        await table.server.pages.close()

    table.run(hang_up())
    expect(ana.locator("#trouble")).to_contain_text("Out of touch with the computer")
    tap(ana, "Place a food")
    expect(screen.get_by_label("1 of 2 food")).to_be_visible()

    other = browser.open(table.join_url, PHONE)
    expect(other.get_by_role("button", name="Ana")).to_contain_text("taken")
    tap(screen, "Host", "Players and seats", "Ana", "Free the seat")
    expect(ana.get_by_text("is one of these seats yours?")).to_be_visible()
    tap(other, "Ana", "More", "Leave this seat")
    expect(ana.get_by_role("button", name="Ana")).not_to_contain_text("taken")


SILENT_SOCKETS = {
    "never opens": "window.WebSocket = class { send() {} close() {} };",
    "opens and is silent": "Object.defineProperty(WebSocket.prototype, 'onmessage', { set() {} });",
    "is forbidden": "window.WebSocket = class { constructor() { throw new Error('no'); } };",
}


@pytest.mark.parametrize("script", SILENT_SOCKETS.values(), ids=SILENT_SOCKETS)
def test_play_goes_on_over_plain_requests_and_through_a_restart(open_table, browser, script):
    table = open_table(game("camel-up", 3, "start 1:RG 2:B 3:YP 15:K 16:W"))
    screen, ana = browser.open(table.url, TV, script), browser.open(table.join_url, PHONE, script)
    ana.locator(".picker button", has_text="Ana").tap()
    tap(ana, "Winner card", "Lay purple")
    expect(screen.locator(".face-down")).to_contain_text("1 winner")
    table.restart()
    table.tap("1", "2")
    tap(ana, "Take the blue")
    expect(screen.locator(".story li").first).to_contain_text("Ana took the blue")
    expect(ana.locator(".laid", has_text="winner").get_by_label("purple card")).to_be_visible()
    assert len(table.moves()) == 5


def test_hidden_cards_stay_hidden_and_a_seat_is_asked_back_from_another_browser(open_table, browser):
    table = open_table(game("camel-up", 3, "start 1:RG 2:B 3:YP 15:K 16:W"))
    screen, ana = browser.open(table.url, TV), seated(browser, table, "Ana")
    tap(ana, "Winner card", "Lay purple")
    ana.get_by_role("button", name="Hide").tap()
    ana.reload()
    expect(ana.locator(".card")).to_have_text(["?"] * 5)
    table.tap("1", "2")
    ana.goto("about:blank")
    expect(screen.locator(".calling")).to_contain_text("AnaYour turn!")
    assert flaws(screen) == []

    other = browser.open(table.join_url, PHONE)
    other.get_by_role("button", name="Ana").tap()
    expect(screen.locator(".asking")).to_contain_text(other.locator(".asked b").inner_text())
    expect(screen.get_by_role("button", name="Allow")).to_be_enabled()
    assert flaws(screen) == barriers(screen) == flaws(other) == barriers(other) == []
    screen.get_by_role("button", name="Allow").click()
    expect(other.locator(".laid", has_text="winner").get_by_label("purple card")).to_be_visible()


def test_a_tv_is_paired_at_a_short_address_until_the_code_changes(open_table, browser):
    table = open_table(game("camper-damper", 2, "dice 2 1 3"))
    screen = browser.open(table.url, TV)
    tap(screen, "Host", "Phones and TVs")
    expect(screen.locator(".network")).to_contain_text("firewall")
    television = browser.open("http://" + screen.locator(".network b").inner_text(), TV)
    expect(television.locator("h1")).to_have_text(screen.locator(".asking b").inner_text())
    screen.get_by_role("button", name="Allow").click()
    expect(television.get_by_alt_text("QR code").first).to_be_visible()
    expect(television.get_by_role("button", name="Host")).to_have_count(0)
    tap(screen, "New code", "Yes, everyone")
    expect(television.locator("#trouble")).to_contain_text("The code has changed")


def test_a_phone_enters_its_own_count(open_table, browser):
    table = open_table(game("sasquatch", 2))
    ben = seated(browser, table, "Ben")
    tap(ben, "I am out", "Yes", "Count my sets")
    ben.get_by_label("Number").fill("3")
    tap(ben, "Enter")
    expect(ben.locator(".own")).to_contain_text("3 sets")
    assert table.state()["table"]["sheet"][1]["collected"]["count"] == 3


def test_a_phone_asks_about_an_unlikely_count_until_its_box_is_ticked(open_table, browser):
    table = open_table(game("sasquatch", 3, "Ben out;Ben collected 6 with 2;Cho holds 5"))
    ana = seated(browser, table, "Ana")
    tap(ana, "Count my sets")
    ana.get_by_label("Number").fill("42")
    ana.get_by_label("Among them").select_option(index=8)
    tap(ana, "Enter", "Enter")
    expect(ana.locator(".moves")).to_contain_text("more cards than a deck has")
    assert table.state()["table"]["sheet"][0]["collected"] is None
    assert flaws(ana) == barriers(ana) == []
    ana.get_by_role("checkbox").check()
    tap(ana, "Enter")
    expect(ana.locator(".me .score")).to_have_text("134")


def test_a_phone_starts_its_cringe_at_what_is_held_on_a_ride_of_two_camps(open_table, browser):
    all_in = "Ana arrive;Ben arrive;Cho arrive"
    lines = f"rule to=camp-2;{all_in};Ana bank 30 cringe 10;Ben bank 5;Cho bank 7;{all_in}"
    table = open_table(game("bikepacking", 3, lines))
    ana = seated(browser, table, "Ana")
    expect(ana.locator(".route li")).to_have_text(["Camp 1", "Camp 2"])
    tap(ana, "all the Cringe")
    expect(ana.get_by_label("Number")).to_have_value("10")
    ana.get_by_label("Number").fill("15")
    tap(ana, "Enter", "Bank my")
    ana.get_by_label("Number").fill("20")
    tap(ana, "Enter")
    expect(ana.locator(".last")).to_contain_text("banked 5 at camp 2: 20 for cards, less 15 for Cringe")


def test_the_finish_says_whose_card_is_next(open_table, browser):
    table = open_table(game("camel-up", 3, "start 1:GBYP 10:KW 16:R;Ana loser ?;Ben winner ?;Cho roll red 1"))
    expect(seated(browser, table, "Cho").locator(".call .headline")).to_contain_text(
        "Ben to turn up a winner card"
    )


def test_a_phone_rolls_holds_a_die_and_scores(open_table, browser):
    table = open_table(parse_record("game any-dice\nlevel scores\nplayers Ana Ben\nset 5d6")[0])
    ana = seated(browser, table, "Ana")
    tap(ana, "Roll", "Hold die 2")
    expect(ana.get_by_role("button", name="Let go of die 2")).to_contain_text("held")
    assert [die["held"] for die in table.state()["table"]["dice"]] == [False, True, False, False, False]
    tap(ana, "Score, and end")
    ana.get_by_label("Number").fill("-25")
    tap(ana, "Enter")
    expect(ana.locator(".me .score")).to_have_text("−25")
