"""The Cheap Yellow Display (ESP32-2432S028R): an ESP32 with a colour screen and resistive touch."""


def power_on() -> None:
    """The display keeps its set-up and its picture through a change of game, so this is done once."""
    from ... import modules
    from .fit import USUAL_FIT, saved_fit
    from .wires import Wires  # only here, since the host reads this folder's pin map and has no `machine`

    look = (saved_fit() or USUAL_FIT)[0]
    modules.briefly(lambda: modules.load("boards.cyd.controller").wake(Wires(), look))
