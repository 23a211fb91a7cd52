"""Where the table listens, and who is let in. The limits here are stated in docs/table.md."""

import asyncio
import re
import secrets
import socket
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Address

from aiohttp import web

from .serving import is_own_page, listen, url_of

MOST_MESSAGE_BYTES = 1024
MESSAGES_A_SECOND, MESSAGE_BURST = 10, 40  # from one page
REQUESTS_A_SECOND, REQUEST_BURST = 100, 1000  # from one address on the LAN
MOST_PAGES = 64  # at each door, so that the LAN cannot shut out the big screen
MOST_CONNECTIONS = 256  # likewise
_MOST_ADDRESSES = 1024  # whose rates are remembered

_SOME_OTHER_NETWORK = ("192.0.2.1", 9)  # reserved for documentation
_SIOCGIFADDR = 0x8915


class Allowance:
    """So many a second, of which `burst` can be saved up."""

    def __init__(self, a_second: float, burst: int) -> None:
        self._a_second = a_second
        self._burst = burst
        self._left = float(burst)
        self._counted_at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted_at) * self._a_second, self._burst)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


@dataclass
class Doors:
    """One on loopback for this computer, and perhaps one on the LAN, which takes the token."""

    local: socket.socket
    lan: socket.socket | None = None
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    _allowances: dict[str | None, Allowance] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.url = url_of(self.local)
        self.join_url = f"{url_of(self.lan)}phone?token={self.token}" if self.lan else None
        self._local_address = self.local.getsockname()
        self._lan_host = re.compile(
            re.escape("{}:{}".format(*self.lan.getsockname())) if self.lan else "(?!)"
        )
        # A browser shares cookies among all the ports of an address.
        self.token_cookie = f"pyramid-token-{self._local_address[1]}"

    def is_local(self, request: web.Request) -> bool:
        return bool(request.get_extra_info("sockname") == self._local_address)

    def admit(self, request: web.Request) -> None:
        """Raises the refusal, if there is one."""
        if self.is_local(request):
            if not is_own_page(request):
                raise web.HTTPForbidden(text="The table answers only its own pages.\n")
            return
        if not self._allowance(request.remote).take():
            raise web.HTTPTooManyRequests(text="Too many requests. Wait a moment.\n")
        shown = (request.query.get("token", ""), request.cookies.get(self.token_cookie, ""))
        has_token = any(each.isascii() and secrets.compare_digest(each, self.token) for each in shown)
        if not (has_token and is_own_page(request, self._lan_host)):
            raise web.HTTPForbidden(text="Scan the code on the big screen to join.\n")

    def _allowance(self, address: str | None) -> Allowance:
        if address not in self._allowances:
            if len(self._allowances) == _MOST_ADDRESSES:
                del self._allowances[next(iter(self._allowances))]
            self._allowances[address] = Allowance(REQUESTS_A_SECOND, REQUEST_BURST)
        return self._allowances[address]


@contextmanager
def open_doors(port: int | None, usual_port: int, lan_address: str | None) -> Iterator[Doors]:
    with ExitStack() as stack:
        local = stack.enter_context(listen(port, usual_port))
        lan = stack.enter_context(listen(None, local.getsockname()[1], lan_address)) if lan_address else None
        yield Doors(local, lan)


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


async def serve_at(listener: socket.socket, server: web.Server) -> asyncio.Server:
    """aiohttp's own sites set no limit to connections, which cost a file each before any token is shown."""
    address = listener.getsockname()

    def welcome() -> asyncio.BaseProtocol:
        transports = (each.transport for each in server.connections if each.transport)
        here = sum(transport.get_extra_info("sockname") == address for transport in transports)
        return server() if here < MOST_CONNECTIONS else _TurnedAway()

    return await asyncio.get_running_loop().create_server(welcome, sock=listener)


def find_lan_address() -> str | None:
    """This computer's address on its network. Nothing is sent to find it."""
    return next((address for address in _own_addresses() if not IPv4Address(address).is_loopback), None)


def _own_addresses() -> Iterator[str]:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        with suppress(OSError):
            probe.connect(_SOME_OTHER_NETWORK)  # for UDP this only looks up the route
            yield probe.getsockname()[0]
        if sys.platform == "linux":  # a network with no way out, such as a laptop's own hotspot
            import fcntl

            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(probe, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                    yield socket.inet_ntoa(answer[20:24])
