import re

import pytest

from pyramid_host._simulator import Simulator
from pyramid_rules.camel_up.rules import CARD
from pyramid_rules.game import KIND_MASK
from tests.players.camel_up import bots as camel_bots
from tests.players.camel_up.bots import RACERS, turn_to
from tests.players.camel_up.race import enter_start
from tests.players.camel_up.referee import TILE, taps
from tests.players.menus import choose, new_game, read, set_up


@pytest.fixture
def panel():
    with Simulator(seed=4) as simulator:
        yield simulator


def start_track(panel, rule=None):
    set_up(panel, "Camel Up", "Track")
    if rule:
        choose(panel, rule)
    choose(panel, "Start")
    panel.wait(500)
    enter_start(panel)


def titles(panel):
    return [taps(panel, "right")[0] for _ in range(9)]


def test_the_leg_page_has_the_exact_chances_in_words_and_bars(panel):
    start_track(panel)
    assert [line.split()[1:] for line in turn_to(panel, "Leg")[1:6]] == [
        ["8", "11", "41"],
        ["25", "15", "8"],
        ["13", "16", "30"],
        ["14", "30", "19"],
        ["39", "27", "3"],
    ]
    red = panel.matrix()[1]
    assert red[0][0] > red[1][0] == red[2][0] > 0 == sum(red[3]) == sum(red[8])
    assert len(set(red[9:])) == 1 and min(red[9]) > 0


def test_ticket_values_follow_the_house_rule(panel):
    start_track(panel, "Tickets")
    lines = turn_to(panel, "Bet")
    assert lines[0].split() == ["Bet", "5", "4", "3", "2"]
    assert lines[5] == "P +1.9 +1.5 +1.1 +0.7"


def test_the_referee_values_the_tickets_on_offer(panel):
    new_game(panel, "Camel Up", "Referee", 3)
    enter_start(panel)
    taps(panel, *"11115")
    lines = turn_to(panel, "Bet")
    assert lines[1].split() == ["RED", "none", "left"]
    assert lines[5].split() == ["PURPLE", "3", "+1.1"]


def test_a_move_hides_the_odds_and_changes_them(panel):
    start_track(panel)
    before = turn_to(panel, "Leg")
    assert not taps(panel, TILE, "2")[0].startswith("Leg")
    assert turn_to(panel, "Leg") != before
    panel.hold("back", 800)
    panel.wait(3000)
    assert turn_to(panel, "Leg") == before


def test_a_game_can_do_without_odds(panel):
    start_track(panel, "Odds")
    assert not any(title.startswith(("Leg", "Bet", "Race ~", "Hint")) for title in titles(panel))


def test_the_race_is_marked_as_an_estimate_and_leaves_the_dice_alone(panel):
    start_track(panel)
    turn_to(panel, "Bet")
    panel.tap("right")
    words = panel.device.dice._words[:]
    panel.wait(5000)
    assert read(panel)[6] == "Estimate: 4000 races"
    assert panel.device.dice._words == words


def test_bots_say_what_they_did_but_not_which_card_they_laid(panel):
    told = set()

    def see(lines):
        if lines[4].startswith("next"):
            told.add(" ".join(lines[2:4]))

    camel_bots.play(panel, 3, see, from_the_start=True)
    cards = [words for words in told if "card" in words and not words.startswith(camel_bots.PERSON)]
    assert cards and not any(colour in words for words in cards for colour in RACERS)
    assert any(re.match(r"(OWL|ELK) took [A-Z]+ \d", words) for words in told)
    match = panel.device.match
    assert any(move & KIND_MASK == CARD and move >> 5 & 7 < 5 for move in map(match.move, range(match.count)))
