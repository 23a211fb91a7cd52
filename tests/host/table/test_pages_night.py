"""Game nights in Chromium, at a simulated pyramid whose keys nobody touches."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from pyramid_host._table import people
from pyramid_host._web import lan
from pyramid_host._web.addresses import Address
from tests.host.table.browsing import TV, barriers, flaws
from tests.players.phones import act, fill, front, joined, says, scanned, tap, type_name
from tests.support.table import LAN_ADDRESS

pytestmark = pytest.mark.long

NAMES = ["Ana", "Ben", "美咲", "ليلى", "Zoë <b>"]


def check(*pages):
    for page in pages:
        assert flaws(page) == []


def play_a_race(table, screen, phones, arrive):
    ana, ben, misaki, layla, _ = phones.values()
    tap(ana, "Camel Up", "Start")
    act(table, ana, "Roll for the start")
    act(table, ana, "Take the blue")
    act(table, ben, "Take the red")
    assert act(table, ben, "Undo", "Undo it")["turn"] == "Ben"

    rolled = act(table, ben, "Roll")["story"][-1]["text"]
    tap(ben, "Undo", "Ask the host")
    expect(screen.locator(".asking")).to_contain_text(f"Ben asks to undo: {rolled}")
    assert act(table, ana, "Allow")["turn"] == "Ben"
    assert act(table, ben, "Roll")["story"][-1]["text"] == rolled

    says(arrive("Fay"), "You are watching")
    act(table, misaki, "Winner card", "Lay purple")

    standing = table.moves()
    table.power_off()
    says(layla, "Out of touch with the pyramid")
    table.power_on()
    expect(layla.locator("#trouble")).to_be_empty()
    assert table.moves() == standing

    colour = act(table, layla, "Roll")["table"]["course"]["dice_in"][0]
    tap(ana, "Host", "Fix", "Put a camel on a space")
    fill(ana, Camel=colour, Space=16)
    act(table, ana, "Next", "Do it")
    tap(ana, "Host", "Fix", "Enter a real die")
    fill(ana, Camel=colour, Steps=3)
    act(table, ana, "Next", "Do it")
    return table.await_state(over=True)


def ride_to_camp(table, screen, phones):
    ana, ben = phones["Ana"], phones["Ben"]
    tap(ana, "Another game", "Camper Damper")
    says(ana, "Too many players")
    expect(ana.get_by_role("button", name="Start")).to_be_disabled()
    tap(ana, "Close", "Bikepacking")
    ana.locator(".rule select").nth(1).select_option("camp-1")
    tap(ana, "Start")
    says(phones["Fay"], "I reached camp")

    ana.goto("about:blank")
    expect(screen.locator(".calling")).to_contain_text("Ana")
    expect(screen.locator(".player", has_text="Ana").get_by_label("phone dropped")).to_be_visible()
    tap(ben, "Take over", "Yes")
    act(table, ben, "Move for Ana", "Roll")
    tap(ben, "Close")
    ana.goto(table.join_url)
    says(ana, "Ben to roll")

    table.restart()
    table.await_state(connected=True)
    for phone in phones.values():
        act(table, phone, "I reached camp")
    for points, phone in enumerate(phones.values(), 1):
        tap(phone, "Bank my")
        phone.get_by_label("Number").fill(str(10 * points))
        state = act(table, phone, "Enter")
    return state


def throw_dice(table, phones):
    ana, ben = phones["Ana"], phones["Ben"]
    tap(ben, "Another game", "Any dice", "Start", "Choose the dice")
    act(table, ben, "2d6")
    act(table, ana, "Roll")
    act(table, ana, "Score the dice")
    tap(ben, "Host", "say who won")
    for name in ("Fay", "ليلى"):
        front(ben).get_by_label(name).check()
    return act(table, ben, "Next", "Do it")


@pytest.mark.timeout(900)
def test_six_phones_play_three_games_through_every_mishap(open_table, browser, monkeypatch):
    monkeypatch.setattr(people, "HOST_GONE_S", 0.5)
    table = open_table()
    screen = browser.open(table.url, TV, reduced_motion="reduce")
    phones = {name: joined(browser, table, name) for name in NAMES}
    expect(screen.locator(".party .name")).to_have_text(NAMES)
    check(screen, phones["Ana"], phones["Ben"])

    def arrive(name):
        phones[name] = scanned(browser, table)
        type_name(phones[name], "ANA")
        says(phones[name], "called ANA already")
        phones[name].get_by_label("What is your name?").clear()
        type_name(phones[name], name)
        return phones[name]

    race = play_a_race(table, screen, phones, arrive)
    expect(screen.locator(".ranks h2")).to_have_text(["Result", "Tonight's wins", "The league"])
    expect(screen.locator(".ranks").first.locator("[data-won] .name")).to_have_text(race["winners"])
    expect(phones["Ben"].locator(".own-review")).to_contain_text("£")
    link = phones["Ben"].get_by_role("link", name="Log in BG Stats").get_attribute("href")
    assert [
        each["name"] for each in json.loads(parse_qs(urlsplit(link).query)["data"][0])["players"]
    ] == NAMES
    check(screen, phones["Ana"], phones["Ben"])
    assert barriers(screen) == barriers(phones["Ana"]) == []

    assert ride_to_camp(table, screen, phones)["winners"] == ["Fay"]
    assert throw_dice(table, phones)["winners"] == ["ليلى", "Fay"]

    tonight = phones["Fay"].locator(".ranks", has_text="Tonight's wins")
    expect(tonight.locator("li", has_text="Fay").locator(".figures")).to_have_text("2 of 2")
    expect(tonight.locator("li", has_text="Ben")).to_contain_text("of 3")
    ended = {game.game for game in table.library.games() if game.over}
    assert ended == {"camel-up", "bikepacking", "any-dice"}

    assert list(act(table, phones["Ben"], "Rematch")["scores"]) == list(phones)


def test_the_host_sets_a_race_up_and_looks_after_its_seats(open_table, browser):
    table = open_table()
    screen = browser.open(table.url, TV)
    ana, ben = joined(browser, table, "Ana"), joined(browser, table, "Ben")
    tap(ana, "Camel Up", "How to play", "Show it on the TV")
    says(screen, "Bet on the race")
    tap(ana, "Back", "Move Ben up", "Add someone")
    fill(ana, Name="Gran")
    tap(ana, "Add", "One bot more")
    fill(ana, Tickets="5-4-3-2")
    state = act(table, ana, "Start")
    assert [seat["bot"] for seat in state["seats"]] == [False, False, False, True]
    expect(screen.locator(".player .name")).to_contain_text(["Ben", "Ana", "Gran"])

    act(table, ben, "Roll for the start")
    expect(screen.locator(".pile").first).to_contain_text("4 3 2")
    tap(ben, "Hint")
    expect(front(ben).locator("dt").first).not_to_be_empty()
    tap(ben, "Close")
    act(table, ben, "Winner card", "Lay red")
    act(table, ana, "Take the blue")
    tap(screen, "Move for Gran", "Take the green")
    says(ben, "Gran took the green")

    cho = joined(browser, table, "Cho")
    tap(ana, "Host", "Players and seats", "Gran", "Hand it to Cho", "Yes", "Rename")
    fill(ana, Name="Cho-Cho")
    tap(ana, "Save")
    expect(cho.locator(".me")).to_contain_text("3Cho-Cho")
    tap(ana, "Back", "Ben", "Hand it to a bot")
    says(ben, "You are watching")
    tap(ana, "Ben", "Take it back")
    expect(ben.locator(".laid", has_text="winner").get_by_label("red card")).to_be_visible()

    tap(screen, "Host", "Players and seats")
    screen.locator(".person:not(.seat)", has_text="Ben").click()
    tap(screen, "Make host", "Yes")
    expect(ana.locator("#sheet-title")).to_have_text("More")  # the host's sheets have gone
    tap(screen, "Remove", "Yes")
    says(ben, "What is your name?")


def test_the_screen_invites_phones_and_they_roll_at_every_dice_level(open_table, browser, monkeypatch):
    monkeypatch.setattr(lan, "own_addresses", lambda: [Address(LAN_ADDRESS, "loopback", True)])
    table = open_table(lan=False)
    screen = browser.open(table.url, TV)
    tap(screen, "Invite phones")
    expect(screen.get_by_alt_text("QR code")).to_be_visible()
    ana, ben = joined(browser, table, "Ana"), joined(browser, table, "Ben")
    seatless = [
        (game["title"], level["label"])
        for game in table.state()["catalog"]
        for level in game["levels"]
        if not level["most"]
    ]
    assert len(seatless) == 5
    for title, level in seatless:
        tap(ana, title)
        front(ana).get_by_role("radio", name=level).last.check()
        tap(ana, "Start")
        expect(ben.locator(".game")).to_contain_text(title)
        if title == "Any dice":
            tap(ana, "Host", "Choose the dice")
            fill(ana, Or_type="3d8")
            act(table, ana, "Use these")
        assert act(table, ben, "Roll")["level"] == level.lower()
        if level == "Pyramid":
            act(table, screen, "Roll")
        tap(ana, "Host", "Another game")


def test_the_host_logs_a_game_and_continues_another(open_table, browser):
    table = open_table()
    ana, ben = joined(browser, table, "Ana"), joined(browser, table, "Ben")
    tap(ana, "Camper Damper", "Start")
    begun = act(table, ana, "Roll the dice")["id"]
    tap(ana, "Host", "Another game", "Log another game", "Another player")
    fill(ana, Game="Wingspan")
    ana.get_by_label("Name of player 3").fill("Priya")
    tap(ana, "Log it")
    expect(ana.locator(".refusal")).to_be_visible()
    for player, score in enumerate((77, 90, 81), 1):
        ana.get_by_label(f"Score of player {player}").fill(str(score))
    tap(ana, "Log it")
    says(ana, "Wingspan is in the library")
    expect(ben.locator(".ranks li").first).to_have_text("1Ben1 of 1")

    priya = scanned(browser, table)
    tap(priya, "Priya")
    says(priya, "You are in")
    tap(ana, "Close", "Sasquatch")
    act(table, ana, "Start")
    tap(ana, "Host", "Another game", "Continue a game")
    assert act(table, ana, "Camper Damper")["id"] == begun
    says(priya, "You are watching")
