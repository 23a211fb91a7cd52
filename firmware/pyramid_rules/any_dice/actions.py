"""Any dice's actions."""

from ..actions import DICE, HOST, KEYS, PACKED, PLAYER, SEAT, Action, Argument
from . import dice_set, rules
from .rules import MOST_POINTS

_POINTS = Argument(b"points", 10, -MOST_POINTS, MOST_POINTS, MOST_POINTS)

ACTIONS = (
    Action(dice_set.SET, HOST, PACKED),
    Action(dice_set.DESCRIBE, HOST, PACKED),
    Action(dice_set.PART, HOST, PACKED),
    Action(rules.ROLL, DICE, PACKED),
    Action(rules.DRAW, DICE, PACKED),
    Action(rules.HOLD, PLAYER, Argument(b"held", 10, 0, (1 << dice_set.MOST_DICE) - 1)),
    Action(rules.REFILL, HOST),
    Action(rules.NEXT, PLAYER, draft=True),
    Action(rules.SCORE, PLAYER, _POINTS, draft=True),
    Action(rules.ADD, HOST, SEAT, _POINTS),
    Action(rules.FIX_SCORE, HOST, SEAT, _POINTS),
    Action(rules.FIX_TURN, HOST, SEAT),
    Action(rules.END, HOST),
    Action(rules.CARRY, KEYS, PACKED),
    Action(rules.WIN, HOST, Argument(b"winners", 10, 0, (1 << rules.MOST_SEATS) - 1)),
)
