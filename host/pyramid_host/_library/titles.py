"""A game's title as a person types it, among those that a library has."""

import re
from collections.abc import Sequence

from .._games import GAMES
from .._text.words import fold, unknown
from .summary import GameSummary


def title_meant(typed: str, games: Sequence[GameSummary]) -> str:
    """The title as the library spells it. The pyramid's own games are always known."""
    known = {fold(name): kind.title for kind in GAMES.values() for name in (kind.slug, kind.title)}
    for game in games:
        known.setdefault(fold(game.name), game.name)
    alike = (title for name, title in known.items() if _letters(name) == _letters(typed) != "")
    if title := known.get(fold(typed)) or next(alike, None):
        return title
    titles = sorted(set(known.values()), key=fold)
    partly = [title for title in titles if _letters(typed) in _letters(title)]
    raise unknown("game", typed, partly or titles)


def games_of(title: str, games: Sequence[GameSummary]) -> list[GameSummary]:
    """Any dice covers every title that was played with it."""
    return [game for game in games if fold(title) in (fold(game.name), fold(GAMES[game.game].title))]


def _letters(title: str) -> str:
    return re.sub(r"[\W_]", "", fold(title))
