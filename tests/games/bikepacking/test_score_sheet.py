"""The numbered rules that the core keeps, told through record lines."""

from collections import Counter
from random import Random

import pytest
from rich.markup import render

from pyramid_host._records.reader import parse_record
from pyramid_host._records.record import facts
from pyramid_host._records.story import story
from pyramid_host._records.writer import format_record
from pyramid_host._system.errors import InputError
from pyramid_rules.bikepacking import rules as bike
from pyramid_rules.dice import Dice
from tests.games.tables import pictured
from tests.support import ROOT

ALL_IN = "Ana arrive; Ben arrive; Cho arrive; Dee arrive"
NOTHING_BANKED = "Ana bank 0; Ben bank 0; Cho bank 0; Dee bank 0"
EMPTY_DAY = f"{ALL_IN}; {NOTHING_BANKED}"
ROUND = "Ben roll 1 1; Cho roll 1 1; Dee roll 1 1"
PAIRED = "Ana roll 1 1; Ana pair Ben"
ALL_STOP = "Ana roll 1 1; Ana stop; Ben stop; Cho stop; Dee stop"


def after(lines, players="Ana Ben Cho Dee"):
    _, table = parse_record(f"game bikepacking\nplayers {players}\n" + lines.replace(";", "\n"))
    return facts("bikepacking", table)


def column(told, key):
    return [rider[key] for rider in told["riders"].values()]


def scores(told):
    return list(told["scores"].values())


def refused(lines, cause, **options):
    last_line = lines.count(";") + 3
    with pytest.raises(InputError, match=f"line {last_line}: .*{cause}"):
        after(lines, **options)


def test_b1_three_to_ten_riders_who_agree_who_starts():
    for count in (2, 11):
        with pytest.raises(InputError, match="B1"):
            after("", " ".join("ABCDEFGHIJK"[:count]))
    assert after("", "A B C D E F G H I J")["turn"] == "A"
    assert after("fix turn Cho")["turn"] == "Cho"


def test_b2_four_days_or_a_short_game():
    assert not after(";".join([EMPTY_DAY] * 3))["over"]
    assert after(";".join([EMPTY_DAY] * 4))["over"]
    short = after(f"rule from camp-1; rule to camp-2; {EMPTY_DAY}")
    assert (short["over"], short["day"]) == (True, 2)
    with pytest.raises(InputError, match="must end at a later camp"):
        after("rule from camp-2; rule to camp-2")


def test_b2_a_game_can_be_cut_short_at_a_camp_that_nobody_has_left():
    assert after(f"{EMPTY_DAY}; fix end camp-1")["winners"] == ["Ana"]
    assert not after(f"{EMPTY_DAY}; fix end camp-1; fix end finish")["over"]
    refused(f"{EMPTY_DAY}; Ana roll 1 1; fix end camp-1", "B2")
    refused("rule from camp-1; fix end camp-1", "B2")


def test_b3_two_fair_six_sided_dice_in_turn():
    rules, dice = bike.Rules(), Dice(b"B3")
    rules.start(0, 0, 0)
    rolls = Counter(rules.roll(dice) for _ in range(7200))
    assert {(bike.seat_of(roll), bike.value_of(roll)) for roll in rolls} == {
        (first, second) for first in range(1, 7) for second in range(1, 7)
    }
    assert sum((seen - 200) ** 2 / 200 for seen in rolls.values()) < 66.6  # chi-squared, 35 degrees, 0.1%
    refused("Ana roll 7 1", "B3")
    refused("Ben roll 1 1", "Ana's turn")
    refused("roll 1 1", "name")


def test_b3_the_dice_level_only_rolls():
    record, table = parse_record("game bikepacking\nroll 6 5\nroll 1 2")
    assert (record.level, pictured("bikepacking", table)) == (0, "Dice: 1 and 2")
    with pytest.raises(InputError, match="level"):
        parse_record("game bikepacking\njoin Ana")


def test_b4_a_stop_halts_until_it_is_solved():
    assert after("Ana roll 1 1; Ben stop")["turn"] == "Cho"
    assert after("Ana roll 1 1; Ben stop; Ben solve")["turn"] == "Ben"
    refused("Ana solve", "not stopped")


def test_b6_the_rescuer_rode_alone_or_is_the_co_rider():
    assert (
        after("Ana roll 1 1; Ana stop; Ben roll 1 1; Ben rescue Ana")["riders"]["Ana"]["status"] == "riding"
    )
    assert after(f"{PAIRED}; Ben roll 1 1; Ben stop; Ana rescue Ben")["riders"]["Ben"]["co_rider"] == "Ana"
    refused("Ana roll 1 1; Ana stop; Ben roll 1 1; Cho rescue Ana", "B6")
    refused("Ana roll 1 1; Ana stop; Ana rescue Ana", "B6")
    refused(f"{PAIRED}; Dee stop; Ben roll 1 1; Ben split; Ben rescue Dee", "B6")


def test_b7_a_piece_for_each_turn_missed_and_four_make_a_spoon():
    stopped = f"Ana roll 1 1; Ana stop; {ROUND}"
    assert column(after(f"{stopped}; Dee rescue Ana; Ana roll 1 1"), "spoon_pieces") == [0, 0, 0, 0]
    assert column(after(f"{stopped}; {ROUND}"), "spoon_pieces") == [1, 0, 0, 0]
    for missed, score in ((3, 0), (4, 20), (9, 40)):
        day = f"{stopped}; {f'{ROUND};' * missed} Ana solve; {EMPTY_DAY}"
        assert scores(after(f"rule bonus 0; {day}"))[0] == score


def test_b7_a_lone_rider_passes_everyone_on_each_roll():
    told = after(
        "Ana stop; Cho stop; Dee arrive; Ben roll 1 1; Ben roll 1 1; Ben stop; Ben solve; Ben roll 1 1"
    )
    assert column(told, "spoon_pieces") == [3, 0, 2, 0]


def test_b9_the_goblin_comes_when_nobody_can_ride():
    assert (after(ALL_STOP)["phase"], after(ALL_STOP)["turn"]) == ("goblin", "Ben")
    refused(f"{ALL_STOP}; Ben roll 1 1", "B9")
    assert after(f"{ALL_STOP}; Cho rescue Dee")["turn"] == "Dee"
    assert set(column(after(f"{ALL_STOP}; goblin"), "status")) == {"riding"}
    refused("Ana stop; goblin", "B9")
    camped = "Ana arrive; Ben arrive; Cho stop; Dee stop"
    assert (after(camped)["phase"], after(f"{camped}; Ben back")["phase"]) == ("goblin", "ride")


def test_b10_pairs():
    assert column(after(PAIRED), "co_rider") == ["Ben", "Ana", None, None]
    assert after(PAIRED) == after("Ana roll 1 1; Ben pair Ana")
    assert after(PAIRED)["turn"] == "Ben"
    assert column(after(f"{PAIRED}; Ben split"), "co_rider") == [None] * 4
    refused(PAIRED, "game of three", players="Ana Ben Cho")
    refused("Ana roll 1 1; join Dee; Ana pair Ben", "game of three", players="Ana Ben Cho")
    refused(f"{PAIRED}; Ana pair Cho", "already")
    refused("Ana roll 1 1; Ben pair Cho", "just rolled")
    refused("Ana roll 1 1; Ben stop; Ana pair Ben", "stopped")


def test_b11_a_stopped_co_rider_is_left_at_the_next_roll():
    assert column(after(f"{PAIRED}; Ana stop; Ben roll 1 1"), "co_rider") == [None] * 4
    assert column(after(f"{PAIRED}; Ana stop; Ben arrive"), "status")[:2] == ["stopped", "in camp"]


def test_b14_camp_waits_for_all_and_takes_no_turns():
    assert after("Ana roll 1 1; Ben arrive")["turn"] == "Cho"
    refused("Ben arrive; Ana bank 5", "B14")
    refused(f"{ALL_IN}; Ana roll 1 1", "B16")


def test_b15_the_first_in_keeps_the_bonus():
    assert scores(after("Cho arrive; Cho back; Ana arrive; Cho arrive")) == [0, 0, 20, 0]
    assert scores(after(f"{PAIRED}; Ben roll 1 1; Ana arrive")) == [0, 20, 0, 0]
    assert scores(after(";".join([EMPTY_DAY] * 4))) == [60, 0, 0, 0]
    assert scores(after("rule to camp-1; Ben arrive")) == [0, 20, 0, 0]
    refused("Ana back", "B15")


def test_b16_the_tally_and_cringe_that_counts_again():
    day = f"fix pieces Ben 7; {ALL_IN}; Ana bank 35; Ben bank 10 cringe 15; Cho bank 0 cringe -5; Dee bank 0"
    assert scores(after(day)) == [55, 15, -5, 0]
    assert column(after(day), "spoon_pieces") == [0] * 4
    assert scores(after(f"{day}; {ALL_IN}; Ana bank 0; Ben bank 0; Cho bank 0 cringe 0")) == [75, 0, -5, 0]


def test_b17_riders_leave_camp_and_finish_alone():
    in_camp = after(f"{PAIRED}; Ana arrive")
    assert column(in_camp, "status")[:2] == ["in camp"] * 2 and column(in_camp, "co_rider") == [None] * 4
    assert column(after(f"rule from camp-3; {PAIRED}; Ana arrive"), "status")[:2] == ["in camp", "riding"]


def test_b18_a_late_player_joins_at_the_next_camp_with_the_lowest_score():
    tally = f"{ALL_IN}; Ana bank 10; Ben bank 15; Cho bank 5; Dee bank 30"
    waiting = "Ana roll 1 1; join Eve; Ben roll 1 1; Cho roll 1 1; Dee roll 1 1"
    assert after(waiting)["turn"] == "Ana"
    joined = after(f"{waiting}; {tally}")
    assert (scores(joined), joined["turn"]) == ([30, 15, 5, 30, 5], "Eve")
    assert after(f"{tally}; join Eve")["scores"]["Eve"] == 5
    refused("rule to camp-1; Ana roll 1 1; join Eve", "B18")
    refused(f"{waiting}; fix end camp-1", "B18")
    refused("join K", "B1", players="A B C D E F G H I J")
    refused("join ana", "two players")


def test_b19_the_highest_total_wins_and_a_tie_is_shared():
    last_day = f"rule from camp-3; {ALL_IN}; Ana bank 5; Ben bank 25 cringe 5; Cho bank 20"
    assert after(last_day)["winners"] == []
    assert after(f"{last_day}; Dee bank 0")["winners"] == ["Ben", "Cho"]
    refused(f"{last_day}; Dee bank 0; Ana bank 5", "over")


def test_b20_house_rules_and_corrections():
    assert scores(after(f"rule spoon 7; rule bonus 50; fix pieces Dee 8; {EMPTY_DAY}")) == [50, 0, 0, 14]
    assert after(f"rule to camp-1; {EMPTY_DAY}; fix score Cho 21; fix score Dee -9")["winners"] == ["Cho"]


def test_the_guides_example_replays():
    guide = (ROOT / "docs" / "reference" / "moves.md").read_text(encoding="utf-8")
    _, table = parse_record(next(block for block in guide.split("```") if block.startswith("\ngame bike")))
    assert scores(facts("bikepacking", table)) == [15, 25, 10, 20]


@pytest.mark.parametrize("seed", range(8))
def test_any_accepted_moves_are_written_told_and_read_back(seed):
    rng = Random(seed)
    record, table = parse_record("game bikepacking\nplayers Rider5 [b] Cho")
    for _ in range(4000):
        kind = rng.choice([bike.ROLL, bike.ARRIVE, bike.BANK, rng.randint(0, bike.FIX_END)])
        move = bike.move_of(kind, rng.choice([0, rng.randrange(10)]), rng.choice([0, rng.randrange(7)]))
        if table.rules.refusal(kind, bike.seat_of(move), bike.value_of(move)):
            continue
        table.write([move], 0)  # names a late player
        assert not table.rules.apply(move)
        record.moves.append(move)
    again, replayed = parse_record(format_record(record))
    assert again.moves == record.moves and replayed.names == table.names
    assert "[b]" in render(pictured("bikepacking", replayed)).plain
    assert "Banked at camp 1: Rider5" in "\n".join(story(again))
