"""Plays a plan's games on every core. Game N depends on the seed and N alone, whoever plays it."""

import os
import time
import zlib
from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from dataclasses import dataclass, replace
from pathlib import Path

from ..._records.writer import format_record
from ..._system.errors import InputError, PyramidError
from ..._system.pool import worker_pool
from ..lineup import AnyDealer, Lineup
from ..own_bots import MOST_CHOICES, seat_own_bots, short_name
from .tally import Tally

_BATCH_SECONDS = 0.1  # long enough to hide the hand-over, short enough for the bar and for Ctrl-C


@dataclass(frozen=True)
class Plan:
    lineup: Lineup
    games: int
    seed: int
    rotate: bool = True  # the bots move on a seat each game, so that no bot owns the best one
    folder: Path | None = None

    def seating(self, number: int) -> Lineup:
        bots = self.lineup.bots
        shift = number % len(bots) if self.rotate else 0
        bots = bots[-shift:] + bots[:-shift]
        return replace(self.lineup, bots=bots, names=seat_names(bots))


def seat_names(bots: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{short_name(bot)}{seat}" for seat, bot in enumerate(bots, 1))


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_game(lineup: Lineup, seed: str) -> AnyDealer:
    dealer = lineup.deal(seed)
    dealer.watched = False
    own_bots = seat_own_bots(lineup.bots, seed)
    made: Counter[int] = Counter()
    lineup.run_bots(dealer)
    while not dealer.finished():
        seat = dealer.decider()
        made[seat] += 1
        dealer.choose(dealer.choices()[own_bots[seat].pick(dealer, made[seat])])
        lineup.run_bots(dealer)
        dealer.stalled |= made[seat] >= MOST_CHOICES
    return dealer


def play_batch(plan: Plan, numbers: range) -> tuple[Tally, float]:
    """The games' tally, and the seconds that each took."""
    began = time.perf_counter()
    tally = Tally()
    for number in numbers:
        lineup = plan.seating(number)
        try:
            dealer = play_game(lineup, f"{plan.seed}/{number}")
        except InputError as error:
            raise InputError(f"game {number + 1} of seed {plan.seed}: {error}") from None
        tally.count(lineup, dealer)
        if plan.folder:
            notes = [f"Game {number + 1} of a simulation with seed {plan.seed}.", dealer.caveat]
            notes.append("" if dealer.rules.over() else "This game stalled.")
            text = "".join(f"# {note}\n" for note in notes if note) + format_record(
                lineup.record(dealer.moves)
            )
            # The mark keeps apart the files of runs that share a seed and a folder but nothing else.
            mark = zlib.crc32(ascii((plan.lineup, plan.rotate, plan.seed)).encode())
            (plan.folder / f"{lineup.game}-{mark:08x}-{number + 1:06}.txt").write_text(text, encoding="utf-8")
    return tally, (time.perf_counter() - began) / len(numbers)


def simulate(plan: Plan, jobs: int, show_progress: Callable[[int], None] = lambda done: None) -> Tally:
    total = Tally()
    dealt = 0
    size = 1

    def next_batch() -> range:
        nonlocal dealt
        numbers = range(dealt, min(dealt + size, plan.games))
        dealt = numbers.stop
        return numbers

    def take(tally: Tally, seconds_each: float) -> None:
        nonlocal size
        size = max(1, min(2 * size, int(_BATCH_SECONDS / max(seconds_each, 1e-6))))
        total.add(tally)
        show_progress(total.finished + total.stalled)

    jobs = min(jobs, plan.games)
    if jobs == 1:
        while dealt < plan.games:
            take(*play_batch(plan, next_batch()))
        return total
    # Only a few batches are ever waiting, so memory does not grow with the number of games.
    waiting: list[Future[tuple[Tally, float]]] = []
    try:
        with worker_pool(jobs) as pool:
            while waiting or dealt < plan.games:
                while len(waiting) < 2 * jobs and dealt < plan.games:
                    waiting.append(pool.submit(play_batch, plan, next_batch()))
                done = wait(waiting, return_when=FIRST_COMPLETED).done
                # After a failure all are awaited in order, so that the earliest game's is the one told.
                failed = any(future.exception() for future in done)
                for future in waiting if failed else done:
                    take(*future.result())
                waiting = [future for future in waiting if future not in done]
    except BrokenExecutor:
        raise PyramidError("a worker process was ended from outside; try fewer with --jobs") from None
    return total
