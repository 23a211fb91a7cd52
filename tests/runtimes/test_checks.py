"""The checks around the checks: a skip fails in CI, and a missed target fails the bench."""

import sys
from types import SimpleNamespace

import pytest

from tests.bench import Figure
from tests.bench import __main__ as bench
from tests.support import ROOT
from tests.support.instructions import count_between_marks
from tests.support.tools import Unavailable

pytest_plugins = ["pytester"]


@pytest.mark.parametrize(("ci", "outcome"), [("", {"skipped": 2}), ("1", {"errors": 2})])
def test_a_missing_program_skips_except_in_ci(ci, outcome, pytester, monkeypatch):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setattr("shutil.which", lambda name: None)
    pytester.makeconftest((ROOT / "tests" / "conftest.py").read_text())
    pytester.makepyfile(
        test_browser="def test_page(chromium): pass",
        test_module="import pytest; pytest.importorskip('not_installed')",
    )
    result = pytester.runpytest("-ra", "--continue-on-collection-errors")
    result.assert_outcomes(**outcome)
    assert "Chromium is not on PATH" in result.stdout.str()


@pytest.fixture
def run_bench(monkeypatch, tmp_path):
    page = tmp_path / "performance.md"
    page.write_text("# Performance\n")
    monkeypatch.setattr(bench, "PAGE", page)
    monkeypatch.setattr(bench, "areas", lambda: ["planted"])
    monkeypatch.setattr(sys, "argv", ["bench", "--write"])

    def run(measure):
        monkeypatch.setitem(
            sys.modules, "tests.bench.planted", SimpleNamespace(__doc__="Area", measure=measure)
        )
        return bench.main(), page.read_text("utf-8")

    return run


def test_a_miss_fails_the_bench_and_shows_on_the_page(run_bench):
    def frame(ms):
        return lambda: [Figure("Frame", ms, "ms", method="a guess", at_most=20, estimate=True)]

    status, page = run_bench(frame(21))
    assert status == 1 and "| Frame | ≈21 ms **missed** (at most 20 ms) |" in page
    status, page = run_bench(frame(19.5))
    assert status == 0 and page.count("| Frame |") == 1 and "missed" not in page
    assert run_bench(lambda: [Figure("Free", 29, "KB", method="a guess", at_least=30)])[0] == 1


def test_like_figures_share_a_grid_and_the_machine_is_named_once(run_bench, monkeypatch):
    def measure():
        for game, ms in (("Dice", 1), ("Race", 3)):
            yield Figure(f"{game}: frame", ms, "ms", method="a guess", at_most=2)
            yield Figure(f"{game}: size", 10 * ms, "KB", method="a guess")

    bench.PAGE.write_text("Measured on an abacus.\n")
    page = run_bench(measure)[1]
    assert "| frame, at most 2 ms | size |" in page and "| Race | 3 ms **missed** | 30 KB |" in page
    assert page.count(bench.machine()) == 1 and "abacus" not in page
    monkeypatch.setattr(sys, "argv", ["bench", "planted", "--write"])
    monkeypatch.setattr(bench, "machine", lambda: "a slide rule")
    assert run_bench(measure)[1].count("This section is from a slide rule.") == 1


def test_an_area_that_cannot_be_measured_fails_the_bench(run_bench):
    def measure():
        raise Unavailable("no valgrind")

    assert run_bench(measure) == (1, "# Performance\n")


def test_instruction_counts_follow_the_work(unix_micropython, valgrind):
    loop = "for _ in range({}): pass\nmark()\n"
    _, short, long = count_between_marks(
        unix_micropython, "mark()\n" + loop.format(1000) + loop.format(10000)
    )
    assert 9 < long / short < 11
