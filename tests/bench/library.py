"""The library and the league"""

import io
import math
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean

from openskill.models import BradleyTerryFull

from pyramid_host._cli import main
from pyramid_host._league import people

from . import Figure

FEW, MANY = 500, 2000
MOST_GROWTH = 6  # in step with the library is 4, and as its square 16
BETA_MULTIPLES = (1, 2, 3, 4, 6, 8, 12)


def pushed_game(number, rng):
    """One evening of a set-up that is not in the library."""
    scores = "".join(f"{name} score {rng.randrange(100)}\n" for name in ("Ana", "Ben") * 15)
    return (
        f"game any-dice\nid a4cf12-{number}-9f3c01\nplayers Ana Ben\n"
        "# moves that came from a pushed record: 2\n"
        f"# pushed from the game with the fingerprint: {'0' * 24}\nAna score 0\nBen score 0\n{scores}end\n"
    )


def strangers_game(number, rng):
    one, other = f"A{number}", f"B{number}"
    return f"game any-dice\nplayers {one} {other}\n{one} score {rng.randrange(3)}\n{other} score 1\nend\n"


def cached_seconds(record, count, words):
    with (
        tempfile.TemporaryDirectory() as folder,
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
    ):
        rng = Random(1)
        for number in range(count):
            Path(folder, f"{number}.txt").write_text(record(number, rng))
        times = []
        for _ in range(3):
            started = time.process_time()
            assert main([*words.format(folder).split(), "--library", folder]) == 0
            times.append(time.process_time() - started)
    return min(times[1:])


def forecast_loss(model, luck, seed):
    """The log loss with which the ratings foretell each pair's order, in a club whose skills are known."""
    rng = Random(seed)
    skills = [rng.gauss(0, 1) for _ in range(12)]
    ratings = [model.rating() for _ in skills]
    losses = []
    for _ in range(120):
        table = rng.sample(range(len(skills)), rng.randint(2, 6))
        scores = {who: round(2 * (skills[who] + rng.gauss(0, luck))) for who in table}
        for better, worse in combinations(sorted(table, key=scores.get, reverse=True), 2):
            if scores[better] > scores[worse]:
                spread = math.hypot(ratings[better].sigma, ratings[worse].sigma, model.beta, model.beta)
                losses.append(math.log1p(math.exp((ratings[worse].mu - ratings[better].mu) / spread)))
        teams = model.rate([[ratings[who]] for who in table], ranks=[-scores[who] for who in table])
        for who, (rating,) in zip(table, teams, strict=True):
            ratings[who] = rating
    return mean(losses)


def mean_loss(model):
    return mean(forecast_loss(model, luck, seed) for luck in (2, 4) for seed in range(20))


def measure():
    method = "processor time with the cache filled, best of 2"
    for name, record, words in (
        (f"`games`, {MANY:,} pushed from one set-up", pushed_game, "games"),
        (f"League page, {2 * MANY:,} people", strangers_game, "stats -o {}/league.html"),
    ):
        few, many = (cached_seconds(record, count, words) for count in (FEW, MANY))
        yield Figure(name, many, "s", method=method)
        yield Figure(f"{name}: against a quarter", many / few, "times", method=method, at_most=MOST_GROWTH)
    losses = {each: mean_loss(BradleyTerryFull(beta=each * 25 / 6)) for each in BETA_MULTIPLES}
    method = (
        "log loss over 40 simulated clubs of 12, each with 120 games of 2 to 6 and luck 2 or 4 times skill; "
        + ", ".join(f"{each} times the usual beta {loss:.3f}" for each, loss in losses.items())
    )
    excess = mean_loss(people._MODEL) - min(losses.values())
    yield Figure("Ratings' forecasts, behind the best beta's", excess, "", method=method, at_most=0.002)
