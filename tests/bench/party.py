"""From the code to the first roll

Six phone-sized pages in Chromium join a new pyramid one after another, each with a typed name, and the
first starts Camel Up and rolls. A tap is any touch of the page, the one on the name's field too. The time
is the software's share: it leaves out scanning and typing, which six people do at the same time.
"""

import tempfile
import time
from pathlib import Path

from pyramid_host import Library
from tests.support.table import LiveTable
from tests.support.tools import chromium

from . import Figure

_NAMES = ("Ana", "Ben", "Cho", "Dee", "Eli", "Fay")
_COUNTED = "counted by the page"


def measure():
    from tests.host.table.browsing import TV, launched
    from tests.players.phones import joined, says, tap, taps_on

    with (
        tempfile.TemporaryDirectory() as folder,
        LiveTable(Library(Path(folder)), quick=False) as table,
        launched(chromium()) as browser,
    ):
        screen = browser.open(table.url, TV)
        screen.get_by_alt_text("QR code").wait_for()
        began = time.perf_counter()
        host, *_ = phones = [joined(browser, table, name) for name in _NAMES]
        to_join = [taps_on(phone) for phone in phones]
        tap(host, "Camel Up", "Start", "Roll for the start")
        says(host, "The camels are on the start")
        tap(host, "Roll")
        says(screen, "Ana rolled")
        seconds = time.perf_counter() - began
        more = taps_on(host) - to_join[0]
    yield Figure("Taps to join, beside the name", max(to_join), "", method=_COUNTED, at_most=3)
    yield Figure("The host's further taps, with the first roll", more, "", method=_COUNTED, at_most=5)
    yield Figure("Until the TV shows the first roll", seconds, "s", method="the wall clock", at_most=60)
