"""Decides which records are versions of one game, and which version stands for it.

A push gives a game a new id, and both the record and its pushed copy may change afterwards. A copy is
related to the records that it may have come from, and among related records those that parted early are
different games: a set-up can be pushed for every evening.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from .._text.words import fold
from .pushes import shared_moves
from .summary import GameSummary, Seat, Version, count_rolls

_TELLING_MOVES = 20  # two games do not open with this many of the same moves by chance


@dataclass(frozen=True, eq=False)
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
        for line in _rejoined(_split(family)):
            every = [each for member in line.members for each in (member, *copies.get(member, ()))]
            games.append(Game(_merged(line, every) if every[1:] else every[0].summary, every))
    return games


def precedence(version: Version) -> tuple[bool, int, int, str]:
    """Among copies: the one named after its id, the one last synced, the one whose name gained least."""
    summary, name = version.summary, version.path.name
    return version.path.stem != summary.id, -(summary.synced or date.min).toordinal(), len(name), name


def may_repeat(version: Version) -> bool:
    """Whether a game is so short that another may well have the same moves."""
    return version.summary.moves < _TELLING_MOVES


def originals_among(versions: Iterable[Version]) -> dict[Version, Version]:
    """The record that each is a plain copy of, or else itself. Only a record with no id can be a copy.

    Players and moves must be the same. Short games repeat, so there the whole header must agree too. The copy
    of a long game may lack its id, date or title.
    """
    originals = {}
    alike: defaultdict[object, dict[Version, tuple[object, ...]]] = defaultdict(dict)
    for version in sorted(versions, key=lambda each: (not each.has_id, precedence(each))):
        summary = version.summary
        labels: tuple[object, ...] = summary.played, fold(summary.title or "")
        bots = tuple(seat.bot for seat in summary.seats)
        header = may_repeat(version) and (version.has_id, labels, summary.synced, bots)
        known = alike[version.setup, version.names, version.spelt_moves, version.push, header]
        fitting = (each for each in (() if version.has_id else known) if _agree(known[each], labels))
        first = originals[version] = next(fitting, version)
        known[first] = tuple(old or new for old, new in zip(known.get(first, labels), labels, strict=True))
    return originals


def _agree(labels: Sequence[object], others: Sequence[object]) -> bool:
    return all(one == other or not (one and other) for one, other in zip(labels, others, strict=True))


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
    found = {version.summary.fingerprint for version in versions if not version.push}
    lost = {
        version: min(push.standing, version.summary.moves, _TELLING_MOVES)
        for version, push in pushed.items()
        if push.source not in found
    }
    counts = set(lost.values()) - {0}
    alike: defaultdict[object, list[Version]] = defaultdict(list)
    for version in versions if pushed else ():
        keys: set[object] = {version.summary.fingerprint, version.push and version.push.source}
        for count in counts:
            keys.update(_signs(version, count, version.summary.moves))
        for key in keys - {None}:
            alike[key].append(version)
    related: set[object] = {push.source for push in pushed.values() if push.source}
    for version, count in lost.items():
        for key in _signs(version, count, pushed[version].moves) if count else ():
            related.add(key)
            yield from ((version, other) for other in alike[key][:1])
    for shared in related:
        yield from pairwise(alike[shared])


def _signs(version: Version, count: int, length: int) -> list[object]:
    """What a record shares with a push of its first moves. A short opening needs the names or the length."""
    opening = version.setup, count, version.opening(count)
    return [opening] if count == _TELLING_MOVES else [(opening, version.names), (opening, length)]


def _split(family: list[Version]) -> list[_Line]:
    """Oldest first, each pushed record joins the game that it is closest to, or begins its own."""
    if len(family) == 1:
        return [_Line(family, family[0])]
    lines: list[_Line] = []
    index = _Index()
    for version in sorted(family, key=lambda version: (version.push is not None, version.order)):
        near = index.near(version) if version.push else []
        if fitting := [at for at in near if _is_same_game(version, lines[at].current)]:
            at = max(fitting, key=lambda at: _closeness(version, lines[at].current))
            lines[at].members.append(version)
            lines[at].current = _played_last(lines[at].current, version)
        else:
            at = len(lines)
            lines.append(_Line([version], version))
        if lines[at].current is version:
            index.add(version, at)
    return lines


def _rejoined(lines: list[_Line]) -> list[_Line]:
    """A restored game is the lost pyramid's game, even if that one had gone on for long with no sync."""
    line_of = {version: line for line in lines for version in line.members}
    sources = {version.summary.fingerprint: version for version in line_of if not version.is_only_a_copy}
    for version in line_of:
        push = version.push
        if push and push.restored and (source := sources.get(push.source or "")):
            older, newer = line_of[source], line_of[version]
            if older is not newer and not _are_strangers(source, version):
                older.members += newer.members
                older.current = _played_last(older.current, newer.current)
                line_of.update(dict.fromkeys(newer.members, older))
    return [line for line in lines if line_of[line.members[0]] is line]


class _Index:
    """Finds the few games that `_is_same_game` may accept, among thousands that began from one set-up.

    Two versions of a game agree up to the middle of the shorter, or one was pushed at the other's length.
    """

    def __init__(self) -> None:
        self._openings: dict[tuple[int, int], int] = {}  # a number for each, by the one before and a move
        self._with_opening: defaultdict[int, list[int]] = defaultdict(list)
        self._with_first_half: defaultdict[int, list[int]] = defaultdict(list)
        self._with_length: defaultdict[int, list[int]] = defaultdict(list)
        self._pushed_at: defaultdict[int, list[int]] = defaultdict(list)

    def add(self, version: Version, game: int) -> None:
        openings = self._openings_of(version)
        for opening in openings:
            self._with_opening[opening].append(game)
        self._with_first_half[openings[_middle(version)]].append(game)
        self._with_length[version.summary.moves].append(game)
        if version.push:
            self._pushed_at[version.push.moves].append(game)

    def near(self, version: Version) -> list[int]:
        openings = self._openings_of(version)
        games = {game for opening in openings for game in self._with_first_half.get(opening, ())}
        games.update(self._with_opening[openings[_middle(version)]], self._pushed_at[version.summary.moves])
        games.update(self._with_length[version.push.moves] if version.push else ())
        return sorted(games)

    def _openings_of(self, version: Version) -> list[int]:
        """The numbers of its first 0, 1, 2 and more moves."""
        numbers = [0]
        for move in version.moves:
            numbers.append(self._openings.setdefault((numbers[-1], move), len(self._openings) + 1))
        return numbers


def _middle(version: Version) -> int:
    return (version.summary.moves + version.setting_up + 1) // 2


def _closeness(one: Version, other: Version) -> tuple[int, bool]:
    return _shared(one, other), one.names == other.names


def _is_same_game(one: Version, other: Version) -> bool:
    shared = _shared(one, other)
    if shared < _TELLING_MOVES and _are_strangers(one, other):
        return False
    if _was_pushed_from(one, other) or _was_pushed_from(other, one):
        return True
    apart = min(one.summary.moves, other.summary.moves) - shared
    return not apart or apart <= shared - one.setting_up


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
    first = next((version for version in members if version.summary.has_result), current)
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
