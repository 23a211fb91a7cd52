"""The rules of Any dice, through its records."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from pyramid_host._games.any_dice.chances import chances
from pyramid_host._games.any_dice.sets import set_in
from pyramid_host._games.snapshot import as_json
from pyramid_host._records.reader import parse_record
from pyramid_host._records.writer import format_record
from pyramid_host._system.errors import InputError
from pyramid_rules.any_dice import rules as core
from pyramid_rules.any_dice.pool import kept_sum
from pyramid_rules.dice import Dice
from tests.games import tables
from tests.runtimes.test_cores import assert_same_on_both, wrong_move  # noqa: F401
from tests.support import ROOT

CAMELS = "blue d3, green d3, orange d3, yellow d3, white d3, bag of dice"
WORDED = 'red 2d6 faces 1 1 hit=2 "blue skull" green Mäx, white d4, keep lowest 2, -1, called "Übel."'
TOKYO = "6d6 faces 1 2 3 heart claw energy, rolls 3"
ZOMBIES = (
    "green 6d6 faces brain brain brain feet feet shot, yellow 4d6 faces brain brain feet feet shot shot, "
    "red 3d6 faces brain feet feet shot shot shot, draw 3"
)
SETS = [
    TOKYO,
    ZOMBIES,
    "16d2, bag of dice",
    "4d2, draw 4, rolls 2",
    "d2",
    "8d100kh4+99",
    "8d6",
    "2d6 bag",
    CAMELS,
    WORDED,
    "2d3 faces a a b, bag",
]


def played(lines):
    return parse_record("game any-dice\n" + lines.replace(";", "\n"))[1]


def seen(lines):
    return tables.seen("any-dice", played(lines))


def every_way(act):
    """What `act(dice)` gives for each way in which its draws can fall, with that way's exact chance."""

    class Scripted:
        def __init__(self, script):
            self.left = iter(script)

        def below(self, count):
            if (value := next(self.left, None)) is None:
                raise LookupError(count)
            return value

    found, ways = Counter(), [((), Fraction(1))]
    while ways:
        script, chance = ways.pop()
        try:
            found[act(Scripted(script))] += chance
        except LookupError as short:
            ways += [((*script, value), chance / short.args[0]) for value in range(short.args[0])]
    return found


def throws(lines, count=1, of=lambda rules: tuple(map(rules.face, range(rules.count())))):
    rules = played(lines).rules
    start = rules.state[:]

    def act(dice):
        rules.state[:] = start
        results = []
        while len(results) < count:
            assert not rules.apply(rules.roll(dice))
            results += [of(rules)] * rules.settled()
        return tuple(results) if count > 1 else results[0]

    return every_way(act)


def evenly(outcomes):
    outcomes = list(outcomes)
    return {outcome: Fraction(times, len(outcomes)) for outcome, times in Counter(outcomes).items()}


def test_every_face_of_every_die_is_equally_likely():
    for sides in range(2, 101):
        assert throws(f"set d{sides}") == evenly(product(range(1, sides + 1)))


def test_dice_fall_independently_and_held_ones_stay():
    assert throws("set d4, d6, d3") == evenly(product(range(1, 5), range(1, 7), range(1, 4)))
    held = "set 3d100, d2, d100, d3;roll 7 8 9 1 50 1;hold 1 2 3 5"  # a throw of two moves
    assert throws(held) == evenly((7, 8, 9, a, 50, b) for a in (1, 2) for b in (1, 2, 3))


def test_like_faces_count_as_often_as_the_die_has_them():
    assert throws("set d6 faces a b a c a b") == evenly([(1,), (2,), (1,), (4,), (1,), (2,)])


def test_a_bag_gives_each_result_that_is_left_equally_often_and_refills_only_when_empty():
    left = list(product(range(1, 7), repeat=2))
    Random(1).shuffle(left)
    lines = "set 2d6 bag"
    while left:
        assert throws(lines) == evenly(left)
        lines += ";draw {} {}".format(*left.pop())
    assert len(throws(lines)) == 36
    orders = throws("set d4 faces a a b c, bag", 4, lambda rules: rules.face(0))
    assert orders == evenly(order for order in product((1, 3, 4), repeat=4) if sorted(order) == [1, 1, 3, 4])


def test_a_bag_of_dice_gives_each_die_that_is_left_and_each_of_its_faces_equally_often():
    def drawn(rules):
        return rules.drawn_die(), rules.total()

    assert throws(f"set {CAMELS}", of=drawn) == evenly(product(range(5), (1, 2, 3)))
    lines = f"set {CAMELS};draw green 2;draw white 1"
    assert throws(lines, of=drawn) == evenly(product((0, 2, 3), (1, 2, 3)))
    assert len(throws(lines + ";draw blue 1;draw orange 1;draw yellow 3", of=drawn)) == 15


@pytest.mark.parametrize("line", ["4d4kh3", "2d20kl1-2", "2d6 bag", "d4, d8, bag of dice, +1", WORDED])
def test_the_chart_expects_just_what_the_rules_roll(line):
    rules = played(f"set {line}").rules
    totals = throws(f"set {line}", of=core.Rules.total)
    assert chances(set_in(rules)) == totals
    assert (rules.least(), rules.most()) == (min(totals), max(totals)) and rules.bars() <= 16


def test_a_pool_of_any_size_keeps_the_highest_or_the_lowest():
    dice = Dice(b"pool")
    faces = [dice.below(30) for _ in range(40)]
    assert kept_sum(faces, 40, 7, False) == sum(sorted(faces)[-7:])
    assert kept_sum(faces, 40, 39, True) == sum(faces) - max(faces)


def test_holds_last_for_the_turn_and_only_whole_throws_are_charted():
    lines = "set 3d6+1;roll 1 2 3;hold 1 3;roll 6"
    table = seen(lines)
    assert [(die.face.value, die.held) for die in table.dice] == [(1, True), (6, False), (3, True)]
    assert (table.total, table.rolls) == (11, 2)
    assert [(bar.lowest, bar.rolled) for bar in table.chart if bar.rolled] == [(7, 1)]
    again = seen(lines + ";hold 1 2 3;roll 4 4 4")
    assert (again.rolls, any(die.held for die in again.dice)) == (3, False)
    assert seen(lines + ";next;roll 2,2,2").rolls == 1


@pytest.mark.parametrize(("rule", "winners"), [("highest", ("Cho",)), ("lowest", ("Ana", "Ben"))])
def test_scores_turns_and_winners(rule, winners):
    lines = f"rule wins {rule};Ana score -5;Ben next;Cho score 1,200;Ben add -5;fix turn Cho;Cho next;end"
    table = tables.seen("any-dice", tables.played("any-dice", 3, lines))
    assert (table.scores, table.winners) == ({"Ana": -5, "Ben": -5, "Cho": 1200}, winners)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("Ana roll 3", "the dice come first"),
        ("set 9d6", "1 to 8 dice, not 9"),
        ("set 5d6, 4d8", "1 to 8 dice, not 9"),
        ("set d101", "from 2 to 100"),
        ("set 2d6+100", "at most 99"),
        ("set 2d6, keep highest 2", "keep some and drop some"),
        ("set 4d6 bag", "these dice have 1,296"),
        ("set d6 bag of dice", "needs several"),
        ("set 2d2 faces a b, keep highest", "only faces with numbers"),
        ("set d3 faces a b", "face 3 of 3"),
        ("set d2 faces 1 1000", "from -99 to 999"),
        ("set two dice", "expected dice such as 2d6, not 'two dice'"),
        ("set d100 faces " + " ".join(f"word{n}" for n in range(100)), "parts of the device's 200"),
        ("set 2d6;Ana roll 3", "2, not 1"),
        ("set 2d6;Ana roll 3 7", "from 1 to 6, not '7'"),
        ("set d2 faces heads tails;Ana roll tials", "did you mean 'tails'"),
        ("set 2d6;Ben roll 3 4", "it is Ana's turn"),
        ("set 2d6;Ana hold 1", "after a roll of this turn"),
        ("set 2d6;Ana roll 1 1;Ana next;Ben hold 1", "after a roll of this turn"),
        ("set 2d6 bag;Ana roll 1 2", "the line is 'draw'"),
        ("set 2d6 bag;Ana draw 1 2;Ana draw 1 2", "already out of the bag"),
        (f"set {CAMELS};Ana draw blue 1;Ana draw blue 2", "already out of the bag"),
        ("set 2d6 bag;refill", "nothing is out"),
        ("Ana score 99999;Ana add 1", "within 99,999"),
        ("end;Ana score 1", "already over"),
        ("set d6;title Late", "belongs in the header"),
    ],
)
def test_a_wrong_line_is_refused_with_its_reason(lines, message):
    assert message in tables.refusal("any-dice", 2, lines)


def test_only_any_dice_takes_a_title_so_elsewhere_it_is_still_a_name():
    assert parse_record("game camper-damper\nplayers Title Ben\ndice 1 1 1\nTitle pass")[0].moves
    with pytest.raises(InputError, match="line 2"):
        parse_record("game camper-damper\ntitle Ours")


def random_game(line, seats, rng, wrong_share):
    record, table = parse_record(f"game any-dice\n{'players A B' * bool(seats)}\nset {line}")
    rules, dice, room = table.rules, Dice(line.encode()), [0] * core.Rules.MOST_LEGAL
    tried = list(record.moves)
    for _ in range(60):
        count = rules.legal(room)
        move = (
            rng.choice([rules.roll(dice), rng.choice(room[:count][-4:])]) if rules.chosen() and count else 0
        )
        tried.append(wrong_move(rng, tried) if rng.random() < wrong_share else move)
        before = rules.state[:]
        if rules.apply(tried[-1]):
            assert rules.state == before
        else:
            record.moves.append(tried[-1])
    return record, tried


@pytest.mark.parametrize("line", SETS)
def test_a_game_is_written_in_words_and_reads_back(line):
    for seats in (0, 2):
        record, _ = random_game(line, seats, Random(seats), 0)
        text = format_record(record)
        assert parse_record(text)[0].moves == record.moves
        assert not re.search(
            "^move", "\n".join(text.splitlines()[:-2]), re.M
        )  # the last throw may be half made


def test_a_description_with_any_bit_wrong_is_refused_or_still_reads_back_and_draws():
    rng, accepted = Random(1), 0
    good = parse_record(f"game any-dice\nset {WORDED}")[0].moves
    for _ in range(150):
        moves = list(good)
        moves[rng.randrange(1, len(moves))] ^= 1 << rng.randrange(5, 30)
        try:
            record, table = parse_record("game any-dice\n" + "\n".join(f"move {move}" for move in moves))
        except InputError:
            continue
        record.moves.append(table.rules.roll(Dice(b"")))
        assert not table.rules.apply(record.moves[-1])
        assert parse_record(format_record(record))[0].moves == record.moves
        assert json.dumps(as_json(tables.seen("any-dice", table))) and tables.pictured("any-dice", table)
        accepted += 1
    assert 50 < accepted < 150


@pytest.mark.parametrize(
    "word", ["bag", "faces", "d6", "-", "a.", "a,", "#1", 'a"b', "+", "1.", "red x", "骰"]
)
def test_any_word_can_be_a_face_a_name_or_a_title(word):
    quoted = '"' + word.replace('"', '\\"') + '"'
    text = f"set {quoted} d2 faces x {quoted}, other d2, bag of dice, called {quoted};draw {quoted} {quoted}"
    record, table = parse_record("game any-dice\n" + text.replace(";", "\n"))
    assert table.title() == word == tables.seen("any-dice", table).dice[0].face.text
    assert "move" not in format_record(record)


def test_every_kind_of_set_plays_the_same_on_32_bits_with_the_heap_locked(assert_same_on_both):  # noqa: F811
    games = [(1, 2, 0, random_game(line, 2, Random(1), 0.15)[1]) for line in SETS]
    assert_same_on_both("pyramid_rules.any_dice", games)


def test_the_guide_s_record():
    text = re.search(r"```\n(game any-dice.*?)```", (ROOT / "docs/reference/moves.md").read_text(), re.S)[1]
    assert tables.seen("any-dice", parse_record(text)[1]).scores == {"Ana": 25, "Ben": 14}
