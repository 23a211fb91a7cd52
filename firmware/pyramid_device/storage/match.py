"""The game in hand: its moves, undo, the rolls that wait to come out again, and saving."""

from array import array

from pyramid_rules.compat import const, once

from . import journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

AT_LIMIT = const(255)

QUEUE_BYTES = const(256)
_CHECKPOINT_MOVES = const(16)
_FAR_CHECKPOINT_MOVES = const(128)
_CHECKPOINTS = const(3)

# A move's cell holds its low bits and two flags.
_LOW_BITS = const(14)
_WIDE = const(1 << _LOW_BITS)  # the move has higher bits too
_JOINED = const(_WIDE << 1)
_FEW = const(16)  # wide moves that there is always room for


class Match:
    """Made once, at boot. Only `start` and `load` allocate."""

    @once
    def __init__(self) -> None:
        self.rules: Any = None
        self.file: Any = None  # the journal, held open for appending
        self.game = self.level = self.seats = self.options = self.bots = self.count = 0
        self.draft = self._noted_draft = 0  # see journal.DRAFT
        # Whether the keys are changing the draft, and whether a phone was refused for that. The game's
        # screen clears both as it refreshes, so a draft from an undo or from flash holds up no phone.
        self.typing = self.phone_waits = False
        self.set_up = 0  # how many entries there were at journal.SET_UP
        self.warning = b""
        self.names = journal.DEFAULT_NAMES.split()  # by seat, as the panel shows them
        self._cells = _room_for_every_move()  # moves fill it from the start; undone rolls stack from the end
        self._high_bits: Any = {}  # by cell
        self._pending = 0
        # A ring of the journal's latest entries, where saved ones stay for the link to send.
        self.queue = bytearray(QUEUE_BYTES)
        self.unsaved = 0  # bytes of the queue
        self.entries = self.crc = 0  # how many the journal has, and the last one's checksum
        self._refused = False  # the journal goes on past `count` with a move that the rules refuse
        # Undo replays from the latest copy of the state that is early enough: two are near, and one is far.
        self._checkpoints: list[list[int]] = []
        self._checkpoint_counts = [0] * _CHECKPOINTS

    def start(self, rules: "Any", header: journal.Header) -> None:
        """Stand before the first move of a journal with this header. Raises ValueError."""
        self.close()
        if rules.start(header.level, header.seats, header.options):
            raise ValueError
        self.game, self.level, self.seats = header.game, header.level, header.seats
        self.options, self.bots = header.options, header.bots
        lines = header.names.split(b"\n")
        for seat in range(len(self.names)):
            self.names[seat] = panel_name(lines[seat]) if seat < len(lines) else default_name(seat)
        if not rules.MANY_WIDE_MOVES:
            self._high_bits = _room_for_a_few()
        elif isinstance(self._high_bits, dict):
            self._high_bits = _room_for_every_move()
        self._checkpoints = [rules.state[:] for _ in range(_CHECKPOINTS)]
        self._checkpoint_counts = [0] * _CHECKPOINTS
        self.count = self._pending = self.entries = self.set_up = 0
        self.crc = header.crc
        self._refused = False
        self.warning = b""
        self.rules = rules

    def load(self, file: "Any") -> int:
        """Play the entries that follow the header. Returns how many were sound."""
        for kind, value, _, crc in journal.read_entries(file, self.crc):
            self._enter(kind, value)
            self.crc = crc
        accepted = self._replay(0)
        if accepted < self.count:
            self.warning = b"Rules refuse move %d: back before it" % (accepted + 1)
            self.count = accepted
            self._pending = 0
            self._refused = True
        return self.entries

    def close(self) -> None:
        """Let go of the journal and the rules. What was not saved is forgotten."""
        file = self.file
        self.file = self.rules = None
        self._checkpoints = []
        self.unsaved = self.draft = self._noted_draft = 0
        self.typing = self.phone_waits = False
        if file:
            try:
                file.close()
            except OSError:  # all that was saved is already committed
                pass

    def shrink(self) -> None:
        """Once it is closed, give up the room for wide moves, which `close` keeps for the same game."""
        self._high_bits = {}

    def begun(self) -> bool:
        return bool(self.draft or self.warning or self.entries > self.set_up and self.count + self._pending)

    def move(self, index: int) -> int:
        return self._move_in(index if index >= 0 else self.count + index)

    def is_joined(self, index: int) -> bool:
        return self._cells[index] >= _JOINED

    def _move_in(self, cell: int) -> int:
        low = self._cells[cell]
        return low & _WIDE - 1 | (self._high_bits[cell] << _LOW_BITS if low & _WIDE else 0)

    def _keep(self, cell: int, move: int, flags: int) -> None:
        if move >= _WIDE:
            flags |= _WIDE
            self._high_bits[cell] = move >> _LOW_BITS
        self._cells[cell] = move & _WIDE - 1 | flags

    def play(self, move: int, joined: bool = False) -> int:
        """Apply a move and queue it for saving. Returns the rules' code, or AT_LIMIT."""
        waiting = 0 if self.rules.is_roll(move) else self._pending
        if self.count + waiting >= journal.MOST_MOVES:
            return AT_LIMIT
        refusal: int = self.rules.apply(move)
        if not refusal:
            self._record(journal.JOINED if joined else journal.MOVE, move)
            self._checkpoint(self.count)
        return refusal

    def undo(self) -> bool:
        """Take back the last move and those joined to it."""
        if not self.count:
            return False
        count = self.count - 1
        while count and self.is_joined(count):
            count -= 1
        standing = self.count
        self.count = count
        self._rewind()
        self.count = standing
        self._record(journal.UNDO, count)
        return True

    def pending_roll(self, index: int = 0) -> int:
        """An undone roll, from the next to come out again, or -1."""
        return self._move_in(index - self._pending) if index < self._pending else -1

    def pending_count(self) -> int:
        return self._pending

    def put_back(self) -> None:
        if self._pending:
            self.note(journal.PUT_BACK, 0)

    def note_draft(self) -> None:
        """Queue the draft for saving. A save at every key would swallow quick taps in its erases."""
        if self.draft != self._noted_draft:
            self.note(journal.DRAFT, self.draft)

    def note(self, topic: int, number: int) -> None:
        self._append(journal.NOTE, number << journal.TOPIC_BITS | topic)

    def save(self) -> None:
        """Commit all that is queued. littlefs keeps either all of it or none."""
        if self.unsaved:
            self.note_draft()
            self._write()
            self.file.flush()

    def _write(self) -> None:
        size = self.unsaved
        self.unsaved = 0
        self.file.write(self.queue, (self.entries * journal.ENTRY_BYTES - size) % QUEUE_BYTES, size)

    def _record(self, kind: int, value: int) -> None:
        if self._refused:  # only now, so that a game nobody plays on keeps every move
            self._refused = False
            self.note(journal.SET_ASIDE, self.count)
        self._append(kind, value)

    def _append(self, kind: int, value: int) -> None:
        at = self.entries * journal.ENTRY_BYTES % QUEUE_BYTES
        if self.unsaved and not at:
            self._write()  # not flushed, so it still takes effect with the rest
        self.crc = journal.pack_entry(self.queue, at, kind, value, self.rules.state, self.crc)
        self.unsaved += journal.ENTRY_BYTES
        self._enter(kind, value)

    def _enter(self, kind: int, value: int) -> None:
        """Do what an entry does to the moves and the undone rolls, in play and in loading alike."""
        count = journal.moves_after(self.count, kind, value)
        if kind == journal.UNDO:
            for index in range(self.count - 1, count - 1, -1):
                move = self.move(index)
                if self.rules.is_roll(move):
                    self._pending += 1
                    self._keep(-self._pending, move, 0)
        elif kind == journal.NOTE:
            if value & journal.TOPIC_MASK <= journal.SET_ASIDE:
                self._pending = 0
            elif value & journal.TOPIC_MASK == journal.DRAFT:
                self.draft = self._noted_draft = value >> journal.TOPIC_BITS
            elif value & journal.TOPIC_MASK == journal.SET_UP:
                self.set_up = self.entries + 1
        else:
            if self._pending and self.rules.is_roll(value):
                self._pending = self._pending - 1 if value == self.pending_roll() else 0
            self._pending = min(self._pending, journal.MOST_MOVES - count)
            self._keep(self.count, value, _JOINED if kind == journal.JOINED else 0)
        self.count = count
        self.entries += 1

    def _checkpoint(self, count: int) -> None:
        if count % _CHECKPOINT_MOVES == 0:
            slot = count // _CHECKPOINT_MOVES & 1 if count % _FAR_CHECKPOINT_MOVES else 2
            _copy(self.rules.state, self._checkpoints[slot])
            self._checkpoint_counts[slot] = count

    def _rewind(self) -> None:
        counts = self._checkpoint_counts
        for slot in range(_CHECKPOINTS):
            if counts[slot] > self.count:
                counts[slot] = 0
        slot = counts.index(max(counts))
        if counts[slot]:
            _copy(self._checkpoints[slot], self.rules.state)
        else:
            self.rules.start(self.level, self.seats, self.options)
        self._replay(counts[slot])

    def _replay(self, first: int) -> int:
        """Apply the moves from `first` on. Returns the index of the one refused, or else `count`."""
        for index in range(first, self.count):
            if self.rules.apply(self._move_in(index)):
                return index
            if self.count - index <= 2 * _CHECKPOINT_MOVES or (index + 1) % _FAR_CHECKPOINT_MOVES == 0:
                self._checkpoint(index + 1)
        return self.count


def default_name(seat: int) -> bytes:
    return journal.DEFAULT_NAMES.split()[seat]


def panel_name(line: bytes) -> bytes:
    """A roster's or a header's line is a name for the panel, then perhaps a tab and the name in full."""
    return line.split(b"\t")[0].strip()[:8]


def _room_for_every_move() -> "array[int]":
    return array("H", range(journal.MOST_MOVES))  # from zeros it would need a second block meanwhile


def _room_for_a_few() -> dict[int, int]:
    """MicroPython's dictionaries keep their room, and allocate only when that is full."""
    room = dict.fromkeys(range(_FEW), 0)
    while room:
        room.popitem()
    return room


def _copy(source: list[int], target: list[int]) -> None:
    for cell in range(len(source)):
        target[cell] = source[cell]
