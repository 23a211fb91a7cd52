"""Camper Damper's actions."""

from ..actions import DICE, HOST, LAST_SEAT, PLAYER, Action, Argument
from . import rules

_FACES = (Argument(b"food", 5, 1, 3), Argument(b"shelter", 7, 1, 3), Argument(b"fun", 9, 1, 3))
_KIND = Argument(b"kind", 5, 0, rules.KINDS - 1)
_SEAT = Argument(b"player", 7, 0, LAST_SEAT)

ACTIONS = (
    Action(rules.ROLL, DICE, *_FACES),
    Action(rules.PLACE, PLAYER, _KIND),
    Action(rules.DAMPER, PLAYER, _KIND, _SEAT),
    Action(rules.BUY, PLAYER, _KIND),
    Action(rules.PASS, PLAYER),
    Action(rules.FIX_DICE, HOST, *_FACES),
    Action(rules.FIX_TURN, HOST, _SEAT),
    Action(rules.FIX_CARDS, HOST, _KIND, _SEAT, Argument(b"cards", 10, 0, 3)),
    Action(rules.FIX_SOLD, HOST, _KIND, _SEAT),
    Action(rules.FIX_UNSOLD, HOST, _KIND),
    Action(rules.FIX_DAMPERS, HOST, _KIND, Argument(b"played", 10, 0, rules.DAMPERS_OF_A_KIND)),
)
