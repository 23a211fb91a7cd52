"""Rides Bikepacking to its finish, by way of a rescue, a pair, the Wood Goblin and a ride back."""

import re

from tests.players import menus
from tests.players.camper_damper.referee import shoot_lit

SEATS = (3, 10)
STOP, SOLVED, RESCUED, PAIR, ARRIVE, RIDE_BACK, FREE_ALL, SCORES = "12345678"
REAL_DICE = FREE_ALL


def roll(panel):
    panel.tap("capstone")
    panel.wait(900)
    return int(re.fullmatch(r".+ rolled (\d+)", panel.text()[0])[1])


def press(panel, key):
    panel.tap(key)
    panel.wait(250)
    return shown(panel)


def shown(panel):
    return " ".join(" ".join(menus.read(panel)).split())


def picked(panel):
    """The name and the status of the rider whom the keys are about."""
    name, status = re.fullmatch(r"<(.+)> (.+)", menus.read(panel)[4].strip()).groups()
    return name, "riding" if status.startswith("&") else status


def pick_next(panel, status):
    for _ in range(SEATS[1]):
        panel.tap("right")
        if picked(panel)[1] == status:
            return picked(panel)[0]
    raise AssertionError(f"nobody is {status}")


def enter(panel, points):
    for key, step in (("8", 10), ("7", 5), ("6", 1)):
        for _ in range(points // step):
            panel.tap(key)
        points %= step


def bank(panel):
    """Answers the question that a tally of nothing brings."""
    return press(panel, "8") if "Nothing entered" in press(panel, "ok") else shown(panel)


def all_arrive(panel):
    while " banks " not in press(panel, ARRIVE):
        pick_next(panel, "riding")


def _eventful_ride(panel, seats, shot):
    press(panel, REAL_DICE)
    press(panel, "6")
    shot("real")
    assert "rolled 7" in press(panel, "1")
    panel.hold("back", 800)
    roll(panel)
    stopped = picked(panel)[0]
    shot("roll")
    assert f"{stopped} is stopped" in press(panel, STOP)
    for _ in range(seats):
        roll(panel)
    assert f"Spoon piece: {stopped}" in shown(panel)
    pick_next(panel, "stopped")
    shot("stopped")
    assert f"rescued {stopped}" in press(panel, RESCUED)
    while picked(panel)[0] != stopped:
        panel.tap("right")
    if seats > 3 or not menus.by_touch(panel):  # where it has no button
        assert ("paired with" if seats > 3 else "No pairs") in press(panel, PAIR)
    roll(panel)
    assert "first into camp: +20" in press(panel, ARRIVE)
    while "Wood Goblin" not in shown(panel):
        pick_next(panel, "riding")
        press(panel, STOP)
    shot("goblin")
    assert "Scores" in press(panel, SCORES)
    assert "Last moves" in press(panel, "left")
    panel.tap("left")
    panel.tap("back")
    assert "Who helped" in press(panel, RESCUED)
    panel.tap("back")
    assert "solved a STOP" in press(panel, SOLVED)
    pick_next(panel, "riding")
    press(panel, STOP)
    pick_next(panel, "in camp")
    assert "rode back out" in press(panel, RIDE_BACK)
    pick_next(panel, "riding")
    press(panel, STOP)
    assert "All were freed" in press(panel, FREE_ALL)


def play(panel, seats, shot=lambda name: None):
    menus.new_game(panel, "Bikepacking", "Referee", seats)
    _eventful_ride(panel, seats, shot)
    for day in range(4):
        roll(panel)
        all_arrive(panel)
        for seat in range(seats):
            enter(panel, 36 if seat == 1 else 5)
            if (day, seat) == (0, 1):
                panel.tap("right")
                enter(panel, 10)
                panel.tap("left")
                shot("tally")
            press(panel, "ok")
        if not day:
            shot("camp")
            panel.wait(4000)
    assert "wins!" in shown(panel)
    panel.wait(6000)
    shot("final")


def pictures(folder):
    from pyramid_host._simulator import Simulator

    with Simulator(seed=4) as panel:
        play(panel, 4, lambda name: shoot_lit(panel, folder / f"bike-{name}.png"))
