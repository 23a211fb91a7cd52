import re

import pytest

from pyramid_host._games.camel_up.position import parse_position
from pyramid_host._simulator import Simulator
from pyramid_rules.camel_up.rules import CARD, PLACE, move_of
from pyramid_rules.catalog import EASY_BOTS
from pyramid_rules.game import KIND_MASK
from tests.players.camel_up import bots as camel_bots
from tests.players.camel_up.bots import RACERS, read_hint, turn_to
from tests.players.camel_up.race import enter_start
from tests.players.camel_up.referee import CARD as CARD_KEY
from tests.players.camel_up.referee import TILE, real_roll, taps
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


def lit(panel):
    """The matrix above the keys' row."""
    return ["".join("#" if any(led) else "." for led in row) for row in panel.matrix()[:7]]


def test_the_leg_page_has_the_exact_chances_and_the_favourite_in_large_figures(panel):
    start_track(panel)
    assert [line.split()[1:] for line in turn_to(panel, "Leg")[1:6]] == [
        ["8%", "11%", "41%"],
        ["25%", "15%", "8%"],
        ["13%", "16%", "30%"],
        ["14%", "30%", "19%"],
        ["39%", "27%", "3%"],
    ]
    assert lit(panel) == [
        "..###.###.#.#...",
        "....#.#.#...#...",
        "..###.#.#..#....",
        "....#.###..#....",
        "....#...#.#.....",
        "..###.###.#.#...",
        "................",
    ]


def test_the_bet_page_leaves_the_camels_on_their_spaces(panel):
    start_track(panel)
    panel.wait(8000)
    race = lit(panel)
    turn_to(panel, "Bet")
    assert lit(panel) == race


def at_a_runaway(panel):
    """Three people, with purple about to win and red far behind."""
    new_game(panel, "Camel Up", "Referee", 3)
    for space, stack in parse_position("1:R 8:GB 9:Y 16:P 4:KW").stacks.items():
        for camel in stack:
            assert panel.device.switcher.home.play(move_of(PLACE, camel, space))
    panel.wait(500)


def test_the_hint_names_three_actions_with_their_keys_and_agrees_with_the_bet_page(panel):
    new_game(panel, "Camel Up", "Referee", 3)
    enter_start(panel)
    bets = {line.split()[0]: line.split()[2] for line in turn_to(panel, "Bet")[1:6]}
    actions = read_hint(panel)
    assert len(actions) == 3
    assert actions[0] == ("Hint: PURPLE ticket", f"{bets['PURPLE']} key 5")
    assert actions[1] == ("or boo on 4", "+1.3 key 6, arrows, 2")


@pytest.mark.parametrize("tickets", ["", "5", "15", "512", "5152"])
def test_the_hints_figures_are_in_order(panel, tickets):
    new_game(panel, "Camel Up", "Referee", 3)
    enter_start(panel)
    for colour in "123":
        real_roll(panel, colour, "1")
    taps(panel, *tickets)
    figures = [float(keys.split()[0]) for _, keys in read_hint(panel)]
    assert len(figures) == 3 and figures == sorted(figures, reverse=True)


def test_the_hint_moves_on_from_a_card_that_was_laid(panel):
    at_a_runaway(panel)
    assert {words.split(maxsplit=1)[1] for words, _ in read_hint(panel)[:2]} == {
        "PURPLE to win",
        "RED to lose",
    }
    taps(panel, "back", CARD_KEY, "1", "1", "1")
    actions = read_hint(panel)
    assert actions[0][0] == "Hint: RED to lose" and actions[0][1].endswith("key 7, then 2")
    assert actions[2][0] == "or PURPLE to win" and "if unused" in actions[2][1]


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
    panel.tap("back")
    panel.hold("back", 800)
    panel.wait(3000)
    assert turn_to(panel, "Leg") == before


def test_a_game_can_do_without_odds(panel):
    start_track(panel, "Odds")
    assert not any(title.startswith(("Leg", "Bet", "Race  ", "Hint")) for title in titles(panel))


def test_the_race_is_marked_as_an_estimate_and_leaves_the_dice_alone(panel):
    start_track(panel)
    turn_to(panel, "Bet")
    panel.tap("right")
    words = panel.device.dice._words[:]
    panel.wait(5000)
    assert read(panel)[6] == "From 4000 trial races"
    assert panel.device.dice._words == words


@pytest.mark.long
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


def test_bots_are_easy_or_strong_and_the_next_game_remembers(panel):
    for easy in (False, True):
        new_game(panel, "Camel Up", "Referee", 3, bots=[1], easy=easy)
        assert panel.device.match.bots == 0b10 | EASY_BOTS * easy
    set_up(panel, "Camel Up", "Referee")
    assert "Bots: easy" in " ".join(read(panel))
