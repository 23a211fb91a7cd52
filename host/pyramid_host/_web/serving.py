"""The server's plumbing: listening, logging, the browser and stopping."""

import asyncio
import logging
import os
import re
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress

from aiohttp import web

from .._system.errors import DeviceError
from .._text.phrases import printable

LOOPBACK = "127.0.0.1"
_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?", re.IGNORECASE)
_MOST_HEADER_BYTES = 256 * 1024  # a browser sends us the cookies of every other server on this computer
MOST_CONNECTIONS = 256  # at each address, so that the LAN cannot shut out the big screen
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class _OneLineLog(logging.Logger):
    """Takes the place of aiohttp's log, which has a traceback for each malformed or abandoned request."""

    def handle(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        cause = getattr(error, "message", None) or error or record.getMessage()
        line = printable(" ".join(str(cause).split()))
        print(f"A request to the page failed: {line:.100}", file=sys.stderr, flush=True)


def handler_args() -> dict[str, object]:
    return {"logger": _OneLineLog("page", logging.ERROR), "max_field_size": _MOST_HEADER_BYTES}


def is_own_page(request: web.Request, hosts: re.Pattern[str] = _LOCAL_HOST) -> bool:
    """Checking Host stops a site whose name points here; checking Origin stops any other site's scripts."""
    host = request.headers.get("Host", "")
    origin = f"http://{host}"
    return bool(hosts.fullmatch(host)) and request.headers.get("Origin", origin) == origin


def listen(ports: Sequence[int], address: str = LOOPBACK) -> socket.socket:
    """On the first of the ports that is free. 0 stands for any."""
    try:
        return socket.create_server((address, ports[0]))
    except OSError as error:
        if ports[1:]:
            return listen(ports[1:], address)
        place = f"port {ports[0]}" if address == LOOPBACK else address
        raise DeviceError(f"cannot serve the page on {place}: {os.strerror(error.errno or 0)}") from None


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


async def serve_at(listener: socket.socket, server: web.Server) -> asyncio.Server:
    """aiohttp's own sites set no limit to connections, which cost a file each before any token is shown."""
    address = listener.getsockname()

    def welcome() -> asyncio.BaseProtocol:
        return server() if len(connections_at(address, server)) < MOST_CONNECTIONS else _TurnedAway()

    return await asyncio.get_running_loop().create_server(welcome, sock=listener)


def connections_at(address: tuple[str, int], server: web.Server) -> list[asyncio.Transport]:
    transports = (each.transport for each in server.connections if each.transport)
    return [each for each in transports if each.get_extra_info("sockname") == address]


def url_of(listener: socket.socket) -> str:
    return "http://{}:{}/".format(*listener.getsockname())


def warn(message: str) -> None:
    print("pyramid:", printable(message), file=sys.stderr, flush=True)


def open_browser(url: str) -> None:
    threading.Thread(target=_open_browser, args=(url,), daemon=True).start()


def _open_browser(url: str) -> None:
    # With no desktop, `webbrowser` would hand this terminal to a text browser.
    desktop = sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    with suppress(webbrowser.Error, OSError):
        if desktop and webbrowser.open(url):
            return
    print("No browser opened by itself. Open the address above in one.", flush=True)


def stop_request() -> threading.Event:
    """The first signal asks for a clean stop, and a second one kills the process."""
    requested = threading.Event()

    def request(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        requested.set()

    for number in _STOP_SIGNALS:
        signal.signal(number, request)
    return requested
