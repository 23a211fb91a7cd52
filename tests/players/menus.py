"""Works the menus as a person does: by reading the display."""

import re

SETTLE_MS = 150  # long enough for every row of the display to be sent


def read(panel):
    panel.wait(SETTLE_MS)
    return panel.text()


def choose(panel, label):
    """Pick the open menu's first entry that begins with `label`."""
    seen = []
    while (lines := read(panel)) not in seen:
        seen.append(lines)
        for line in lines[1:7]:
            entry = re.match(r"\s*(\d)[> ](.*)", line)
            if entry and entry[2].strip().startswith(label):
                panel.tap(entry[1])
                panel.wait(SETTLE_MS)
                return
        panel.tap("8")
    raise AssertionError(f"no {label!r} in the menu: {seen}")


def set_up(panel, title, level, seats=0):
    """From a game's screen to the menu with Start, the names and the house rules, if the level has one."""
    panel.tap("ok")
    choose(panel, "New game")
    choose(panel, title)
    if "Start" not in read(panel)[1]:
        choose(panel, level)
    if seats:
        choose(panel, "Players")
        if seats <= 8:
            panel.tap(str(seats))
        else:
            while f"< {seats} >" not in read(panel)[2]:
                panel.tap("right")
            panel.tap("ok")
        panel.wait(SETTLE_MS)


def new_game(panel, title, level, seats=0, bots=()):
    """`bots` lists the seats, from 0, that bots take."""
    set_up(panel, title, level, seats)
    if bots:
        choose(panel, "Names")
        at = 0
        for seat in bots:
            for _ in range((seat - at) % seats):
                panel.tap("right")
            panel.tap("ok")
            choose(panel, "A bot")
            at = seat + 1
        panel.tap("back")
    if read(panel)[1].startswith(("1>Start", "1 Start")):
        choose(panel, "Start")
    panel.wait(500)
