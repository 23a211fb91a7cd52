"""Sets up the server for a command, and runs it for a board until the person stops it."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

from .._follow.follower import Opener
from .._library.library import Library
from .._link.connection import Connection
from .._link.ports import open_port, ports_with_a_bridge
from .._system.errors import DeviceError
from .._table.room import Room
from .._text.phrases import printable
from .lan import Lan
from .saved import SavedTable
from .server import FrontPage, Server
from .serving import listen, open_browser, stop_request, warn

_USUAL_PORT = 8717
_STOP_CHECK_S = 0.1


@contextmanager
def open_server(
    name: str,
    opener: Opener,
    library: Library,
    port: int | None,
    lan: str | None,
    usual_port: int = _USUAL_PORT,
    front: FrontPage | None = None,
) -> Iterator[Server]:
    """It carries on from the last one of this `name`.

    `lan` is an address, or empty to find this computer's, or None to stay on loopback.
    """
    with closing(SavedTable(name)) as saved:
        last = [saved.port] if saved.port else []
        with listen([port] if port else [*last, usual_port, 0] if port is None else [*last, 0]) as local:
            saved.port = local.getsockname()[1]
            if port is None and last and saved.port not in last:
                warn(f"port {last[0]} is taken, so pages that were open must be opened at the new address")
            with closing(Lan(saved)) as network:
                if lan is not None:
                    network.invite(lan)
                saved.save()
                yield Server(Room(opener, library, saved.party, warn), saved, local, network, front)


def addresses(server: Server) -> str:
    lines = [f"The table screen is at {server.table_url}"]
    if server.lan.url:
        lines += [
            f"Phones scan its code, or open {server.lan.join_url}",
            f"A TV opens {server.lan.tv_address}",
        ]
    return "\n".join(lines)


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


async def _serve(server: Server, stop: threading.Event, announce: Callable[[], None]) -> None:
    async with server.serving():
        pyramid = server.room.pyramid
        server.room.open()
        while not (stop.is_set() or pyramid.met.is_set()):
            await asyncio.sleep(_STOP_CHECK_S)
        if pyramid.status.trouble:
            raise DeviceError(pyramid.status.trouble)
        if not stop.is_set():
            announce()
        while not stop.is_set():
            await asyncio.sleep(_STOP_CHECK_S)


def _announce(server: Server, library: Library, browser: bool) -> None:
    print(addresses(server))
    print(printable(f"Games are kept in {library.folder}"), "Ctrl-C stops it.", sep="\n", flush=True)
    if browser:
        open_browser(server.table_url)


def run_table(
    port: str, named: bool, library: Library, http_port: int | None, lan: str | None, browser: bool
) -> None:
    stop = stop_request()
    with open_server("table", _Board(port, named).connect, library, http_port, lan) as server:
        asyncio.run(_serve(server, stop, partial(_announce, server, library, browser)))
