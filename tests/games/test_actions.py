"""Every game's description of its actions, held against what its rules accept."""

import re
from collections import defaultdict
from functools import cache
from itertools import product
from random import Random

import pytest

from pyramid_host._games import GAMES
from pyramid_host._games.actions import copy_of
from pyramid_host._system.errors import InputError
from pyramid_rules import catalog
from pyramid_rules.actions import DICE, HOST, LAST_SEAT, PACKED, PLAYER
from pyramid_rules.camel_up import rules as camel
from pyramid_rules.game import KIND_MASK
from tests.games.tables import NAMES, actions

EVERY_GAME = pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
STEPS = 150
FIX_SHARE = 0.15
# What random play does not reach: the seats, and a record's lines.
RARE = [
    ("sasquatch", 8, ";".join(["Ana sasquatch", *(f"{name} slap" for name in NAMES[1:8])])),
    ("any-dice", 2, "set red d3, blue d3, bag of dice;Ana draw red 1"),
    ("any-dice", 8, "set 8d2;Ana roll 1 1 1 1 2 2 2 2"),
]


def ends(argument, seats):
    values = argument.values(seats)
    return (values[0], values[-1]) if values else ()


@cache
def walk(kind):
    """Random play with fixes, at every level and at the fewest and most seats: each state and its move."""
    rng, steps = Random(1), []
    for table in (actions(*rare) for rare in RARE if rare[0] == kind.slug):
        legal = [0] * table.rules.MOST_LEGAL
        steps.append((table, legal[table.rules.legal(legal) - 1]))
    for index, level in enumerate(kind.levels):
        for seats in (level.fewest_seats, *[level.most_seats] * 3):
            rules = kind.new_rules()
            rules.start(index, seats, level.default_options())
            legal = [0] * rules.MOST_LEGAL
            for _ in range(STEPS if seats else 20):
                table = kind.actions(copy_of(rules), NAMES)
                by_kind = defaultdict(list)
                for move in legal[: rules.legal(legal)]:
                    by_kind[move & KIND_MASK].append(move)
                move = rng.choice(rng.choice([*by_kind.values()] or [[0]]))
                if rng.random() < FIX_SHARE and (fixes := table.fixes()):
                    fix = rng.choice(fixes)
                    move = fix.move([rng.choice(field.values) for field in fix.fields])
                    if not table.refusal(move) and table.word(move).question and rng.random() < 0.8:
                        continue  # most of those cut the game short
                if not rules.apply(move):
                    steps.append((table, move))
    return steps


def accepts(rules, move):
    return move >= 0 and not copy_of(rules).apply(move)


def test_the_host_registers_the_catalogs_games_in_order():
    assert [kind.folder for kind in GAMES.values()] == [entry.folder for entry in catalog.GAMES]


@EVERY_GAME
def test_every_move_made_is_described_and_only_the_dice_send_rolls(kind):
    for table, move in walk(kind):
        action = table.action_of(move)
        values = action.values(move)
        assert action.move(*values) == move
        for value, argument in zip(values, action.arguments, strict=True):
            assert value in argument.values(table.rules.seats())
        assert (action.sender == DICE) == table.rules.is_roll(move)
        assert action.sender != DICE or table.rolls_or_reveals(move)


@EVERY_GAME
def test_no_kind_of_move_is_left_out(kind):
    described = [action.kind for action in kind.actions.ACTIONS]
    assert len(set(described)) == len(described)
    for table, move in walk(kind)[::10]:
        for other in set(range(KIND_MASK + 1)) - set(described):
            assert not accepts(table.rules, other) and not accepts(table.rules, move & ~KIND_MASK | other)


@EVERY_GAME
def test_the_rules_take_both_ends_of_every_range_and_nothing_beyond(kind):
    for action in kind.actions.ACTIONS:
        if PACKED in action.arguments:
            continue
        unseen = {(at, end) for at in range(len(action.arguments)) for end in (0, 1)}
        for step, (table, made) in enumerate(walk(kind)):
            if not unseen and step % 10:
                continue
            rules, seats = table.rules, table.rules.seats()
            limits = [ends(argument, seats) for argument in action.arguments]
            tried = [*product(*limits), *[action.values(made)] * (made & KIND_MASK == action.kind)]
            for values in (list(each) for each in tried if accepts(rules, action.move(*each))):
                for at, (argument, limit) in enumerate(zip(action.arguments, limits, strict=True)):
                    unseen -= {(at, end) for end in (0, 1) if values[at] == limit[end]}
                    for beyond in (limit[0] - 1, limit[1] + 1):
                        wider = [*values[:at], beyond, *values[at + 1 :]]
                        move = action.move(*wider)
                        if action.values(move) == wider:  # or it has spilt into another argument's bits
                            assert not accepts(rules, move), (action.kind, argument.name, beyond)
        assert not unseen, action.kind


@EVERY_GAME
def test_each_of_the_hosts_actions_is_listed_at_some_time_with_words_for_its_values(kind):
    hosts = {
        each.kind for each in kind.actions.ACTIONS if each.sender == HOST and PACKED not in each.arguments
    }
    assert set(kind.actions.FIXES) == hosts
    listed = set()
    for table, _ in walk(kind)[::3]:
        for fix in table.fixes():
            listed.add(fix.action.kind)
            assert all(len(field.words) in (0, len(field.values)) for field in fix.fields)
            named = (argument.highest == LAST_SEAT for argument in fix.action.arguments)
            assert all(field.words for field, is_seat in zip(fix.fields, named, strict=True) if is_seat)
    assert listed == hosts


@EVERY_GAME
def test_every_move_is_told_in_a_sentence_and_every_offer_is_a_players_own(kind):
    for step, (table, move) in enumerate(walk(kind)):
        player, text = table.tell(move)
        assert text.startswith(player or text[:1].upper()) and not re.search(r"\b[A-DS]\d|None|: $", text)
        assert text or not table.after(move).settled()
        for seat in range(table.rules.seats() if step % 25 == 0 else 0):
            for offer in table.weighed(seat):
                assert offer.group and offer.label and not re.search(r"\([A-Z]\d| '", offer.refusal)
                if isinstance(offer.move, int):
                    assert table.action_of(offer.move).sender == PLAYER
                    assert accepts(table.rules, offer.move) == (not offer.refusal)


def test_a_fix_has_named_fields_and_refuses_values_out_of_range():
    table = actions("camel-up", 3, "start 1:RG 2:B 3:YP 15:K 16:W")
    fixes = {fix.action.kind: fix for fix in table.fixes()}
    assert set(fixes) == {
        camel.PLACE,
        camel.FIX_TURN,
        camel.FIX_MONEY,
        camel.FIX_TILE,
        camel.DROP,
        camel.REAL_ROLL,
    }
    money = fixes[camel.FIX_MONEY]
    assert money.fields == (("player", range(3), NAMES[:3]), ("money", range(1000), ()))
    assert table.tell(money.move([1, 9])) == (None, "Fixed: Ben's money, from £3 to £9")
    for values in ([8, 0], [1, 1000], [1]):
        with pytest.raises(InputError):
            money.move(values)


def test_an_unavailable_action_says_why():
    table = actions("camel-up", 3, "start 1:RG 2:B 3:YP 15:K 16:W")
    refusals = {offer.label: offer.refusal for offer in table.weighed(0)}
    assert refusals["Partner with Ben"] == "Partnerships need six or more players."
