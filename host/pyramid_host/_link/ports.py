"""Finds the board's serial port, and opens and closes it without resetting the board if it can."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import serial
from serial.tools import list_ports

from .._system.errors import DeviceError

BAUD = 115_200
_READ_TIMEOUT_S = 0.05
_WRITE_TIMEOUT_S = 5

# USB ids identify only the bridge chip. The greeting proves that a pyramid is behind it.
BRIDGES = {
    (0x10C4, 0xEA60): "CP210x",
    (0x10C4, 0xEA64): "CP2102C",
    (0x1A86, 0x7523): "CH340",
    (0x1A86, 0x55D4): "CH9102",
    (0x0403, 0x6001): "FT232",
}


def find_port(explicit: str | None = None) -> str:
    """The port given, or else the one with a known USB bridge. On a terminal it asks which of several."""
    if explicit:
        return explicit
    found = ports_with_a_bridge()
    if not found:
        raise DeviceError(f"no board found: {_advice_without_a_bridge(_usb_ports())}{_if_no_port()}")
    if len(found) == 1:
        return next(iter(found))
    if sys.stdin.isatty() and (chosen := _ask(found)):
        return chosen
    raise DeviceError(f"several boards found ({', '.join(found)}): choose one with --port")


def ports_with_a_bridge() -> dict[str, str]:
    return {device: BRIDGES[ids] for device, ids in _usb_ports().items() if ids in BRIDGES}


def _usb_ports() -> dict[str, tuple[int, int]]:
    return {port.device: (port.vid, port.pid or 0) for port in sorted(list_ports.comports()) if port.vid}


def _advice_without_a_bridge(usb: dict[str, tuple[int, int]]) -> str:
    plug_in = (
        "plug it in with a USB cable that carries data (many only charge); "
        "if it stays dark on a C-to-C cable, use an A-to-C one"
    )
    if usb:
        others = ", ".join(f"{device} ({vid:04X}:{pid:04X})" for device, (vid, pid) in usb.items())
        return f"if it is among the USB serial ports {others}, name it with --port; otherwise {plug_in}"
    return f"name the port with --port, or {plug_in}"


def _if_no_port() -> str:
    if sys.platform == "linux":
        return (
            "; if its port vanishes at once, as on Ubuntu and Mint, the braille driver brltty has seized it "
            "('sudo apt remove brltty', unless you use it)"
        )
    return "; install the CP210x or CH340 driver if no port appears"


def _ask(found: dict[str, str]) -> str | None:
    numbered = {str(number): port for number, port in enumerate(found, 1)}
    for number, port in numbered.items():
        print(f"  {number}  {port} ({found[port]})", file=sys.stderr)
    while True:
        print(f"Which board? [1-{len(found)}] ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline().strip()
        if not answer or answer in numbered:
            return numbered.get(answer)


def port_error(port: str, error: Exception) -> DeviceError:
    """Why a port would not open, and what to do about it."""
    code = getattr(error, "errno", None)
    text = str(error)  # on Windows, pyserial gives the cause only as text
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return DeviceError(
            f"{port} is busy: close the program that has it open, such as a serial monitor or another pyramid"
        )
    if code in (errno.EACCES, errno.EPERM):
        return DeviceError(
            f"no permission to open {port}: join the group that owns it "
            "('sudo usermod -aG dialout $USER', or uucp on Arch), then log in again"
        )
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in text:
        return DeviceError(
            f"there is no port {port}: plug the board in, or leave out --port to look for it{_if_no_port()}"
        )
    if "://" in port and _is_mistyped(error):
        return DeviceError(
            f"{port} is not a valid port URL: check its scheme, address and options, as in socket://HOST:PORT"
        )
    return DeviceError(f"cannot use {port} as a serial port ({text}): check the name, and replug the board")


def _is_mistyped(error: BaseException) -> bool:
    """pyserial wraps whatever its parsing of a URL raised in an OSError, with a text that makes no sense."""
    while isinstance(error, serial.SerialException) and error.__context__:
        error = error.__context__
    return not isinstance(error, OSError)


@contextmanager
def open_port(name: str) -> Iterator[Any]:
    """A DevKit resets while RTS is on and DTR is off, so the lines change in an order that avoids that."""
    try:
        port = serial.serial_for_url(
            name,
            baudrate=BAUD,
            timeout=_READ_TIMEOUT_S,
            # pyserial has no write timeout for RFC 2217.
            write_timeout=None if name.startswith("rfc2217:") else _WRITE_TIMEOUT_S,
            exclusive=True,
            do_not_open=True,
        )
        if sys.platform == "win32":  # elsewhere the system turns both on at once
            port.dtr = port.rts = False
            port.open()
            port.dtr = True
            port.rts = True
            port.dtr = True  # usbser.sys sends a change of RTS only with the next write of DTR
        else:
            port.open()
        if name.lower().startswith("alt:"):  # one class that it can name opens, but fails to read
            port.read(1)
    except Exception as error:  # a bad URL makes pyserial raise errors of many kinds
        raise port_error(name, error) from None
    try:
        yield port
    finally:
        with suppress(OSError):  # this fails on a pty, and on an unplugged board
            port.rts = False
            port.dtr = False
        with suppress(OSError):
            port.close()
