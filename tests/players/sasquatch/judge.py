"""Judges slap races and fills in the score sheet of Camping with Sasquatch."""

from tests.players.camper_damper.referee import shoot_lit
from tests.players.menus import by_touch, choose, new_game, offers, read

SEATS = (2, 8)


def begin(panel, seats):
    new_game(panel, "Sasquatch", "Judge", seats)


def open_race(panel, opener):
    """Seats count from 1, like their keys. Returns once the race is open."""
    panel.tap(str(opener))
    for _ in range(40):
        if panel.text()[0] in ("SLAP!", "Who slapped first?"):
            return
        panel.wait(100)
    raise AssertionError(f"no race opened: {panel.text()}")


def race(panel, opener, slappers, close=False):
    open_race(panel, opener)
    if by_touch(panel):
        panel.wait(600)  # or the opener's own slap would be taken for a double tap
        slappers = slappers if close else slappers[:-1]  # it works out who was last
    for seat in slappers:
        panel.tap(str(seat))
    if close:
        panel.tap("ok")
    panel.wait(1200)
    return read(panel)


def verdict(lines):
    """Who takes the pile, and why."""
    return [lines[0], lines[2]]


def count(panel, number, sasquatches=0):
    while number:
        panel.tap(str(min(number, 8)))
        number -= min(number, 8)
    for _ in range(sasquatches):
        panel.tap("capstone")
    panel.tap("ok")
    if read(panel)[0] == "Is that right?":
        choose(panel, "Yes")


def end_play(panel, out):
    panel.tap("ok")
    choose(panel, "Score the game")
    choose(panel, out)


def play(panel, seats):
    begin(panel, seats)
    if by_touch(panel):
        names = [label for _, label in sorted(offers(panel).items())]
    else:
        names = [cell.strip()[2:] for line in read(panel)[3:7] for cell in (line[:11], line[11:])]
    racers = range(1 if seats == 2 else 2, seats + 1)
    assert verdict(race(panel, 1, racers)) == [f"{names[seats - 1]} takes pile", "slapped last"]
    for _ in range(5):
        panel.tap("right")
    assert verdict(race(panel, 1, racers[1:], close=True)) == [
        f"{names[racers[0] - 1]} takes pile",
        "slapped last" if by_touch(panel) else "could not slap",  # it never asks about the one who is left
    ]
    panel.hold("back", 800)
    panel.tap("right")
    assert verdict(read(panel)) == [f"Last pile: {names[seats - 1]}", "slapped last"]
    end_play(panel, names[1])
    for seat in range(seats):
        count(panel, 3, 1)
        if seat != 1:
            count(panel, 9 + seat, seat % 2)
    lines = read(panel)
    assert lines[0] == f"{names[1]} wins!" and lines[2].split() == ["1st", *names[1].split(), "15"]
    panel.wait(4000)
    panel.tap("right")
    panel.tap("right")


def pictures(folder):
    from pyramid_host._simulator import Simulator

    with Simulator(seed=1) as panel:
        begin(panel, 5)
        shoot_lit(panel, folder / "sasquatch-ready.png")
        open_race(panel, 2)
        for seat, after_us in ((4, 380_000), (1, 512_000), (5, 731_000), (3, 732_400)):
            panel.down(seat, after_us)
            panel.up(seat, after_us + 90_000)
        panel.wait(1200)
        panel.shot(folder / "sasquatch-takes.png")
        shoot_lit(panel, folder / "sasquatch-race.png")
        end_play(panel, "BEE")
        panel.tap("4")
        panel.tap("capstone")
        panel.shot(folder / "sasquatch-count.png")
        panel.tap("ok")
        for numbers in ((3, 0), (2, 0), (5, 1), (3, 1), (9, 2), (3, 0), (5, 2), (6, 0)):
            count(panel, *numbers)
        shoot_lit(panel, folder / "sasquatch-table.png")
