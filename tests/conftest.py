"""Shared fixtures. A test whose program this machine lacks skips and says why; in CI nothing may skip."""

import io
import os
import secrets
import sys

import pytest

from pyramid_host import Library
from pyramid_host._cli import main
from pyramid_host._simulator import Simulator
from tests.support import tools
from tests.support.micropython import UnixPort, Wasm32


@pytest.fixture(scope="session", autouse=True)
def _state_folder(tmp_path_factory):
    """No test's table may reach the user's own seats and code. This one is for fixtures of a wider scope."""
    os.environ["PYRAMID_STATE"] = str(tmp_path_factory.mktemp("state"))


@pytest.fixture(autouse=True)
def state_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "states" / secrets.token_hex(8)  # made only if it is used
    monkeypatch.setenv("PYRAMID_STATE", str(folder))
    return folder


@pytest.fixture
def sim():
    with Simulator(seed=1) as simulator:
        yield simulator


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Also the default one, so that no test can reach the real data folder."""
    monkeypatch.setenv("PYRAMID_LIBRARY", str(tmp_path / "library"))
    return Library()


@pytest.fixture
def cli(library, capsys, monkeypatch, tmp_path):
    """Runs the command with `typed` piped in. Returns its status, its output and its errors."""
    monkeypatch.setattr("platformdirs.user_state_path", lambda *names, **options: tmp_path / "state")
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=None):
        if typed is not None or not sys.stdin.isatty():  # a test may be posing as a terminal
            monkeypatch.setattr("sys.stdin", io.StringIO(typed or ""))
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


def _or_skip(find):
    try:
        return find()
    except tools.Unavailable as reason:
        pytest.skip(str(reason))


@pytest.fixture(scope="session")
def unix_micropython():
    return _or_skip(UnixPort)


@pytest.fixture(scope="session")
def wasm_micropython():
    return _or_skip(Wasm32)


@pytest.fixture(scope="session")
def chromium():
    """The browser's path, for Playwright's `executable_path`."""
    return str(_or_skip(tools.chromium))


@pytest.fixture(scope="session")
def valgrind():
    return _or_skip(tools.valgrind)


def _fail_skip_in_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may skip when CI is set. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_skip_in_ci((yield))


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a port or a browser."""
    return (os.cpu_count() or 1) + 1
