"""`pyramid table` and `pyramid sim` as processes, joined by the simulator's serial port."""

import http.client
import json
import re
import threading
from contextlib import ExitStack, nullcontext
from urllib.parse import urlsplit

import pytest

from pyramid_host._web import access as doors
from pyramid_host._web import session
from tests.support.table import LAN_ADDRESS, eventually, running, state_at


def test_the_simulator_has_the_screen_and_shares_its_serial_port(library, cli, tmp_path):
    port = tmp_path / "port"
    with running("sim", "--data", tmp_path / "device", "--serial", port, "--lan", LAN_ADDRESS) as said:
        sim_url, table_url, join_url = re.findall(r"http://\S+", said)
        assert sim_url.startswith("http://127.0.0.1:") and join_url.startswith(f"http://{LAN_ADDRESS}:")
        direct = http.client.HTTPConnection(urlsplit(sim_url).netloc)
        direct.request("GET", "/table")
        assert direct.getresponse().headers["Location"] == table_url
        direct.close()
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
    monkeypatch.setattr(doors, "_own_addresses", lambda: iter(["127.0.0.1"]))
    with session.table_server(None, library, 0, "") as server:
        assert server.doors.join_url is None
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
