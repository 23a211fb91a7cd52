"""Plays evenings side by side, prints each fault with the command that repeats it, and exits 1 if any."""

import argparse
import os
import signal
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory

from pyramid_host._simulator.fake_board.parts.reading import read_lines
from pyramid_host._system.errors import DeviceError
from pyramid_rules.catalog import GAMES

from .checks import Broken
from .evening import Evening

EVENTS_AN_EVENING = 500
_MOST_CPU_S = 300  # for one evening; far more than any needs, unless the firmware is in an endless loop
_EVENINGS_FOR_EVERY_LEVEL = 20
_MOST_FAULTS = 10


class _Hung(BaseException):
    """Not an Exception, or the firmware would catch it."""


def _give_up(number, frame):
    raise _Hung("the firmware never returned to its loop:\n" + "".join(traceback.format_stack(frame, 4)))


def play_evening(seed, events=EVENTS_AN_EVENING, sources=None):
    """Its tally, and the report of its fault if it had one."""
    signal.signal(signal.SIGVTALRM, _give_up)
    with TemporaryDirectory() as folder, (evening := Evening(seed, folder, sources)).simulator:
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, _MOST_CPU_S)
            evening.play(events)
        except (Exception, _Hung) as error:
            expected = isinstance(error, Broken | DeviceError | _Hung)
            report = (
                f"FAULT at event {evening.tally['events']}: {error if expected else traceback.format_exc()}\n"
                f"Display: {' | '.join(read_lines(evening.simulator.oled.pixels()))}\n"
                f"Last events: {', '.join(evening.latest)}\n"
                f"Repeat it: python -m tests.soak --seed {seed} --events {EVENTS_AN_EVENING}\n"
            )
            return evening.tally, report
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return evening.tally, None


def _summarise(tally, evenings):
    """Returns the levels that were never played, if there were evenings enough for all."""
    for name in sorted(name for name in tally if isinstance(name, str)):
        print(f"{tally[name]:>11,} {name}")
    missed = []
    for game in GAMES:
        for level in game.levels:
            names = game.title.decode(), level.label.decode()
            print(f"{tally['level', *names]:>11,} events in {' '.join(names)}")
            if not tally["level", *names] and evenings >= _EVENINGS_FOR_EVERY_LEVEL:
                missed.append(f"FAULT: {' '.join(names)} was never played")
    return missed


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000, help=f"in evenings of {EVENTS_AN_EVENING}")
    parser.add_argument("--seed", type=int, default=0, help="the first evening's; the others count up")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + max(1, -(-args.events // EVENTS_AN_EVENING)))
    total, faults, started = Counter(), 0, time.monotonic()
    with ProcessPoolExecutor(args.jobs) as pool:
        for done, (tally, report) in enumerate(pool.map(play_evening, seeds), 1):
            total.update(tally)
            if report:
                faults += 1
                print(report, flush=True)
            elif done % 20 == 0:
                print(f"{total['events']:,} events after {time.monotonic() - started:.0f} s", flush=True)
            if faults == _MOST_FAULTS:
                pool.shutdown(cancel_futures=True)
                break
    missed = _summarise(total, done)
    print(*missed, f"Faults: {faults + len(missed)}", sep="\n")
    return 1 if faults or missed else 0


if __name__ == "__main__":
    sys.exit(main())
