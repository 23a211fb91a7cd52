"""Bikepacking's rules

One game of ten `random` riders on the sample board, replayed through the core.
"""

from pyramid_host._flash.build import compile_source
from pyramid_host._lineup import Lineup
from tests.bench import Figure
from tests.support import ROOT
from tests.support.instructions import METHOD, board_ms, count_between_marks
from tests.support.micropython import UnixPort

_REPLAY = """
from pyramid_rules.bikepacking import Rules
rules = Rules()
rules.start({record.level}, {record.seats}, {record.options})
moves = {record.moves}
mark()
for move in moves:
    assert not rules.apply(move)
    mark()
"""


def measure():
    firmware = ROOT / "firmware"
    screens = firmware.glob("pyramid_device/screens/bike_*.py")
    loaded = [
        firmware / "pyramid_rules" / "bikepacking.py",
        *(path for path in screens if path.stem != "bike_fix"),
    ]
    size = sum(len(compile_source(path.read_text(), path.name)) for path in loaded)
    yield Figure("Rules and screens in play", size / 1024, "KB", method="their .mpy files", at_most=14)
    lineup = Lineup("bikepacking", tuple("ABCDEFGHIJ"), ("random",) * 10)
    dealer = lineup.deal(1)
    lineup.run_bots(dealer)
    costs = count_between_marks(UnixPort(), _REPLAY.format(record=lineup.record(dealer.moves)))[1:]
    yield Figure("Slowest move", board_ms(max(costs)), "ms", method=METHOD, at_most=2, estimate=True)
    yield Figure(
        f"Replaying all {len(costs)} moves", board_ms(sum(costs)), "ms", method=METHOD, estimate=True
    )
