"""Decides which records are versions of one game, and which version stands for it.

A push gives a game a new id, and both the record and its pushed copy may change afterwards. A copy is
related to the records that it may have come from, and among related records those that parted early are
different games: a set-up can be pushed for every evening.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from .._text.words import fold
from .pushes import shared_moves
from .summary import GameSummary, Seat, Version, count_rolls

_TELLING_MOVES = 20  # two games do not open with this many of the same moves by chance


@dataclass(frozen=True)
class Game:
    summary: GameSummary
    versions: list[Version]  # oldest first


@dataclass
class _Line:
    """The versions of one game, oldest first, and the one that stands for it."""

    members: list[Version]
    current: Version


def as_games(versions: Sequence[Version], copies: dict[Version, list[Version]]) -> list[Game]:
    """`copies` gives the plain copies of a version, which only follow it."""
    games = []
    for family in _families(versions):
        for line in _split(family):
            every = [each for member in line.members for each in (member, *copies.get(member, ()))]
            games.append(Game(_merged(line, every) if every[1:] else every[0].summary, every))
    return _told_apart(games)


def _told_apart(games: list[Game]) -> list[Game]:
    """Two games with no id and the same moves have one fingerprint, so the second adds its name."""
    holders = defaultdict(list)
    for game in games:
        holders[game.summary.fingerprint].append(game)
    told = []
    for shared, alike in holders.items():
        first, *others = sorted(
            alike, key=lambda game: (not game.summary.winners, game.versions[0].path.name)
        )
        told.append(first)
        for game in others:
            own = f"{shared} {game.versions[0].summary.id!a}"
            told.append(Game(replace(game.summary, fingerprint=own), game.versions))
    return told


def _families(versions: Sequence[Version]) -> list[list[Version]]:
    family_of = {version: [version] for version in versions}
    for one, other in _relations(versions):
        smaller, larger = sorted((family_of[one], family_of[other]), key=len)
        if smaller is not larger:
            larger += smaller
            family_of.update(dict.fromkeys(smaller, larger))
    return [family for version, family in family_of.items() if family[0] is version]


def _relations(versions: Sequence[Version]) -> Iterator[tuple[Version, Version]]:
    """A pushed record names its source. If it does not, or that has changed, the moves tell."""
    pushed = {version: version.push for version in versions if version.push}
    alike: defaultdict[object, list[Version]] = defaultdict(list)
    for version in versions if pushed else ():
        openings = ((version.setup, version.opening(count)) for count in (1, _TELLING_MOVES))
        for key in {version.summary.fingerprint, version.push and version.push.source, *openings} - {None}:
            alike[key].append(version)
    related: set[object] = {push.source for push in pushed.values() if push.source}
    found = {version.summary.fingerprint for version in versions if not version.push}
    for version, push in pushed.items():
        standing = min(push.standing, version.summary.moves)
        if push.source in found or not standing:
            continue
        if standing >= _TELLING_MOVES:
            related.add((version.setup, version.opening(_TELLING_MOVES)))
            continue
        for other in alike[version.setup, version.opening(1)]:
            likely = other.names == version.names or other.summary.moves == push.moves
            if likely and other.opening(standing) == version.opening(standing):
                yield version, other
    for shared in related:
        yield from pairwise(alike[shared])


def _split(family: list[Version]) -> list[_Line]:
    """Oldest first, each pushed record joins the game that it is closest to, or begins its own."""
    lines: list[_Line] = []
    for version in sorted(family, key=lambda version: (version.push is not None, version.order)):
        if fitting := [line for line in lines if version.push and _is_same_game(version, line.current)]:
            line = max(fitting, key=lambda line: _shared(version, line.current))
            line.members.append(version)
            line.current = _played_last(line.current, version)
        else:
            lines.append(_Line([version], version))
    return lines


def _is_same_game(one: Version, other: Version) -> bool:
    shared = _shared(one, other)
    if shared < _TELLING_MOVES and _are_strangers(one, other):
        return False
    if _was_pushed_from(one, other) or _was_pushed_from(other, one):
        return True
    apart = min(one.summary.moves, other.summary.moves) - shared
    return not apart or apart <= shared - one.setting_up()


def _are_strangers(one: Version, other: Version) -> bool:
    seats = (*one.summary.seats, *other.summary.seats)
    return bool(seats) and all(seat.named for seat in seats) and set(one.names).isdisjoint(other.names)


def _shared(one: Version, other: Version) -> int:
    return shared_moves(one.moves, other.moves)


def _was_pushed_from(copy: Version, source: Version) -> bool:
    """Whether `source` still stands where the push took it up."""
    push = copy.push
    if push is None or push.moves != source.summary.moves:
        return False
    return _shared(copy, source) >= min(push.standing, copy.summary.moves)


def _played_last(older: Version, copy: Version) -> Version:
    """Of a version and a later push, the one in which play went on last."""
    if not copy.is_only_a_copy and _was_pushed_from(copy, older):
        return copy
    # Ids give no order between two devices, so the older may turn out to be a push of the other.
    named = older.push and older.push.source == copy.summary.fingerprint
    if named and not older.is_only_a_copy and not copy.is_only_a_copy and _was_pushed_from(older, copy):
        return older
    if copy.is_only_a_copy and (older.moves == copy.moves or _synced_after(older, copy)):
        return older
    for longer, shorter in ((older, copy), (copy, older)):
        begins = _shared(longer, shorter) == shorter.summary.moves < longer.summary.moves
        if begins and not shorter.was_undone and not _synced_after(shorter, longer):
            return longer
    return max(older, copy, key=_rank)


def _synced_after(one: Version, other: Version) -> bool:
    return (one.summary.synced or date.min) > (other.summary.synced or date.max)


def _rank(version: Version) -> tuple[bool, bool, date, bool, str]:
    """Between versions that went different ways: a result counts first, and then the latest play."""
    summary, pushed = version.summary, version.push is not None
    return summary.over, not version.is_only_a_copy, summary.synced or date.min, pushed, version.order


def _merged(line: _Line, every: list[Version]) -> GameSummary:
    members, current = line.members, line.current
    summary = current.summary
    summaries = [version.summary for version in (current, *reversed(every))]
    # A roll counts if some version has it as its own, rather than from a push.
    own = {
        at
        for version in members
        for at in range(version.push.standing if version.push else 0, _shared(version, current))
    }
    rolls, dice = count_rolls(current.record(), own)
    # Only a game with a result is exported, so the first version to have one gave the play its uuid.
    first = next((version for version in members if version.summary.winners), current)
    return replace(
        summary,
        played=next((each.played for each in summaries if each.played), None),
        title=summary.title or next((each.title for each in summaries if each.title), None),
        seats=_named_seats(summaries),
        fingerprint=first.summary.fingerprint,
        rolls=rolls,
        dice=dice,
    )


def _named_seats(summaries: list[GameSummary]) -> tuple[Seat, ...]:
    """The first summary's seats. One that nobody named there takes its name from another version."""
    seats = list(summaries[0].seats)
    for summary in summaries[1:]:
        for at, other in enumerate(summary.seats[: len(seats)]):
            if (
                other.named
                and not seats[at].named
                and all(fold(other.name) != fold(seat.name) for seat in seats)
            ):
                seats[at] = replace(seats[at], name=other.name)
    return tuple(seats)
