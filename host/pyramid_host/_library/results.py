"""How a finished game counts: under which title, for whom, and in what order its seats came."""

from .._games import GAMES
from .summary import GameSummary, Seat


def title_of(game: GameSummary) -> str:
    """Scores are compared only between games of one title."""
    return GAMES[game.game].title


def lowest_wins(game: GameSummary) -> bool:
    return False


def is_person(seat: Seat) -> bool:
    """FOX is whoever took the first seat that evening, so an unnamed seat is nobody in particular."""
    return seat.named and not seat.bot


def places(game: GameSummary) -> list[int]:
    """Each seat's place, from 1. The winners share the first whatever their scores, and equals tie."""
    sign = 1 if lowest_wins(game) else -1
    results = [(0, 0) if seat.won else (1, sign * seat.score) for seat in game.seats]
    ranked = sorted(results)
    return [ranked.index(result) + 1 for result in results]
