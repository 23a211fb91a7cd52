"""Who is let in, and the limits. The LAN here is a second address on loopback."""

import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import aiohttp
import pytest

from pyramid_host import Library
from pyramid_host._web import access, serving
from tests.support.saves import camel_game
from tests.support.table import LiveTable, Page, eventually

ROUTES = ["", "phone", "api/state", "ws", "ws?as=phone", "qr.svg", "static/table.html", "device", "nothing"]
ROUTES += ["table", "review", "api/poll", "api/poll?as=phone", "api/send"]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    names = ["<b>Ana</b>", "Ben & Co", "Cho"]
    with LiveTable(Library(tmp_path_factory.mktemp("library")), camel_game(1, 3, 1, names)) as table:
        table.lan_url, _, table.token = table.join_url.partition("phone?token=")
        yield table


def test_on_the_lan_nothing_answers_without_the_token(table):
    cookie = table.server.access.token_cookie
    for route in ROUTES:
        assert table.get(table.lan_url + route)[0] == 403
        for wrong in ("", table.token[:-1], table.token + "a", "%C3%A9"):
            assert table.get(f"{table.lan_url}{route.partition('?')[0]}?token={wrong}")[0] == 403
            assert table.get(table.lan_url + route, Cookie=f"{cookie}={wrong}")[0] == 403
    assert table.get(f"{table.lan_url}api/state", Host=urlsplit(table.url).netloc)[0] == 403
    status, headers, _ = table.get(f"{table.lan_url}api/state?token={table.token}")
    assert status == 200 and "HttpOnly" in headers["Set-Cookie"]
    assert table.get(f"{table.lan_url}api/state", Cookie=headers["Set-Cookie"].partition(";")[0])[0] == 200


def test_the_token_opens_neither_the_keys_nor_files_nor_the_code(table):
    for route in ("device", "qr.svg", "static/..%2Fserver.py", "static/%2Fetc%2Fpasswd", "library"):
        assert table.get(f"{table.lan_url}{route}?token={table.token}")[0] == 404
    status, headers, body = table.get(f"{table.url}qr.svg")
    assert (status, headers["Cross-Origin-Resource-Policy"]) == (200, "same-origin") and b"<svg" in body
    assert table.state()["join"] is None
    assert table.screen().state["join"] == {"url": table.join_url}
    television = table._opened(Page(table, f"{table.lan_url}ws?token={table.token}"))
    assert television.state["join"] is None
    assert television.state["network"] is None
    for kind in ("free", "answer", "new-code", "address"):
        for page in (television, table.phone()):
            assert "Only the big screen" in page.send(type=kind, seat=0, allow=True, address="")["reason"]


@pytest.mark.parametrize("header", ["Host", "Origin"])
@pytest.mark.parametrize("site", ["site.example", "127.0.0.1.site.example", "null"])
def test_another_site_is_refused_at_both_addresses(table, header, site):
    value = f"http://{site}" if header == "Origin" and site != "null" else site
    assert table.get(f"{table.url}api/send", b"{}", **{header: value})[0] == 403
    for route in ("api/state", "ws", "api/poll", "tv"):
        assert table.get(table.url + route, **{header: value})[0] == 403
        assert table.get(f"{table.lan_url}{route}?token={table.token}", **{header: value})[0] == 403


def test_a_screen_in_a_phone_s_browser_is_still_an_onlooker(table):
    phone = table.phone(1)
    screen = Page(table, f"{table.lan_url}ws?token={table.token}")
    screen._session = phone._session
    screen.open()
    assert screen.state["seat"] is None and screen.state["table"]["hand"] is None


def test_names_stay_text(table):
    _, headers, _ = table.get(f"{table.url}api/state")
    assert headers["Content-Type"].startswith("application/json")
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert list(table.await_state(connected=True)["scores"])[:2] == ["<b>Ana</b>", "Ben & Co"]


def test_nonsense_is_refused_and_the_page_goes_on(table):
    phone = table.phone()
    for text in ("", "[" * 1000, "null", '{"type":"move"}', '{"type":"sit","seat":1e400}', '{"type":[]}'):
        before = len(phone.answers)
        table.run(phone.socket.send_str(text))
        assert eventually(lambda: phone.answers[before:])[0]["type"] == "refused"  # noqa: B023
    assert phone.send(type="leave") == {"type": "done"}


def test_a_long_message_and_a_flood_close_the_socket(table):
    talker, flooder = table.phone(), table.phone()
    talker.post(type="leave", padding="x" * access.MOST_MESSAGE_BYTES)
    assert eventually(lambda: talker.socket.close_code) == aiohttp.WSCloseCode.MESSAGE_TOO_BIG

    async def flood():
        for _ in range(2 * access.MESSAGE_BURST):
            await flooder.socket.send_json({"type": "leave"})

    table.run(flood())
    assert eventually(lambda: flooder.socket.close_code) == aiohttp.WSCloseCode.POLICY_VIOLATION
    assert access.MESSAGE_BURST < len(flooder.answers) < 2 * access.MESSAGE_BURST
    assert "Too many" in flooder.answers[-1]["reason"]


def test_plain_requests_have_the_same_limits(table):
    url = f"{table.lan_url}api/send?token={table.token}"
    assert table.get(url, b" " * (access.MOST_MESSAGE_BYTES + 1))[0] == 413
    assert b"makes no sense" in table.get(url, b"\xff")[2]
    eventually(lambda: b"Too many" in table.get(url, b"{}")[2])


def test_a_crowded_lan_is_refused_and_the_big_screen_is_not(open_table, monkeypatch):
    monkeypatch.setattr(access, "MOST_PAGES", 3)
    monkeypatch.setattr(serving, "MOST_CONNECTIONS", 8)
    monkeypatch.setattr(access, "REQUEST_BURST", 10)
    monkeypatch.setattr(access, "REQUESTS_A_SECOND", 0)
    table = open_table(camel_game(1, 3, 1))
    phones = [table.phone() for _ in range(3)]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        table.phone()
    phones[0].drop()
    eventually(lambda: table.server.pages._open[False] == 2)
    table.phone()
    url = table.join_url.replace("phone?", "api/state?")
    assert [table.get(url)[0] for _ in range(6)] == [200] * 5 + [429]
    lan = urlsplit(url)
    with ExitStack() as stack:
        for _ in range(9):
            last = stack.enter_context(socket.create_connection((lan.hostname, lan.port), timeout=10))
            table.state()  # which loopback still answers
        assert last.recv(1) == b""
        assert table.screen().state["connected"]


def test_without_lan_there_is_one_address_on_loopback(open_table):
    table = open_table(camel_game(1, 3, 1), lan=False)
    assert table.get(f"{table.url}qr.svg")[0] == 404 and table.screen().state["join"] is None
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", urlsplit(table.url).port))
