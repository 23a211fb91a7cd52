"""Sets up the table's server for a command, and runs it for a board until the person stops it."""

import asyncio
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from .._follow.follower import Opener
from .._library.library import Library
from .._link.connection import Connection
from .._link.ports import open_port, ports_with_a_bridge
from .._system.errors import DeviceError
from .._table.room import Room
from .._text.phrases import printable
from .access import Doors, find_lan_address, open_doors
from .server import TableServer
from .serving import open_browser, stop_request

_USUAL_PORT = 8717
_STOP_CHECK_S = 0.1


def _warn(message: str) -> None:
    print("pyramid:", printable(message), file=sys.stderr, flush=True)


@contextmanager
def table_server(
    opener: Opener, library: Library, port: int | None, lan: str | None
) -> Iterator[TableServer]:
    """`lan` is an address, or empty to find this computer's, or None to stay on loopback."""
    if lan == "" and not (lan := find_lan_address()):
        _warn("no network was found, so phones cannot join: join one, or name this computer's --lan ADDRESS")
    with open_doors(port, _USUAL_PORT, lan) as doors:
        yield TableServer(Room(opener, library, _warn), doors)


def addresses(doors: Doors) -> str:
    phones = f"\nPhones scan its code, or open {doors.join_url}" if doors.join_url else ""
    return f"The table screen is at {doors.url}{phones}"


class _Board:
    """A board that was found, and not named, may come back under another name when it is replugged."""

    def __init__(self, port: str, named: bool) -> None:
        self._port = port
        self._others = None if named else ports_with_a_bridge().keys() - {port}

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        if self._others is not None:
            found = ports_with_a_bridge().keys() - self._others
            if self._port not in found and len(found) == 1:
                (self._port,) = found
        with open_port(self._port) as opened:
            yield Connection(opened, self._port)


async def _serve(server: TableServer, stop: threading.Event, announce: Callable[[], None]) -> None:
    async with server.serving():
        room = server.room
        room.open()
        while not (stop.is_set() or room.met.is_set()):
            await asyncio.sleep(_STOP_CHECK_S)
        if room.trouble:
            raise DeviceError(room.trouble)
        if not stop.is_set():
            announce()
        while not stop.is_set():
            await asyncio.sleep(_STOP_CHECK_S)


def _announce(doors: Doors, library: Library, browser: bool) -> None:
    print(addresses(doors))
    print(printable(f"Games are kept in {library.folder}"), "Ctrl-C stops it.", sep="\n", flush=True)
    if browser:
        open_browser(doors.url)


def run_table(
    port: str, named: bool, library: Library, http_port: int | None, lan: str | None, browser: bool
) -> None:
    stop = stop_request()
    with table_server(_Board(port, named).connect, library, http_port, lan) as server:
        asyncio.run(_serve(server, stop, partial(_announce, server.doors, library, browser)))
