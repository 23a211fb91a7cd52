"""Camper Damper's core, through its record lines."""

import itertools
import json
from collections import Counter
from functools import partial
from random import Random

import pytest

from pyramid_host._records.reader import parse_record, read_record
from pyramid_host._records.record import Record, facts
from pyramid_host._records.writer import format_record
from pyramid_host._system.errors import InputError
from pyramid_rules.camper_damper import rules as core
from tests.games import tables
from tests.support import CASES_FOLDER

played = partial(tables.played, "camper-damper")
refusal = partial(tables.refusal, "camper-damper")
CASES = sorted((CASES_FOLDER / "records").glob("camper-*.txt"))


def needs(table):
    return [table.rules.need(kind) for kind in range(core.KINDS)]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_case(path):
    expected = json.loads(path.read_text().splitlines()[0].removeprefix("# expect"))
    if "refuse" in expected:
        with pytest.raises(InputError, match=rf"line {expected['refuse']}: .*\(D\d+\)"):
            read_record(path)
    else:
        record, table = read_record(path)
        assert expected.items() <= facts(record.game, table).items()
        assert parse_record(format_record(record))[0].moves == record.moves


@pytest.mark.parametrize("seats", [1, 6])
def test_d1_two_to_five_play(seats):
    with pytest.raises(InputError, match="2 to 5 players.*D1"):
        played(seats, "")


def test_d1_eleven_camping_cards_of_a_kind_and_one_store_card():
    eleven = "dice 3 1 1;" + ";".join(f"{name} place food" for name in (tables.NAMES[:4] * 3)[:11])
    assert "only 11" in refusal(4, eleven + ";Dee place food")
    assert played(4, eleven + ";Dee buy food").rules.score(3) == 3
    assert "only 11" in refusal(4, eleven + ";fix cards Dee food 3")


def test_d1_four_dampers_of_a_kind():
    four = "dice 1 2 1;Ana place food" + ";Ben damper food Ana;Ana damper food Ben" * 2
    assert "only 4 Dampers" in refusal(2, four + ";Ben damper food Ana")
    assert played(2, four + ";fix dampers food 3;Ben damper food Ana").rules.score(1) == 1


def test_d2_turns_go_round_from_the_first_name():
    assert played(3, "dice 1 1 1;Ana pass;Ben pass;Cho pass").rules.turn() == 0
    assert "it is Ben's turn" in refusal(3, "dice 1 1 1;Ana pass;Cho pass")


def test_d3_every_throw_is_equally_likely():
    class Counting:
        faces = itertools.chain.from_iterable(itertools.product(range(3), repeat=3))

        def below(self, count):
            assert count == 3
            return next(self.faces)

    rules = core.Rules()
    legal = [0] * rules.MOST_LEGAL
    assert rules.legal(legal) == 27
    assert Counter(rules.roll(Counting()) for _ in range(27)) == Counter(set(legal))


def test_d3_with_five_players_a_three_counts_as_two():
    assert needs(played(4, "dice 3 1 2")) == [3, 1, 2]
    assert needs(played(5, "dice 3 1 2")) == [2, 1, 2]
    assert needs(parse_record("game camper-damper\nrule five-players yes\ndice 1 1 1\ndice 3 1 3")[1]) == [
        2,
        1,
        2,
    ]


def test_d3_the_dice_come_first_and_once():
    assert "dice come first" in refusal(2, "Ana pass")
    assert "once" in refusal(2, "dice 1 1 1;dice 2 2 2")
    assert "shelter die must be a number from 1 to 3" in refusal(2, "dice 1 4 1")


@pytest.mark.parametrize("play", ["place food", "buy food", "damper food Ben"])
def test_d4_a_full_collection_takes_no_more(play):
    assert "never holds more" in refusal(2, f"dice 1 2 2;Ana place food;Ben place food;Ana {play}")


def test_d5_a_damper_moves_a_camping_card():
    rules = played(2, "dice 2 2 2;Ana place fun;Ben damper fun Ana").rules
    assert (rules.score(0), rules.score(1), rules.dampers_played(2)) == (0, 1, 1)
    assert "no camping card" in refusal(2, "dice 2 2 2;Ana place fun;Ben damper food Ana")
    assert "another player" in refusal(2, "dice 2 2 2;Ana place fun;Ben pass;Ana damper fun Ana")


def test_d5_a_store_card_is_safe():
    start = "dice 2 2 2;Ana buy fun;Ben pass;Ana place fun;Ben damper fun Ana;Ana pass"
    assert played(2, start).rules.owner(2) == 0
    assert "cannot take a Store card" in refusal(2, start + ";Ben damper fun Ana")


def test_d6_a_store_card_is_sold_once():
    assert "already sold" in refusal(2, "dice 2 2 2;Ana buy fun;Ben buy fun")


def test_d11_the_first_full_collection_wins():
    game = "dice 1 1 1;Ana place food;Ben pass;Ana buy fun;Ben place shelter"
    assert not played(2, game).rules.over()
    game += ";Ana damper shelter Ben"
    assert facts("camper-damper", played(2, game))["winners"] == ["Ana"]
    assert "already over" in refusal(2, game + ";Ben pass")


def test_fixes_set_the_table_without_taking_a_turn():
    table = played(3, "fix dice 2 1 3;fix turn Cho;fix cards Ben fun 2;fix sold fun Ana;fix sold fun Ben")
    assert (table.rules.turn(), table.rules.score(0), table.rules.score(1)) == (2, 0, 3)
    picture = tables.pictured("camper-damper", table)
    assert "##" in picture and "For sale: food, shelter." in picture
    assert played(2, "dice 1 1 1;Ana buy fun;fix unsold fun;Ben buy fun").rules.owner(2) == 1


@pytest.mark.parametrize("fix", ["dice 1 2 2", "cards Ana food 3", "sold food Ana"])
def test_no_fix_overfills_a_collection(fix):
    assert "never holds more" in refusal(2, f"dice 2 2 2;fix cards Ana food 2;fix {fix}")


def test_any_accepted_move_is_written_and_read_back():
    chance = Random(1)
    verbs = set()
    for seats in range(2, 6):
        record = Record("camper-damper", 1, seats, 0, ["Ana Lu", "fix", "dice", "food", "2"][:seats])
        rules = record.begin().rules
        for _ in range(3000):
            move = chance.randrange(12) | chance.getrandbits(chance.choice((0, 2, 5, 8, 25))) << 5
            before = list(rules.state)
            if rules.apply(move):
                assert rules.state == before
            else:
                record.moves.append(move)
                verbs.add(move & 31)
        assert parse_record(format_record(record))[0].moves == record.moves
    assert verbs == set(range(core.ROLL, core.FIX_DAMPERS + 1))
