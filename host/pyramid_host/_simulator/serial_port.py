"""The simulated board's serial port as other programs see it: a pseudo-terminal, or a local socket."""

import os
import re
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from .._system.errors import DeviceError, InputError
from .._web.serving import LOOPBACK

_CHUNK_BYTES = 512
_SOCKET_ADDRESS = re.compile(r"socket://(?:localhost|127\.0\.0\.1)?(?::([0-9]{1,5}))?/?", re.IGNORECASE)
_PSEUDO_TERMINAL = re.compile(r"/dev/(pts/|ttys)[0-9]+")
_WEB_REQUEST = re.compile(rb"[A-Z]+ /")
_HIGHEST_PORT = 65535


class SerialPort(Protocol):
    """A port that never blocks. As with a real UART, what nobody reads is lost."""

    name: str

    def read(self) -> bytes: ...
    def write(self, data: bytes) -> None: ...
    def close(self) -> None: ...


class _Socket:
    def __init__(self, port: int) -> None:
        try:
            self._listener = socket.create_server((LOOPBACK, port))
        except OSError as error:
            raise DeviceError(
                f"cannot offer the serial port on port {port}: {os.strerror(error.errno or 0)}"
            ) from None
        self._listener.setblocking(False)
        self._client: socket.socket | None = None
        self._has_received = False
        self.name = f"socket://{LOOPBACK}:{self._listener.getsockname()[1]}"

    def read(self) -> bytes:
        data = self._receive()
        with suppress(BlockingIOError, ConnectionError):
            connection, _ = self._listener.accept()
            if self._client:  # the port is busy
                connection.close()
            else:
                self._client, self._has_received = connection, False
                connection.setblocking(False)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return data

    def _receive(self) -> bytes:
        data = b""
        while self._client and len(data) < _CHUNK_BYTES:  # read it all, to notice a closed connection
            try:
                piece = self._client.recv(_CHUNK_BYTES)
            except BlockingIOError:
                break
            except OSError:
                piece = b""
            # HTTP is refused, since any web page can make a browser post to a local port.
            if not piece or (not self._has_received and _WEB_REQUEST.match(piece)):
                self._hang_up()
            else:
                self._has_received = True
                data += piece
        return data

    def write(self, data: bytes) -> None:
        if self._client:
            with suppress(OSError):
                self._client.send(data)

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

    def close(self) -> None:
        self._hang_up()
        self._listener.close()


class _PseudoTerminal:
    def __init__(self, link: Path) -> None:
        import tty

        if link.is_symlink() and _PSEUDO_TERMINAL.fullmatch(os.readlink(link)):
            link.unlink()  # left by a simulator that was killed
        elif os.path.lexists(link):
            raise InputError(f"{link} already exists; give --serial a new path")
        if not link.parent.is_dir():
            raise InputError(f"cannot make {link}: there is no folder {link.parent}")
        # The slave end stays open here too, or the line would hang up whenever a program closed it.
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self._link = link
        self.name = str(link)
        link.symlink_to(os.ttyname(self._slave))

    def read(self) -> bytes:
        try:
            return os.read(self._master, _CHUNK_BYTES)
        except BlockingIOError:
            return b""

    def write(self, data: bytes) -> None:
        with suppress(BlockingIOError):
            os.write(self._master, data)

    def close(self) -> None:
        with suppress(OSError):
            if os.readlink(self._link) == os.ttyname(self._slave):
                self._link.unlink()
        os.close(self._master)
        os.close(self._slave)


def open_port(link: str) -> SerialPort:
    if "://" in link:
        address = _SOCKET_ADDRESS.fullmatch(link)
        if not address or int(address[1] or 0) > _HIGHEST_PORT:
            raise InputError(f"--serial takes a path, socket:// or socket://{LOOPBACK}:PORT, not '{link}'")
        return _Socket(int(address[1] or 0))
    return _Socket(0) if sys.platform == "win32" else _PseudoTerminal(Path(link))
