"""Phones at a simulated table: seats, moves and secrets."""

from dataclasses import replace

import pytest

from pyramid_host._records.reader import parse_record
from tests.players.menus import choose
from tests.support.saves import camel_game
from tests.support.table import eventually

DONE = {"type": "done"}
RACE = camel_game(1, seats=3, moves=1)


def refusal(answer):
    assert answer["type"] == "refused", answer
    return answer["reason"]


def test_phones_and_keys_take_turns_and_no_tap_counts_twice(open_table):
    table = open_table(RACE)
    screen, ana, cho = table.screen(), table.phone(0), table.phone(2)
    assert cho.state["choices"] == []
    tap = ana.move_message(group="ticket", colour="red")
    assert "not a move" in refusal(cho.send(**tap))
    assert "not a move" in refusal(screen.send(**tap))
    ana.post(**tap)
    ana.post(**tap)
    eventually(lambda: len(ana.answers) == 3)
    assert ana.answers[1] == DONE and "moved on" in refusal(ana.answers[2])
    assert screen.await_state(turn="Ben")["story"][-1]["text"] == "Ana took the red 5 ticket"

    table.undo()
    ana.await_state(turn="Ana", moves=1)
    assert "moved on" in refusal(ana.send(**tap))
    table.tap("ok")
    assert "menu is open" in refusal(ana.move(group="roll"))
    table.tap("back", "6")
    assert "keys" in refusal(ana.move(group="roll"))
    table.tap("back", "1", "2")
    cho.await_state(turn="Cho")
    assert cho.move(group="roll") == DONE
    assert cho.state["table"]["last_roll"]["player"] == "Cho" and len(table.moves()) == 4


def test_a_seat_is_one_phone_s_until_it_is_left_or_freed(open_table):
    table = open_table(replace(RACE, bots=0b100))
    screen, first, second = table.screen(), table.phone(0), table.phone()
    for seat, reason in ((0, "taken"), (2, "bot"), (3, "no such"), (-1, "no such"), (True, "no sense")):
        assert reason in refusal(second.send(type="sit", seat=seat))
    assert "big screen" in refusal(second.send(type="free", seat=0))
    assert "Only a phone" in refusal(screen.send(type="sit", seat=1))
    first.drop()
    first.open()
    assert first.state["seat"] == 0
    tap = first.move_message(group="roll")
    assert first.send(type="sit", seat=1) == DONE
    assert "not a move" in refusal(first.send(**tap))
    assert [seat["taken"] for seat in first.state["seats"]] == [False, True, False]
    assert screen.send(type="free", seat=1) == DONE
    first.await_state(seat=None)
    assert second.send(type="sit", seat=1) == DONE

    def play_again(sim):
        sim.tap("ok")
        choose(sim, "Again")
        if "Yes" in " ".join(sim.text()):
            choose(sim, "Yes")

    table.on_device(play_again)
    assert second.await_state(moves=0)["seat"] == 1
    assert second.send(type="leave") == DONE and second.state["seat"] is None


def test_a_card_s_colour_reaches_its_own_seat_alone(open_table):
    """Two tables that differ only in that colour tell everyone else the same."""

    def seen_by_others(colour):
        table = open_table(replace(RACE, options=1 << 7))
        screen, ana, ben = table.screen(), table.phone(0), table.phone(1)
        assert ana.move(colour=colour, pile="winner") == DONE
        assert ana.state["table"]["finish_cards"][0]["colour"] == colour
        assert colour not in ana.state["table"]["hand"]
        assert "secret" in refusal(ana.send(type="leave"))
        assert "secret" in refusal(ana.send(type="sit", seat=2))
        states = [page.await_state(turn="Ben") for page in (screen, ben)] + [table.state()]
        assert states[0]["odds"] is None  # the house rule has them off
        versions = [state["version"].partition("-")[2] for state in states]
        return (
            [state | {"version": None, "join": None, "network": None} for state in states],
            versions,
            table.text(),
        )

    assert seen_by_others("red") == seen_by_others("purple")


@pytest.mark.long
def test_a_whole_race_by_phones_keys_and_a_bot_with_cards_of_both_kinds(open_table):
    table = open_table(replace(camel_game(2, seats=3, moves=0), bots=0b100))
    screen, ana, ben = table.screen(), table.phone(0), table.phone(1)
    assert ana.move(group="roll") == DONE
    table.tap("7", "1")  # Ana lays a cardboard card
    assert "by hand" in ana.await_state(turn="Ben")["notice"]
    assert ben.await_state(turn="Ben")["notice"] == ""
    plans = {
        "Ana": [{"colour": "red", "pile": "winner"}, {"group": "tile", "side": "-"}],
        "Ben": [{"colour": "blue", "pile": "loser"}, {"group": "ticket"}],
    }
    while (state := table.state())["table"]["phase"] == "racing":
        if phone := {"Ana": ana, "Ben": ben}.get(state["turn"]):
            phone.await_state(version=state["version"])
            plan = plans[state["turn"]]
            assert phone.move(**(plan.pop(0) if plan else {"group": "roll"})) == DONE
        else:
            table.on_device(lambda sim: sim.run(1000))
    offered = ana.await_state(version=state["version"])["choices"]
    assert [choice["colour"] for choice in offered] == ["green", "blue", "yellow", "purple"]
    assert ben.await_state(version=state["version"])["choices"] == []
    assert ana.move(group="reveal", colour="green") == DONE
    cards = screen.await_state(over=True)["table"]["finish_cards"]
    laid = [(card["owner"], card["colour"]) for card in cards if card["owner"] != "Cho"]
    assert laid == [("Ana", "green"), ("Ana", "red"), ("Ben", "blue")]
    for message in screen.heard:
        hidden = [
            card for card in (message.get("table") or {}).get("finish_cards", ()) if card["paid"] is None
        ]
        assert not any(card["colour"] for card in hidden)
    game = eventually(lambda: [game for game in table.library.games() if game.over])[0]
    assert {seat.name: seat.score for seat in game.seats} == screen.state["scores"]


@pytest.mark.parametrize(
    ("header", "taps", "told"),
    [
        (
            "camper-damper\nplayers Ana Ben",
            [(0, {"group": "roll"}), (0, {"kind": "fun"}), (1, {"group": "damper"}), (0, {"group": "pass"})],
            ["Ana placed a fun card", "Ben took Ana's fun with a Damper", "Ana passed"],
        ),
        (
            "sasquatch\nplayers Ana Ben",
            [(1, {"group": "out"}), (0, {"value": 1, "number": 4}), (0, {"value": 0, "number": 2})],
            [
                "Ben went out, for +5",
                "Ana collected 4 sets with 1 sasquatch, for +13",
                "Ana still held 2 cards, for -2",
            ],
        ),
        (
            "bikepacking\nplayers Ana Ben Cho\nCho arrive",
            [(1, {"group": "stop"}), (0, {"group": "roll"}), (0, {"group": "rescue"})]
            + [(seat, {"group": "arrive"}) for seat in (0, 1)]
            + [(0, {"group": "cringe", "number": 5}), (0, {"group": "bank", "number": 30})],
            [
                "Ana rescued Ben",
                "Ana reached camp 1",
                "Ben reached camp 1",
                "Ana banked 25 at camp 1: 30 for cards, less 5 for Cringe",
            ],
        ),
    ],
    ids=["camper-damper", "sasquatch", "bikepacking"],
)
def test_phones_make_the_other_games_moves(open_table, header, taps, told):
    table = open_table(parse_record(f"game {header}\n")[0])
    phones = [table.phone(0), table.phone(1)]
    for seat, parts in taps:
        phone = phones[seat]
        phone.await_state(version=table.state()["version"])
        if "number" in parts:
            for wrong in (None, -1, 1000, "3", 2.5):
                assert "Give a number" in refusal(phone.move(**parts | {"number": wrong}))
        assert phone.move(**parts) == DONE
    assert [line["text"] for line in table.state()["story"]][-len(told) :] == told


def test_a_move_whose_answer_is_lost_is_made_once_and_reported_done(open_table):
    table = open_table(RACE)
    ana, cable = table.phone(0), table._live.cable
    give, lost = cable.give, []

    def lose_the_answer(data):
        if not lost and table._sim.device.match.count == 2:
            lost.append(data)
        else:
            give(data)

    cable.give = lose_the_answer
    assert ana.move(group="ticket") == DONE
    assert b" ok  " in lost[0] and len(table.moves()) == 2
