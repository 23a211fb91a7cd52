"""Phones at a simulated table: seats, moves and secrets."""

from tests.support.saves import camel_game

DONE = {"type": "done"}


def test_a_phone_takes_a_seat_and_moves(open_table):
    table = open_table(camel_game(1, seats=3, moves=1))
    screen, ana = table.screen(), table.phone(0)
    assert ana.move(group="ticket", colour="red") == DONE
    assert screen.await_state(turn="Ben")["story"][-1]["text"] == "Ana took the red 5 ticket"
    assert "took" in " ".join(table.text())
    table.tap("2")
    screen.await_state(turn="Cho")
    assert table.phone(2).move(group="roll") == DONE
    assert screen.await_state(turn="Ana")["table"]["last_roll"]["player"] == "Cho"
