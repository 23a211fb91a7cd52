"""`pyramid sim` in real time: its server, its serial port and how it ends."""

import asyncio
import re
import signal
import socket
import sys
from urllib.parse import urlsplit

import aiohttp
import pytest

from pyramid_host._cli import main
from pyramid_host._link import greet
from pyramid_host._link.frames import REPLY_MARK, request_line
from pyramid_host._simulator import Simulator
from pyramid_host._simulator.serial_port import open_port
from pyramid_host._system.errors import InputError

DIE = re.compile(r"[A-Z]+ [123]$")


async def next_view(page, wanted):
    async with asyncio.timeout(20):
        while not wanted(view := await page.receive_json()):
            pass
    return view


def visit(session, visitor):
    async def run():
        async with aiohttp.ClientSession(session.url) as client:
            return await visitor(client)

    return asyncio.run(run())


async def roll(client):
    async with client.ws_connect("/device") as page:
        for down in (True, False):  # with no time between them
            await page.send_json({"key": "capstone", "down": down})
        return (await next_view(page, lambda view: DIE.match(view["text"][0])))["text"][0]


def test_only_the_page_itself_is_served(start):
    session = start()

    async def visitor(client):
        async def status(path="/", **headers):
            return (await client.get(path, headers=headers)).status

        assert await status() == await status(Host=f"localhost:{session.port}") == 200
        assert await status(Host=f"other.example:{session.port}") == 403
        assert await status(Host="localhost.other.example") == 403
        assert await status("/server.py") == await status("/none.js") == await status("/..%2Fboard.py") == 404
        for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect("/device", origin=origin)

    visit(session, visitor)


def request(path=b"/", headers=b""):
    return b"GET %s HTTP/1.1\r\nHost: localhost\r\n%s\r\n" % (path, headers)


UPGRADE = (
    b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n"
)
JOIN = request(b"/device", UPGRADE % (b"A" * 22 + b"=="))
# Each with its status, and the cause that the terminal is told, if any.
ODD_REQUESTS = [
    (request(headers=b"Cookie: other=%s\r\n" % (b"x" * 9000)), 200, None),
    (request(b"/%s.js" % (b"a" * 300)), 404, None),
    (request(b"/%00.js"), 404, None),
    (request(b"/" + b"a" * 9000), 400, "more than"),
    (request(headers=b"Cookie: other=%s\r\n" % (b"x" * 263_000)), 400, "more than"),
    (request(b"/\x1b[2J\xff"), 400, "url"),
    (request(headers=b"Content-Length: -1\r\n"), 400, "Content-Length"),
    (request(headers=b"Content-Encoding: gzip\r\nContent-Length: 4\r\n") + b"text", 200, "gzip"),
    (request(b"/device"), 400, None),
    (request(b"/device", UPGRADE % b"\xff"), 500, "ASCII"),
    (JOIN + b"\xff" * 20, 101, None),
    (JOIN + b"\x81\x81\0\0\0\0\xff", 101, None),  # a text that is not UTF-8
]


def test_an_odd_request_costs_one_line_at_most_and_the_page_goes_on(start):
    session = start()
    for sent, status, cause in ODD_REQUESTS:
        with socket.create_connection(("127.0.0.1", int(session.port)), timeout=20) as browser:
            browser.sendall(sent)
            assert int(browser.recv(100).split()[1]) == status, sent[:80]
            if cause:
                line = session.process.stderr.readline().rstrip("\n")
                assert cause in line and line.isprintable() and len(line) < 140
    assert visit(session, roll)
    session.process.terminate()
    assert session.process.stderr.read() == ""


def test_a_page_that_sends_a_bad_message_is_dropped_and_its_keys_are_released(start):
    async def visitor(client):
        watcher = await client.ws_connect("/device")
        for bad_message in ("{", "[" * 1000, '{"key": "9", "down": true}', '{"power": 1}', "x" * 2000):
            async with client.ws_connect("/device") as page:
                await page.send_json({"key": "3", "down": True})
                await next_view(watcher, lambda view: view["pressed"] == ["3"])
                await page.send_str(bad_message)
                await next_view(watcher, lambda view: not view["pressed"])

    visit(start(), visitor)


def test_a_roll_that_was_shown_survives_the_process_being_killed(start, tmp_path):
    session = start("--serial", tmp_path / "link")
    die = visit(session, roll)
    session.close()
    with Simulator(tmp_path / "device") as simulator:
        assert simulator.text()[0] == die
    start("--serial", tmp_path / "link")  # it replaces the killed process's link
    assert greet(str(tmp_path / "link")).device_id == simulator.board.chip_id.hex()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_quietly_and_removes_its_link(start, tmp_path, stop):
    session = start("--serial", tmp_path / "link")
    assert greet(str(tmp_path / "link")) == greet(str(tmp_path / "link"))

    async def visitor(client):
        async with client.ws_connect("/device") as page:
            session.process.send_signal(stop)
            async for _ in page:
                pass

    visit(session, visitor)
    assert session.process.wait(20) == 0 and session.process.stderr.read() == ""
    assert not (tmp_path / "link").is_symlink()


def test_the_serial_port_can_be_a_socket_that_turns_browsers_away(start):
    address = re.search(r"socket://\S+", start("--serial", "socket://").greeting)[0]
    with socket.create_connection(("127.0.0.1", urlsplit(address).port), timeout=20) as browser:
        browser.sendall(b"POST / HTTP/1.1\r\n\r\n" + request_line(b"1", "hello"))
        assert REPLY_MARK not in b"".join(iter(lambda: browser.recv(100), b""))
    assert greet(address) == greet(address)


def test_windows_gets_a_socket_in_place_of_a_path(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    port = open_port(str(tmp_path / "link"))
    port.close()
    assert port.name.startswith("socket://127.0.0.1:")


def test_a_bad_link_is_refused_and_no_file_is_replaced(tmp_path):
    (tmp_path / "notes").write_text("mine")
    (tmp_path / "alias").symlink_to(tmp_path / "notes")
    for link in (
        tmp_path / "notes",
        tmp_path / "alias",
        tmp_path / "none" / "link",
        "socket://:99999",
        "ftp://",
    ):
        with pytest.raises(InputError):
            open_port(str(link))
    assert (tmp_path / "alias").read_text() == "mine"


def test_a_busy_folder_or_port_is_one_line(start, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    session = start()
    assert main(["sim", "--data", str(tmp_path / "device")]) == 1
    assert main(["sim", "--data", str(tmp_path / "other"), "--http-port", session.port]) == 1
    folder, port = capsys.readouterr().err.splitlines()
    assert "another simulator is using" in folder and f"on port {session.port}" in port


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")
def test_by_default_it_uses_the_data_folder_and_says_when_there_is_no_browser(start, tmp_path):
    session = start(data=None, browser=True, XDG_DATA_HOME=str(tmp_path))
    assert "Open the address above" in session.process.stdout.readline()
    assert (tmp_path / "dice-pyramid" / "simulator" / "flash.bin").exists()


def test_the_browser_is_given_the_address(start):
    session = start(browser=True, BROWSER="echo opened %s")
    assert session.process.stdout.readline() == f"opened {session.url}\n"
