"""Plays the touch board as a stranger would: by its buttons' labels, and otherwise at random."""

import random

_NOT_PLAY = ("Menu", "Scoring", "Undo")
_SETTLE_MS = 100


def labels(panel):
    return [button["label"] for button in panel.buttons()]


def pick(panel, *wanted):
    """Touch, in turn, the first button whose label begins with each, on any page of a list."""
    for label in wanted:
        seen = []
        while not (found := [each for each in panel.buttons() if each["label"].startswith(label)]):
            assert labels(panel) not in seen and "More" in labels(panel), f"no {label!r} in {labels(panel)}"
            seen.append(labels(panel))
            pick(panel, "More")
        panel.tap(found[0]["key"])
        panel.wait(_SETTLE_MS)


def open_menu(panel):
    for _ in range(8):
        if {"New game", "Fix", "Settings"} & set(labels(panel)):
            return
        opener = [label for label in labels(panel) if label in ("Menu", "Scoring")]
        if opener:
            pick(panel, opener[0])
        else:
            panel.tap("back" if any(each["key"] == "back" for each in panel.buttons()) else "1")
        panel.wait(500)
    raise AssertionError(f"no way to the menu from {panel.text()}")


def begin(panel, title, level, seats=0):
    open_menu(panel)
    pick(panel, "New game", title)
    if "Start" not in labels(panel):
        pick(panel, level)
    if seats:
        pick(panel, "Players")
        panel.tap(min(seats, 8))
    if "Start" in labels(panel):
        pick(panel, "Start")
    panel.wait(500)


def wander(panel, touches, seed=0):
    """Touch anything but the menu and undo. It rolls often, and at times waits for what is being said."""
    chance = random.Random(seed)
    for _ in range(touches):
        keys = [button["key"] for button in panel.buttons() if button["label"] not in _NOT_PLAY]
        if not keys:
            return
        key = "capstone" if "capstone" in keys and chance.random() < 0.4 else chance.choice(keys)
        panel.tap(key)
        panel.wait(chance.choice((100, 1100, 2200) if key == "capstone" else (100, 400)))
