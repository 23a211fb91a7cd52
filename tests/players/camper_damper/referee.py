"""Plays Camper Damper's Referee level to the win, with every kind of play."""

from tests.players.menus import by_touch, choose, first_seat_offered, new_game, offers, read

SEATS = (2, 5)
BUY, DAMPER, PASS = "4", "5", "8"


def taps(panel, keys):
    for key in keys:
        panel.tap(key)
    return read(panel)


def mover(lines):
    return lines[0].removesuffix("'s turn")


def news(lines):
    return " ".join(lines[5:])


def begin(panel, seats, dice=""):
    """Roll, or enter the faces given."""
    new_game(panel, "Camper Damper", "Referee", seats)
    if dice:
        panel.tap("ok")
        choose(panel, "Enter real dice")
        taps(panel, dice)
    else:
        panel.tap("capstone")
        panel.wait(900)


def places(panel, key):
    """Returns whether a card of that kind was left."""
    if by_touch(panel) and key not in offers(panel):
        return False
    return "All 11" not in taps(panel, key)[6]


def finish(panel):
    """Each player places the first kind that they lack."""
    robber = mover(read(panel))
    for _ in range(60):
        lines = read(panel)
        if "wins!" in lines[0]:
            return lines
        lacking = [key for key, line in zip("123", lines[2:5], strict=True) if " of " in line]
        if not (places(panel, lacking[0]) or places(panel, lacking[-1])):
            if mover(lines) == robber:  # only a Damper can still win it, and one player uses them
                taps(panel, DAMPER + lacking[0])
                panel.tap(first_seat_offered(panel))
            else:
                panel.tap(PASS)
    raise AssertionError("nobody has won")


def play(panel, seats):
    begin(panel, seats)
    first = mover(read(panel))
    assert news(taps(panel, "1")).startswith(f"{first} placed Food")
    assert f"took {first}'s Food" in news(taps(panel, DAMPER + "11"))
    assert "bought Fun" in news(taps(panel, BUY + "3"))
    assert "passed" in news(taps(panel, PASS))
    panel.hold("back", 800)
    assert taps(panel, ["right"])[0] == "Food, Shelter, Fun"
    assert "bought Fun" in " ".join(taps(panel, ["right"])[2:4])
    panel.tap("right")
    assert finish(panel)[2].startswith("1st")
    panel.wait(3500)


def pictures(folder):
    from pyramid_host._simulator import Simulator

    from . import dice as camper_dice

    with Simulator(seed=4) as panel:
        camper_dice.open_dice(panel)
        camper_dice.roll(panel)
        panel.shot(folder / "camper-dice.png")
        begin(panel, 4, "323")
        taps(panel, ["1", "2", BUY, "1", "3", "1", "3", "2", "3", "2", "1", "3", PASS])
        shoot_lit(panel, folder / "camper-turn.png")
        taps(panel, DAMPER + "3")
        shoot_lit(panel, folder / "camper-damper.png")
        panel.tap("back")
        finish(panel)
        panel.wait(2600)  # until the matrix names the winner
        panel.shot(folder / "camper-win.png")


def shoot_lit(panel, path):
    """A picture of the board, with no banner over it, taken while whatever blinks is lit."""
    while panel.device.panel.banner.busy:
        panel.wait(100)
    sums = []
    for _ in range(24):
        panel.wait(50)
        sums.append(_brightness(panel))
    while min(sums) < max(sums) == _brightness(panel):  # or it might go dark before the shot
        panel.wait(20)
    while _brightness(panel) < max(sums):
        panel.wait(20)
    panel.shot(path)


def _brightness(panel):
    return sum(sum(map(sum, row)) for row in panel.matrix())
