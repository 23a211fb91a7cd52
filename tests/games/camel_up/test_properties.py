"""Seeded whole games: the core against the plain model, and what holds of any move."""

from collections import Counter
from random import Random

import pytest

from pyramid_host._games.camel_up.position import COLOURS, Position
from pyramid_host._games.camel_up.start import place_moves, start_moves
from pyramid_host._records.reader import parse_record
from pyramid_host._records.record import Record
from pyramid_host._records.story import story
from pyramid_host._records.writer import format_record
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.bets import FACE_DOWN
from pyramid_rules.camel_up.rules import Rules, move_of
from pyramid_rules.dice import Dice
from tests.games.camel_up.reference import Reference

NAMES = ["Ana", "Ben", "Cho", "Dee", "Eli", "Fay", "Gus", "Hal"]


def encode(action):
    match action:
        case "roll", colour, steps:
            return move_of(core.ROLL, COLOURS.index(colour), steps)
        case "ticket", colour:
            return move_of(core.TICKET, COLOURS.index(colour), 0)
        case "tile", space, sign:
            return move_of(core.TILE, sign == "+", space)
        case "partner", seat:
            return move_of(core.PARTNER, seat, 0)
        case "reveal", colour:
            return move_of(core.REVEAL, COLOURS.index(colour), 0)
    pile, colour = action
    return move_of(core.CARD, FACE_DOWN if colour == "?" else COLOURS.index(colour), pile == "loser")


def legal(rules):
    moves = [0] * rules.MOST_LEGAL
    return moves[: rules.legal(moves)]


def crowded_start(rng):
    """Crazy camels among the racers, which rolled starts reach only late."""
    lowest = rng.randint(1, 13)
    position = Position()
    for camel in rng.sample(range(7), 7):
        position.stacks.setdefault(lowest + rng.randrange(4), []).append(camel)
    return position


def any_move(rng):
    return move_of(rng.randrange(16), rng.randrange(8), rng.choice((0, 1, 2, rng.randrange(36))))


@pytest.mark.parametrize("seats", range(3, 9))
def test_the_core_agrees_with_the_plain_model(seats):
    rng, dice, rules = Random(seats), Dice(bytes([seats])), Rules()
    for game in range(80):
        house_rule = game % 2
        rules.start(core.REFEREE, seats, house_rule)
        for move in start_moves(crowded_start(rng)) if game % 4 else [rules.roll(dice)]:
            assert rules.apply(move) == 0
        stacks = {at: [COLOURS[camel] for camel in stack] for at, stack in Position.of(rules).stacks.items()}
        model = Reference(seats, stacks, (5, 4, 3, 2) if house_rule else (5, 3, 2, 2))
        while actions := model.actions():
            offered = sorted(map(encode, actions))
            assert sorted(legal(rules)) == offered
            stray = move_of(rng.randint(core.ROLL, core.REVEAL), rng.randrange(8), rng.randrange(18))
            assert stray in offered or rules.apply(stray)
            kind = rng.choice(sorted({action[0] for action in actions}))
            action = rng.choice([action for action in actions if action[0] == kind])
            model.play(action)
            assert rules.apply(encode(action)) == 0
            assert str(Position.of(rules)) == model.position()
            assert [rules.score(seat) for seat in range(seats)] == model.money
            assert rules.turn() == (-1 if model.race_over else model.turn)
            assert rules.over() == model.over()
        assert [rules.won(seat) for seat in range(seats)] == [
            money == max(model.money) for money in model.money
        ]


def wild_game(seed):
    """A record of legal moves mixed with whatever fixes the rules let through, checked move by move."""
    rng, dice = Random(seed), Dice(b"%d" % seed)
    level = min(seed % 5, core.REFEREE)
    seats = rng.randint(3, 8) if level == core.REFEREE else 0
    record = Record("camel-up", level, seats, rng.randrange(2) if level else 0, NAMES[:seats])
    rules = record.begin().rules
    for _ in range(rng.choice((6, 300))):
        before = rules.state[:]
        options = legal(rules)
        move = rng.choice((any_move(rng), any_move(rng), rng.choice(options or [0]), rules.roll(dice)))
        if move & 31 == core.DROP and rng.random() < 0.8:
            continue
        if rules.apply(move):
            assert move not in options
            assert rules.state == before
        else:
            record.moves.append(move)
            position = Position.of(rules)
            assert not position.stacks.keys() & position.tiles.keys()
            assert all(list(map(rules.height, s)) == list(range(len(s))) for s in position.stacks.values())
            if rules.level() == core.TRACK and rules.phase() == core.RACING:
                assert rules.open_spaces() == position.rules().open_spaces()
            if rules.seats() and rules.phase() == core.RACING:
                assert {rules.tile_of(seat) for seat in range(seats)} - {0} == position.tiles.keys()
    return record, rules


def test_a_refused_move_changes_nothing_and_the_rest_read_back_exactly():
    kinds = Counter()
    for seed in range(150):
        record, rules = wild_game(seed)
        again, table = parse_record(format_record(record))
        assert again == record
        assert table.rules.state == rules.state
        assert len(list(story(record))) > len(record.moves) - 7
        kinds.update(move & 31 for move in record.moves)
    assert kinds.keys() == set(range(core.ROLL, core.REAL_ROLL + 1))


@pytest.mark.parametrize("move", [0, -1, -255, 31, 2**30 - 1, 2**30 + 1, 2**70 + 3, -(2**40) + 1, 7 - 2**20])
@pytest.mark.parametrize("level", range(3))
def test_any_integer_is_refused_cleanly(level, move):
    rules = Rules()
    rules.start(level, 4 if level == core.REFEREE else 0, 0)
    for _ in range(2):
        before = rules.state[:]
        assert rules.apply(move)
        assert rules.state == before
        rules.apply(rules.roll(Dice(b"")))


def test_every_rolled_start_is_the_move_that_its_position_reads_as():
    rules, dice = Rules(), Dice(b"starts")
    for _ in range(300):
        rules.start(core.TRACK, 0, 0)
        move = rules.roll(dice)
        rules.apply(move)
        assert start_moves(Position.of(rules)) == [move]


def test_a_start_entered_in_any_order_reads_back_exactly():
    record = Record("camel-up", core.TRACK, 0, 0, [], place_moves([(16, [5]), (1, [2, 0]), (16, [6])]))
    record.moves += place_moves([(2, [1, 3, 4])])
    assert "place 16:K 1:BR 16:W 2:GYP\n" in format_record(record)
    assert parse_record(format_record(record))[0] == record
