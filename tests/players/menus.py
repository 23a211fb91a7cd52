"""Works the menus as a person does: by reading the display."""

import re

from pyramid_device.storage.journal import DEFAULT_NAMES

SETTLE_MS = 150  # long enough for every row of the display to be sent
_BAR = ("back", "left", "capstone", "right", "ok")


def read(panel):
    panel.wait(SETTLE_MS)
    return panel.text()


def entries(lines):
    """A menu's entries as (key, whether it is chosen, label), from both columns. Some have no key."""
    rows = lines[2:]
    if re.fullmatch(r".{10} [\d ][> ]\S.*", rows[0]):
        rows = [row[:10] for row in rows] + [row[11:] for row in rows]
    found = (re.fullmatch(r"([\d ])([> ])(.+)", row.rstrip()) for row in rows)
    return [(entry[1].strip(), entry[2] == ">", entry[3].strip()) for entry in found if entry]


def by_touch(panel):
    return hasattr(panel, "buttons")


def offers(panel):
    """The touch board's buttons: their labels, by key."""
    return {button["key"]: button["label"] for button in panel.buttons()}


def listed(panel):
    """The open menu's entries, as `entries` gives them, on either board."""
    lines = read(panel)
    if not by_touch(panel):
        return entries(lines)
    return [
        (key, False, label) for key, label in offers(panel).items() if key not in _BAR and label != "More"
    ]


def key_for_more(panel):
    """The key that shows more of the open menu, if one does."""
    if by_touch(panel):
        return next((key for key, label in offers(panel).items() if label == "More"), None)
    return "8" if panel.text()[7].endswith("8 more") else None


def first_seat_offered(panel):
    """The key of the first seat that a question names."""
    keys = "".join(sorted(offers(panel))) if by_touch(panel) else " ".join(read(panel)[2:6])
    return re.search(r"\d", keys)[0]


def has_entry(panel, label):
    return any(shown.startswith(label) for _, _, shown in listed(panel))


def choose(panel, label):
    """Pick the open menu's first entry that begins with `label`, by its key if it has one."""
    seen = []
    while (page := listed(panel)) not in seen:
        seen.append(page)
        for key, chosen, shown in page:
            if shown.lower().startswith(label.lower()) and (key or chosen):
                panel.tap(key or "ok")
                panel.wait(SETTLE_MS)
                return
        panel.tap(key_for_more(panel) or "right")
    raise AssertionError(f"no {label!r} in the menu: {seen}")


def through_menu(panel, *labels):
    """From a game's screen, open the menu and pick these in turn."""
    panel.tap("ok")
    for label in labels:
        choose(panel, label)
    return read(panel)


def set_up(panel, title, level, seats=0):
    """From a game's screen to the menu with Start, the names and the house rules, if the level has one."""
    panel.tap("ok")
    choose(panel, "New game")
    choose(panel, title)
    if not has_entry(panel, "Start"):
        choose(panel, level)
    if seats:
        choose(panel, "Players")
        if seats <= 8:
            panel.tap(str(seats))
        else:
            while f"< {seats} >" not in (shown := read(panel)[2]):
                panel.tap("right" if int(shown.strip("< >")) < seats else "left")
            panel.tap("ok")
        panel.wait(SETTLE_MS)


def new_game(panel, title, level, seats=0, bots=(), easy=False):
    """`bots` lists the seats, from 0, that bots take."""
    set_up(panel, title, level, seats)
    if bots or has_entry(panel, "Names: "):  # the last game's people give way to FOX and the others
        choose(panel, "Names")
        for seat, (key, _, label) in enumerate(listed(panel)[:8]):
            if label != DEFAULT_NAMES.split()[seat].decode() + " bot" * (seat in bots):
                panel.tap(key)
                choose(panel, "A bot" if seat in bots else "")
        panel.tap("back")
        if bots and easy != has_entry(panel, "Bots: easy"):
            choose(panel, "Bots")
    if has_entry(panel, "Start"):
        choose(panel, "Start")
    panel.wait(500)


def spell(panel, name):
    """From a list of names, spell one by finding each letter on the display."""
    choose(panel, "Spell")
    for letter in name:
        for _ in ("group", "letter"):
            keys = re.findall(r"(\d):([A-Z]+)", " ".join(read(panel)[3:]))
            panel.tap(next(key for key, letters in keys if letter in letters))
    panel.tap("ok")
