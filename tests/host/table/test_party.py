"""Seats outlive the command, and a seat's secrets reach another phone only through the host."""

import json
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from pyramid_host._library import journals
from pyramid_host._link.follow import Copy
from pyramid_host._records.reader import parse_record
from pyramid_host._table.game import FollowedGame
from pyramid_host._table.messages import Refused
from pyramid_host._table.party import Party
from pyramid_host._web import saved as saved_module
from pyramid_host._web.saved import SavedTable
from pyramid_host._web.serving import listen
from pyramid_host._web.session import open_server
from tests.support.saves import CHIP, camel_game

DONE = {"type": "done"}
RED = "Ana winner red\n"
ROUND = "Ben loser green\nCho winner blue\n"


def race(lines="", names=("Ana", "Ben", "Cho"), game_id="first"):
    record = parse_record(f"game camel-up\nplayers Ana Ben Cho\nstart 1:RG 2:B 3:YP 15:K 16:W\n{lines}")[0]
    game = FollowedGame(Copy.of(journals.encode(replace(record, names=list(names)), 1, CHIP)[1]))
    game.id = game_id
    return game


def with_red_laid(party):
    party.follow(race())
    party.sit(race(), "ana", 0)
    party.follow(race(RED), "ana")
    return party


def seat_after(party, game, phone="ana"):
    party.follow(game)
    return party.seat_of(game, phone)


def test_a_seat_follows_its_person_through_others_cards_undos_renames_and_other_games():
    party = with_red_laid(Party())
    renamed = race(RED, ("Ben", "Zoe", "Cho"))
    for game in (race(RED + ROUND), race(), race(RED), race(game_id="second"), race(RED), renamed):
        assert seat_after(party, game) == 0
    assert seat_after(party, race(game_id="third")) == 1


@pytest.mark.parametrize(
    "game",
    [race(RED, game_id="pushed"), race("Ana winner blue\n"), race(f"{RED}{ROUND}Ana loser blue\n")],
    ids=["a pushed game", "another card", "one more card"],
)
def test_secrets_that_came_from_elsewhere_take_the_host(game):
    party = with_red_laid(Party())
    assert seat_after(party, game) is None
    with pytest.raises(Refused, match="secret cards"):
        party.sit(game, "ana", 0)
    party.hand_over(game, "ana", 0)
    assert seat_after(party, game) == 0


def test_whoever_had_the_seat_in_another_game_or_while_it_was_bare_gets_no_secret():
    party, other = with_red_laid(Party()), race(game_id="second")
    party.follow(other)
    party.leave(other, "ana")
    party.sit(other, "eve", 0)
    assert (seat_after(party, race(RED), "eve"), seat_after(party, race(RED))) == (None, 0)
    party.follow(race())
    party.free(race(), 0)
    party.sit(race(), "eve", 0)
    assert seat_after(party, race(RED), "eve") is None


def test_the_file_is_private_and_a_second_command_has_its_own(state_folder):
    with closing(SavedTable("table")) as first, closing(SavedTable("table")) as second:
        with_red_laid(first.party)
        second.save()
        assert first.token != second.token and seat_after(second.party, race(RED)) is None
    with closing(SavedTable("table")) as again:
        assert again.token == first.token and seat_after(again.party, race(RED)) == 0
    if sys.platform != "win32":
        assert [path.stat().st_mode & 0o777 for path in state_folder.glob("*/*.json")] == [0o600] * 2


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff\0", b"[]", b'{"port": 1', {"token": ""}, {"port": 1 << 16}, {"party": {"people": [1]}}],
)
def test_a_damaged_file_gives_a_new_code_and_no_secret(state_folder, damage):
    with closing(SavedTable("table")) as first:
        with_red_laid(first.party)
    (path,) = state_folder.glob("*/*.json")
    path.write_bytes(
        damage if isinstance(damage, bytes) else json.dumps(json.loads(path.read_text()) | damage).encode()
    )
    with closing(SavedTable("table")) as again:
        assert len(again.token) == 22 and again.token != first.token
        assert seat_after(again.party, race(RED)) is None
        with pytest.raises(Refused, match="secret cards"):
            again.party.sit(race(RED), "eve", 0)


def test_a_save_that_fails_is_reported_once_and_brings_no_old_code_back(monkeypatch, capsys):
    def full_disk(path, text):
        raise OSError(28, "No space left on device")

    with closing(SavedTable("table")) as first:
        first.save()
        old = first.token
        monkeypatch.setattr(saved_module, "write_atomically", full_disk)
        first.change_code()
        assert seat_after(with_red_laid(first.party), race(RED)) == 0
    assert capsys.readouterr().err.count("will not outlast a restart") == 1
    with closing(SavedTable("table")) as again:
        assert again.token != old


def test_the_port_that_stood_in_for_a_busy_one_is_kept(library):
    def url(usual_port):
        with open_server("table", None, library, None, None, usual_port) as server:
            return server.url

    with listen([0]) as busy:
        usual_port = busy.getsockname()[1]
        first = url(usual_port)
    assert url(usual_port) == first and f":{usual_port}/" not in first


def test_a_restart_keeps_the_seat_and_only_the_host_hands_it_over(open_table):
    table = open_table(camel_game(1, seats=3, moves=1))
    ana, url = table.phone(0), table.join_url
    assert ana.move(colour="red", pile="winner") == DONE
    table.restart()
    screen, eve, mal = table.screen(), table.phone(), table.phone()
    assert table.join_url == url and "taken" in eve.send(type="sit", seat=0)["reason"]
    assert not screen.state["seats"][0]["here"]
    ana.open()
    assert ana.await_state(seat=0)["table"]["finish_cards"][0]["colour"] == "red"
    assert screen.send(type="free", seat=0) == DONE
    assert "secret" in eve.send(type="sit", seat=0)["reason"]

    assert mal.send(type="ask", seat=0) == eve.send(type="ask", seat=0) == DONE
    assert "Only the big screen" in mal.send(type="answer", allow=True)["reason"]
    code = mal.state["asked"]["code"]
    assert table.state()["asking"] | {"player": "Ana", "code": code} == table.state()["asking"]
    assert screen.send(type="answer", allow=False, code=code) == DONE
    assert "no longer" in screen.send(type="answer", allow=True, code=code)["reason"]
    mal.await_state(asked={"code": code, "declined": True})
    assert screen.send(type="answer", allow=True) == DONE
    assert eve.await_state(seat=0, asking=None)["table"]["finish_cards"][0]["colour"] == "red"
    table.hand_over(ana, 0)
    eve.await_state(seat=None)
    assert not any(each.get("table") and each["table"]["hand"] for each in mal.heard)
