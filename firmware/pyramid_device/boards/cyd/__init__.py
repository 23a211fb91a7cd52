"""The Cheap Yellow Display (ESP32-2432S028R): an ESP32 with a colour screen and resistive touch."""


def power_on() -> None:
    """The display keeps its set-up and its picture through a change of game, so this is done once."""
    from ... import modules  # only here, since the host reads this folder's pin map

    modules.briefly(lambda: modules.load("boards.cyd.controller").wake())
