"""Games to store, and a cable between the host's real link code and a simulator's virtual clock."""

from contextlib import suppress
from functools import cache
from random import Random

from littlefs import LittleFSError

from pyramid_device.storage import journal, saves, shelves
from pyramid_host._api.device import Pyramid
from pyramid_host._library import journals
from pyramid_host._link.connection import Connection
from pyramid_host._link.remote import Remote
from pyramid_host._records.record import Record
from pyramid_host._simulator.fake_board.parts.uart import BYTE_US
from pyramid_rules.camel_up.rules import REFEREE, Rules
from pyramid_rules.dice import Dice
from tests.games.camel_up.random_play import random_game
from tests.support import CASES_FOLDER

CASES = CASES_FOLDER / "records"
NAMES = ["Ana", "Ben", "Cho", "Dev", "Eli", "Fay", "Gus", "Hal"]
CHIP = b"\x24\x6f\x28\xa4\xcf\x12"


class Cable:
    """`to_device` and `to_host` may change, drop or add to the bytes, or raise as a pulled cable does."""

    def __init__(self, sim, to_device=bytes, to_host=bytes):
        self.sent = []
        self._sim, self._to_device, self._to_host = sim, to_device, to_host
        self._unread = b""

    @property
    def in_waiting(self):
        return len(self._unread)

    def read(self, size):
        if not self._unread:
            self._sim.wait(4)
            if data := self._sim.serial_read():
                # The simulator hands bytes over as they enter the FIFO, before the last has left it.
                self._sim.wait(min(len(data), 128) * BYTE_US / 1000)
                self._unread = self._to_host(data)
        data, self._unread = self._unread[:size], self._unread[size:]
        return data

    def write(self, data):
        self.sent.append(data)
        self._sim.serial_write(self._to_device(data))


def connection_to(sim, cable=None):
    sim.serial_open()
    return Connection(cable or Cable(sim), "the simulator", clock=lambda: sim.now_us / 1e6)


def plug(sim, cable=None):
    return Pyramid(connection_to(sim, cable))


@cache
def _camel_moves(seed, seats):
    return random_game(Rules(), seats, Dice(b"%d" % seed), Random(seed))


def camel_game(seed, seats=4, moves=None, names=NAMES):
    return Record("camel-up", REFEREE, seats, 0, names[:seats], _camel_moves(seed, seats)[:moves])


def dice_game(rolls=40):
    rules, dice = Rules(), Dice(b"dice")
    rules.start(0, 0, 0)
    record = Record("camel-up", 0, 0, 0, [])
    for _ in range(rolls):
        record.moves.append(rules.roll(dice))
        rules.apply(record.moves[-1])
    return record


def played_journal(record, counter):
    """The number and the journal of a game played on a device: a pushed one's, less its closing note."""
    number, data = journals.encode(record, counter, CHIP)
    return number, data[: -journal.ENTRY_BYTES]


def with_entry(data, kind, value, state=()):
    entry = bytearray(journal.ENTRY_BYTES)
    journal.pack_entry(entry, 0, kind, value, list(state), int.from_bytes(data[-2:]))
    return data + entry


def write(fs, path, data, append=False):
    folder, _, name = path.rpartition("/")
    with fs.open(path, "ab" if append and name in fs.listdir(folder) else "wb") as file:
        file.write(data)


def stock(sim, records, shelved=False):
    """Put games in a device's flash as if played there, the last being current. Returns their numbers."""
    store = sim.device.store
    made = [played_journal(record, store.counter + at) for at, record in enumerate(records)]
    number, last = made[-1][0], records[-1]
    state = store.epoch + (number // 2 + 1).to_bytes(4, "little") + number.to_bytes(4, "little")
    with sim.edit_flash() as fs:
        for each, data in made:
            if shelved and each != number:
                write(fs, shelves.shelf_path(each), shelves.label(each, len(data)) + data, append=True)
            else:
                write(fs, saves.journal_path(each), data)
        write(fs, saves.STATE, journal.seal(state + bytes([last.kind.index, last.level, last.seats])))
    return [each for each, _ in made]


def fill(sim, free_blocks):
    """With files that are not the pyramid's, until the device counts that many free."""
    excess = Remote(connection_to(sim)).health().free_flash // 4096 - free_blocks
    with sim.edit_flash() as fs, suppress(LittleFSError, OSError):
        used = fs.used_block_count + excess
        while (spare := used - fs.used_block_count) > 0:
            write(fs, f"ballast{len(fs.listdir())}", bytes(4000 * max(1, spare - 3)))


def change_journal(sim, number, change):
    data = change(journal_bytes(sim, number))
    with sim.edit_flash() as fs:
        write(fs, saves.journal_path(number), data)
    return data


def journal_bytes(sim, number):
    return sim.files().get("/" + saves.journal_path(number))


def stored(sim):
    """Every journal, loose or shelved, by number, as the link gives it."""
    remote = Remote(connection_to(sim))
    return {number: remote.read(number) for number in remote.journal_numbers(range(2**24))}


def flipped(data, at):
    changed = bytearray(data)
    changed[at] ^= 0x10
    return bytes(changed)


def moves_of(match):
    return [match.move(index) for index in range(match.count)]


def roll(sim, times=1):
    for _ in range(times):
        sim.tap("capstone")
        sim.run(900)


def undo(sim):
    sim.hold("back", 800)
