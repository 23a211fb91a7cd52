"""The host's half of every game. Each is a package named like its rules, which exports its `KIND`."""

from importlib import import_module

from pyramid_rules import catalog

from .entries import level_word as level_word
from .entries import takes_seats as takes_seats
from .registration import GameKind as GameKind

_KINDS: list[GameKind] = [import_module(f".{entry.folder}", __name__).KIND for entry in catalog.GAMES]

GAMES = {kind.slug: kind for kind in _KINDS}
DEALT_GAMES = {slug: kind for slug, kind in GAMES.items() if kind.has_dealer}
