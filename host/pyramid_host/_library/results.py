"""How a finished game counts: for whom, and in what order its seats came."""

from .._text.phrases import listed
from .summary import GameSummary, Seat


def is_person(seat: Seat) -> bool:
    """FOX is whoever took the first seat that evening, so an unnamed seat is nobody in particular."""
    return seat.named and not seat.bot


def places(game: GameSummary) -> list[int]:
    """Each seat's place, from 1. The winners share the first whatever their scores, and equals tie.

    So does the side that lost to a team, or to the game.
    """
    sign = 1 if game.lowest_wins else -1
    if game.teams or game.cooperative:
        return [1 if seat.won else 2 for seat in game.seats]
    results = [(0, 0) if seat.won else (1, sign * (seat.score or 0)) for seat in game.seats]
    ranked = sorted(results)
    return [ranked.index(result) + 1 for result in results]


def are_rivals(game: GameSummary, one: Seat, other: Seat) -> bool:
    """Whether the result says how these two did against each other. Team-mates did not play each other."""
    by_scores = one.score is not None and not (game.teams or game.cooperative)
    return by_scores or one.won != other.won


def outcome(game: GameSummary) -> str:
    """Who won a game that has a result, to stand before `won`."""
    return "everyone" if game.cooperative and game.winners[1:] else listed(game.winners) or "nobody"
