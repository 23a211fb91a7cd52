"""One person follows the hints through a game of Camel Up, with bots in the other seats."""

import re
from itertools import pairwise

from pyramid_device.storage.journal import DEFAULT_NAMES
from tests.players.menus import by_touch, new_game, read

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


def read_hint(panel):
    """The hint's actions, best first, each as its words and the line with its worth and keys."""
    lines = [line for line in turn_to(panel, "Hint")[:7] if line]
    return [(words, keys) for words, keys in pairwise(lines) if re.match(r"[-+ ]?\d\.\d", keys)]


def keys_for(words):
    """What the DevKit's hint adds. On the touch board a person finds the same among the buttons."""
    action = words.removeprefix("Hint: ").removeprefix("or ")
    first, *rest = action.split()
    if first in ("cheer", "boo"):
        return f"{TILE} arrows {1 + (first == 'boo')}"
    if first in ("partner", "join"):
        return f"{PARTNER} {DEFAULT_NAMES.decode().split().index(rest[0]) + 1}"
    if first in RACERS:
        return f"{RACERS.index(first) + 1}" if rest == ["ticket"] else f"{CARD} {1 + (rest[-1] == 'lose')}"
    return "capstone"


def follow_hint(panel, laid):
    """Press the keys that it gives for its best action, unless that is a card in `laid`."""
    actions = read_hint(panel)
    panel.tap("back")
    words, keys = next(
        action for action in actions if " to " not in action[0] or action[0].split()[1] not in laid
    )
    if by_touch(panel) and "if unused" not in keys:
        keys = f"     {keys_for(words)}"
    if "capstone" in keys or "if unused" in keys:
        roll(panel)
        return
    first, *then = re.findall(r"\d", keys[5:])
    lines = taps(panel, first)
    while "arrows" in keys and re.search(r"\d+", lines[2])[0] != words.split()[-1]:
        lines = taps(panel, "right")
    if " to " in words:
        laid.append(words.split()[1])
    taps(panel, *then)


def play(panel, seats, see=lambda lines: None, from_the_start=False):
    """Without viper the odds of a whole race take a minute, so by default the camels begin near the line."""
    new_game(panel, "Camel Up", "Referee", seats, bots=range(1, seats), easy=True)  # hints go the strong way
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
