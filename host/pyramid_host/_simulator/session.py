"""Runs the device in real time behind its page and its table screen, until the person stops it."""

import asyncio
import hashlib
import os
import threading
from contextlib import ExitStack, closing
from pathlib import Path

from .._library.library import Library
from .._web.server import Server
from .._web.serving import open_browser, stop_request
from .._web.session import addresses, open_server
from .device_page import DevicePage
from .live import Live
from .serial_port import open_port
from .simulator import Simulator

_USUAL_PORT = 8716
_STEP_S = 0.008


async def _serve(server: Server, page: DevicePage, stop: threading.Event) -> None:
    async with server.serving():
        while not stop.is_set():
            page.step()
            await asyncio.sleep(_STEP_S)
        page.live.cable.cut("the simulator has stopped")


def run_session(
    data: Path,
    seed: int,
    serial: str | None,
    http_port: int | None,
    browser: bool,
    library: Library,
    lan: str | None,
    board: str,
) -> None:
    stop = stop_request()
    with ExitStack() as stack:
        simulator = stack.enter_context(Simulator(data, seed, board=board, strict=False))
        port = None if serial is None else stack.enter_context(closing(open_port(serial)))
        page = DevicePage(Live(simulator, port))
        name = (
            "sim-" + hashlib.sha256(os.fsencode(data.resolve())).hexdigest()[:12]
        )  # a table for each device
        server = stack.enter_context(
            open_server(name, page.live.cable.connect, library, http_port, lan, _USUAL_PORT, page)
        )
        print(f"The pyramid is at {server.url}\nIts games are saved in {data}")
        if port:
            print(f"Its serial port is {port.name}")
        print(addresses(server), "Ctrl-C stops it.", sep="\n", flush=True)
        if browser:
            open_browser(server.url)
        asyncio.run(_serve(server, page, stop))
        simulator.settle()
