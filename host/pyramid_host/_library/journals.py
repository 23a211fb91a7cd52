"""Turns a device's journal into a record, and a record into a journal."""

import io
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from pyramid_device.storage import journal

from .._games import GAMES, GameKind
from .._records.header import header_lines
from .._records.record import Record
from .._records.writer import move_lines
from .._system.errors import InputError
from .names import SEAT_NAMES, name_lines, read_name_lines, unique_names
from .pushes import FINGERPRINT_BYTES, Push, shared_moves

# A topic that only the host writes and reads: a piece of the fingerprint of the record that was pushed.
_SOURCE = journal.TOPIC_MASK
_SOURCE_PIECE_BYTES = 3
_RESTORED = _SOURCE - 1  # another such topic: the push takes that record's place


class UnreadableJournal(Exception):
    """The journal's header is damaged."""


class NewerJournal(UnreadableJournal):
    """The journal is undamaged, but only a later version of this program can read it."""


@dataclass
class Journal:
    id: str
    record: Record
    # Each entry's kind and value. Notes that a damaged end was cut off are left out.
    entries: list[tuple[int, int]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # comments for the record
    lost_bytes: int = 0  # cut off by the device, or unreadable here
    agrees: bool | None = None  # whether a replay reaches the device's state; None if it cannot be checked
    pushed: list[int] = field(default_factory=list)  # the moves of a push that can still be the record's
    source: bytes = b""  # the fingerprint of the record that they came from
    restored: bool = False

    @property
    def push(self) -> Push | None:
        """A pushed roll that was undone and came out again is still the pushed record's roll."""
        count = self.record.pushed_moves
        if count is None:
            return None
        source = self.source.hex() if len(self.source) == FINGERPRINT_BYTES else None
        return Push(count, count - shared_moves(self.pushed, self.record.moves), source, self.restored)

    def text(self, source: Record | None = None) -> str:
        """The record's text, with the names and dates of `source`."""
        record = self.record_with_names_and_dates(source)
        body = (line for line, _ in move_lines(record, record.begin()))
        comments = self.push.comments() if self.push else []
        return "\n".join([*header_lines(record), *comments, *self.notes, *body]) + "\n"

    def record_with_names_and_dates(self, source: Record | None) -> Record:
        record = self.record
        if source is None:
            return record
        names = unique_names([*source.names[: len(record.names)], *record.names[len(source.names) :]])
        return replace(record, names=names, played=source.played, synced=source.synced, title=source.title)


def first_number(counter: int) -> int:
    """Each value of the device's counter has two journal numbers: this, and the next for dice-only play."""
    return counter * 2


def counter_of(number: int) -> int:
    """The device's counter when it began a journal. Ids and messages call this the game's number."""
    return number // 2


def decode(data: bytes) -> Journal:
    if journal.is_newer(data):
        raise NewerJournal(f"it is in journal format {data[len(journal.MAGIC)]}")
    file = io.BytesIO(data)
    try:
        header = journal.read_header(file)
    except ValueError:
        raise UnreadableJournal("its header is damaged") from None
    level, seats, options = header.level, header.seats, header.options
    kind = _game_kind(header)
    game_id = f"{header.chip[-3:].hex()}-{counter_of(header.number)}-{header.salt.hex()}"
    decoded = Journal(game_id, Record(kind.slug, level, seats, options, [], id=game_id))
    record = decoded.record
    record.bots = header.bots & (1 << seats) - 1
    rules = kind.new_rules()
    if rules.start(level, seats, options):
        raise NewerJournal("these rules refuse its set-up")
    good_bytes, device_digest = file.tell(), None
    for entry_kind, value, digest, _ in journal.read_entries(file, header.crc):
        _apply_entry(decoded, entry_kind, value, rules.is_roll)
        good_bytes, device_digest = good_bytes + journal.ENTRY_BYTES, digest
    decoded.lost_bytes += len(data) - good_bytes
    if decoded.lost_bytes:
        decoded.notes.append(
            f"# the device's journal was damaged, and {decoded.lost_bytes} bytes of it were lost"
        )
    for move in record.moves:
        if rules.apply(move):
            break
        seats = max(seats, rules.seats())
    else:
        if device_digest is not None and (header.revision, header.cells) == (rules.REVISION, rules.CELLS):
            decoded.agrees = device_digest == journal.digest(rules.state)
    stored = [name.full for name in read_name_lines(header.names)]
    record.names = unique_names([*stored, *SEAT_NAMES[len(stored) :]][:seats])
    return decoded


def _game_kind(header: journal.Header) -> GameKind:
    kinds = list(GAMES.values())
    if header.game >= len(kinds) or header.level >= len(kinds[header.game].levels):
        raise NewerJournal("it is of a game or level that this version does not have")
    if not kinds[header.game].levels[header.level].takes(header.seats, header.options):
        raise NewerJournal("it has seats or house rules that this version does not have")
    return kinds[header.game]


def _apply_entry(decoded: Journal, kind: int, value: int, is_roll: Callable[[int], bool]) -> None:
    record = decoded.record
    topic, number = value & journal.TOPIC_MASK, value >> journal.TOPIC_BITS
    if (kind, topic) == (journal.NOTE, journal.CUT_OFF):
        decoded.lost_bytes += number
        return
    decoded.entries.append((kind, value))
    if kind in (journal.MOVE, journal.JOINED):
        record.moves.append(value)
        return
    count = journal.moves_after(len(record.moves), kind, value)
    removed = record.moves[count:]
    del record.moves[count:]
    rolls = [roll for at in sorted(record.undone) if at >= count for roll in record.undone.pop(at)]
    if kind == journal.UNDO:
        rolls = [*filter(is_roll, removed), *rolls]
    elif removed:
        decoded.notes.append(
            f"# set aside after move {count}, as the rules refused: {' '.join(map(str, removed))}"
        )
    elif topic == journal.PUSHED:
        record.pushed_moves = number
        decoded.pushed = list(record.moves)
    elif topic == journal.PUT_BACK:
        del decoded.pushed[count:]
    elif topic == _RESTORED:
        decoded.restored = True
    elif topic == _SOURCE:
        decoded.source += (number % 256**_SOURCE_PIECE_BYTES).to_bytes(_SOURCE_PIECE_BYTES)
    if rolls:
        record.undone[count] = rolls


def check_pushable(record: Record) -> None:
    level = record.first_level
    if not level.takes(record.seats, record.options):
        raise InputError(f"a pyramid seats {level.fewest_seats} to {level.most_seats}, not {record.seats}")
    if len(record.moves) >= journal.MOST_MOVES:
        raise InputError(
            f"it has {len(record.moves):,} moves, and a game on the device ends at {journal.MOST_MOVES:,}"
        )
    name_lines(record.names)


def device_bots(record: Record) -> int:
    """The seats that bots keep after a push. In a game with no bots on the device, people take them."""
    return record.bots if record.first_level.has_bots else 0


def encode(
    record: Record, counter: int, chip: bytes, source: bytes = b"", restored: bool = False
) -> tuple[int, bytes]:
    """Turn a legal record into the journal of a new game. Returns its number and its bytes.

    `source` is the record's fingerprint, by which a library knows the two for one game.
    """
    table = record.begin()
    rules = table.rules
    number = first_number(counter) + record.first_level.dice_only
    bots = device_bots(record)
    spare_names = SEAT_NAMES[len(record.names) :]
    names = b"\n".join([*name_lines(record.names, reserved=spare_names), *map(str.encode, spare_names)])
    header = journal.Header(record.kind.index, record.level, record.seats, record.options, bots, names)
    data = bytearray(header.pack(rules, number, chip, secrets.token_bytes(3)))

    def append(kind: int, value: int) -> None:
        crc = int.from_bytes(data[-2:])
        data.extend(bytes(journal.ENTRY_BYTES))
        journal.pack_entry(data, len(data) - journal.ENTRY_BYTES, kind, value, rules.state, crc)

    for _, moves in move_lines(record, record.begin()):
        by_bot = rules.turn() >= 0 and bots >> rules.turn() & 1
        for index, move in enumerate(moves):
            rules.apply(move)
            append(journal.JOINED if index or by_bot else journal.MOVE, move)
    for at in range(0, len(source), _SOURCE_PIECE_BYTES):
        piece = int.from_bytes(source[at : at + _SOURCE_PIECE_BYTES])
        append(journal.NOTE, piece << journal.TOPIC_BITS | _SOURCE)
    if restored:
        append(journal.NOTE, _RESTORED)
    append(journal.NOTE, len(record.moves) << journal.TOPIC_BITS | journal.PUSHED)
    return number, bytes(data)
