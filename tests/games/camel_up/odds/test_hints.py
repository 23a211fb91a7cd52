import json
from collections import Counter
from random import Random

import pytest

from pyramid_host._games.camel_up.analysis.hints import QUICK, Effort, expected_pounds, hints, spelling
from pyramid_host._games.camel_up.analysis.prospects import after
from pyramid_host._games.camel_up.position import Position
from pyramid_host._records.reader import parse_record, read_record
from pyramid_rules.camel_up.bets import FACE_DOWN
from pyramid_rules.camel_up.rules import CARD, FIX_MONEY, RACING, ROLL, TILE, move_of, move_who
from pyramid_rules.game import KIND_MASK, NOBODY
from tests.games.camel_up.odds import plain
from tests.games.camel_up.odds.positions import CASE, NAMES, busy_table
from tests.support import CASES_FOLDER

LITTLE = Effort(races=50)


def held(rules):
    """The table in the plain model's terms."""
    return [
        plain.Holding(
            [
                (plain.RACERS[bit // 4], rules.ticket_value(bit % 4))
                for bit in range(20)
                if rules.tickets(seat) >> bit & 1
            ],
            rules.pyramid_tickets(seat),
            rules.tile_of(seat),
            rules.partner(seat) if rules.partner(seat) >= 0 else None,
        )
        for seat in range(rules.seats())
    ]


def by_brute_force(rules):
    return plain.leg_pounds(str(Position.of(rules)), held(rules))


def legal(rules):
    moves = [0] * rules.MOST_LEGAL
    return moves[: rules.legal(moves)]


def test_a_booing_tile_saves_the_tickets():
    expected = json.loads(CASE.read_text().splitlines()[0].removeprefix("# expect "))
    _, table = read_record(CASE)
    actions = hints(table.rules, table.names, LITTLE)
    worths = {hint.spelling: hint.worth for hint in actions}
    assert {move: worths[move] for move in expected} == pytest.approx(expected, abs=0.001)
    assert actions[0].spelling == "tile 9 -"
    assert actions[0].gains[1] == pytest.approx(-1.8, abs=0.05)


def check_against_brute_force(rng, dice_counts):
    seen = Counter()
    for dice in dice_counts:
        rules = busy_table(rng, dice)
        seat = rules.turn()
        before = by_brute_force(rules)
        assert expected_pounds(rules) == pytest.approx(
            [rules.score(each) + float(pounds) for each, pounds in enumerate(before)]
        )
        for hint in hints(rules, NAMES[: rules.seats()], LITTLE):
            if hint.move & KIND_MASK not in (ROLL, CARD):
                later = by_brute_force(after(rules, hint.move))
                gains = [float(then - now) for then, now in zip(later, before, strict=True)]
                assert hint.exact and hint.worth == hint.gains[seat]
                assert hint.gains == pytest.approx(gains, abs=1e-9), (str(Position.of(rules)), hint.spelling)
                seen[hint.spelling.split()[0]] += 1
        stacks = Position.of(rules).stacks.values()
        seen["a moved tile"] += rules.tile_of(seat) > 0
        seen["a partner's tickets"] += rules.partner(seat) >= 0 and rules.tickets(rules.partner(seat)) > 0
        seen["a crazy carrier"] += not rules.dice_out() >> 5 and any(s[0] >= 5 > s[-1] for s in stacks)
        seen["the last leg"] += plain.leg_odds(str(Position.of(rules)))["race_ends"] != "0"
    return seen


def test_every_worth_agrees_with_brute_force():
    seen = check_against_brute_force(Random(1), (2, 3) * 14)
    assert len(seen) == 7 and min(seen.values()) >= 2, seen


@pytest.mark.long
def test_worths_agree_with_brute_force_earlier_in_a_leg():
    assert check_against_brute_force(Random(2), (4,) * 12 + (5,) * 2)["tile"] > 100


def test_every_legal_action_is_listed_once_and_spelt_as_a_record_has_it():
    text = 'game camel-up\nplayers "Ana Li" Ben Cho Dee Eli "Flo Jo"\nstart 1:RG 2:B 3:YP 15:K 16:W\n'
    text += '"Ana Li" winner red\nBen roll red 1\nCho roll blue 2\nDee roll green 1\n'
    text += 'Eli tile 7 +\n"Flo Jo" ticket red\n'
    _, table = parse_record(text)
    actions = hints(table.rules, table.names, LITTLE)
    chosen = [
        m for m in legal(table.rules) if m & KIND_MASK != ROLL and (m & KIND_MASK, move_who(m)) != (CARD, 5)
    ]
    assert sorted(hint.move for hint in actions) == sorted([ROLL, *chosen])
    assert [round(hint.value, 9) for hint in actions] == sorted(
        (round(h.value, 9) for h in actions), reverse=True
    )
    for hint in actions:
        if hint.move == ROLL:
            assert (hint.spelling, hint.worth, hint.exact) == ("roll", 1, True)
        else:
            assert parse_record(f'{text}"Ana Li" {hint.spelling}')[0].moves[-1] == hint.move
            assert hint.exact == (hint.move & KIND_MASK != CARD)


def test_less_effort_samples_the_tiles_of_a_full_leg_and_says_so():
    _, table = parse_record("game camel-up\nplayers A B C\nstart 1:RG 2:B 3:YP 15:K 16:W\n")
    exact = {hint.move: hint.worth for hint in hints(table.rules, table.names, LITTLE)}
    tiles = [hint for hint in hints(table.rules, table.names, QUICK) if hint.move & KIND_MASK == TILE]
    assert all(hint.worth == pytest.approx(exact[hint.move], abs=0.06) for hint in tiles)
    assert not any(hint.exact for hint in tiles if hint.worth)


def test_the_colours_of_other_seats_cards_make_no_difference():
    rng = Random(3)
    for _ in range(6):
        table = busy_table(rng, 3)
        piles = [rng.randrange(2) for _ in range(table.seats() - 1)]
        views = []
        for colours in ([FACE_DOWN] * len(piles), *([colour] * len(piles) for colour in range(5))):
            rules = after(table, move_of(CARD, 0, 0))
            for colour, pile in zip(colours, piles, strict=True):
                assert not rules.apply(move_of(CARD, colour, pile))
            seen = (expected_pounds(rules, LITTLE, viewer) for viewer in (rules.turn(), NOBODY))
            views.append((hints(rules, NAMES[: rules.seats()], LITTLE), *seen))
        assert all(view == views[0] for view in views)


RUNAWAY = "game camel-up\nplayers A B C\nplace 1:R 7:G 8:BY 16:P 3:KW\nA roll black 1\nB roll yellow 1\n"


def test_known_cards_are_paid_in_their_order():
    text = RUNAWAY + "C winner purple\nA winner red\nB winner purple\nC loser green\n"
    assert expected_pounds(parse_record(text)[1].rules) == pytest.approx([4 - 1, 4 + 5, 3 + 8 - 1], abs=0.15)


def test_a_rivals_card_lowers_the_prize_and_ones_own_does_not():
    def worth(lines):
        _, table = parse_record(RUNAWAY + lines)
        return next(h.worth for h in hints(table.rules, table.names, QUICK) if h.spelling == "winner purple")

    assert worth("") == pytest.approx(8, abs=0.15)
    for own in ("red", "?"):
        assert worth(f"C winner {own}\nA ticket red\nB ticket red\n") == worth("")
    assert 5 < worth("C winner red\n") < 6


def test_a_roll_adds_a_pound_on_average_and_the_end_is_the_money():
    record, table = read_record(CASES_FOLDER / "records" / "camel-finish-prizes.txt")
    assert expected_pounds(table.rules) == [table.rules.score(seat) for seat in range(record.seats)]
    assert hints(table.rules, table.names) == []
    rng = Random(4)
    for _ in range(20):
        rules = busy_table(rng, 3, seats=4)
        for seat in range(4):  # clear of the floor at 0
            rules.apply(move_of(FIX_MONEY, seat, 50))
        mean = [0] * 4
        for roll in (move for move in legal(rules) if move & KIND_MASK == ROLL):
            later = after(rules, roll)
            assert later.phase() == RACING or later.over()
            for seat, pounds in enumerate(expected_pounds(later)):
                mean[seat] += pounds / 3 / (3 if move_who(roll) < 5 else 6)
        mean[rules.turn()] -= 1
        assert mean == pytest.approx(expected_pounds(rules))


@pytest.mark.parametrize("lines", ["roll red 1", "start 1:RG 2:B 3:YP 15:K 16:W"])
def test_a_level_without_players_has_no_hints_and_no_pounds(lines):
    rules = parse_record(f"game camel-up\n{lines}\n")[1].rules
    assert hints(rules, []) == expected_pounds(rules) == []


def test_a_real_die_is_spelt_as_any_roll():
    record, table = parse_record(RUNAWAY + "C roll red 1 real\n")
    assert [spelling(table.rules, table.names, move) for move in record.moves[-2:]] == ["roll", "roll"]
