"""Runs the device in real time behind its page, until the person stops it."""

import asyncio
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from aiohttp import web

from .._errors import DeviceError
from .live import Live
from .serial_port import LOOPBACK, open_port
from .server import PageServer
from .simulator import Simulator

_USUAL_PORT = 8716  # the same from run to run, so that a page left open finds the device again
_STEP_S = 0.008
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise DeviceError(f"cannot serve the page on port {port}: {os.strerror(error.errno or 0)}") from None


def _open_browser(url: str) -> None:
    # With no desktop, `webbrowser` would hand this terminal to a text browser.
    desktop = sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    with suppress(webbrowser.Error, OSError):
        if desktop and webbrowser.open(url):
            return
    print("No browser opened by itself. Open the address above in one.", flush=True)


def _stop_request() -> threading.Event:
    """The first signal asks for a clean stop, and a second one kills the process."""
    requested = threading.Event()

    def request(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        requested.set()

    for number in _STOP_SIGNALS:
        signal.signal(number, request)
    return requested


async def _serve(server: PageServer, listener: socket.socket, stop: threading.Event) -> None:
    runner = web.AppRunner(server.application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        while not stop.is_set():
            server.step()
            await asyncio.sleep(_STEP_S)
    finally:
        await runner.cleanup()


def run_session(data: Path, seed: int, serial: str | None, http_port: int | None, browser: bool) -> None:
    stop = _stop_request()
    with ExitStack() as stack:
        simulator = stack.enter_context(Simulator(data, seed, strict=False))
        listener = stack.enter_context(_listen(http_port))
        port = None if serial is None else stack.enter_context(closing(open_port(serial)))
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"The pyramid is at {url}\nIts games are saved in {data}")
        if port:
            print(f"Its serial port is {port.name}")
        print("Ctrl-C stops it.", flush=True)
        if browser:
            threading.Thread(target=_open_browser, args=(url,), daemon=True).start()
        asyncio.run(_serve(PageServer(Live(simulator, port)), listener, stop))
        simulator.settle()
