"""The bytes of a journal, for the device and the host alike. See docs/reference/journal.md."""

import struct

from pyramid_rules.compat import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pyramid_rules.game import Game

MAGIC = b"DPJ"
FORMAT = const(1)
MOST_MOVES = const(2000)
DEFAULT_NAMES = b"FOX OWL ELK BEE YAK CAT EMU RAM JAY COD"

ENTRY_BYTES = const(8)
MOVE = const(0)
JOINED = const(1)  # a move that undo takes back together with the one before
UNDO = const(2)  # its value is the number of moves left standing
NOTE = const(3)  # its value is a topic below, with a number above the topic's bits

TOPIC_BITS = const(4)
TOPIC_MASK = const(15)
PUT_BACK = const(0)  # the undone rolls will not come out again
SET_ASIDE = const(1)  # play went on from this many moves, since the rules refused the next
CUT_OFF = const(2)  # this many damaged bytes were cut off
PUSHED = const(3)  # this many moves came from a record or an older journal, and not from the panel
DRAFT = const(4)  # the numbers entered so far towards a move, as the game's screen packs them
SET_UP = const(5)  # all before this was copied from the last game, so play has yet to begin

CRC_START = const(0xFFFF)
_PREFIX = const("<3sBH")
_PREFIX_BYTES = const(6)
_FIELDS = const("<BBBIHBHI6s3s")
_FIELD_BYTES = const(25)
_MOST_HEADER_BYTES = const(4096)
MOST_NAME_BYTES = const(400)  # of a line, so that any ten fit a header
_ENTRY = const("<HHH")  # in halves, since a 32-bit word would not be a small integer
_DIGEST_PRIME = const(65521)


def crc16(data: "bytes | bytearray", start: int, stop: int, crc: int) -> int:
    """CRC-16/CCITT-FALSE of data[start:stop], carried on from `crc`."""
    for at in range(start, stop):
        mixed = crc >> 8 ^ data[at]
        mixed ^= mixed >> 4
        crc = (crc << 8 ^ mixed << 12 ^ mixed << 5 ^ mixed) & 0xFFFF
    return crc


def seal(body: bytes) -> bytes:
    return body + struct.pack(">H", crc16(body, 0, len(body), CRC_START))


def unseal(data: bytes) -> bytes:
    """What was sealed, or nothing if it is damaged. A CRC over data and its own CRC comes to zero."""
    return b"" if crc16(data, 0, len(data), CRC_START) else data[:-2]


def digest(state: list[int]) -> int:
    """Sixteen bits that let the host check that its replay reaches the device's state."""
    total = 0
    for cell in state:
        total = (total * 251 + cell % _DIGEST_PRIME) % _DIGEST_PRIME
    return total


class Header:
    """What a journal says before its first move. `game` and `level` are indexes into the catalog."""

    def __init__(
        self, game: int, level: int, seats: int, options: int, bots: int = 0, names: bytes = b""
    ) -> None:
        self.game = game
        self.level = level
        self.seats = seats
        self.options = options  # the house rules
        self.bots = bots  # a bit for each seat
        self.names = names or DEFAULT_NAMES.replace(b" ", b"\n")  # a line for each seat
        self.revision = self.cells = 0  # of the rules that played it, and of their state
        self.number = 0
        self.chip = self.salt = b""  # with the number, these make the game's id
        self.crc = 0  # which the first entry carries on

    def pack(self, rules: "Game", number: int, chip: bytes, salt: bytes) -> bytes:
        """Make this the header of a new journal, and return its bytes."""
        self.revision, self.cells = rules.REVISION, rules.CELLS
        self.number, self.chip, self.salt = number, chip, salt
        setup = (self.game, self.level, self.seats, self.options, self.bots)
        fields = struct.pack(_FIELDS, *setup + (self.revision, self.cells, number, chip, salt))
        names = b"\n".join(line[:MOST_NAME_BYTES] for line in self.names.split(b"\n"))
        size = _PREFIX_BYTES + _FIELD_BYTES + len(names) + 2
        data = seal(struct.pack(_PREFIX, MAGIC, FORMAT, size) + fields + names)
        self.crc = data[-2] << 8 | data[-1]
        return data


def is_dice_only(number: int) -> bool:
    """A journal's number is twice the device's counter, plus one if it holds dice-only play."""
    return number & 1 == 1


def is_newer(start: bytes) -> bool:
    return len(start) > 3 and start[:3] == MAGIC and start[3] > FORMAT


def read_header(file: "Any") -> Header:
    """Raises ValueError if it is damaged, or in another format."""
    data = file.read(_PREFIX_BYTES)
    if len(data) == _PREFIX_BYTES:
        magic, version, size = struct.unpack(_PREFIX, data)
        if magic == MAGIC and version == FORMAT and _PREFIX_BYTES < size <= _MOST_HEADER_BYTES:
            data += file.read(size - _PREFIX_BYTES)
            body = unseal(data)
            if len(data) == size and len(body) >= _PREFIX_BYTES + _FIELD_BYTES:
                fields = struct.unpack_from(_FIELDS, body, _PREFIX_BYTES)
                header = Header(*fields[:5])
                header.revision, header.cells, header.number, header.chip, header.salt = fields[5:]
                header.names = body[_PREFIX_BYTES + _FIELD_BYTES :]
                header.crc = data[-2] << 8 | data[-1]
                return header
    raise ValueError


def pack_entry(buffer: bytearray, at: int, kind: int, value: int, state: list[int], crc: int) -> int:
    """Write one entry without allocating. Returns its CRC, which the next entry carries on."""
    struct.pack_into(_ENTRY, buffer, at, value & 0xFFFF, value >> 16 | kind << 14, digest(state))
    crc = crc16(buffer, at, at + 6, crc)
    buffer[at + 6] = crc >> 8
    buffer[at + 7] = crc & 0xFF
    return crc


def moves_after(count: int, kind: int, value: int) -> int:
    """How many moves stand after an entry, if `count` stood before it."""
    if kind == NOTE:
        return value >> TOPIC_BITS if value & TOPIC_MASK == SET_ASIDE else count
    return value if kind == UNDO else count + 1


def read_entries(file: "Any", crc: int) -> "Iterator[tuple[int, int, int, int]]":
    """Each entry's kind, value, digest and CRC, up to the end or the first that is damaged."""
    entry = bytearray(ENTRY_BYTES)
    count = 0
    while file.readinto(entry) == ENTRY_BYTES and not crc16(entry, 0, ENTRY_BYTES, crc):
        low, high, state_digest = struct.unpack_from(_ENTRY, entry)
        kind = high >> 14
        value = (high & 0x3FFF) << 16 | low
        after = moves_after(count, kind, value)
        if after > (MOST_MOVES if kind <= JOINED else count):
            return
        count = after
        crc = entry[6] << 8 | entry[7]
        yield kind, value, state_digest, crc
