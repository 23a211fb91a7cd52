import json
from collections import Counter
from fractions import Fraction
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from pyramid_host._games.camel_up.analysis.chances import leg_odds
from pyramid_host._games.camel_up.position import parse_position
from pyramid_rules.camel_up import odds_search
from pyramid_rules.camel_up.odds import WHOLE, Solver, thousandths
from pyramid_rules.camel_up.rules import ROLL, TILE, move_of
from pyramid_rules.camel_up.track import FIRST, LAST, SECOND
from pyramid_rules.dice import Dice
from pyramid_rules.game import KIND_MASK, NOBODY
from tests.games.camel_up.odds import on_micropython, plain
from tests.games.camel_up.odds.positions import CASES, CROWDED, START, random_position, rules_at

PLACES = (FIRST, SECOND, LAST)
FOUR_DICE = "5:RB 6:P 7:KWGY 3:+ 9:- dice=RGPX"


def odds_of(text):
    return leg_odds(parse_position(text)).facts()


def solved(solver, rules):
    solver.follow(rules)
    while not solver.solve():
        pass
    return [solver.exact(place, racer) for place in PLACES for racer in range(5)] + [solver.race_ends()]


def expected(case):
    chances = [chance for place in ("first", "second", "last") for chance in case[place].values()]
    return [Fraction(chance) * WHOLE for chance in (*chances, case["race_ends"])]


def ranking(rules):
    racers = [rules.behind(NOBODY)]
    while len(racers) < 5:
        racers.append(rules.behind(racers[-1]))
    return {FIRST: racers[0], SECOND: racers[1], LAST: racers[4]}


@pytest.mark.parametrize("position", CASES)
def test_case(position):
    assert odds_of(position) == CASES[position]


@pytest.mark.parametrize("runtime", ["unix_micropython", "wasm_micropython"])
def test_micropython_matches_every_case_and_samples_alike_with_the_heap_locked(runtime, request):
    states = [rules_at(position).state for position in CASES]
    script = Path(on_micropython.__file__)
    answers = json.loads(
        request.getfixturevalue(runtime).run(script, files={"states.json": json.dumps(states)})
    )
    assert [answer[:16] for answer in answers] == [expected(case) for case in CASES.values()]
    assert answers == list(on_micropython.answers(states))


def test_viper_agrees_on_random_positions(unix_micropython):
    rng = Random(1)
    states = [rules_at(random_position(rng, dice)).state for dice in (2, 3, 4) * 60 + (5,) * 20 + (6,) * 4]
    output = unix_micropython.run(Path(on_micropython.__file__), files={"states.json": json.dumps(states)})
    assert json.loads(output) == list(on_micropython.answers(states))


@pytest.mark.parametrize(("dice", "count"), [(2, 300), (3, 300), (4, 150), (5, 15), (6, 1)])
def test_random_positions_match_the_plain_enumeration(dice, count):
    rng = Random(dice)
    for _ in range(count):
        position = random_position(rng, dice)
        assert odds_of(position) == plain.leg_odds(position), position


def test_a_crowded_full_leg_matches_the_plain_enumeration():
    assert odds_of(CROWDED[0]) == plain.leg_odds(CROWDED[0])


def by_the_core(rules, weight, tally):
    moves = [0] * rules.MOST_LEGAL
    count = rules.legal(moves)
    rolls = [move for move in moves[:count] if move & KIND_MASK == ROLL]
    dice = 6 - rules.dice_out().bit_count()
    before = rules.state[:]
    for roll in rolls:
        share = weight / dice / (3 if roll >> 5 & 7 < 5 else 6)
        assert not rules.apply(roll)
        if rules.leg_over():
            tally.update(dict.fromkeys(ranking(rules).items(), share))
            tally["ends"] += share * rules.over()
        else:
            by_the_core(rules, share, tally)
        rules.state[:] = before


def test_the_search_moves_camels_as_the_core_does():
    rng = Random(7)
    solver = Solver()
    for dice in (2, 3) * 100 + (4,) * 15:
        position = random_position(rng, dice)
        tally = Counter()
        by_the_core(rules_at(position), Fraction(WHOLE), tally)
        wanted = [tally[place, racer] for place in PLACES for racer in range(5)] + [tally["ends"]]
        assert solved(solver, rules_at(position)) == wanted, position


class Checked(list):
    """What viper takes on trust: no index is negative, and each value fits its cell on every runtime."""

    def __init__(self, values, limit):
        super().__init__(values)
        self.limit = limit

    def __getitem__(self, index):
        assert index >= 0
        return super().__getitem__(index)

    def __setitem__(self, index, value):
        assert index >= 0 and 0 <= value < self.limit
        super().__setitem__(index, value)


def test_the_loops_stay_inside_their_tables():
    solver = Solver()
    solver._cells = Checked(solver._cells, 2**30)
    solver._routes = Checked(solver._routes, 256)
    rng = Random(2)
    edges = [
        "1:KRGBYPW 2:-",
        "16:WKRGBYP 15:- dice=RGBX",
        "3:KWRGBYP 2:+ dice=RGBX",
        "13:RGBYPKW 16:+ dice=RGBX",
    ]
    for position in edges + [random_position(rng, dice) for dice in (2, 3, 4) * 25]:
        assert sum(solved(solver, rules_at(position))[:15]) == 3 * WHOLE
        solver.sample_races()


def test_the_table_of_orders_counts_the_ways_to_interleave_four_moves():
    pairs = ((2, 3), (1, 3), (0, 3), (1, 2), (0, 2), (0, 1))
    for links, count in enumerate(odds_search.ORDERS):
        touching = [pair for bit, pair in enumerate(pairs) if links >> bit & 1]
        assert count == sum(all(order[a] < order[b] for a, b in touching) for order in permutations(range(4)))


@pytest.mark.parametrize("frames", [5, 7])
def test_the_answer_does_not_depend_on_the_slices_or_on_sampling_between_them(frames, monkeypatch):
    monkeypatch.setattr(Solver, "_frames_a_slice", frames)
    position = "14:R 15:GP 16:KWBY dice=RGBYPX"
    solver = Solver()
    solver.follow(rules_at(position))
    while not solver.solve():
        solver.sample_races()
    assert solver.races > 100
    assert solved(solver, rules_at(position)) == expected(CASES[position])


@pytest.mark.parametrize(
    "move", [move_of(ROLL, 0, 2), move_of(ROLL, 5, 1), move_of(TILE, 1, 4), move_of(TILE, 0, 4)]
)
def test_a_move_cancels_the_work_under_way(move):
    rules = rules_at(START + " dice=RGBYX")
    solver = Solver()
    solver.follow(rules)
    assert not solver.solve()
    solver.sample_races()
    assert not rules.apply(move)
    assert solved(solver, rules) == solved(Solver(), rules)
    assert solver.races == 0


def test_work_is_kept_while_the_position_stands():
    solver = Solver()
    solved(solver, rules_at(FOUR_DICE))
    solver.follow(rules_at(FOUR_DICE))
    assert solver.solved
    solver.follow(rules_at(FOUR_DICE.replace("9:-", "9:+")))
    assert not solver.solved


def test_sampled_legs_approach_the_exact_odds():
    rng = Random(3)
    solver = Solver()
    for dice in (2, 3, 4, 5) * 4:
        rules = rules_at(random_position(rng, dice))
        solver.follow(rules)
        while solver.legs < 3000:
            solver.sample_legs(100)
        sampled = [solver.leg_chance(place, racer) for place in PLACES for racer in range(5)]
        for estimate, exact in zip(sampled, solved(solver, rules), strict=False):
            assert abs(estimate - 1000 * exact / WHOLE) < 40  # over four standard errors
            assert exact or not estimate


@pytest.mark.parametrize("position", ["9:RP 10:KB 11:GY 15:W 12:- dice=RBYX", "4:KRG 5:WB 7:YP 8:+ dice=GYX"])
def test_sampled_races_agree_with_races_played_by_the_core(position):
    races = 3000
    rules = rules_at(position)
    solver = Solver()
    solver.follow(rules)
    while solver.races < races:
        solver.sample_races()
    before = rules.state[:]
    dice = Dice(b"races")
    played = Counter()
    for _ in range(races):
        rules.state[:] = before
        while not rules.over():
            rules.apply(rules.roll(dice))
        played.update(ranking(rules).items())
    for place in PLACES:
        for racer in range(5):
            assert abs(solver.finishes(place, racer) - played[place, racer]) < 0.045 * races


def test_only_never_is_0_and_only_always_1000():
    assert [thousandths(count, WHOLE) for count in (0, 1, WHOLE // 2, WHOLE - 1, WHOLE)] == [
        0,
        1,
        500,
        999,
        1000,
    ]
