"""Dirty Filthy Bikepacking's actions."""

from ..actions import DICE, HOST, LAST_SEAT, PLAYER, SEAT, Action, Argument
from . import rules
from .rules import HIGHEST_SCORE, LOWEST_SCORE, MOST_POINTS

_FACES = (Argument(b"first", 5, 1, 6), Argument(b"second", 9, 1, 6))
_POINTS = Argument(b"points", 9, 0, MOST_POINTS)

ACTIONS = (
    Action(rules.ROLL, DICE, *_FACES),
    Action(rules.STOP, PLAYER, SEAT),
    Action(rules.SOLVE, PLAYER, SEAT),
    Action(rules.PAIR, PLAYER, SEAT),
    Action(rules.SPLIT, PLAYER, SEAT),
    Action(rules.ARRIVE, PLAYER, SEAT),
    Action(rules.RIDE_BACK, PLAYER, SEAT),
    Action(rules.RESCUE, PLAYER, SEAT, Argument(b"rescuer", 9, 0, LAST_SEAT)),
    Action(rules.FREE_ALL, PLAYER),
    Action(rules.JOIN, HOST),
    Action(rules.HOLD_CRINGE, PLAYER, _POINTS, draft=True),
    Action(rules.BANK, PLAYER, _POINTS, draft=True),
    Action(rules.FIX_TURN, HOST, SEAT),
    Action(rules.FIX_SCORE, HOST, SEAT, Argument(b"score", 9, LOWEST_SCORE, HIGHEST_SCORE, -LOWEST_SCORE)),
    Action(rules.FIX_PIECES, HOST, SEAT, Argument(b"pieces", 9, 0, MOST_POINTS)),
    Action(rules.FIX_END, HOST, Argument(b"day", 9, 0, rules.FINISH_DAY)),
    Action(rules.REAL_ROLL, HOST, *_FACES),
)
