"""One person follows the hints through a game of Camel Up, with bots in the other seats."""

import re

from tests.players.menus import new_game, read

from .referee import CARD, PARTNER, TILE, has_winner, race_is_over, roll, taps, turn_up_cards, whose_turn

SEATS = (3, 8)
RACERS = ("RED", "GREEN", "BLUE", "YELLOW", "PURPLE")
PERSON = "FOX"


def turn_to(panel, title):
    """Turn the pages to the one whose title begins so, and wait for its answer."""
    for _ in range(12):
        lines = taps(panel, "right")
        if lines[0].startswith(title):
            while "Working it out..." in lines:
                lines = read(panel)
            return lines
    raise AssertionError(f"no page called {title!r}")


def follow_hint(panel, laid):
    lines = turn_to(panel, "Hint")
    panel.tap("back")
    hint = " ".join(lines[1:3])
    if "card" in hint and hint.split()[0] in laid:
        hint = " ".join(lines[5:7])
    if "ticket" in hint:
        taps(panel, str(RACERS.index(hint.split()[2]) + 1))
    elif "card" in hint:
        laid.append(hint.split()[0])
        taps(panel, CARD, "1" if "winner" in hint else "2")
    elif "tile" in hint:
        lines = taps(panel, TILE)
        while re.search(r"\d+", lines[2])[0] != hint.split()[3]:
            lines = taps(panel, "right")
        taps(panel, "1" if "Cheering" in hint else "2")
    elif "Partner" in hint:
        offer = " ".join(taps(panel, PARTNER)[2:6])
        taps(panel, re.search(rf"(\d)\W*{hint.split()[2]}", offer)[1])
    else:
        roll(panel)


def play(panel, seats, see=lambda lines: None, from_the_start=False):
    """Without viper the odds of a whole race take a minute, so by default the camels begin near the line."""
    new_game(panel, "Camel Up", "Referee", seats, bots=range(1, seats))
    if from_the_start:
        roll(panel)
    else:
        taps(panel, *"left 6 7 left left left 5 left 4 left 1 2 3".split())
    for title in ("Leg", "Bet", "Race"):
        assert [line.split()[0] for line in turn_to(panel, title)[1:6]] == list(RACERS)
    laid = []
    for _ in range(2000):
        lines = taps(panel, "back")
        see(lines)
        if race_is_over(lines):
            break
        if whose_turn(lines) not in (PERSON, None):
            panel.tap("capstone")
            panel.wait(500)
        elif whose_turn(lines) == PERSON:
            follow_hint(panel, laid)
    turn_up_cards(panel, lambda name: None)
    assert has_winner(read(panel))


def pictures(folder):
    from pyramid_host._simulator import Simulator

    with Simulator(seed=2) as panel:
        new_game(panel, "Camel Up", "Referee", 3)
        roll(panel)
        for title, name in (("Leg", "leg"), ("Bet", "tickets"), ("Race", "race"), ("Hint", "hint")):
            turn_to(panel, title)
            panel.wait(3000)
            panel.shot(folder / f"odds-{name}.png")
