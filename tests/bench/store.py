"""Storage, sync and the library

The games are whole Camel Up games of 3 to 8 players in turn, by random play. A sync's time is the sum of
the simulator's clock (the wire at 115,200 baud, the flash and the loop), the host's own time, and an
estimate of the board's work on each request. USB latency is not included.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pyramid_device.storage import shelves
from pyramid_host import Library
from pyramid_host._flash.build import compile_source
from pyramid_host._link.frames import request_line
from pyramid_host._records.writer import format_record
from pyramid_host._simulator import Simulator
from tests.bench import Figure
from tests.support import FIRMWARE
from tests.support.instructions import METHOD, board_ms, count_between_marks
from tests.support.micropython import UnixPort
from tests.support.saves import Cable, camel_game, dice_game, played_journal, plug, roll, stock

_RESIDENT = ("journal", "match", "saves", "store", "link")

# The unix port's own files stand in for littlefs, whose reads the simulator's clock charges.
_ON_THE_BOARD = """
import sys
class machine:
    unique_id = lambda: b"abcdef"
sys.modules["machine"] = machine
from pyramid_device import link_requests
from pyramid_device.storage.store import Store
from pyramid_rules.camel_up import Rules
store, rules = Store(), Rules()
mark()
link_requests.answer(None, {request})
mark()
assert store.resume(32, rules) and rules.over()
mark()
"""


def measure():
    with tempfile.TemporaryDirectory() as folder:
        request_ms, resume_ms = _board_work_ms()
        yield from _syncs(Path(folder), request_ms)
        yield from _listings(Library(Path(folder, "large")))
    yield from _wear_and_boot()
    yield Figure(
        "Resuming a whole 8-player game", resume_ms, "ms", method=f"{METHOD}; flash aside", estimate=True
    )
    sources = [FIRMWARE / "pyramid_device" / f"{name}.py" for name in _RESIDENT]
    size = sum(len(compile_source(path.read_text(encoding="utf-8"), path.name)) for path in sources)
    yield Figure("Resident storage and link code", size, "bytes", method=".mpy files", at_most=8192)


def _games(count):
    return [camel_game(seed, seats=3 + seed % 6) for seed in range(count)]


def _board_work_ms():
    """For the dearest usual request, a full read from a full shelf, and for resuming a long game."""
    made = [played_journal(camel_game(counter, seats=8), counter) for counter in range(17)]
    files = {
        "saves/shelves/000000": b"".join(
            shelves.label(number, len(data)) + data for number, data in made[:16]
        ),
        "saves/games/000020": made[16][1],
    }
    script = _ON_THE_BOARD.format(request=request_line(b"1", "read 30 0 1536").strip())
    return [board_ms(count) for count in count_between_marks(UnixPort(), script, files=files)[1:]]


class _TimedCable(Cable):
    simulating_s = 0.0

    def read(self, size):
        began = time.perf_counter()
        data = super().read(size)
        self.simulating_s += time.perf_counter() - began
        return data


def _sync_s(sim, library, request_ms, expected):
    pyramid = plug(sim, cable := _TimedCable(sim))
    cable.simulating_s, began_us, began = 0.0, sim.now_us, time.perf_counter()
    report = pyramid.sync(library)
    host_s = time.perf_counter() - began - cable.simulating_s
    if len(report.new) != expected or report.failures:
        raise AssertionError(f"the sync went wrong: {report}")
    return (sim.now_us - began_us) / 1e6 + host_s + len(cable.sent) * request_ms / 1000


def _syncs(folder, request_ms):
    library, games = Library(folder / "synced"), _games(400)
    with Simulator() as sim:
        stock(sim, games[:100], shelved=True)
        moves = sum(len(game.moves) for game in games[:100])
        seconds = _sync_s(sim, library, request_ms, 100)
        yield Figure("Syncing 100 games", seconds, "s", method=f"{moves:,} moves", at_most=30, estimate=True)
        stock(sim, games[100:], shelved=True)
        _sync_s(sim, library, request_ms, 300)
        seconds = _sync_s(sim, library, request_ms, 0)
        name = "A sync with nothing new, 400 games stored"
        yield Figure(name, seconds, "s", method="from the greeting", at_most=2, estimate=True)


def _listings(library):
    def run_s(command):
        began = time.perf_counter()
        arguments = [sys.executable, "-m", "pyramid_host", command, "--library", library.folder]
        subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - began

    library.folder.mkdir()
    for index, game in enumerate(_games(2000)):
        (library.folder / f"{index}.txt").write_text(format_record(game), encoding="utf-8")
    method = "wall time of the command; records copied in by hand, so each is replayed once and cached"
    yield Figure("The first listing of 2,000 games never seen before", run_s("games"), "s", method=method)
    for command in ("games", "stats"):
        method = "wall time of the command, with the cache that a sync leaves"
        yield Figure(f"`{command}` on 2,000 games", run_s(command), "s", method=method, at_most=2)


def _wear_and_boot():
    def reads(act):
        before = sim.flash.reads
        act()
        return sim.flash.reads - before

    method = "real littlefs in the simulator; the saves only, as its code is not in its flash"
    for count in (20, 500, 1400):
        with Simulator() as sim:
            stock(sim, [*(_games(100) * 14)[:count], dice_game(1)], shelved=True)
            yield Figure(
                f"Flash reads in a boot, {count:,} games stored", reads(sim.cut_power), "", method=method
            )
            if count == 1400:
                free = plug(sim).health().free_flash / 1024
                yield Figure("Flash free with those", free, "KB", method="the same run")
                sim.clear_logs()
                worst = max(reads(lambda: roll(sim)) for _ in range(100))
                erases = sum(operation.kind == "erase" for operation in sim.flash.operations)
                yield Figure("Most reads in one of 100 moves then", worst, "", method="the same run")
                yield Figure("Erases in those 100 moves", erases, "", method="the same run")
