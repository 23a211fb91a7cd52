"""Sasquatch's core, through its record lines."""

from functools import partial
from random import Random

import pytest
from rich.markup import render

from pyramid_host._games.sasquatch.account import verdict
from pyramid_host._records.reader import parse_record
from pyramid_host._records.record import Record, facts
from pyramid_host._records.story import story
from pyramid_host._records.writer import format_record
from pyramid_host._system.errors import InputError
from pyramid_rules.sasquatch import rules as core
from tests.games import tables

played = partial(tables.played, "sasquatch")
seen = partial(tables.seen, "sasquatch")
refusal = partial(tables.refusal, "sasquatch")
RACE = "Ben sasquatch;Dee slap 300;Ana slap 410.5;Cho slap 411.52;Cho takes"
SHEET = "Ben out;Ana collected 4 sets with 1 sasquatch;Ana holds 5 cards with 2 sasquatches;Ben collected 1"


def takers(seats, lines):
    rules = played(seats, lines).rules
    return [name for seat, name in enumerate(tables.NAMES) if not rules.check(core.move_of(core.TAKE, seat))]


@pytest.mark.parametrize("seats", [0, 1])
def test_s1_two_or_more_play(seats):
    with pytest.raises(InputError, match="2 to 8 players.*S1"):
        played(seats, "")


def test_s6_the_last_to_slap_takes_the_pile():
    assert verdict(seen(played(4, RACE))) == "slapped last by 1.02 ms"
    assert "it is Cho who takes the pile (S6)" in refusal(4, RACE.replace("Cho takes", "Ana takes"))


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("Ana slap", "a race begins"),
        ("Ana sasquatch;Ana slap", "does not race"),
        ("Ana sasquatch;Ben slap;Ben slap", "already slapped"),
        ("Ana sasquatch;Ben slap 5;Cho slap;Dee slap 4.99", "in order"),
        ("Ana sasquatch;Ben slap soon", "a slap's time"),
        ("Ana sasquatch;Ben slap 99999", "a slap's time"),
        ("Ana sasquatch;Ben sasquatch", "settled first"),
    ],
)
def test_s6_a_race_that_cannot_have_happened(lines, reason):
    assert reason in refusal(4, lines)


def test_s7_one_who_cannot_slap_is_last():
    assert takers(4, "Ben sasquatch;Dee slap;Cho slap") == ["Ana"]


def test_s7_with_two_or_more_silent_the_pile_goes_left():
    assert takers(4, "Ben sasquatch;Cho slap") == ["Cho"]
    assert takers(4, "Dee sasquatch") == ["Ana"]


def test_s7_a_tie_for_last_is_told_as_a_lot():
    assert "lot" in verdict(seen(played(3, "Ana sasquatch;Cho slap 300 ms;Ben slap 300,0;Ben takes")))


def test_s8_both_race_with_two_players():
    assert takers(2, "Ana sasquatch;Ben slap;Ana slap") == ["Ana"]
    assert takers(2, "Ana sasquatch;Ana slap") == ["Ben"]
    assert takers(2, "Ana sasquatch") == ["Ana", "Ben"]


def test_s11_a_slap_is_settled_before_the_end():
    assert "settled first" in refusal(3, "Ana sasquatch;Ana out")
    assert "play has ended" in refusal(3, "Ana out;Ben sasquatch")
    assert "holds no cards" in refusal(3, "Ana out;Ana holds 1 card")


def test_s12_a_game_can_end_with_nobody_out():
    table = played(2, "end;Ana collected 1;Ben collected 0;Ana holds 2;Ben holds 1")
    assert facts("sasquatch", table)["scores"] == {"Ana": 1, "Ben": -1}


def test_s13_the_score():
    result = facts("sasquatch", played(2, SHEET))
    assert (result["scores"], result["winners"]) == ({"Ana": 11 + 2 - 3 - 4, "Ben": 5 + 3}, ["Ben"])
    assert facts("sasquatch", played(2, SHEET.rpartition(";")[0]))["winners"] == []


def test_s13_a_tie_is_shared():
    assert facts("sasquatch", played(2, SHEET + ";fix hand Ana 5"))["winners"] == ["Ana", "Ben"]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("Ana collected 1", "the counts come after"),
        ("end;Ana collected 1 with 2", "more Sasquatches"),
        ("end;Ana collected 9 cards", "in sets of three"),
        ("end;Ana holds 1;Ana holds 2", "already known"),
        ("end;Ana holds 256", "from 0 to 255"),
    ],
)
def test_s13_a_count_that_cannot_be(lines, reason):
    assert reason in refusal(3, lines)


@pytest.mark.parametrize(
    ("fixes", "order", "taker"),
    [
        ("fix place Dee none", [0, 2], 3),
        ("fix place Dee 3", [0, 2, 3], 3),
        ("fix place Cho 1", [2, 3, 0], 0),
        ("fix place Dee none;fix place Ana none", [2], 2),
        ("fix place Ana none;fix place Ana 1", [0, 3, 2], 2),
        ("fix taker Ben", [3, 0, 2], 1),
    ],
)
def test_a_fix_judges_the_race_again(fixes, order, taker):
    rules = played(4, f"{RACE};{fixes}").rules
    assert ([rules.slapper(index) for index in range(rules.slap_count())], rules.taker()) == (order, taker)


def test_striking_the_only_slap_leaves_it_to_the_drawer():
    assert takers(2, "Ana sasquatch;Ana slap;Ben takes;fix place Ana none") == ["Ana", "Ben"]


def test_fixing_who_went_out_asks_for_the_other_hand():
    assert not played(2, SHEET + ";fix first-out Ana").rules.over()
    assert facts("sasquatch", played(2, SHEET + ";fix first-out Ana;Ben holds 2"))["scores"] == {
        "Ana": 18,
        "Ben": 1,
    }


def test_any_accepted_move_is_written_and_read_back():
    chance = Random(1)
    verbs = set()
    for seats in [*range(2, 9)] * 3:
        names = ["Ana Lu", "fix", "end", "none", "with", "2", "[b]", "ms"][:seats]
        record = Record("sasquatch", 0, seats, 0, names)
        table = record.begin()
        for step in range(600):
            verb = chance.choice((1, 2, 2, 3, 10, 11)) if step < 300 else chance.randrange(32)
            move = verb | chance.getrandbits(chance.choice((0, 3, 3, 6, 13, 25))) << 5
            before = list(table.rules.state)
            if table.rules.apply(move):
                assert table.rules.state == before
            else:
                record.moves.append(move)
                verbs.add(verb)
        assert parse_record(format_record(record))[0].moves == record.moves
        assert f"Players: {', '.join(names)}" in render("\n".join(story(record))).plain
    assert verbs == {*range(core.RACE, core.HAND + 1), *range(core.FIX + core.SLAP, core.FIX + core.HAND + 1)}
