"""One moment of the followed game: how it stands for each viewer, its last actions, and a seat's choices."""

from collections.abc import Callable, Iterator

from .._games.actions import copy_of
from .._games.offer import Offer
from .._games.snapshot import Snapshot, as_json
from .._library.journals import decode
from .._link.follow import Copy
from .._records.writer import legal_count, move_lines

_STORY_LINES = 12
_STORY_MOVES = 24  # that are looked at for them, since some lines have several


class FollowedGame:
    """Raises UnreadableJournal."""

    def __init__(self, copy: Copy) -> None:
        self.copy = copy
        journal = decode(copy.data)
        self.id = journal.id
        self.record = record = journal.record
        del record.moves[legal_count(record) :]  # the device too stands before a move that the rules refuse
        self.kind = record.kind
        self._table = record.begin()
        self.story = list(self._play())[-_STORY_LINES:]
        self.rules = self._table.rules
        self.names = self._table.names[: self.rules.seats()]
        self.actions = self.kind.actions(self.rules, self.names)
        self._offers: dict[int, list[Offer]] = {}

    def is_bot(self, seat: int) -> bool:
        return bool(self.record.bots >> seat & 1)

    def seen_by(self, seat: int | None) -> dict[str, object]:
        snapshot = self._snapshot(seat)
        facts = snapshot.facts()
        return facts | {
            "id": self.id,
            "title": facts.get("title") or self.kind.title,
            "level": snapshot.level,
            "moves": len(self.record.moves),
            "table": as_json(snapshot),
            "story": self.story,
        }

    def choices(self, seat: int) -> list[Offer]:
        if seat not in self._offers:
            self._offers[seat] = self.actions.offers(seat)
        return self._offers[seat]

    def has_secrets(self, seat: int) -> bool:
        return self.actions.has_secrets(seat)

    def reminder(self, seat: int) -> str:
        return self.actions.notice(seat)

    def odds_job(self) -> tuple[str, Callable[[], object]] | None:
        return self.actions.odds_job()

    @property
    def longest_silence_s(self) -> float:
        return self.actions.LONGEST_SILENCE_S

    def _snapshot(self, seat: int | None = None) -> Snapshot:
        return self.kind.snapshot(self._table.rules, self._table.names, seat)

    def _play(self) -> Iterator[dict[str, object]]:
        """Make every move, and tell the last of them."""
        count, table = 0, self._table
        before = copy_of(table.rules)
        for _, moves in move_lines(self.record, table):
            count += len(moves)
            if moves and len(self.record.moves) - count <= _STORY_MOVES:
                player, text = self.kind.actions(before, table.names).tell(*moves)
                if text:
                    yield {"number": count, "player": player, "text": text}
            before.state[:] = table.rules.state
