"""`pyramid table` and `pyramid sim` as processes, joined by the simulator's serial port."""

import http.client
import json
import re
import threading
from contextlib import ExitStack, closing, nullcontext
from urllib.parse import urlsplit

import pytest

from pyramid_host._web import lan, session
from tests.support.table import LAN_ADDRESS, PATIENCE_S, eventually, running, state_at


def get(url, message=None):
    """The status and the body, for a phone that keeps its cookie."""
    address, cookie = urlsplit(url), {"Cookie": "pyramid-phone=" + "a" * 32}
    with closing(http.client.HTTPConnection(address.netloc, timeout=PATIENCE_S)) as connection:
        body = message and json.dumps(message)
        connection.request("POST" if message else "GET", f"{address.path}?{address.query}", body, cookie)
        response = connection.getresponse()
        return response.status, response.read()


def test_the_simulator_has_the_screen_and_shares_its_serial_port(library, cli, tmp_path):
    port = tmp_path / "port"
    with running("sim", "--data", tmp_path / "device", "--serial", port, "--lan", LAN_ADDRESS) as said:
        sim_url, table_url, join_url = re.findall(r"http://\S+", said)
        assert sim_url.startswith("http://127.0.0.1:") and join_url.startswith(f"http://{LAN_ADDRESS}:")
        assert table_url == f"{sim_url}table" and urlsplit(join_url).port == urlsplit(sim_url).port
        assert b"main.js" in get(sim_url)[1] and b"table.js" in get(table_url)[1]
        assert b"table.js" in get(join_url.replace("phone", "", 1))[1]
        for path, status in (("main.js", 200), ("index.html", 200), ("device", 400)):
            assert (get(sim_url + path)[0], get(join_url.replace("phone", path, 1))[0]) == (status, 404)
        assert not library.folder.exists()  # until a screen is opened
        first = eventually(lambda: (state := state_at(table_url))["connected"] and state)
        assert (first["game"], first["level"]) == ("camel-up", "pyramid")
        assert cli("doctor", "--port", port)[0] == 0
        eventually(lambda: not state_at(table_url)["connected"])
        eventually(lambda: state_at(table_url)["connected"])


@pytest.mark.long
def test_the_command_follows_a_port_that_goes_and_comes_back(library, cli, tmp_path):
    port, record = tmp_path / "port", tmp_path / "game.txt"
    record.write_text("game camper-damper\nplayers Ana Ben\ndice 2 1 3\nAna place food\n")
    sim = ["sim", "--data", tmp_path / "device", "--serial", port]
    with ExitStack() as outer:
        with running(*sim):
            assert cli("push", record, "--port", port)[0] == 0
            url = re.search(r"http://\S+", outer.enter_context(running("table", "--port", port)))[0]
            state = state_at(url)
            assert state | json.loads(cli("replay", record, "--json")[1]) == state
            assert eventually(library.games)[0].id == state["id"]
        eventually(lambda: not state_at(url)["connected"])
        assert state_at(url)["turn"] == "Ben"
        with running(*sim):
            eventually(lambda: state_at(url)["connected"])


@pytest.mark.long
@pytest.mark.parametrize("command", ["sim", "table"])
def test_the_address_the_code_and_a_secret_seat_outlive_a_kill(library, cli, tmp_path, command):
    port, record = tmp_path / "port", tmp_path / "game.txt"
    record.write_text("game camel-up\nplayers Ana Ben Cho\nstart 1:RG 2:B 3:YP 15:K 16:W\n")
    sim = ["sim", "--data", tmp_path / "device", "--serial", port]
    serve = [*(sim if command == "sim" else ["table", "--port", port]), "--lan", LAN_ADDRESS]

    def send(said, **message):
        urls = re.findall(r"http://\S+", said)
        eventually(lambda: state_at(urls[0])["connected"])
        return json.loads(get(urls[-1].replace("phone?", "api/send?as=phone&"), message)[1])

    with running(*sim):
        assert cli("push", record, "--port", port)[0] == 0
    with running(*sim) if command == "table" else nullcontext():
        with running(*serve, kill=True) as first:
            state, _ = send(first, type="sit", seat=0)
            card = next(each for each in state["choices"] if each.get("pile") and each["colour"] == "blue")
            assert send(first, type="move", id=card["id"], version=state["version"])[1] == {"type": "done"}
        with running(*serve) as second:
            assert second == first
            state, _ = send(second, type="nothing")
            assert (state["seat"], state["table"]["finish_cards"][0]["colour"]) == (0, "blue")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("table --port no-such-port --http-port 0", 1, "there is no port"),
        ("table --port x --lan 0.0.0.0", 2, "not an address of this computer"),
        ("table --port x --lan pyramid", 2, "not an address of this computer"),
        ("table --port x --http-port 70000", 2, "not a number from 0"),
        ("sim --script steps --lan", 2, "no page"),
    ],
)
def test_a_bad_start_gets_one_line(cli, monkeypatch, arguments, status, cause):
    monkeypatch.setattr(session, "stop_request", threading.Event)
    code, output, errors = cli(*arguments.split(), "--no-browser")
    assert (code, output, errors.count("\n")) == (status, "", 1) and cause in errors


def test_with_no_network_it_says_so_and_serves_this_computer(library, monkeypatch, capsys):
    monkeypatch.setattr(lan, "own_addresses", list)
    with session.open_server("table", None, library, 0, "") as server:
        assert server.lan.join_url is None
    assert "no network was found" in capsys.readouterr().err


def test_a_board_that_was_found_is_found_again_under_another_name(monkeypatch):
    ports = {"first": "CH340", "someone else's": "CH340"}
    monkeypatch.setattr(session, "ports_with_a_bridge", lambda: ports)
    monkeypatch.setattr(session, "open_port", nullcontext)
    found, named = session._Board("first", named=False), session._Board("first", named=True)

    def port_of(board):
        with board.connect() as connection:
            return connection.name

    del ports["first"]
    assert port_of(found) == "first"
    ports["second"] = "CH340"
    assert (port_of(found), port_of(named)) == ("second", "first")
