"""Rolls, holds and charts several sets at the Dice level of Any dice."""

from tests.players.menus import choose, read, through_menu

SEATS = (0, 0)


def open_dice(panel):
    through_menu(panel, "Other dice", "Any dice")
    panel.wait(500)


def taps(panel, keys):
    for key in keys.split():
        panel.tap(key)
    return read(panel)


def roll(panel):
    panel.tap("capstone")
    panel.wait(900)
    return read(panel)


def undo(panel):
    panel.hold("back", 800)
    return read(panel)


def open_more(panel):
    through_menu(panel, "Change dice")
    panel.tap("right")


def use(panel, name):
    open_more(panel)
    choose(panel, name)
    panel.wait(500)
    return read(panel)


def make(panel, count, sides_keys="", keep=()):
    """`sides_keys` change the sides from those of the dice in use."""
    open_more(panel)
    choose(panel, "Make")
    choose(panel, "How many")
    panel.tap(str(count))
    choose(panel, "Sides")
    taps(panel, f"{sides_keys} ok")
    for label in ("Keep", *keep) if keep else ():
        choose(panel, label)
    choose(panel, "Use")
    panel.wait(500)
    return read(panel)


def play(panel, seats):
    open_dice(panel)
    through_menu(panel, "Change dice", "d100")
    assert roll(panel)[0].startswith("Rolled")
    make(panel, 8, keep=("The highest", "3"))
    first = roll(panel)
    undo(panel)
    assert roll(panel) == first
    held = [line[3:6] for line in taps(panel, "1 2 8")[2:4]]
    second = roll(panel)
    assert [line[3:6] for line in second[2:4]] == held and second[6].endswith("roll 2")
    taps(panel, "right")
    assert taps(panel, "left")[0] == "1 roll"
    taps(panel, "right back")
    use(panel, "Camel Up")
    assert len({roll(panel)[0].split()[0] for _ in range(5)}) == 5
    use(panel, "2d6 bag")
    assert roll(panel)[6] == "In bag: 35 of 36"
    panel.wait(2500)


def pictures(folder):
    from pyramid_host._simulator import Simulator

    with Simulator(seed=2) as panel:
        open_dice(panel)
        through_menu(panel, "Change dice", "2d6")
        for _ in range(60):
            roll(panel)
        taps(panel, "left right")
        panel.wait(500)
        panel.shot(folder / "any-dice-chart.png")
        taps(panel, "back")
        make(panel, 5)
        roll(panel)
        taps(panel, "1 4")
        roll(panel)
        panel.shot(folder / "any-dice-held.png")
