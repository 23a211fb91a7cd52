"""The server's address on the home network. There is none until this computer invites phones."""

import asyncio
import re
import socket
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from .._system.errors import DeviceError
from .._table.messages import Refused
from .access import PAIRING_PATH
from .addresses import Address, own_addresses
from .saved import SavedTable
from .serving import connections_at, listen, serve_at, url_of, warn

CHECK_S = 3.0
_OTHER_LOOPBACK = re.compile(r"127\.0\.0\.[2-9]")  # on which phones can be tried with no network


class Lan:
    """It listens on one address, at the table's own port, and follows the computer to another network."""

    def __init__(self, saved: SavedTable) -> None:
        self.invited = False
        self.reached = False  # whether anything has come in at this address
        self._saved = saved
        self._named = ""  # on the command line, and then it stays there
        self._found: list[Address] = []
        self._listener: socket.socket | None = None
        self._serving: asyncio.Server | None = None
        self._server: web.Server | None = None
        self._moving = asyncio.Lock()

    @property
    def address(self) -> str | None:
        return self._listener.getsockname()[0] if self._listener else None

    @property
    def url(self) -> str | None:
        return url_of(self._listener) if self._listener else None

    @property
    def join_url(self) -> str | None:
        return self.url and f"{self.url}phone?token={self._saved.token}"

    @property
    def tv_address(self) -> str | None:
        return self.url and self.url.removeprefix("http://").rstrip("/") + PAIRING_PATH

    def shown(self) -> dict[str, object] | None:
        """For the host's screen."""
        if not self.invited:
            return None
        others = [each for each in self._found if each.address != self.address]
        return {
            "tv": self.tv_address,
            "reached": self.reached,
            "others": [{"address": each.address, "interface": each.interface} for each in others],
        }

    def invite(self, named: str = "") -> None:
        """Raises DeviceError."""
        self.invited, self._named, self._found = True, named, own_addresses()
        if address := self._wanted() or next((each.address for each in self._found), None):
            self._listener = listen([self._saved.port, 0], address)
        else:
            warn("no network was found, so phones cannot join until this computer is on one")

    async def open(self, address: str) -> None:
        """Invite phones while it is serving."""
        assert self._server
        if self.invited:
            return
        own = [each.address for each in own_addresses()]
        if address and address not in own and not _OTHER_LOOPBACK.fullmatch(address):
            raise Refused("That is not an address of this computer.")
        try:
            self.invite(address)
        except DeviceError:
            self.invited = False
            raise Refused("That address cannot be used. Try another.") from None
        await self.start(self._server)

    async def start(self, server: web.Server) -> None:
        self._server = server
        if self._listener:
            self._serving = await serve_at(self._listener, server)

    async def follow_network(self, on_change: Callable[[], None]) -> None:
        while True:
            await asyncio.sleep(CHECK_S)
            with suppress(OSError, DeviceError):  # an address may be gone before it is used
                found = await asyncio.to_thread(own_addresses) if self.invited else []
                if found != self._found:
                    self._found = found
                    on_change()
                if (wanted := self._wanted()) and wanted != self.address:
                    await self._move_to(wanted)
                    warn(f"the network has changed, so phones scan the code again, or open {self.join_url}")
                    on_change()

    async def choose(self, address: str) -> None:
        if address not in (each.address for each in self._found):
            raise Refused("That is not an address of this computer.")
        try:
            await self._move_to(address)
        except DeviceError:
            raise Refused("That address cannot be used. Try another.") from None
        self._named, self._saved.address = "", address
        self._saved.save()

    def hang_up(self) -> None:
        """Everyone on the LAN must show their token again."""
        if self._listener and self._server:
            for connection in connections_at(self._listener.getsockname(), self._server):
                connection.abort()

    def close(self) -> None:
        if self._serving:
            self._serving.close()
        if self._listener:
            self._listener.close()
        self._listener = self._serving = None

    def _wanted(self) -> str | None:
        """Only the host moves it to a tunnel or a public address, as Wi-Fi often drops for a moment."""
        if self._named:
            return self._named
        if any(each.address == self._saved.address for each in self._found):
            return self._saved.address
        at_home = [each.address for each in self._found if each.is_home]
        return self.address if self.address in at_home else next(iter(at_home), None)

    async def _move_to(self, address: str) -> None:
        assert self._server
        async with self._moving:
            if address != self.address:
                listener = listen([self._saved.port, 0], address)
                self.hang_up()
                self.close()
                self._listener, self.reached = listener, False
                await self.start(self._server)
