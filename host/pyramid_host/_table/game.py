"""One moment of the followed game: how it stands for each viewer, its last actions, and a seat's choices."""

import io
from collections.abc import Iterator
from functools import cache, cached_property
from typing import TypedDict

from pyramid_device.storage.journal import read_header

from .._games.actions import copy_of
from .._games.offer import Fix, Offer
from .._games.snapshot import as_json
from .._library.journals import decode
from .._link.follow import Copy
from .._records.writer import legal_count, move_lines
from .last_action import LastAction, last_action, standing_before, undone_rolls
from .messages import Refused
from .names import name_key

_STORY_LINES = 12
_STORY_MOVES = 24  # that are looked at for them, since some lines have several


class _StoryLine(TypedDict):
    number: int
    player: str | None
    text: str


class FollowedGame:
    """Raises UnreadableJournal."""

    def __init__(self, copy: Copy) -> None:
        self.copy = copy
        journal = decode(copy.data)
        self.header = read_header(io.BytesIO(copy.data))
        self.id = journal.id
        self.record = record = journal.record
        del record.moves[legal_count(record) :]  # the device too stands before a move that the rules refuse
        self.kind = record.kind
        self._table = record.begin()
        self.story = list(self._play())[-_STORY_LINES:]
        self.rules = self._table.rules
        self.names = self._table.names[: self.rules.seats()]
        self.actions = self.kind.actions(self.rules, self.names)
        self._entries = journal.entries
        # Every open page asks these at every change.
        self.seen_by = cache(self._seen_by)
        self.has_secrets = cache(self.actions.has_secrets)
        self.blind_choices = cache(self.actions.blind_offers)
        self._weighed = cache(lambda seat: list(self.actions.weighed(seat)))

    def check_seat(self, seat: int) -> int:
        if seat not in range(len(self.names)):
            raise Refused("This game has no such seat.")
        return seat

    def seat_named(self, name: str) -> int | None:
        return next((seat for seat, each in enumerate(self.names) if name_key(each) == name_key(name)), None)

    def is_bot(self, seat: int) -> bool:
        return bool(self.record.bots >> seat & 1)

    def _seen_by(self, seat: int | None) -> dict[str, object]:
        snapshot = self.kind.snapshot(self.rules, self._table.names, seat)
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
        """At a level with no seats, those of NOBODY are everyone's."""
        return [offer for offer in self._weighed(seat) if not offer.refusal]

    def unavailable(self, seat: int) -> list[Offer]:
        return [offer for offer in self._weighed(seat) if offer.refusal and not self.rules.over()]

    def awaits(self, seat: int) -> bool:
        """The rules may wait on a seat that has not the turn, as for a card to turn up."""
        return any(self.rules.turn() == seat or choice.group == "reveal" for choice in self.choices(seat))

    @property
    def awaits_a_bot(self) -> bool:
        return self.rules.turn() >= 0 and self.is_bot(self.rules.turn())

    @property
    def takes_bots(self) -> bool:
        return self.kind.levels[self.rules.level()].has_bots and not self.rules.over()

    @cached_property
    def fixes(self) -> dict[str, Fix]:
        """By id."""
        return {str(fix.action.kind): fix for fix in self.actions.fixes()}

    @cached_property
    def has_undone_rolls(self) -> bool:
        return bool(undone_rolls(self._entries, self.rules.is_roll))

    @cached_property
    def last_action(self) -> LastAction | None:
        if not self.record.moves:
            return None
        standing = min(standing_before(self._entries), len(self.record.moves) - 1)
        told = [line["text"] for line in self.story if line["number"] > standing]
        return last_action(self.record, standing, told)

    def _play(self) -> Iterator[_StoryLine]:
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
