"""Each numbered rule, on a record short enough to check by eye."""

import json
from collections import Counter

import pytest

from pyramid_host._games.camel_up.position import LETTERS, Position, parse_position
from pyramid_host._records.reader import parse_record
from pyramid_host._records.record import facts
from pyramid_host._system.errors import InputError
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import Rules, move_of
from pyramid_rules.dice import Dice
from pyramid_rules.game import BAD_SETUP, NOBODY
from tests.support import CASES_FOLDER

CASES = CASES_FOLDER
NAMES = "Ana Ben Cho Dee Eli Fay Gus Hal Ivy".split()
SPREAD = "1:P 2:Y 3:B 7:G 10:R 15:K 16:W"
LEG = "roll purple 1; roll yellow 1; roll blue 1; roll green 1; roll red 1"


def play(start, script="", seats=3, header=""):
    """The facts after the script's lines. One that is an action gets the name of the seat to move."""
    text = f"game camel-up\nplayers {' '.join(NAMES[:seats])}\n{header}\nstart {start}\n"
    for line in filter(None, map(str.strip, script.split(";"))):
        table = parse_record(text)[1]
        if line.split()[0] in table.PLAYER_VERBS and table.rules.turn() >= 0:
            line = f"{table.names[table.rules.turn()]} {line}"
        text += line + "\n"
    return facts("camel-up", parse_record(text)[1])


def money(*arguments, **keywords):
    return list(play(*arguments, **keywords)["scores"].values())


def camels(start, script):
    return parse_position(play(start, script)["position"]).camels()


def refused(reason, *arguments, **keywords):
    with pytest.raises(InputError, match=reason):
        play(*arguments, **keywords)


def ranking(rules):
    racers = [rules.behind(NOBODY)]
    while len(racers) < 5:
        racers.append(rules.behind(racers[-1]))
    return "".join(LETTERS[racer] for racer in racers)


def test_every_move_case():
    for line in (CASES / "camel-moves.jsonl").read_text().splitlines():
        case = json.loads(line)
        rules = parse_position(case["board"]).rules()
        assert rules.apply(move_of(core.ROLL, LETTERS.index(case["roll"][0]), int(case["roll"][1]))) == 0
        result = Position.of(rules).camels(), ranking(rules), rules.over()
        assert result == (case["after"], case["ranking"], case["race_ends"]), case


def test_c1_three_to_eight_players_with_three_pounds_each():
    assert money(SPREAD, seats=8) == [3] * 8
    assert play(SPREAD)["turn"] == "Ana"
    for seats in (2, 9):
        refused(r"3 to 8 players.*\(C1\)", SPREAD, seats=seats)
        assert Rules().start(core.REFEREE, seats, 0) == BAD_SETUP


def test_c2_racers_run_up_and_crazy_camels_down():
    assert camels(SPREAD, "roll red 2; roll black 2") == "1:P 2:Y 3:B 7:G 12:R 13:K 16:W"


def test_c3_c7_each_die_left_and_each_face_is_equally_likely():
    class Counting:
        """Goes through every value in turn."""

        drawn = -1

        def below(self, count):
            self.drawn += 1
            return self.drawn % count

    rules, dice = parse_position(f"{SPREAD} dice=RYX").rules(), Counting()
    rolls = Counter(rules.roll(dice) for _ in range(18))
    assert rolls == {
        move_of(core.ROLL, camel, steps): 2 if camel < 5 else 1
        for camel in (0, 3, 5, 6)
        for steps in (1, 2, 3)
    }
    refused(r"1 to 3, not '4' \(C3\)", SPREAD, "roll red 4")


def test_c4_a_rolled_start_puts_each_camel_on_a_fair_space_and_stacks_fairly():
    rules, dice = Rules(), Dice(b"C4")
    spaces, threes, crazy_tops = Counter(), Counter(), Counter()
    for _ in range(9000):
        rules.start(core.TRACK, 0, 0)
        assert rules.apply(rules.roll(dice)) == 0
        spaces.update((camel, rules.space(camel)) for camel in range(7))
        if rules.space(0) == rules.space(2) == rules.space(4):
            threes[tuple(sorted((0, 2, 4), key=rules.height))] += 1
        if rules.space(5) == rules.space(6):
            crazy_tops[rules.height(5)] += 1
    assert spaces.keys() == {(c, s) for c in range(7) for s in ((1, 2, 3) if c < 5 else (14, 15, 16))}
    for counts, kinds in ((spaces, 21), (threes, 6), (crazy_tops, 2)):
        mean = counts.total() / kinds
        assert len(counts) == kinds
        assert all(abs(count - mean) < 4 * mean**0.5 for count in counts.values())


def test_c4_the_race_starts_once_and_before_any_action():
    refused(r"already started \(C4\)", SPREAD, f"start {SPREAD}")
    with pytest.raises(InputError, match=r"line 3: .*\(C4\)"):
        parse_record("game camel-up\nplayers Ana Ben Cho\nAna ticket red")


@pytest.mark.parametrize(("header", "paid"), [("", [5, 3, 2, 2]), ("rule tickets 5-4-3-2", [5, 4, 3, 2])])
def test_c5_tickets_come_off_the_top_of_their_pile(header, paid):
    rolled = money(SPREAD, LEG, seats=4)
    taken = money(SPREAD, "ticket red; " * 4 + LEG, seats=4, header=header)
    assert [after - before for after, before in zip(taken, rolled, strict=True)] == paid
    refused(r"all taken \(C5\)", SPREAD, "ticket red; " * 5)
    refused(r"no tickets \(C5\)", SPREAD, "ticket black")


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("tile 7 +", "camel"),
        ("tile 16 -", "camel"),
        ("roll purple 3; tile 1 +", "from 2 to 16"),
        ("tile 17 +", "from 2 to 16"),
        ("tile 5 +; tile 5 -", "already has a tile"),
        ("tile 5 +; tile 4 +", "next to"),
        ("tile 5 +; tile 6 +", "next to"),
        ("tile 5 +; ticket red; ticket red; tile 5 -", "different space"),
    ],
)
def test_c6_where_a_tile_cannot_go(script, reason):
    refused(rf"{reason}.*\(C6\)", SPREAD, script)


def test_c6_a_tile_is_lifted_first_so_it_may_go_next_to_where_it_was():
    assert (
        play(SPREAD, "tile 5 +; ticket red; ticket red; tile 6 -")["position"] == f"{SPREAD} 6:- dice=RGBYPX"
    )


def test_c7_a_die_stays_out_for_the_leg():
    assert play(SPREAD, "roll green 1; roll white 1")["position"].endswith("dice=RBYP")
    refused(r"\(C7\)", SPREAD, "roll green 1; roll green 2")
    refused(r"\(C7\)", SPREAD, "roll white 1; roll black 1")


def test_c8_each_colour_is_used_once_across_both_piles():
    refused(r"\(C8\)", SPREAD, "winner red; winner red; winner red; loser red")
    refused(r"all five.*\(C8\)", SPREAD, "winner ?; " * 15 + "loser ?")


def test_c9_partners_need_six_players_and_no_partner():
    refused(r"six or more.*\(C9\)", SPREAD, "partner Ben", seats=5)
    refused(r"own partner \(C9\)", SPREAD, "partner Ana", seats=6)
    refused(r"already has a partner.*\(C9\)", SPREAD, "partner Ben; partner Cho", seats=6)
    refused(r"already has a partner.*\(C9\)", SPREAD, "partner Cho; partner Cho", seats=6)


def test_c10_a_camel_carries_those_on_its_back_and_lands_on_top():
    assert camels("1:RGB 3:YP 15:K 16:W", "roll green 2") == "1:R 3:YPGB 15:K 16:W"


@pytest.mark.parametrize(
    ("start", "after"),
    [
        ("1:RGBYP 12:K 16:W", "1:RGBYP 11:K 16:W"),  # the colour shown
        ("1:GBYP 12:K 16:WR", "1:GBYP 12:K 15:WR"),  # the only one that carries a racer
        ("1:BYP 12:KG 16:WR", "1:BYP 11:KG 16:WR"),  # both carry
        ("1:RGBYP 12:KW", "1:RGBYP 11:W 12:K"),  # the upper one
        ("1:BYP 12:KRWG", "1:BYP 11:KRWG"),  # a racer between them
    ],
)
def test_c11_which_crazy_camel_black_moves(start, after):
    assert camels(start, "roll black 1") == after


@pytest.mark.parametrize(
    ("script", "after"),
    [
        ("tile 4 +; roll red 1", "3:G 5:BR 10:Y 12:PK 16:W"),
        ("tile 6 -; roll red 3", "3:G 5:RB 10:Y 12:PK 16:W"),
        ("tile 4 -; roll red 1", "3:RG 5:B 10:Y 12:PK 16:W"),
        ("tile 11 +; roll black 1", "3:GR 5:B 10:YK 12:P 16:W"),
        ("tile 11 -; roll black 1", "3:GR 5:B 10:Y 12:KP 16:W"),
    ],
)
def test_c12_a_tile_moves_the_unit_pays_its_owner_and_stays(script, after):
    result = play("3:GR 5:B 10:Y 12:PK 16:W", script)
    _, space, sign = script.split(";")[0].split()
    assert result["position"].startswith(f"{after} {space}:{sign} ")
    assert result["scores"] == {"Ana": 4, "Ben": 3, "Cho": 3}


def test_c13_racers_rank_by_space_then_height_and_crazy_camels_do_not():
    assert ranking(parse_position("2:RG 5:BKY 6:P 9:W").rules()) == "PYBGR"


def test_c14_the_leader_pays_its_value_the_second_one_and_the_rest_cost_one():
    assert money(SPREAD, f"ticket red; ticket green; ticket blue; {LEG}") == [3 + 5 + 2, 3 + 1 + 2, 3 - 1 + 1]


def test_c15_a_partner_copies_the_best_ticket_if_that_helps():
    bets = "ticket red; ticket blue; winner ?; partner Ana; partner Ben; partner Cho; ticket red; winner ?"
    rolls = "; ".join(f"fix turn Cho; {roll}" for roll in LEG.split(";"))
    assert money(SPREAD, f"{bets}; {rolls}", seats=6) == [3 + 5 + 3, 3 - 1, 3 + 5, 3 + 5, 3, 3 + 1]


def test_c16_the_leg_is_summed_before_the_floor():
    losing = "ticket blue; winner ?; winner ?; " * 4
    assert money(SPREAD, f"{losing} ticket red; {LEG}")[0] == 3 - 4 + 5 + 1
    assert money(SPREAD, f"{losing} ticket yellow; {LEG}")[0] == 0


def test_c17_all_but_camels_and_finish_cards_go_back():
    leg = f"ticket red; tile 13 +; partner Ana; winner red; {LEG}"
    result = play(SPREAD, leg, seats=6)
    assert (result["position"], result["turn"]) == ("4:BYP 8:G 11:R 15:K 16:W dice=RGBYPX", "Dee")
    assert play(SPREAD, f"{leg}; partner Ana; tile 13 -; {'ticket red; ' * 4}", seats=6)["turn"] == "Dee"
    refused(r"\(C8\)", SPREAD, f"{leg}; loser red", seats=6)


def test_c18_the_race_ends_at_once_at_either_end():
    assert play("1:GBYP 15:R 9:K 10:W", "tile 16 +; roll red 1")["over"]
    assert not play("1:GBYP 15:R 9:K 10:W", "tile 16 -; roll red 1")["over"]
    refused(r"\(C18\)", "1:GBYP 16:R 9:K 10:W", "roll red 1; Ben ticket red")


def test_c18_racers_carried_backward_over_the_line_rank_last():
    result = play("1:GBY 2:KR 5:P 10:W", "loser red; winner red; roll black 3")
    assert result["position"].startswith("-1:KR 1:GBY")
    assert result["scores"] == {"Ana": 11, "Ben": 2, "Cho": 4}


def test_c19_face_down_cards_are_turned_up_winner_pile_first():
    start, laid = "1:P 2:GBY 16:R 9:K 10:W", "loser ?; winner ?; winner red; winner ?; roll red 1"
    assert (play(start, laid)["over"], play(start, laid)["turn"], play(start, laid)["winners"]) == (
        False,
        None,
        [],
    )
    assert money(start, f"{laid}; reveal red") == [3, 3 + 1 + 8, 3 + 5]
    result = play(start, f"{laid}; reveal red; reveal blue; reveal purple")
    assert (result["over"], result["scores"]["Ana"]) == (True, 3 - 1 + 8)
    refused(r"already used.*\(C8\)", start, f"{laid}; reveal red; reveal blue; reveal blue")
    refused(r"only 'reveal'", start, f"{laid}; Cho roll green 1")
    refused(r"\(C19\)", start, "winner ?; reveal red")


def test_c19_a_leg_that_ends_with_the_race_is_scored_once():
    assert money("1:P 2:Y 3:B 7:G 16:R 10:K 11:W", f"ticket red; {LEG}") == [3 + 5 + 1, 5, 5]


def test_c20_most_money_wins_and_a_tie_is_shared():
    assert play("1:GBYP 16:R 9:K 10:W", "roll green 1; roll red 1")["winners"] == ["Ana", "Ben"]


def test_fixes_change_one_thing_and_take_no_turn():
    result = play(
        "1:RGB 3:YP 15:K 16:W", "fix money Cho 9; fix camel green 3; fix tile Ben 6 +; fix tile Ben 6 -"
    )
    assert result["position"] == "1:RB 3:YPG 15:K 16:W 6:- dice=RGBYPX"
    assert (result["turn"], result["scores"]["Cho"]) == ("Ana", 9)
    assert money(SPREAD, "fix tile Cho 4 +; roll blue 1") == [3, 3, 4]
    assert play(SPREAD, "tile 5 +; fix tile 5 off")["position"] == f"{SPREAD} dice=RGBYPX"
    refused("already has a tile", SPREAD, "tile 5 +; fix camel red 5")


def test_a_dropped_game_keeps_its_race_and_has_no_scores():
    result = play(SPREAD, "tile 5 +; roll red 1; drop track; tile 13 -; roll blue 2")
    assert result["position"] == "1:P 2:Y 6:B 7:G 11:R 15:K 16:W 5:+ 13:- dice=GYPX"
    assert (result["scores"], result["turn"]) == ({}, None)
    assert play(SPREAD, "roll red 1; drop pyramid; roll blue 1")["position"] == "dice=GYPX"
    refused("not a move at this level", SPREAD, "drop pyramid; drop track")


def test_the_pyramid_level_keeps_five_dice_out_until_the_next_roll():
    rules = parse_record("game camel-up\n" + LEG.replace(";", "\n"))[1].rules
    assert (rules.dice_out(), rules.leg_over(), rules.at_rest()) == (0b11111, True, True)
    assert rules.apply(move := move_of(core.ROLL, core.RED, 3)) == 0
    assert (rules.dice_out(), rules.leg_over(), rules.at_rest()) == (1, False, False)
    assert (rules.shown(core.RED), rules.shown(core.GREEN)) == (move, 0)
