"""Camping with Sasquatch's actions."""

from ..actions import HOST, KEYS, PLAYER, SEAT, Action, Argument
from . import rules
from .rules import FIX, MOST_COUNTED

_SETS = Argument(b"sets", 8, 0, MOST_COUNTED)
_CARDS = Argument(b"cards", 8, 0, MOST_COUNTED)
_SASQUATCHES = Argument(b"sasquatches", 16, 0, MOST_COUNTED)

ACTIONS = (
    Action(rules.RACE, KEYS, SEAT),
    Action(rules.SLAP, KEYS, SEAT, Argument(b"time", 8, 0, rules.LATEST_SLAP)),
    Action(rules.TAKE, KEYS, SEAT),
    Action(rules.OUT, PLAYER, SEAT),
    Action(rules.END, HOST),
    Action(rules.SETS, PLAYER, SEAT, _SETS, _SASQUATCHES, draft=True),
    Action(rules.HAND, PLAYER, SEAT, _CARDS, _SASQUATCHES, draft=True),
    Action(FIX + rules.SLAP, HOST, SEAT, Argument(b"place", 8, 0, rules.MOST_SEATS - 1)),
    Action(FIX + rules.TAKE, HOST, SEAT),
    Action(FIX + rules.OUT, HOST, SEAT),
    Action(FIX + rules.END, HOST),
    Action(FIX + rules.SETS, HOST, SEAT, _SETS, _SASQUATCHES),
    Action(FIX + rules.HAND, HOST, SEAT, _CARDS, _SASQUATCHES),
)
