"""Plays Camel Up's Referee level to the final table, with every kind of action, by reading the display."""

import re

from tests.players.menus import new_game, read

SEATS = (3, 8)
TILE, CARD, PARTNER = "6", "7", "8"
ROLL_MS = 1500  # the tumble and the hops


def taps(panel, *keys):
    for key in keys:
        panel.tap(key)
    return read(panel)


def roll(panel):
    panel.tap("capstone")
    panel.wait(ROLL_MS)
    return read(panel)


def take_turn(panel, turn, lines, see):
    """One action. If the one that is due is refused, roll instead."""
    plan = turn % 11
    if plan in (0, 4, 7):
        offered = re.findall(r"(\d)[RGBYP]\d", lines[5])
        after = taps(panel, *offered[turn % 3 :][:1])
    elif plan == 2 and "Space" in taps(panel, TILE)[2]:
        taps(panel, "right", "right", "left")
        see("tile")
        after = taps(panel, "12"[turn % 2])
    elif plan in (5, 9) and "finish card" in taps(panel, CARD)[0]:
        after = taps(panel, "12"[plan == 9])
    elif plan == 1 and "partners" in (offer := taps(panel, PARTNER))[0]:
        see("partner")
        after = taps(panel, re.search(r"\d", " ".join(offer[2:6]))[0])
    else:
        after = lines
    if after[4] == lines[4]:
        after = roll(panel)
        if "carrying" in after[1] and "Race over" not in after[4]:
            see("roll")
    return after


def turn_up_cards(panel, see):
    used = {}
    while (lines := read(panel))[4].startswith("Race over"):
        owner = lines[5].partition(": ")[2]
        laid = used.setdefault(owner, [])
        key = next(key for key in "1234512345"[len(used) % 5 :] if key not in laid)
        laid.append(key)
        if sum(map(len, used.values())) == 3:
            see("reveal")
        panel.tap(key)


def play(panel, seats, see=lambda name: None):
    new_game(panel, "Camel Up", "Referee", seats)
    see("start")
    lines = roll(panel)
    for turn in range(600):
        if lines[4].startswith(("Race over", "Game over")):
            break
        lines = take_turn(panel, turn, lines, see)
        if "LEG END" in lines[4]:
            panel.wait(3600)
            assert read(panel)[1].startswith("1st ")
            see("leg")
            lines = taps(panel, "back")
    turn_up_cards(panel, see)
    assert read(panel)[4] == "Game over"
    assert taps(panel, "left")[0].startswith("W: ")
    see("piles")
    final = taps(panel, "back", "right")
    assert final[0].startswith("End: ")
    see("final")
    return final


def pictures(folder):
    from pyramid_host._simulator import Simulator
    from tests.players.camper_damper.referee import shoot_lit

    for seats, wanted in ((3, "start roll tile leg reveal piles"), (8, "partner final")):
        shots = dict.fromkeys(wanted.split(), 0)
        with Simulator(seed=5) as panel:

            def see(name, panel=panel, shots=shots):
                if shots.get(name, 2) < 2:  # the second of each has more on the table
                    shots[name] += 1
                    shoot_lit(panel, folder / f"camel-{name}.png")

            play(panel, seats, see)
