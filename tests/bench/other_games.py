"""The other games' rules

For each, one game of `random` bots in the most seats, replayed through the core.
"""

from pyramid_host._games import DEALT_GAMES
from pyramid_host._play.lineup import Lineup
from tests.bench import Figure
from tests.support.instructions import METHOD, board_ms, count_between_marks
from tests.support.micropython import UnixPort, compiled_bytes

_REPLAY = """
from pyramid_rules.{folder} import Rules
rules = Rules()
rules.start({record.level}, {record.seats}, {record.options})
moves = {record.moves}
mark()
for move in moves:
    assert not rules.apply(move)
    mark()
"""


def measure():
    for kind in list(DEALT_GAMES.values())[1:]:
        names = tuple("ABCDEFGHIJ"[: kind.levels[-1].most_seats])
        lineup = Lineup(kind.slug, names, ("random",) * len(names))
        dealer = lineup.deal(1)
        lineup.run_bots(dealer)
        script = _REPLAY.format(folder=kind.folder, record=lineup.record(dealer.moves))
        costs = [board_ms(count) for count in count_between_marks(UnixPort(), script)[1:]]
        yield Figure(f"{kind.title}: slowest move", max(costs), "ms", method=METHOD, at_most=2, estimate=True)
        name = f"{kind.title}: replaying all {len(costs)} moves"
        yield Figure(name, sum(costs), "ms", method=METHOD, estimate=True)
    screens = (f"pyramid_device/games/bikepacking/{name}.py" for name in ("dice", "referee", "words"))
    size = compiled_bytes("pyramid_rules/bikepacking/rules.py", *screens)
    yield Figure(
        "Bikepacking: rules and screens in play", size / 1024, "KB", method="their .mpy files", at_most=14
    )
