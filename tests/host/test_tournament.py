import json
import os
import statistics
import subprocess
import sys
from collections import Counter

import pytest

import pyramid_host
from pyramid_host._games import DEALT_GAMES
from pyramid_host._play import lineup
from pyramid_host._play.tournament import tally

SPAWNED = """
import multiprocessing, sys
from pyramid_host._cli import main
multiprocessing.set_start_method("spawn")
sys.exit(main(sys.argv[1:]))
"""


def simulate(cli, *arguments):
    status, output, errors = cli("simulate", *arguments, "--json")
    assert (status, errors) == (0, "")
    return json.loads(output)


@pytest.mark.parametrize("game", DEALT_GAMES)
def test_a_seed_gives_one_result_whatever_the_cores_and_the_start_method(game, cli):
    arguments = [game, "--players", "3", "--games", "3", "--seed", "5", "--bots", "random,sensible,random"]
    spawned = subprocess.run(
        [sys.executable, "-c", SPAWNED, "simulate", *arguments, "--jobs", "2", "--json"],
        env={**os.environ, "PYTHONHASHSEED": "random"},
        capture_output=True,
        check=True,
    )
    assert json.loads(spawned.stdout) == simulate(cli, *arguments, "--jobs", 1)


def test_batches_of_any_size_add_up_alike(cli):
    arguments = ("camper-damper", "--games", 300, "--bots", "random,sensible", "--seed")
    alone = simulate(cli, *arguments, 1, "--jobs", 1)
    assert alone == simulate(cli, *arguments, 1, "--jobs", 3) != simulate(cli, *arguments, 2)


@pytest.mark.parametrize("game", DEALT_GAMES)
def test_saved_records_replay_to_the_reported_wins(game, cli, tmp_path):
    report = simulate(cli, game, "--games", 6, "--bots", "random", "--seed", 1, "--save", "out", "--jobs", 1)
    files = list((tmp_path / "out").glob("*.txt"))
    wins = Counter()
    for file in files:
        winners = json.loads(cli("replay", file, "--json")[1])["winners"]
        wins.update({name: 1 / len(winners) for name in winners})
        assert (report["caveat"] or "") in file.read_text()
    assert len(files) == 6 == report["finished"] + report["stalled"]
    for row in report["wins_by_seat"]:
        assert row["wins"] == pytest.approx(wins[f"Random{row['seat']}"], abs=1e-3)


@pytest.mark.parametrize("game", ["camper-damper", "sasquatch"])
def test_saved_records_replay_to_the_reported_scores_and_margins(game, cli, tmp_path):
    arguments = (game, "--games", 9, "--bots", "random,sensible", "--seed", 1, "--jobs", 1)
    report = simulate(cli, *arguments, "--save", "out")
    games = [pyramid_host.replay(file).facts["scores"] for file in (tmp_path / "out").iterdir()]
    ranked = [sorted(scores.values()) for scores in games]
    seats = [(name.lower(), score) for scores in games for name, score in scores.items()]
    expected = [
        (report["winning_score"], [scores[-1] for scores in ranked]),
        (report["margin"], [scores[-1] - scores[-2] for scores in ranked]),
        *(
            (row, [n for name, n in seats if name[-1] == str(row["seat"])])
            for row in report["scores_by_seat"]
        ),
        *((row, [n for name, n in seats if name[:-1] == row["bot"]]) for row in report["scores_by_bot"]),
    ]
    assert len(expected) == 8
    for row, values in expected:
        assert row["mean"] == pytest.approx(statistics.mean(values), abs=1e-4)
        assert (row["median"], row["min"], row["max"]) == (
            statistics.median(values),
            min(values),
            max(values),
        )
    assert f"Winning margin: mean {report['margin']['mean']:.1f}" in cli("simulate", *arguments)[1]


def test_bots_take_each_seat_in_turn_unless_fixed(cli, tmp_path):
    arguments = (
        "camper-damper",
        "--players",
        3,
        "--games",
        3,
        "--bots",
        "sensible,random,random",
        "--seed",
        1,
    )
    simulate(cli, *arguments, "--save", "out")
    simulate(cli, *arguments, "--save", "out", "--fixed-seats")
    texts = [file.read_text() for file in (tmp_path / "out").iterdir()]
    assert [sum(f"Sensible{seat}" in text for text in texts) for seat in (1, 2, 3)] == [4, 1, 1]


@pytest.mark.parametrize("game", ["camper-damper", "sasquatch", "bikepacking"])
def test_sensible_beats_random(game, cli):
    report = simulate(cli, game, "--games", 100, "--bots", "sensible,random", "--seed", 1, "--jobs", 1)
    assert report["wins_by_bot"][0]["interval"][0] > 0.5


def test_a_game_that_never_ends_is_counted_as_stalled(cli, monkeypatch):
    monkeypatch.setattr(lineup, "_MOST_DECISIONS", 3)
    report = simulate(cli, "bikepacking", "--games", 2, "--jobs", 1)
    assert (report["stalled"], report["finished"], report["turns"]) == (2, 0, None)
    assert (
        report["wins_by_seat"][0]["share"] is report["scores_by_seat"][0]["mean"] is report["margin"] is None
    )
    assert "Stalled: 2" in cli("simulate", "bikepacking", "--games", 2, "--jobs", 1)[1]


def test_the_tables_carry_the_caveat_and_the_bar_stays_on_standard_error(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    _, output, errors = cli("simulate", "bikepacking", "--games", 1, "--bots", "random,sensible")
    assert "our own invention" in output and "95% interval" in output and "sensible x2" in output
    assert "1/1" in errors and "1/1" not in output


def test_the_statistics_match_known_values():
    assert tally.share_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert tally.share_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    for values in ([3, 9, 9, 20], [1, 1, 7, 8, 30], [2, 4]):
        counts = Counter(values)
        reach = 1.96 * statistics.stdev(values) / len(values) ** 0.5
        centre = statistics.mean(values)
        assert tally.median(counts) == statistics.median(values)
        assert tally.mean_interval(counts) == pytest.approx((centre - reach, centre + reach), abs=1e-3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("bikepaking", "did you mean 'bikepacking'"),
        ("bikepacking --players 11", "3 to 10 players"),
        ("bikepacking --players 0", "3 to 10 players"),
        ("sasquatch --games 0", "--games must be 1 or more"),
        ("sasquatch --jobs -1", "--jobs must be 1 or more"),
        ("sasquatch --bots sensibel", "did you mean 'sensible'"),
        ("sasquatch --bots ,", "at least one"),
        ("sasquatch --players 2 --bots random,random,sensible", "3 bots for 2 players"),
        ("bikepacking --rule spoon=lots", "--rule spoon=lots"),
        ("bikepacking --rule from=camp-2 --rule to=camp-1", "end at a later camp"),
        ("bikepacking --data missing.toml", "missing.toml"),
        ("camper-damper --data deck.toml", "no deck or board"),
    ],
)
def test_bad_input_is_named_in_one_line_before_any_work(arguments, cause, cli, tmp_path):
    status, output, errors = cli("simulate", *arguments.split(), "--save", "out")
    assert (status, output) == (2, "")
    assert cause in errors and errors.count("\n") == 1
    assert not (tmp_path / "out").exists()
