"""What the listings need of a record. Replaying thousands takes seconds, so the answers are cached."""

import hashlib
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

import pyramid_rules

from .._games import GAMES, level_word
from .._games.notation import Notation
from .._records.reader import parse_record
from .._records.record import Record
from .._records.result import our_game
from .._system.errors import InputError
from .._system.files import write_atomically
from .._text.textfile import decode, read_bytes
from .._text.words import fold
from .names import is_unnamed
from .pushes import Push, fingerprint, read_push

DEVICE_ID = re.compile("(?P<chip>[0-9a-f]{6})-(?P<number>[0-9]+)-(?P<salt>[0-9a-f]{6})")

_WIDEST_NUMBER = 20  # digits
_FEWEST_FOR_PROCESSES = 200  # records; below this, starting the processes costs more than it saves

Facts = dict[str, Any]


@dataclass(frozen=True)
class Seat:
    name: str
    score: int | None  # None in a result that has only its winners
    won: bool
    bot: bool

    @property
    def named(self) -> bool:
        """False for a seat that still has the device's own name, such as FOX."""
        return not is_unnamed(self.name)

    @property
    def with_score(self) -> str:
        return self.name if self.score is None else f"{self.name} {self.score}"


@dataclass(frozen=True)
class GameSummary:
    id: str  # from the record's `id` line, or else its file's name
    path: Path
    game: str
    level: str
    dice_only: bool
    played: date | None  # set by a person, never guessed
    synced: date | None  # the game was played no later than this
    over: bool
    moves: int
    seats: tuple[Seat, ...]
    fingerprint: str  # identifies the game, and does not change with its names or dates
    rolls: dict[str, dict[str, int]]  # counts by die, then by face; pushed moves are left out
    dice: dict[str, list[str]]  # each die's equally likely faces
    title: str | None = None  # what its owner or its set of dice calls a game of Any dice
    lowest_wins: bool = False
    named_winners: bool = False  # whether the players said who won, whatever the scores
    cardboard: bool = False  # whether it is one of our games, played with no referee

    @property
    def name(self) -> str:
        """What people call the game."""
        return self.title or GAMES[self.game].title

    @property
    def day(self) -> date | None:
        """Where nobody gave a date the day of the sync stands in."""
        return self.played or self.synced

    @property
    def winners(self) -> list[str]:
        return [seat.name for seat in self.seats if seat.won]

    @property
    def has_result(self) -> bool:
        """A game that everyone lost has one, and no winners."""
        return self.over and bool(self.seats)

    @property
    def cooperative(self) -> bool:
        """Whether all won or lost together."""
        return self.named_winners and len(self.winners) in (0, len(self.seats))

    @property
    def teams(self) -> bool:
        """Whether a team beat the rest."""
        return self.named_winners and 1 < len(self.winners) < len(self.seats)

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "file": str(self.path),
            "game": self.game,
            "title": self.name,
            "lowest_wins": self.lowest_wins,
            "level": self.level,
            "date": self.played and self.played.isoformat(),
            "synced": self.synced and self.synced.isoformat(),
            "over": self.over,
            "moves": self.moves,
            "players": [seat.name for seat in self.seats],
            "bots": [seat.name for seat in self.seats if seat.bot],
            "scores": {seat.name: seat.score for seat in self.seats},
            "winners": self.winners,
            "cooperative": self.cooperative,
            "teams": self.teams,
        }


@dataclass(eq=False)
class Version:
    """One record. Several may hold the same game, which `versions.py` works out."""

    summary: GameSummary  # of this record alone
    has_id: bool
    setup: tuple[str, int, int, int]  # the game, level, seats and house rules
    spelt_moves: str  # in hex, since most are never needed as numbers
    push: Push | None

    @property
    def path(self) -> Path:
        return self.summary.path

    @property
    def order(self) -> str:
        return numeric_order(self.summary.id)

    @property
    def play(self) -> str:
        """A digest of the set-up and the moves."""
        return _hash(ascii((self.setup, self.spelt_moves)).encode())

    @property
    def is_only_a_copy(self) -> bool:
        return self.push is not None and self.push.is_untouched(self.summary.moves)

    @property
    def was_undone(self) -> bool:
        """Into the moves that were pushed. Released versions did not note that, but it may show."""
        return self.push is not None and min(self.push.standing, self.summary.moves) < self.push.moves

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(fold(seat.name) for seat in self.summary.seats)

    @cached_property
    def moves(self) -> list[int]:
        return [int(move, 16) for move in self.spelt_moves.split()]

    def opening(self, count: int) -> tuple[str, ...]:
        return tuple(self.spelt_moves.split(maxsplit=count)[:count])

    def record(self) -> Record:
        return Record(*self.setup, [seat.name for seat in self.summary.seats], self.moves)

    @cached_property
    def setting_up(self) -> int:
        """How many moves come before anyone's first turn, such as the camels' places."""
        table = self.record().begin()
        for at, move in enumerate(self.moves):
            if not table.sets_up(move):
                return at
            table.rules.apply(move)
        return 0


def numeric_order(game_id: str) -> str:
    """Sorts game 9 before game 10, in any letter case. A chip's digits are no number."""
    if made := DEVICE_ID.fullmatch(game_id):
        return f"{made['chip']}-{made['number']:0>{_WIDEST_NUMBER}}-{made['salt']}"
    padded = re.sub("[0-9]+", lambda run: run[0].zfill(_WIDEST_NUMBER), fold(game_id))
    return f"{padded}\0{game_id}"


def summarise(
    paths: Sequence[Path], cache_path: Path, parallel: bool
) -> tuple[list[Version], dict[Path, str]]:
    """Returns the records, and a message for each file that is not a record."""
    skipped = {}
    keys = {}
    contents = {}
    for path in paths:
        try:
            data = read_bytes(path)  # decoding is slow, so it is left until the cache misses
        except InputError as error:
            skipped[path] = str(error)
        except OSError as error:
            skipped[path] = f"{path}: {error.strerror}"
        else:
            key = keys[path] = _hash(data)
            contents[key] = data
    known = _cached_facts(contents, cache_path, parallel)
    versions = []
    for path, key in keys.items():
        if "problem" in known[key]:
            skipped[path] = f"{path}: {known[key]['problem']}"
        else:
            versions.append(_version(path, known[key]))
    return versions, skipped


def _hash(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()


def _version(path: Path, facts: Facts) -> Version:
    summary, push = facts["summary"], facts["push"] and Push(*facts["push"])
    return Version(_summary(path, summary), bool(summary["id"]), tuple(facts["setup"]), facts["moves"], push)


def _summary(path: Path, facts: Facts) -> GameSummary:
    played, synced = (facts[key] and date.fromisoformat(facts[key]) for key in ("played", "synced"))
    seats = tuple(Seat(**seat) for seat in facts["seats"])
    fields: Facts = {
        **facts,
        "id": facts["id"] or path.stem,
        "played": played,
        "synced": synced,
        "seats": seats,
    }
    return GameSummary(path=path, **fields)


def _cached_facts(contents: dict[str, bytes], cache_path: Path, parallel: bool) -> dict[str, Facts]:
    version = _code_version().encode()
    known: dict[str, Facts] = {}
    with suppress(OSError):
        check, _, body = cache_path.read_bytes().partition(b"\n")
        if check == _hash(version + body).encode():
            known = json.loads(body)
    missing = [key for key in contents if key not in known]
    if missing:
        known = {key: known[key] for key in contents if key in known}
        known.update(zip(missing, _replay_all([contents[key] for key in missing], parallel), strict=True))
        body = json.dumps(known, separators=(",", ":")).encode()
        with suppress(OSError):  # a library that cannot be written is only slower
            cache_path.parent.mkdir(exist_ok=True)
            write_atomically(cache_path, _hash(version + body).encode() + b"\n" + body)
    return known


def _code_version() -> str:
    """Changes whenever any of this program or its rules does, which empties the cache."""
    folders = (Path(pyramid_rules.__file__).parent, Path(__file__).parent.parent)
    return str(max(path.stat().st_mtime_ns for folder in folders for path in folder.rglob("*.py")))


def _replay_all(contents: list[bytes], parallel: bool) -> list[Facts]:
    if parallel and len(contents) >= _FEWEST_FOR_PROCESSES and (os.cpu_count() or 1) > 1:
        from concurrent.futures import BrokenExecutor

        from .._system.pool import worker_pool

        with suppress(OSError, BrokenExecutor, NotImplementedError), worker_pool() as pool:
            return list(pool.map(_replay, contents, chunksize=50))
    return [_replay(data) for data in contents]


def count_rolls(
    record: Record, places: Collection[int]
) -> tuple[dict[str, dict[str, int]], dict[str, list[str]]]:
    """The `rolls` and `dice` of a summary, from the moves at these places."""
    table = record.begin()
    rolls: defaultdict[str, Counter[str]] = defaultdict(Counter)
    dice = {}
    for move, times in _counted_moves(table, record.moves, places):
        for die, face, faces in table.faces(move) if table.rules.is_roll(move) else ():
            rolls[die][face] += times
            dice[die] = list(faces)
    return {die: dict(counts) for die, counts in rolls.items()}, dice


def _counted_moves(
    table: Notation[Any], moves: Sequence[int], places: Collection[int]
) -> Iterator[tuple[int, int]]:
    """Each move and how often it was made, with the table as `faces` needs it."""
    if not table.FACES_NEED_STATE:
        yield from Counter(map(moves.__getitem__, sorted(places))).items()
        return
    for at, move in enumerate(moves):
        if at in places:
            yield move, 1
        table.rules.apply(move)


def _replay(data: bytes) -> Facts:
    try:
        text = decode(data)
        record, table = parse_record(text)
    except InputError as error:
        return {"problem": str(error)}
    rules, push = table.rules, read_push(record, text)
    rolls, dice = count_rolls(record, range(push.standing if push else 0, len(record.moves)))
    title = record.title or table.title()
    ours = our_game(title) if title and record.seats else None
    summary = {
        "id": record.id,
        "game": ours.slug if ours else record.game,
        "level": level_word(record.first_level),
        "dice_only": record.first_level.dice_only,
        "played": record.played and record.played.isoformat(),
        "synced": record.synced and record.synced.isoformat(),
        "over": bool(rules.over()),
        "moves": len(record.moves),
        "seats": [
            {
                "name": table.names[seat],
                "score": rules.score(seat) if table.scored() else None,
                "won": bool(rules.won(seat)),
                "bot": bool(record.bots >> seat & 1),
            }
            for seat in range(rules.seats())
        ],
        "fingerprint": fingerprint(record, push),
        "rolls": rolls,
        "dice": dice,
        "title": ours.title if ours else title,
        "lowest_wins": table.lowest_wins(),
        "named_winners": table.named_winners(),
        "cardboard": bool(ours) and ours != record.kind,
    }
    return {
        "summary": summary,
        "setup": (record.game, record.level, record.seats, record.options),
        "moves": " ".join(map("{:x}".format, record.moves)),
        "push": push,
    }
