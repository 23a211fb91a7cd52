"""One moment of the followed game: how it stands for each viewer, its last actions, and a seat's choices.

Two optional modules of a game add to what its snapshot and its notation give:

- `phone` has `choices(rules, names, seat)`, and may have `has_secrets` and `reminder`, which take the same.
- `commentary` has `tell(move, before, after)`, which gives the player and the deed in words, or None to leave
  the record's line. It may have `odds_question(rules)`, `odds(question)` and `LONGEST_SILENCE_S`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from .._games.choice import Choice
from .._games.snapshot import Snapshot, as_json
from .._games.telling import tell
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

    def choices(self, seat: int) -> list[Choice]:
        return list(self._ask_phone("choices", seat) or ())

    def has_secrets(self, seat: int) -> bool:
        return bool(self._ask_phone("has_secrets", seat))

    def reminder(self, seat: int) -> str:
        return self._ask_phone("reminder", seat) or ""

    def odds_job(self) -> tuple[str, Callable[[], object]] | None:
        """What the odds depend on, and the slow job that works them out."""
        ask = self.kind.optional("commentary", "odds_question")
        question = ask and ask(self.rules)
        return (question, partial(self.kind.optional("commentary", "odds"), question)) if question else None

    @property
    def longest_silence_s(self) -> float:
        return self.kind.optional("commentary", "LONGEST_SILENCE_S") or 0

    def _ask_phone(self, name: str, seat: int) -> Any:
        function = self.kind.optional("phone", name)
        return function(self.rules, self.names, seat) if function else None

    def _snapshot(self, seat: int | None = None) -> Snapshot:
        return self.kind.snapshot(self._table.rules, self._table.names, seat)

    def _play(self) -> Iterator[dict[str, object]]:
        """Make every move, and tell the last of them."""
        count = 0
        before: Snapshot | None = self._snapshot()
        for line, moves in move_lines(self.record, self._table):
            count += len(moves)
            left = len(self.record.moves) - count
            if moves and left <= _STORY_MOVES:
                after = self._snapshot()
                if before:
                    player, text = tell(self.kind, line, moves[-1], before, after)
                    yield {"number": count, "player": player, "text": text}
                before = after
            elif moves:
                before = None
