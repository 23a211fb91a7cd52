"""A night from the phones: joining, beginning, undo, the host's fixes, leaving, and what comes afterwards."""

import json
import time
from dataclasses import replace
from urllib.parse import unquote

import pytest

from pyramid_host._games import GAMES, level_word
from pyramid_host._records.reader import parse_record, read_record
from pyramid_host._table import party, people
from tests.support.table import LAN_ADDRESS, eventually

DONE = {"type": "done"}
START = "game camel-up\nplayers Ana Ben Cho\nstart 1:RG 2:B 3:YP 15:K 16:W\n"
NAMES = ("Ana", "Ben", "Cho")


def record(text):
    return parse_record(text)[0]


def refusal(answer):
    assert answer["type"] == "refused"
    return answer["reason"]


def now(page, **message):
    """Sent with the version that the table has now."""
    return page.send(**message, version=page.await_state(version=page.table.state()["version"])["version"])


def move(page, number=None, **parts):
    page.await_state(version=page.table.state()["version"])
    return page.move(number, **parts)


def fix(host, label, *values, **more):
    host.await_state(version=host.table.state()["version"])
    found = next(each for each in host.state["fixes"] if label in each["label"])
    return now(host, type="fix", id=found["id"], values=values, **more)


def names(state, key="seats"):
    return [each["name"] for each in state[key]]


def person(page):
    return page.state["me"]["id"]


def filed(table):
    path = table.library.folder / f"{table.state()['id']}.txt"
    return read_record(path)[0] if path.exists() else None


def test_people_join_begin_and_the_party_outlives_a_rematch_and_a_restart(open_table):
    table = open_table()
    screen = table.screen()
    assert screen.state["stage"] == "lobby" and "Nobody" in refusal(
        screen.send(type="begin", game="camel-up")
    )
    zoe, li = table.party("Zoë", "李雷")
    assert [(each["host"], each["here"]) for each in li.state["party"]] == [(True, True), (False, True)]
    late = table.phone()
    for name in ("ZOË", "Zoe\u0308", " \uff3aoë\u200d ", "", "\u3164", "x" * 41, "a\nb", "\ud800", 7):
        refusal(late.send(type="join", name=name))
    for wrong in (
        {},
        {"bots": 7},
        {"bots": -1},
        {"bots": True},
        {"level": "x"},
        {"bots": 1, "rules": {"odds": 3}},
    ):
        refusal(zoe.send(type="begin", game="camel-up", **wrong))
    assert table.state()["stage"] == "lobby"

    assert zoe.send(type="begin", game="camel-up", bots=1, rules={"odds": "off"}) == DONE
    state = li.await_state(stage="playing", seat=1, level="referee")
    assert names(state) == ["Zoë", "李雷", "ELK"] and state["seats"][2]["bot"]
    assert move(zoe, group="roll") == DONE and not zoe.state["may_hint"]
    assert late.send(type="join", name="Elk") == DONE and late.state["seat"] is None
    table.restart()
    for phone in (zoe, li, late):
        phone.open()
    zoe.await_state(connected=True, seat=0, host=True)
    assert zoe.send(type="again") == DONE
    assert "just begun" in refusal(zoe.send(type="again"))
    assert names(late.await_state(seat=2)) == ["Zoë", "李雷", "Elk", "BEE"]
    (first,) = eventually(lambda: zoe.state["unfinished"])
    assert zoe.send(type="continue", id=first["id"]) == DONE
    li.await_state(id=state["id"], seat=1, moves=1)


def test_only_the_host_does_the_host_s_things_and_two_hosts_at_once_do_them_once(open_table):
    table = open_table(record(START + "Ana ticket red\nBen ticket red\n"))
    ana, ben, _ = table.party(*NAMES)
    screen, before = table.screen(), table.state()
    everything = {
        "game": "sasquatch",
        "seat": 0,
        "person": person(ana),
        "name": "X",
        "id": "10",
        "allow": True,
    }
    kinds = "begin again continue lobby lesson answer fix dice close-menu add rename order remove host hand"
    for kind in (*kinds.split(), "bot", "free", "log", "invite", "new-code", "address"):
        assert "Only the big screen" in refusal(now(ben, type=kind, **everything)), kind
    assert "Only the big screen" in refusal(ana.send(type="new-code"))
    assert table.state() | {"odds": None} == before | {"odds": None}

    def at_once(**message):
        counts = [len(page.answers) for page in (ana, screen)]
        for page in (ana, screen):
            page.post(**message)
        eventually(lambda: all(page.answers[at:] for page, at in zip((ana, screen), counts, strict=True)))
        return sorted(page.answers[-1]["type"] for page in (ana, screen))

    assert at_once(type="undo", version=before["version"]) == ["done", "refused"] and len(table.moves()) == 2
    counter = table.on_device(lambda sim: sim.device.store.counter)
    assert at_once(type="again") == ["done", "refused"]
    assert table.on_device(lambda sim: sim.device.store.counter) == counter + 1


def test_undo_is_at_once_only_for_one_s_own_plain_action(open_table):
    table = open_table(record(START + "Ana ticket red\n"))
    ana, ben, cho = table.party(*NAMES)
    stale = ben.state["version"]
    assert move(ben, pile="winner", colour="blue") == DONE
    assert ben.state["undo"] == {"text": "Ben laid a card on the winner pile.", "asks": False}
    assert "moved on" in refusal(ben.send(type="undo", version=stale))
    assert now(cho, type="undo") == DONE and len(table.moves()) == 3
    assert table.state()["asking"]["text"] == "Cho asks to undo: Ben laid a card on the winner pile."
    assert now(ben, type="undo") == DONE and len(table.moves()) == 2
    assert "no longer" in refusal(ana.send(type="answer", allow=True))

    assert move(ben, group="ticket") == move(cho, group="roll") == now(cho, type="undo") == DONE
    rolled = table.moves()[-1]
    assert ana.send(type="answer", allow=False) == DONE and len(table.moves()) == 4
    assert now(cho, type="undo") == ana.send(type="answer", allow=True) == DONE
    assert ben.await_state(moves=3)["undo"]["asks"], "he has seen the next die"
    assert move(cho, group="roll") == DONE and table.moves()[-1] == rolled
    assert now(ana, type="undo") == fix(ana, "undone dice") == DONE
    assert not table.on_device(lambda sim: sim.device.match.pending_count())


def test_an_undo_after_a_bot_s_move_asks_and_names_both_but_no_colour(open_table):
    table = open_table(replace(record(START + "Ana ticket red\nBen winner green\n"), bots=0b10))
    _, ana = table.party("Cho", "Ana")
    text = "Ana took the red 5 ticket, then Ben laid a card on the winner pile."
    assert ana.state["undo"] == {"text": text, "asks": True}
    assert now(ana, type="undo") == table.screen().send(type="answer", allow=True) == DONE
    assert len(table.moves()) == 1


def test_the_host_fixes_renames_and_moves_blind_for_someone_with_no_phone(open_table):
    table = open_table(record(START + "Ana ticket red\nBen winner green\nCho ticket red\n"))
    (ana,) = table.party("Ana")
    assert fix(ana, "money", 2, 9, preview=True)["text"] == "Fixed: Cho's money, from £3 to £9"
    assert "from 0 to 2" in refusal(fix(ana, "money", 3, 9)) and len(table.moves()) == 4
    table.tap("ok")
    assert fix(ana, "money", 2, 9) == fix(ana, "real die", 0, 2) == DONE
    (ben,) = ana.await_state(turn="Ben")["others"]
    assert not any("colour" in each for each in ben["choices"] if "pile" in each)
    assert now(ana, type="move", id=ben["choices"][-1]["id"]) == DONE
    assert [card["colour"] for card in ana.state["table"]["finish_cards"]] == [None, None]
    assert "big screen" in refusal(ana.send(type="hand", seat=1, person=person(ana)))
    assert ana.send(type="ask", seat=1) == DONE and "big screen" in refusal(
        ana.send(type="answer", allow=True)
    )

    eventually(lambda: filed(table))
    assert "called" in refusal(ana.send(type="rename", seat=2, name="BEN"))
    assert ana.send(type="rename", seat=2, name="Чо Чан") == ana.send(type="join", name="Red") == DONE
    eventually(lambda: filed(table).names == ["Red", "Ben", "Чо Чан"])
    assert ana.state["me"]["name"] == "Red" and ana.state["seat"] == 0


def test_a_seat_goes_to_a_bot_and_back_and_a_gone_host_is_replaced(open_table, monkeypatch):
    monkeypatch.setattr(people, "HOST_GONE_S", 0.2)
    table = open_table(record(START + "Ana ticket red\n"))
    ana, ben, cho = table.party(*NAMES)
    assert move(ben, pile="loser", colour="red") == ana.send(type="bot", seat=1, bot=True) == DONE
    assert not ben.await_state(seat=None)["table"]["hand"]
    eventually(lambda: filed(table) and filed(table).bots == 0b10)
    assert ana.send(type="bot", seat=1, bot=False) == DONE
    assert ben.await_state(seat=1)["table"]["finish_cards"][0]["colour"] == "red"

    new = table.phone()
    assert new.send(type="ask", person=person(ben)) == ana.send(type="answer", allow=True) == DONE
    assert names(new.await_state(seat=1), "party") == list(NAMES) and ben.await_state(seat=None, me=None)
    refusal(cho.send(type="host", person=person(cho)))
    ana.drop()
    cho.await_state(host_gone=True)
    assert cho.send(type="host", person=person(cho)) == cho.send(type="remove", person=person(ana)) == DONE
    assert cho.send(type="add", name="Dee") == cho.send(type="add", name="Eve") == DONE
    assert cho.send(type="order", people=[each["id"] for each in reversed(cho.state["party"])]) == DONE
    assert cho.send(type="again") == DONE and names(cho.state) == ["Eve", "Dee", "Cho", "Ben"]


def test_a_menu_left_open_holds_up_neither_a_phone_nor_a_bot(open_table):
    table = open_table(replace(record(START), bots=0b10))
    (ana,) = table.party("Ana")
    table.tap("ok")
    assert "menu" in refusal(move(ana, group="ticket"))
    table.on_device(lambda sim: sim.run(16_000))
    ana.await_state(menu=True)
    assert move(ana, group="ticket") == DONE
    table.tap("ok")
    table.on_device(lambda sim: sim.run(16_000))
    ana.await_state(turn="Cho", menu=False)


def test_a_hint_is_private_and_what_is_unavailable_says_why(open_table):
    table = open_table(record(START + "Ana roll red 1\nBen roll green 1\nCho roll blue 1\n"))
    ana, ben, _ = table.party(*NAMES)
    refusal(now(ben, type="hint"))
    assert now(ana, type="hint") == DONE
    assert {each["id"] for each in ana.state["hint"]} < {each["id"] for each in ana.state["choices"]}
    assert len(ana.state["hint"]) == 3 and not any(each.get("hint") for each in ben.heard)
    assert any(each["space"] == 3 and "camel" in each["refusal"] for each in ana.state["unavailable"])


def test_a_late_rider_joins_the_ride(open_table):
    table = open_table(record("game bikepacking\nplayers Ana Ben Cho\n"))
    ana, dee = table.party("Ana", "Dée")
    assert dee.state["may_enter"] and not ana.state["may_enter"]
    assert fix(ana, "late rider", preview=True)["question"]
    assert dee.send(type="enter") == DONE
    assert names(dee.await_state(seat=3, may_enter=False)) == [*NAMES, "Dée"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "level"), [(slug, level_word(level)) for slug, kind in GAMES.items() for level in kind.levels]
)
def test_every_level_is_begun_and_played_from_a_phone(open_table, game, level):
    table = open_table()
    ana, *_ = table.party(*NAMES)
    dice = {"set": "Camel Up 1st ed." if level == "dice" else "4d6kh3"} if game == "any-dice" else {}
    assert ana.send(type="begin", game=game, level=level, **dice) == DONE
    assert ana.state | {"game": game, "level": level, "stage": "playing"} == ana.state
    for _ in range(1 if game == "sasquatch" else 2):
        before = ana.state["moves"]
        if ana.state["choices"]:
            assert move(ana) == DONE and ana.state["moves"] > before
    assert ana.state["story"] and (level != "pyramid" or fix(ana, "starting places") == DONE)


def test_sasquatch_from_start_to_scores_and_what_comes_afterwards(open_table):
    table = open_table()
    ana, ben = table.party("Ana", "Ben Ó+")
    result = {"title": "Wingspan", "players": [{"name": "Ana", "score": 3}, {"name": "Olu", "score": 9}]}
    assert "no score" in refusal(
        ana.send(type="log", **result | {"players": [*result["players"], {"name": "X"}]})
    )
    assert ana.send(type="log", **result) == DONE | {"remarks": []}
    ben.await_state(known_names=["Olu"])
    assert ana.send(type="begin", game="sasquatch") == move(ben, group="out") == DONE
    assert move(ben, 3, group="sets") == move(ana, 1, group="sets") == move(ana, 2, group="hand") == DONE
    state = eventually(lambda: (state := ben.state)["bgstats"] and state)
    assert (state["stage"], state["winners"]) == ("over", ["Ben Ó+"])
    assert [tuple(each.values()) for each in state["tonight"]] == [
        ("Ben Ó+", 1, 1),
        ("Olu", 1, 1),
        ("Ana", 0, 2),
    ]
    assert {each["name"]: (each["change"] > 0, each["was"]) for each in state["league"]} == {
        "Ben Ó+": (True, None),
        "Ana": (False, 2),
    }
    data = state["bgstats"].partition("createPlay.html?data=")[2]
    players = json.loads(unquote(data))["players"]
    assert "+" not in data and [(each["winner"], each["startPlayer"]) for each in players] == [
        (False, True),
        (True, False),
    ]
    assert ben.send(type="review") == DONE
    assert ben.await_state(review_percent=100)["own_review"] == [f"You won with {state['scores']['Ben Ó+']}."]


def test_a_rematch_with_a_newcomer_keeps_the_dice(open_table):
    table = open_table()
    ana, _ = table.party("Ana", "Ben")
    assert ana.send(type="begin", game="any-dice") == DONE
    for wrong in ("", "d0", "99d6", "nonsense"):
        refusal(now(ana, type="dice", set=wrong))
    assert now(ana, type="dice", set="3d8+1") == DONE
    moves = table.moves()
    (cho,) = table.party("Cho")
    assert ana.send(type="again") == DONE and cho.await_state(seat=2) and table.moves() == moves


def test_the_network_opens_only_when_this_computer_asks(open_table):
    table = open_table(lan=False)
    screen, phone = table.screen(), table.party("Ana")[0]
    refusal(phone.send(type="invite", address=LAN_ADDRESS))
    refusal(screen.send(type="invite", address="no address"))
    assert screen.state["may_invite"] and table.join_url is None
    assert screen.send(type="invite", address=LAN_ADDRESS) == DONE
    assert screen.state["join"] == {"url": table.join_url} and not screen.state["may_invite"]
    assert table.get(table.join_url.partition("?")[0])[0] == 403 and table.party("Ben")


def test_the_party_has_a_limit_and_next_week_holds_only_those_who_come(monkeypatch):
    group = party.Party()
    group.keep_time(())
    for number in range(party.MOST_PEOPLE):
        group.join(f"phone{number}", f"P{number}")
    with pytest.raises(party.Refused, match="full"):
        group.join("one more", "X")
    next_week = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(party.time, "time", lambda: next_week)
    group = party.Party.from_json(json.loads(json.dumps(group.as_json())))
    assert group.keep_time(()) and not group.members
    group.welcome(None, "phone3")
    assert [each.name for each in group.members] == ["P3"] == [group.host.name]


def test_phones_go_on_after_a_drop_to_a_simpler_level_and_a_rematch_is_refereed_again(open_table):
    table = open_table(record(START + "Ana winner red\n"))
    ana, ben = table.party("Cho", "Ben")
    assert fix(ana, "simpler", 1) == move(ben, group="tile") == move(ben, group="roll") == DONE
    assert ben.state["seat"] is None and ana.send(type="remove", person=person(ben)) == DONE
    assert ana.send(type="add", name="Dee") == ana.send(type="again") == DONE
    assert names(ana.state) == ["Ana", "Cho", "Dee"] and ana.state["level"] == "referee"


def test_a_bot_in_the_next_seat_holds_up_neither_the_start_nor_a_cardboard_card(open_table):
    table = open_table(replace(record("game camel-up\nplayers Ana Ben Cho\n"), bots=0b001))
    assert fix(table.screen(), "starting places") == DONE and table.state()["table"]["phase"] == "racing"
    ending = "start 1:GBYP 16:R 8:KW\nAna winner ?\nBen roll red 1\n"
    table = open_table(replace(record("game camel-up\nplayers Ana Ben Cho\n" + ending), bots=0b100))
    (ana,) = table.party("Ana")
    assert move(ana, group="reveal", colour="red") == DONE and ana.state["over"]
    assert ana.state["undo"]["text"].endswith("have been seen.")
    assert (
        ana.send(type="review") == DONE and "You won" in ana.await_state(review_percent=100)["own_review"][0]
    )
