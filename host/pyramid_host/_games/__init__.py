"""The host's half of every game. Each is a package named like its rules, which exports its `KIND`."""

from . import any_dice, bikepacking, camel_up, camper_damper, sasquatch
from .entries import level_word as level_word
from .entries import takes_seats as takes_seats
from .registration import GameKind as GameKind

# In the catalog's order.
_KINDS = (camel_up.KIND, camper_damper.KIND, sasquatch.KIND, bikepacking.KIND, any_dice.KIND)

GAMES = {kind.slug: kind for kind in _KINDS}
DEALT_GAMES = {slug: kind for slug, kind in GAMES.items() if kind.has_dealer}
