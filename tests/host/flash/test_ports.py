"""What the commands say when the board's port is missing, unknown or mistyped."""

import errno
import os
import socket
import sys

import pytest
from serial.tools.list_ports_common import ListPortInfo

from pyramid_host._link import ports
from pyramid_host._system.errors import DeviceError

from .boards import terminal

COMMANDS = [["flash"], ["sync"], ["doctor"], ["names"], ["push", "game.txt"]]
BAD_URLS = [
    "loop://?x=1",
    "loop://?logging=loud",
    "loop://[",
    "socket://",
    "socket://127.0.0.1",
    "socket://127.0.0.1:99999",
    "rfc2217://127.0.0.1:port",
    "hwgrep://(",
    "alt://port?class=VERSION",
    "spy://port?x",
    "usb://1",
    "://",
]


@pytest.fixture
def refusal(cli, tmp_path):
    (tmp_path / "game.txt").write_text("game camel-up\nplayers Ana Ben Cho\n")

    def run(command, port):
        status, _, err = cli(*command, "--port", port)
        (line,) = err.splitlines()
        assert status == 1
        return line

    return run


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_a_bad_port_gets_one_line_that_names_the_cause(refusal, command):
    for url in BAD_URLS:
        assert f"{url} is not a valid port URL" in refusal(command, url)
    assert "there is no port ttyUSB9" in refusal(command, "ttyUSB9")
    a_file = () if command[0] == "sync" else ("game.txt",)  # which sync takes for the site's saved games
    for name in (".", "nul\0", "x" * 300, *a_file):
        assert "as a serial port" in refusal(command, name)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        assert "refused" in refusal(command, f"socket://127.0.0.1:{not_listening.getsockname()[1]}")
    with terminal() as (_, port):
        assert "not a valid" in refusal(command, f"alt://{os.ttyname(port)}?class=PosixPollSerial")


def plug_in(monkeypatch, **ids_by_port):
    found = []
    for device, ids in ids_by_port.items():
        found.append(ListPortInfo(device, skip_link_detection=True))
        found[-1].vid, found[-1].pid = ids
    monkeypatch.setattr(ports.list_ports, "comports", lambda: found)


def test_unknown_usb_serial_ports_are_listed_but_not_taken(monkeypatch):
    plug_in(monkeypatch, ttyS0=(None, None), ttyUSB0=(0x067B, 0x2303), ttyACM0=(0x303A, 0x1001))
    with pytest.raises(DeviceError, match=r"ports ttyACM0 \(303A:1001\), ttyUSB0 \(067B:2303\), .*--port"):
        ports.find_port()


def test_the_cp2102c_is_known(monkeypatch):
    plug_in(monkeypatch, ttyUSB0=(0x067B, 0x2303), ttyUSB1=(0x10C4, 0xEA64))
    assert ports.find_port() == "ttyUSB1"


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_a_missing_port_is_put_down_to_brltty_on_linux_and_to_the_driver_elsewhere(monkeypatch, platform):
    plug_in(monkeypatch)
    with monkeypatch.context() as patch, pytest.raises(DeviceError, match="no board found") as missing:
        patch.setattr(sys, "platform", platform)
        vanished = ports.port_error("ttyUSB0", FileNotFoundError(errno.ENOENT, "gone"))
        ports.find_port()
    assert "C-to-C" in str(missing.value)
    for message in (str(missing.value), str(vanished)):
        assert ("brltty" in message, "CH340 driver" in message) == (platform == "linux", platform != "linux")
