import json
import os
import subprocess
import sys
from importlib.util import find_spec
from random import Random

import pytest

from pyramid_host._games.camel_up.analysis.solver import HostSolver
from tests.games.camel_up.odds.positions import CASE, CROWDED, START, random_position, rules_at

needs_numba = pytest.mark.skipif(not find_spec("numba"), reason="numba has no wheel for this machine")


def worked_out(solver, rules):
    solver.follow(rules)
    solver.sample_legs(30)
    solver.sample_races(20)
    solver.solve()
    return list(solver._cells)


@needs_numba
def test_the_compiled_loops_leave_every_cell_as_the_plain_ones_do():
    compiled, plain = HostSolver(), HostSolver(brief=True)
    assert compiled.compiled and not plain.compiled
    rng = Random(1)
    for position in (START, CROWDED[0], *(random_position(rng, dice) for dice in (2, 3, 4, 5) * 25)):
        rules = rules_at(position)
        assert worked_out(compiled, rules) == worked_out(plain, rules), position


def run(arguments, before="", **environment):
    """A command's output, and whether it loaded numba."""
    script = f"import sys\n{before}\nfrom pyramid_host._cli import main\nassert main({arguments!r}) == 0\n"
    script += "print(sys.modules.get('numba') is not None)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=os.environ | environment
    )
    assert (done.returncode, done.stderr) == (0, "")
    output, loaded = done.stdout.rstrip().rsplit("\n", 1)
    return json.loads(output), loaded == "True"


HINT = ["hint", str(CASE), "--json"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["odds", START, "--json"],
        ["simulate", "camel-up", "--bots", "random", "--games", "1", "--json"],
    ],
)
def test_commands_with_little_to_solve_do_not_load_numba(arguments):
    assert not run(arguments)[1]


@needs_numba
@pytest.mark.long
def test_a_plain_install_gives_the_same_hints_and_games():
    games = ["simulate", "camel-up", "--bots", "strong,sensible,random", "--players", "3", "--games", "1"]
    for arguments in (HINT, [*games, "--seed", "1", "--json"]):
        answer, loaded = run(arguments)
        assert loaded
        assert run(arguments, before="sys.modules['numba'] = None") == (answer, False)
    assert not run(HINT, PYRAMID_FAST="0")[1]


@needs_numba
@pytest.mark.long
def test_the_compile_is_cached_and_a_damaged_or_unwritable_cache_does_no_harm(tmp_path):
    def cached():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nb?")}

    first = run(HINT, NUMBA_CACHE_DIR=str(tmp_path))
    written = cached()
    assert written and run(HINT, NUMBA_CACHE_DIR=str(tmp_path)) == first and cached() == written
    for path in written:
        path.write_bytes(path.read_bytes()[:40])
    assert run(HINT, NUMBA_CACHE_DIR=str(tmp_path)) == first
    # numba tries a folder by making a temporary file in it. Permissions would not stop a test run as root.
    read_only = "import tempfile\ndef refuse(**_): raise PermissionError\ntempfile.TemporaryFile = refuse"
    assert run(HINT, before=read_only) == first
