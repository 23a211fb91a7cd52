"""The order in which games were played, as far as their records tell."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from .summary import DEVICE_ID, numeric_order
from .versions import Game


def in_play_order(games: Sequence[Game]) -> list[Game]:
    """By day, then by id."""
    days = {game: game.summary.played or game.summary.synced or date.min for game in games}
    by_device = defaultdict(list)
    for game in games:
        # A game that was pushed to a device may have been played long before, and says nothing of its others.
        dated_elsewhere = any(each.summary.played for each in game.versions if each.path != game.summary.path)
        if (made := DEVICE_ID.fullmatch(game.summary.id)) and not dated_elsewhere:
            by_device[made["chip"]].append(game)
    for own in by_device.values():
        _keep_in_sequence(own, days)
    return sorted(games, key=lambda game: (days[game], numeric_order(game.summary.id)))


def _keep_in_sequence(games: list[Game], days: dict[Game, date]) -> None:
    """Move each of one device's undated games to a day between those of its neighbours."""
    # The sync counts before the number, since a game can be continued and an erased device counts afresh.
    games.sort(key=lambda game: (game.summary.synced or date.min, numeric_order(game.summary.id)))
    for sequence, bounded in ((games, max), (games[::-1], min)):
        for neighbour, game in zip(sequence, sequence[1:], strict=False):
            if not game.summary.played:
                days[game] = bounded(days[game], days[neighbour])
