"""The screen follows a simulated device through everything, and keeps the library in step."""

import json
import time
from dataclasses import replace
from datetime import date
from fractions import Fraction
from types import SimpleNamespace

import pytest

from pyramid_host._follow import archiver
from pyramid_host._library import backups
from pyramid_host._library.backups import load_backups
from pyramid_host._records.reader import read_record
from tests.players.menus import new_game
from tests.support.saves import camel_game, change_journal, flipped, plug
from tests.support.table import eventually

RACE = camel_game(1, seats=3, moves=1)


@pytest.fixture(autouse=True)
def sync_at_once(monkeypatch):
    monkeypatch.setattr(archiver, "QUIET_S", 0)


def filed(library, game_id):
    path = library.folder / f"{game_id}.txt"
    return read_record(path)[0] if path.exists() else None


def await_record(table, game_id, **wanted):
    def look():
        record = filed(table.library, game_id)
        return record if record and replace(record, **wanted) == record else None

    return eventually(look, f"a record with {wanted}")


def test_the_state_is_the_replay_of_the_library_s_record_which_play_dates(open_table, cli):
    table = open_table(camel_game(1, moves=40))
    state = table.await_state(connected=True)
    assert len(state["story"]) == 12 and state["story"][-1]["number"] == 40
    assert await_record(table, state["id"], moves=table.moves()).played is None
    table.tap("capstone")
    table.await_state(moves=41)
    await_record(table, state["id"], moves=table.moves(), played=date.today())
    replayed = json.loads(cli("replay", table.library.folder / f"{state['id']}.txt", "--json")[1])
    state = eventually(lambda: (state := table.state())["odds"] and state)
    assert state | replayed == state
    exact = json.loads(cli("odds", state["position"], "--json")[1])
    assert list(state["odds"]["last"].values()) == [float(Fraction(each)) for each in exact["last"].values()]

    table.library.set_date(state["id"], date(2024, 1, 1))
    table.library.name_seats(state["id"], ["Zoe", None, None, None])
    table.undo()
    record = await_record(table, state["id"], moves=table.moves())
    assert (len(record.moves), record.played, record.names[0]) == (40, date(2024, 1, 1), "Zoe")
    table.pull_cable()
    table.await_state(connected=False)
    report = table.on_device(lambda sim: plug(sim).sync(table.library))
    assert report.unchanged == [state["id"]] and not report.warnings


def test_play_loads_none_of_a_sync_s_code(open_table):
    table = open_table(RACE)
    game_id = table.await_state(connected=True)["id"]
    eventually(lambda: backups.load_backups(table.library.folder), "the sync's last step")
    table.on_device(lambda sim: sim.run(3100))
    eventually(lambda: "pyramid_device.link.requests" not in table._sim.modules)
    table.tap(*"1234512")
    await_record(table, game_id, moves=table.moves())
    assert "pyramid_device.link.requests" not in table._sim.modules


def test_the_table_s_sync_backs_the_pyramid_up(open_table):
    table = open_table(RACE)
    game_id = table.await_state(connected=True)["id"]
    assert eventually(lambda: load_backups(table.library.folder))[0].games[0] == game_id


def test_a_sync_waits_for_a_pause_in_play_and_gives_way_to_the_next_move(open_table, monkeypatch):
    now = [0]
    monkeypatch.setattr(archiver, "time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(archiver, "QUIET_S", 0.05)
    monkeypatch.setattr(archiver, "_PAUSE_S", 0.01)
    table = open_table(RACE)
    follower, asked = table.server.room.pyramid.follower, []
    request = follower.request

    def press_in_the_first(words):
        asked.append(words)
        if len(asked) == 1:
            table.tap("4")
            table.await_state(moves=5)
        return request(words)

    follower.request = press_in_the_first
    game_id = table.await_state(connected=True)["id"]
    await_record(table, game_id, moves=table.moves())
    for count, key in enumerate("123", 2):
        now[0] += 0.04
        table.tap(key)
        table.await_state(moves=count)
        await_record(table, game_id, moves=table.moves())
    assert not asked
    now[0] += 1
    table.await_state(moves=5)
    await_record(table, game_id, moves=table.moves())
    assert len(asked) == 1
    now[0] += 1
    eventually(lambda: "/saves/synced" in table.on_device(lambda sim: sim.files()))


def test_it_heals_after_a_pulled_cable_a_power_cut_damage_and_a_change_of_game(open_table):
    table = open_table(RACE)
    screen = table.screen()
    first_id = screen.state["id"]
    table.pull_cable()
    assert "cable" in screen.await_state(connected=False, moves=1)["notice"]
    table.tap(*"12345" * 4)
    table.on_device(lambda sim: sim.hold("back", 14_000))  # more entries than the device keeps in RAM
    table.plug_in()
    standing = len(table.moves())
    assert 1 < standing < 10
    screen.await_state(connected=True, moves=standing)

    table.power_off()
    screen.await_state(connected=False)
    table.power_on()
    screen.await_state(connected=True, notice="")
    table.tap("1")
    screen.await_state(moves=standing + 1)
    await_record(table, first_id, moves=table.moves())

    def damage(sim):
        change_journal(sim, sim.device.store.listed[0].number, lambda data: flipped(data, -3))

    version = screen.state["version"]
    table.on_device(damage)  # which leaves as many entries as before, the last being a note of the loss
    assert screen.await_state(moves=standing)["version"] != version

    table.on_device(lambda sim: new_game(sim, "Bikepacking", "Dice"))
    screen.await_state(game="bikepacking", seats=[], odds=None)
    table.tap("capstone")
    state = screen.await_state(moves=1)
    assert state["story"][0]["text"] == "Rolled {} and {}".format(*state["table"]["dice"])
    await_record(table, state["id"], played=date.today())


def test_no_one_hears_of_a_roll_while_it_tumbles_not_even_a_sync(open_table, monkeypatch):
    monkeypatch.setattr(archiver, "_PAUSE_S", 0)
    table = open_table(RACE)

    def tumble_for_long(sim):
        sim.modules["pyramid_device.ui.tumble"]._LENGTHS_MS = (3000,) * 3
        sim.tap("capstone")

    table.on_device(tumble_for_long)  # before the screen opens, so that its first sync meets the tumble
    looks = 0
    while True:
        moves, records = table.state()["moves"], list(table.library.folder.glob("*.txt"))
        if table.on_device(lambda sim: not sim.device.panel.screen.deaf):
            break
        looks += 1
        assert moves < 2 and all(len(read_record(path)[0].moves) < 2 for path in records)
        time.sleep(0.05)
    assert looks
    await_record(table, table.await_state(moves=2)["id"], moves=table.moves())


def test_a_library_that_cannot_be_written_is_reported_once_and_caught_up(open_table, capfd, monkeypatch):
    monkeypatch.setattr(archiver, "_RETRY_S", 0.05)
    monkeypatch.setattr(archiver, "_PAUSE_S", 0.01)
    table = open_table(RACE)
    table.library.folder.mkdir()
    table.library.private.write_text("in the way")
    screen = table.screen()
    table.tap("1")
    screen.await_state(moves=2)
    errors = []
    eventually(lambda: errors.append(capfd.readouterr().err) or any(errors))
    assert "library is not up to date" in eventually(lambda: screen.state["notice"])
    table.library.private.unlink()
    screen.await_state(notice="")
    await_record(table, screen.state["id"], moves=table.moves(), played=date.today())
    assert ("".join(errors) + capfd.readouterr().err).count("the library is not in step") == 1
