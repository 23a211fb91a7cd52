"""The uuids by which BG Stats knows a play, a game or a player. What changes its uuid is imported twice.

Most follow from a record alone. Where two records would give one uuid, the first to be exported keeps it,
and the library remembers which that was.
"""

import hashlib
import uuid
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import chain, combinations, count
from pathlib import Path

from .._text.words import fold
from .listing import Listing
from .locking import locked
from .memory import ExportedPlay, Memory
from .summary import GameSummary
from .versions import Game, precedence

_NAMESPACE = uuid.UUID("6f1d0c52-7a0e-4b8e-9d43-5c2be1a4d7f0")  # this must never change


def uuid_of(key: str) -> str:
    return str(uuid.uuid5(_NAMESPACE, key))


class Keys:
    """What each uuid is made from. The whole library decides, whichever of its games are exported."""

    def __init__(self, listing: Listing) -> None:
        self._memory = Memory.load(listing.folder)
        before = self._memory.text()
        finished = [game for game in listing.with_versions if game.summary.has_result]
        self._plays = self._play_keys(finished)
        for game in listing.games:
            if game.has_result:
                self._memory.lowest_wins.setdefault(_title_key(game), game.lowest_wins)
        if self._memory.text() != before:
            with suppress(OSError), locked(listing.folder):  # a read-only library can still be exported
                latest = Memory.load(listing.folder)
                latest.plays, latest.lowest_wins = self._memory.plays, self._memory.lowest_wins
                latest.save()

    def player(self, name: str) -> str:
        return f"player {self._memory.player_key(name)}"

    def play(self, game: GameSummary) -> str:
        return f"play {self._plays[game.path]}"

    def game(self, game: GameSummary) -> str:
        title = _title_key(game)
        if game.lowest_wins == self._memory.lowest_wins.get(title, False):
            return title
        return f"{title}\t{'lowest' if game.lowest_wins else 'highest'} wins"

    def _play_keys(self, games: Sequence[Game]) -> dict[Path, str]:
        marks = {game.summary.path: self._marks(game) for game in games}
        known, absent = _recognised(marks, self._memory.plays)
        keys = {path: play.key for path, play in known.items()}
        taken = set(keys.values())
        reserved = {play.key for play in absent}  # a game that is moved out of the library may come back
        for game in _by_right(games):
            summary, first = game.summary, game.versions[0]
            if summary.path not in keys:
                own = f"{summary.fingerprint} {first.summary.id!a}"
                choices = chain([summary.fingerprint, own], (f"{own} {number}" for number in count(2)))
                barred = () if first.has_id else reserved
                keys[summary.path] = next(key for key in choices if key not in taken and key not in barred)
                taken.add(keys[summary.path])
        self._memory.plays = absent
        for game in games:
            path = game.summary.path
            if not game.versions[0].has_id or keys[path] != game.summary.fingerprint:
                self._memory.plays.append(marks[path]._replace(key=keys[path]))
        return keys

    def _marks(self, game: Game) -> ExportedPlay:
        summary = game.summary
        current = next(version for version in game.versions if version.path == summary.path)
        players = [self._memory.player_key(seat.name) for seat in summary.seats]
        first = game.versions[0]
        header = (
            first.summary.id if first.has_id else _digest(_title_key(summary), str(summary.played), players)
        )
        return ExportedPlay("", current.play, first.path.name, header)


def _title_key(game: GameSummary) -> str:
    return f"game {game.game} {'' if game.cardboard else fold(game.title or '')}".strip()


def _digest(*parts: object) -> str:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


def _recognised(
    marks: dict[Path, ExportedPlay], exported: Sequence[ExportedPlay]
) -> tuple[dict[Path, ExportedPlay], list[ExportedPlay]]:
    """The games that were exported before, and the exported plays that are no game's."""
    known: dict[Path, ExportedPlay] = {}
    left = list(exported)
    for one, other in combinations(("moves", "file", "header"), 2):
        waiting = defaultdict(list)
        for play in left:
            waiting[getattr(play, one), getattr(play, other)].append(play)
        for path, mark in marks.items():
            if path not in known and (alike := waiting[getattr(mark, one), getattr(mark, other)]):
                known[path] = alike.pop()
        left = [play for alike in waiting.values() for play in alike]
    return known, sorted(left)


def _by_right(games: Sequence[Game]) -> list[Game]:
    """The order in which games with one fingerprint may claim it, which is that of version 0.1.0's exports.

    Those left out a game whose players and moves another had, unless their dates differed.
    """
    dates: defaultdict[object, set[date | None]] = defaultdict(set)
    left_out = set()
    for game in sorted(games, key=lambda game: precedence(game.versions[0])):
        first = game.versions[0]
        seen, played = dates[first.setup, first.names, first.spelt_moves], game.summary.played
        if seen and (played is None or seen & {None, played}):
            left_out.add(first)
        seen.add(played)
    return sorted(games, key=lambda game: (game.versions[0] in left_out, game.versions[0].path.name))
