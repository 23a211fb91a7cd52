"""Fixtures for programs that a machine may lack. Their tests skip and say why; in CI nothing may skip."""

import os

import pytest

from tests.support import tools
from tests.support.micropython import UnixPort, Wasm32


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
