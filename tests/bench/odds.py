"""Odds and the bot

The spread is eight full legs: a start, three with all the camels on one space, and four from mid-race.
The yardstick is tests/games/camel_up/odds/plain.py, which walks the whole tree with integer weights. The
speed-up targets are for the worst position, which is the most crowded.
"""

import json
import resource
import time
from pathlib import Path
from statistics import mean, median

from pyramid_host._games.camel_up.analysis.solver import HostSolver
from pyramid_host._play.lineup import Lineup
from pyramid_host._play.tournament.tally import share_interval
from pyramid_rules.camel_up import odds_search
from pyramid_rules.camel_up.odds import Solver
from pyramid_rules.camel_up.rules import TICKET, move_of
from tests.bench import Figure
from tests.games.camel_up.odds import plain
from tests.games.camel_up.odds.positions import CROWDED, START, refereed, rules_at
from tests.support.instructions import METHOD, board_ms, count_between_marks
from tests.support.micropython import UnixPort, compiled_bytes

SPREAD = (
    START,
    *CROWDED,
    "6:KPGBWYR 5:- 7:-",  # the most work of 500 random crowded positions
    "6:R 7:PG 9:YB 10:K 14:W",
    "9:RP 10:KB 11:GY 15:W",
    "5:WBP 6:KG 7:YR 3:- 9:+",
    "8:P 9:WRB 10:G 11:KY 7:+ 13:-",
)
# Crowded legs, most far enough on for the race to be sampled too, and some with many spaces to try.
_HARD_TO_HINT = (
    "9:KPGBWYR 8:- 10:-",
    "1:RGBY 9:P 15:K 16:W",
    "6:KPGBWYR 5:- 7:-",
    "9:KPGBWYR dice=RGBYX",
    "8:KPG 9:BWYR dice=GBYPX",
    "1:R 3:G 5:B 7:Y 9:P 15:K 16:W dice=RGBYX",
    "3:RK 6:GW 8:BY 11:P dice=RGBX",
)
_GAMES = 200
_REPEATS = 100

_SET_UP = """
import gc, json
from pyramid_rules.camel_up import Rules
from pyramid_rules.camel_up.odds import Solver
rules = Rules()
states = json.load(open("states.json"))
"""

_REPEATED = """
solver = Solver()
for _ in range({times}):
    rules.state = states[{index} - 1]
    solver.follow(rules)
    if {solving}:
        rules.state = states[{index}]
        solver.follow(rules)
        while not solver.solve():
            pass
"""

# As on the panel, every slice first looks whether the position has changed.
_SLICES = """
rules.state = states[{index}]
solver = Solver()
gc.disable()
mark()
while {unfinished}:
    solver.follow(rules)
    solver.{work}
    mark()
"""

_HINT = """
from pyramid_rules.camel_up.bot import Bot
rules.state = states[{index}]
bot = Bot(rules, Solver(), 0)
gc.disable()
mark()
while not bot.think():
    mark()
"""


def measure():
    unix = UnixPort()
    files = {"states.json": json.dumps([rules_at(position).state for position in SPREAD])}
    yield from _on_the_board(unix, files)
    yield from _against_the_plain_enumeration(unix, files)
    yield from _board_tournaments(unix)
    yield from _one_against_three("sensible", "random", _GAMES, share_at_least=85)
    yield from _one_against_three("strong", "sensible", 1000, share_at_least=40, speed_at_least=2)


def _on_the_board(unix, files):
    def slices(index, unfinished, work):
        script = _SET_UP + _SLICES.format(index=index, unfinished=unfinished, work=work)
        return [board_ms(count) for count in count_between_marks(unix, script, files=files)[1:]]

    def estimate(name, value, most=None):
        return Figure(name, value, "ms", method=METHOD, at_most=most, estimate=True)

    legs = [slices(index, "not solver.solved", "solve()") for index in range(len(SPREAD))]
    races = slices(0, "solver.races < 1000", "sample_races()")
    yield estimate("Board: a full leg from the start", sum(legs[0]), 1000)
    yield estimate("Board: the slowest full leg", max(map(sum, legs)), 2000)
    yield estimate("Board: the longest slice of a leg", max(map(max, legs)), 10)
    yield estimate("Board: 1,000 sampled races from the start", sum(races))
    yield estimate("Board: the longest slice of sampling", max(races), 10)
    hints = list(_hint_slices(unix))
    yield estimate("Board: a hint or a strong bot's turn, the slowest", max(map(sum, hints)), 3000)
    yield estimate("Board: the longest slice of a hint", max(map(max, hints)), 10)
    tables = 4 * odds_search.CELLS + odds_search.ROUTE_BYTES
    yield Figure("The solver's tables", tables, "bytes", method="their lengths", at_most=32 * 1024)
    size = compiled_bytes("pyramid_rules/camel_up/odds_search.py")
    yield Figure("The viper loops", size, "bytes", method="their .mpy file")


def _hint_slices(unix):
    """For each of the hardest tables, the time of each slice of its hint."""
    files = {"states.json": json.dumps([_hardest_table(position).state for position in _HARD_TO_HINT])}
    for index in range(len(_HARD_TO_HINT)):
        counts = count_between_marks(unix, _SET_UP + _HINT.format(index=index), files=files)
        yield [board_ms(count) for count in counts[1:]]


def _hardest_table(position):
    """Eight players with a partner each to weigh, and all but one ticket of each racer taken."""
    rules = refereed(position, seats=8)
    for racer in (0, 1, 2, 3, 4) * 3:
        rules.apply(move_of(TICKET, racer, 0))
    return rules


def _seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def _viper_seconds(unix, files, index):
    """The port has no CPU clock, so a run that only sets up is taken from one that also solves."""

    def run(solving):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        unix.run(_SET_UP + _REPEATED.format(times=_REPEATS, index=index, solving=solving), files=files)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return median(run(True) - run(False) for _ in range(5)) / _REPEATS  # a single difference is noisy


def _solve(solver, rules):
    solver.follow(rules)
    while not solver.solve():
        pass


def _sample(solver, races):
    solver.follow(rules_at(START))
    return races / _seconds(solver.sample_races, races)


def _against_the_plain_enumeration(unix, files):
    assert HostSolver().compiled, "the extra 'fast' is not installed"
    plainly, viper, cpython, fast = [], [], [], []
    for index, position in enumerate(SPREAD):  # by turns, so that a busy machine slows all alike
        plainly.append(_seconds(plain.leg_odds, position))
        viper.append(_viper_seconds(unix, files, index))
        cpython.append(mean(_seconds(_solve, Solver(), rules_at(position)) for _ in range(3)))
        fast.append(mean(_seconds(_solve, HostSolver(), rules_at(position)) for _ in range(20)))
    yield Figure("Plain enumeration: a full leg, mean", mean(plainly), "s", method="CPU time")
    for runtime, times, everywhere, from_start in (
        ("Unix port", viper, None, None),
        ("CPython", cpython, None, 15),
        ("With `fast`", fast, 400, 1000),
    ):
        gains = [slow / quick for slow, quick in zip(plainly, times, strict=True)]
        method = "the plain enumeration's CPU time over the solver's"
        yield Figure(f"{runtime}: from the start", times[0] * 1000, "ms", method="CPU time")
        yield Figure(f"{runtime}: the slowest full leg", max(times) * 1000, "ms", method="CPU time")
        yield Figure(
            f"{runtime}: faster from the start", gains[0], "times", method=method, at_least=from_start
        )
        gain = sum(plainly) / sum(times)
        yield Figure(f"{runtime}: faster over the spread", gain, "times", method=method)
        yield Figure(
            f"{runtime}: faster on the worst position",
            min(gains),
            "times",
            method=method,
            at_least=everywhere,
        )
    slow, quick = _sample(Solver(), 10_000), _sample(HostSolver(), 500_000)
    yield Figure("CPython: sampled races", slow, "a second", method="CPU time")
    yield Figure("With `fast`: sampled races", quick, "a second", method="CPU time")
    yield Figure("With `fast`: sampling is faster", quick / slow, "times", method="CPU time", at_least=30)


def _share(name, wins, games, how, share_at_least=None, interval_above=None):
    low, high = (100 * end for end in share_interval(wins, games))
    method = f"{games:,} seeded games of four, seats rotated, {how}"
    yield Figure(f"{name}: wins", 100 * wins / games, "%", method=method, at_least=share_at_least)
    yield Figure(f"{name}: 95% interval from", low, "%", method="Wilson", at_least=interval_above)
    yield Figure(f"{name}: 95% interval to", high, "%", method="Wilson")


def _board_tournaments(unix):
    script = Path(__file__).with_name("_odds_tournament.py").read_text(encoding="utf-8")

    def share(name, rival, **targets):
        wins = float(unix.run(f"{script}\nprint(wins({rival}, {_GAMES}, 2))"))
        return _share(f"Board's strong bot against {name}", wins, _GAMES, "unix port", **targets)

    yield from share("random", "at_random", share_at_least=85)
    yield from share("ticket-or-roll", "ticket_or_roll", interval_above=35)
    yield from share("its easy bot", "easy", interval_above=35)


def _one_against_three(one, three, games, share_at_least, speed_at_least=None):
    won = 0
    began = time.process_time()
    for game in range(games):
        bots = tuple(one if seat == game % 4 else three for seat in range(4))
        lineup = Lineup("camel-up", ("A", "B", "C", "D"), bots)
        dealer = lineup.deal(f"bench/{game}")
        dealer.watched = False
        lineup.run_bots(dealer)
        won += dealer.rules.won(game % 4) / sum(map(dealer.rules.won, range(4)))
    speed = games / (time.process_time() - began)
    name = f"`{one}` against `{three}`"
    yield from _share(name, won, games, "never tuned on", share_at_least)
    yield Figure(name, speed, "games a second", method="CPU time, with `fast`", at_least=speed_at_least)
