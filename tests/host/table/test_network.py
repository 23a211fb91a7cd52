"""The address in the code, a new code, and pairing a TV. Only loopback addresses are ever used."""

import socket
from urllib.parse import urlsplit

import aiohttp
import ifaddr
import pytest

from pyramid_host._web import lan, pairing
from pyramid_host._web.addresses import Address, own_addresses
from tests.support import table as support
from tests.support.saves import camel_game
from tests.support.table import Page, eventually

DONE = {"type": "done"}
RACE = camel_game(1, seats=3, moves=1)
WIFI, CABLE = Address("127.0.0.2", "wlan0", True), Address("127.0.0.3", "eth0", True)
TUNNEL = Address("127.0.0.4", "tun0", False)


@pytest.mark.parametrize(
    "interfaces",
    [
        "tun0=10.8.0.2/24,docker0=172.17.0.1/16,virbr0=192.168.122.1/24,wlp3s0=192.168.1.20/24",
        "utun4=192.168.0.5/24,bridge100=192.168.64.1/24,en0=10.0.0.7/24",
        "TAP-Windows Adapter V9=10.8.0.2/24,Hyper-V Adapter=172.20.0.1/20,Wi-Fi=172.20.10.2/28",
        "office=10.2.0.2/32,eth0=198.51.100.7/24,Microsoft Wi-Fi Direct Virtual Adapter=192.168.137.1/24",
    ],
)
def test_a_private_address_on_a_physical_interface_comes_first(monkeypatch, interfaces):
    parts = [
        each.replace("/", "=").split("=")
        for each in f"lo=127.0.0.1/8,a=169.254.1.1/16,{interfaces}".split(",")
    ]
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, int(bits), name)]) for name, ip, bits in parts]
    adapters[0].ips.append(ifaddr.IP(("fe80::1", 0, 1), 64, "lo"))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    best, *others = own_addresses()
    assert best == (parts[-1][1], parts[-1][0], True)
    assert len(others) == len(parts) - 3 and not any(each.is_home for each in others)


def test_the_code_follows_the_network_but_only_the_host_moves_it_to_a_tunnel(open_table, monkeypatch):
    found = []
    monkeypatch.setattr(lan, "own_addresses", lambda: list(found))
    monkeypatch.setattr(lan, "CHECK_S", 0.01)
    monkeypatch.setattr(support, "LAN_ADDRESS", "")
    table = open_table(RACE)
    screen = table.screen()

    def await_code(at):
        eventually(
            lambda: screen.state["join"] and urlsplit(screen.state["join"]["url"]).hostname == at.address
        )
        assert not screen.state["network"]["reached"] and table.get(table.join_url)[0] == 200
        eventually(lambda: screen.state["network"]["reached"])

    assert screen.state["join"] is None
    found[:] = [WIFI, TUNNEL]
    await_code(WIFI)
    assert screen.state["network"]["others"] == [{"address": TUNNEL.address, "interface": "tun0"}]
    found[:] = [TUNNEL._replace(interface="tun1")]
    eventually(lambda: screen.state["network"]["others"][0]["interface"] == "tun1")
    assert table.server.lan.address == WIFI.address
    found[:] = [CABLE, TUNNEL]
    await_code(CABLE)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((WIFI.address, urlsplit(table.url).port))
    assert "not an address" in screen.send(type="address", address="127.0.0.5")["reason"]
    assert screen.send(type="address", address=TUNNEL.address) == DONE
    await_code(TUNNEL)
    table.restart()
    assert table.server.lan.address == TUNNEL.address


def test_a_new_code_shuts_out_the_old_and_keeps_the_seats(open_table):
    table = open_table(RACE)
    ana, old = table.phone(0), table.join_url
    assert table.screen().send(type="new-code") == DONE
    eventually(lambda: ana.socket.closed)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        ana.open()
    table.restart()
    assert table.get(old)[0] == 403
    ana._url = table.join_url.replace("phone?", "ws?as=phone&")
    ana.open()
    ana.await_state(seat=0, connected=True)


def test_a_tv_sees_nothing_until_the_host_allows_it_and_is_never_the_host(open_table):
    table = open_table(RACE)
    screen, url = table.screen(), table.server.lan.url

    def visit(path, number):
        return table.get(url + path, Cookie=f"pyramid-screen={number:032x}")[::2]

    pages = [visit("tv", number) for number in range(pairing.MOST_WAITING + 1)]
    assert {status for status, _ in pages} == {403} and b"One moment" in pages[-1][1]
    assert table.state()["asking"]["code"].encode() in pages[0][1]
    assert visit("api/state", 0)[0] == 403
    assert screen.send(type="answer", allow=True) == screen.send(type="answer", allow=False) == DONE
    assert b"Not allowed" in visit("tv", 1)[1] and visit("api/state", 1)[0] == 403
    table.restart()
    assert visit("tv", 0)[0] == visit("qr.svg", 0)[0] == 200
    television = Page(table, f"{url}ws", cookies={"pyramid-screen": "0" * 32})
    assert table._opened(television).state["join"] == {"url": table.join_url}
    assert "Only the big screen" in television.send(type="free", seat=0)["reason"]
