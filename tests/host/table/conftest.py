from contextlib import ExitStack

import pytest

from tests.host.table.browsing import launched
from tests.support.table import LiveTable


@pytest.fixture(autouse=True)
def no_real_interfaces(monkeypatch):
    monkeypatch.setattr("ifaddr.get_adapters", list)


@pytest.fixture
def open_table(library):
    """`open_table(record)` gives a LiveTable: a simulated device in that game, with its table server."""
    with ExitStack() as stack:
        yield lambda record=None, **options: stack.enter_context(LiveTable(library, record, **options))


@pytest.fixture
def browser(chromium):
    with launched(chromium) as browser:
        yield browser
        assert not browser.errors
