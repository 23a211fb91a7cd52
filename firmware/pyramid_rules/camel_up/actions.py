"""Camel Up's actions."""

from ..actions import DICE, HOST, PACKED, PLAYER, SEAT, Action, Argument
from . import rules
from .bets import FACE_DOWN, LOSER, WINNER
from .track import CAMELS, RACERS, SPACES

_CAMEL = Argument(b"camel", 5, 0, CAMELS - 1)
_RACER = Argument(b"colour", 5, 0, RACERS - 1)
_STEPS = Argument(b"steps", 8, 1, 3)
_TILE_SPACE = Argument(b"space", 8, 2, SPACES)

ACTIONS = (
    Action(rules.ROLL, DICE, _CAMEL, _STEPS),
    Action(rules.TICKET, PLAYER, _RACER),
    Action(rules.TILE, PLAYER, Argument(b"cheers", 5, 0, 1), _TILE_SPACE),
    Action(rules.CARD, PLAYER, Argument(b"colour", 5, 0, FACE_DOWN), Argument(b"pile", 8, WINNER, LOSER)),
    Action(rules.PARTNER, PLAYER, SEAT),
    Action(rules.REVEAL, PLAYER, _RACER),
    Action(rules.START, DICE, PACKED),
    Action(rules.PLACE, HOST, _CAMEL, Argument(b"space", 8, 1, SPACES)),
    Action(rules.LIFT, HOST, _TILE_SPACE),
    Action(rules.DICE_BACK, HOST),
    Action(rules.FIX_TURN, HOST, SEAT),
    Action(rules.FIX_MONEY, HOST, SEAT, Argument(b"money", 8, 0, rules.MOST_MONEY)),
    Action(rules.FIX_TILE, HOST, SEAT, Argument(b"cheers", 8, 0, 1), Argument(b"space", 9, 2, SPACES)),
    Action(rules.DROP, HOST, Argument(b"level", 5, rules.PYRAMID, rules.TRACK)),
    Action(rules.REAL_ROLL, HOST, _CAMEL, _STEPS),
)
