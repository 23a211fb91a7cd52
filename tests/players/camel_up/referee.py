"""Plays Camel Up's Referee level to the final table, with every kind of action, by reading the display."""

import re

from tests.players.menus import by_touch, first_seat_offered, new_game, offers, read

SEATS = (3, 8)
TILE, CARD, PARTNER = "6", "7", "8"
ROLL_MS = 1500  # the tumble and the hops
CELEBRATION_MS = 22_000  # eight players' gains, and the fireworks


def taps(panel, *keys):
    for key in keys:
        panel.tap(key)
    return read(panel)


def roll(panel):
    panel.tap("capstone")
    panel.wait(ROLL_MS)
    return read(panel)


def real_roll(panel, colour_key, number_key):
    taps(panel, "left", colour_key, number_key)
    panel.wait(ROLL_MS)
    return read(panel)


def said(lines):
    """The display's words, however they wrap."""
    return " ".join(" ".join(lines).split())


def right_says(panel):
    if by_touch(panel):
        return offers(panel).get("right", "").lower()
    return next((found[1] for line in panel.text() if (found := re.search(r"([a-z?]+)>", line))), "")


def whose_turn(lines):
    return next((found[1] for line in lines if (found := re.search(r"\bnext (\S+)", line))), None)


def race_is_over(lines):
    return "The race is over" in lines or lines[0].startswith("Turn ") or has_winner(lines)


def has_winner(lines):
    return lines[0].endswith(("wins!", "Shared win"))


def turn_back_to(panel, title):
    """Turn the pages leftward, where no odds are worked out, to the one whose headline holds `title`."""
    for _ in range(14):
        if title in (lines := taps(panel, "left"))[0]:
            return lines
    raise AssertionError(f"no page called {title!r}")


def screens(panel):
    """Every screen of the open page, from the one showing."""
    shown = [read(panel)]
    while right_says(panel) in ("more", "why?"):
        shown.append(taps(panel, "right"))
    return shown


def take_turn(panel, turn, lines, see):
    """One action. If the one that is due is refused, roll instead."""
    plan = turn % 11
    if plan in (0, 4, 7):
        after = taps(panel, str(turn % 3 + 1))
    elif plan == 2 and taps(panel, TILE)[0].startswith("Tile on"):
        taps(panel, "right", "right", "left")
        see("tile")
        after = taps(panel, "12"[turn % 2])
    elif plan in (5, 9) and taps(panel, CARD)[0] == "Which pile?":
        after = taps(panel, "12"[plan == 9])
    elif plan == 1 and taps(panel, PARTNER)[0].endswith("partner?"):
        see("partner")
        after = taps(panel, first_seat_offered(panel))
    elif turn == 3:
        panel.tap("left")
        see("real-die")
        after = taps(panel, "back")
    else:
        after = lines
    if whose_turn(after) == whose_turn(lines):
        after = roll(panel)
        if after[3].startswith("with") and whose_turn(after) and "leg end" not in said(after):
            panel.tap("back")  # which ends the banner
            see("roll")
    return after


def look_things_up(panel, see):
    for title, name in ((" coin", "holdings"), ("Latest moves", "history")):
        turn_back_to(panel, title)
        see(name)
        screens(panel)
        panel.tap("back")
    taps(panel, "right", "right", "back")


def turn_up_cards(panel, see):
    used = {}
    panel.tap("back")
    for _ in range(60):  # the touch board has no key that hurries the payments
        if (lines := read(panel))[0].startswith("Turn ") or has_winner(lines):
            break
        panel.wait(500)
    while (lines := read(panel))[0].startswith("Turn "):
        laid = used.setdefault(lines[0], [])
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
        if race_is_over(lines):
            break
        lines = take_turn(panel, turn, lines, see)
        if turn == 8:
            look_things_up(panel, see)
        if "leg end" in said(lines):
            panel.wait(3600)
            assert read(panel)[0].endswith("over: money")
            see("leg")
            taps(panel, "right")
            see("reasons")
            lines = taps(panel, "back")
    turn_up_cards(panel, see)
    panel.wait(CELEBRATION_MS)
    assert taps(panel, "left")[0].endswith("won the race")
    see("piles")
    final = taps(panel, "back")
    assert has_winner(final)
    see("final")
    return final


def pictures(folder):
    from pyramid_host._simulator import Simulator
    from tests.players.camper_damper.referee import shoot_lit

    few, many = "start roll tile real-die reasons holdings history reveal piles", "partner leg final"
    for seats, wanted in ((3, few), (8, many)):
        shots = dict.fromkeys(wanted.split(), 0)
        with Simulator(seed=5) as panel:

            def see(name, panel=panel, shots=shots):
                if shots.get(name, 2) < 2:  # the second of each has more on the table
                    shots[name] += 1
                    shoot_lit(panel, folder / f"camel-{name}.png")

            play(panel, seats, see)
