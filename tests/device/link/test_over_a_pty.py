"""The commands, through real pyserial and a pty, against the simulator and against real MicroPython."""

import json
import subprocess
import sys
import time
from datetime import date

import pytest

import pyramid_host
from pyramid_host._records.writer import format_record
from tests.support.rig import UnixRig
from tests.support.saves import CASES, camel_game

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")


@pytest.fixture
def simulator_port(tmp_path):
    link = tmp_path / "port"
    command = ["sim", "--no-browser", "--data", tmp_path / "flash", "--serial", link]
    with subprocess.Popen([sys.executable, "-m", "pyramid_host", *command], stdout=subprocess.DEVNULL) as sim:
        while not link.exists():
            assert sim.poll() is None
            time.sleep(0.05)
        yield link
        sim.terminate()


@pytest.fixture
def micropython_port(unix_micropython):
    with UnixRig() as rig, rig.running():
        yield rig.port


@pytest.mark.parametrize("device", ["simulator_port", "micropython_port"])
def test_names_push_sync_and_doctor(cli, library, request, device):
    def on_device(*words):
        status, out, errors = cli(*words, "--port", port, "--json")
        assert (status, errors) == (0, "")
        return json.loads(out)

    port = request.getfixturevalue(device)
    on_device("names", "Ana", "Ben")
    on_device("names", "--add", "李雷", "ana")
    assert on_device("names", "--remove", "BEN") == [
        {"name": "Ana", "panel": "ANA"},
        {"name": "李雷", "panel": "LILEI"},
    ]
    paths = [CASES / f"{name}.txt" for name in ("camel-00", "camper-01", "camel-01", "camper-02")]
    ids = [on_device("push", path)["id"] for path in paths]
    assert on_device("sync")["new"] == ids == on_device("sync", "--all")["unchanged"]
    for game_id, path in zip(ids, paths, strict=True):
        assert pyramid_host.replay(library.find(game_id)) == pyramid_host.replay(path)
    assert library.stats().dice == []  # the device rolled none of these
    health = on_device("doctor")
    assert health["crash"] is None and 0 < health["free_flash"] < health["total_flash"]
    assert health["board"] == "devkit" and "board" in [finding["check"] for finding in health["findings"]]
    assert (health["free_heap"] is None) == (device == "simulator_port")


def test_keys_a_power_cut_and_an_undo_on_real_micropython(unix_micropython, library):
    def synced_moves():
        with rig.running(), pyramid_host.connect(rig.port) as pyramid:
            report = pyramid.sync(library)
        assert not report.warnings + report.failures
        return [game.moves for game in library.games()]

    with UnixRig() as rig:
        for _ in range(3):
            rig.tap("capstone")
            rig.wait(1000)
        assert synced_moves() == [3]
        rig.cut_power()
        rig.hold("back", 800)
        assert synced_moves() == [2]


def test_a_port_in_use_is_reported(cli, micropython_port):
    with pyramid_host.connect(micropython_port):
        status, out, errors = cli("doctor", "--port", micropython_port)
    assert status == 1 and "is busy" in out and "is busy" in errors


def test_a_sync_offers_names_and_the_date_once(cli, library, micropython_port, tmp_path, monkeypatch):
    path = tmp_path / "game.txt"
    for seed in (1, 2):
        path.write_text(format_record(camel_game(seed, 3, 9, names=["FOX", "OWL", "Cho"])))
        cli("push", path, "--port", micropython_port)
    cli("sync", "--port", micropython_port)  # not at a terminal, so the offer is still to come
    answers = ["last week", "2024-05-06", "Ana", 'Ana "Mary Jo" -', "="]
    monkeypatch.setattr("builtins.input", lambda prompt: answers.pop(0))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert "year-month-day" in cli("sync", "--port", micropython_port)[1] and not answers
    assert [(game.played, game.seats[1].name) for game in library.games()] == [
        (date(2024, 5, 6), "Mary Jo")
    ] * 2
    library.set_date("last", None)
    assert "calendar" not in cli("sync", "--port", micropython_port)[1]
