"""Runs the device in real time behind its page and its table screen, until the person stops it."""

import asyncio
import socket
import threading
from contextlib import ExitStack, closing
from pathlib import Path

from aiohttp import web

from .._library.library import Library
from .._web.server import TableServer
from .._web.serving import listen, open_browser, stop_request, url_of
from .._web.session import addresses, table_server
from .live import Live
from .serial_port import open_port
from .server import PageServer
from .simulator import Simulator

_USUAL_PORT = 8716
_STEP_S = 0.008


async def _serve(
    server: PageServer, listener: socket.socket, table: TableServer, stop: threading.Event
) -> None:
    runner = web.AppRunner(server.application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        async with table.serving():
            while not stop.is_set():
                server.step()
                await asyncio.sleep(_STEP_S)
            server.live.cable.cut("the simulator has stopped")
    finally:
        await runner.cleanup()


def run_session(
    data: Path,
    seed: int,
    serial: str | None,
    http_port: int | None,
    browser: bool,
    library: Library,
    lan: str | None,
) -> None:
    stop = stop_request()
    with ExitStack() as stack:
        simulator = stack.enter_context(Simulator(data, seed, strict=False))
        listener = stack.enter_context(listen(http_port, _USUAL_PORT))
        port = None if serial is None else stack.enter_context(closing(open_port(serial)))
        live = Live(simulator, port)
        table = stack.enter_context(
            table_server(live.cable.connect, library, 0 if http_port == 0 else None, lan)
        )
        url = url_of(listener)
        print(f"The pyramid is at {url}\nIts games are saved in {data}")
        if port:
            print(f"Its serial port is {port.name}")
        print(addresses(table.doors), "Ctrl-C stops it.", sep="\n", flush=True)
        if browser:
            open_browser(url)
        asyncio.run(_serve(PageServer(live, table.doors.url), listener, table, stop))
        simulator.settle()
