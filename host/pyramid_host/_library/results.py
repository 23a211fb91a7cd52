"""How a finished game counts: for whom, and in what order its seats came."""

from .summary import GameSummary, Seat


def is_person(seat: Seat) -> bool:
    """FOX is whoever took the first seat that evening, so an unnamed seat is nobody in particular."""
    return seat.named and not seat.bot


def places(game: GameSummary) -> list[int]:
    """Each seat's place, from 1. The winners share the first whatever their scores, and equals tie."""
    sign = 1 if game.lowest_wins else -1
    results = [(0, 0) if seat.won else (1, sign * seat.score) for seat in game.seats]
    ranked = sorted(results)
    return [ranked.index(result) + 1 for result in results]
