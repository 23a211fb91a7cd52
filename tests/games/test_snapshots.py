"""Every game's snapshot is plain data at every step, and holds what a picture of the table needs."""

import json
from random import Random

import pytest
from rich.markup import render

from pyramid_host._games import DEALT_GAMES, GAMES, level_word
from pyramid_host._games.snapshot import as_json
from pyramid_host._records.record import Record
from pyramid_rules.game import KIND_BITS
from tests.games.tables import NAMES, deal, played, seen

LEVELS = [
    pytest.param(kind, index, id=f"{kind.slug}-{level_word(level)}")
    for kind in GAMES.values()
    for index, level in enumerate(kind.levels)
]


def through_json(snapshot):
    """Fails unless JSON carries the snapshot whole, which it would not with a number for a key."""
    plain = as_json(snapshot)
    assert json.loads(json.dumps(plain)) == plain
    return plain


@pytest.mark.parametrize(("kind", "level"), LEVELS)
def test_after_any_accepted_move_a_snapshot_is_json_and_can_be_drawn_and_told(kind, level):
    entry, rng = kind.levels[level], Random(level)
    accepted = 0
    for seats in (entry.fewest_seats, entry.most_seats) * 2:
        table = Record(kind.slug, level, seats, entry.default_options(), NAMES).begin()
        rules, room = table.rules, [0] * table.rules.MOST_LEGAL
        before = seen(kind.slug, table)
        assert through_json(before)["level"] == level_word(entry)
        for _ in range(200):
            stray = rng.randrange(16) | rng.getrandbits(rng.choice((0, 3, 8))) << KIND_BITS  # often a fix
            move = rng.choice([stray, rng.choice(room[: rules.legal(room)] or [stray])])
            if rules.apply(move):
                continue
            accepted += 1
            after = seen(kind.slug, table)
            assert through_json(after)["players"] == NAMES[: rules.seats()]
            assert render("\n".join([kind.picture(after), *kind.outcome(move, before, after).lines])).plain
            before = after
    assert accepted > 50


@pytest.mark.parametrize("kind", DEALT_GAMES.values(), ids=DEALT_GAMES)
def test_a_dealt_snapshot_is_json_extends_that_of_the_rules_and_is_not_changed_by_later_play(kind):
    dealer = deal(kind.slug, 4)
    kept = []
    while not dealer.finished():
        dealer.choose(dealer.random_choice())
        viewer = (None, 0, 1, 2, 3)[len(kept) % 5]
        snapshot = dealer.snapshot(viewer)
        plain = through_json(snapshot)
        assert as_json(kind.snapshot(dealer.rules, dealer.names, viewer)).items() <= plain.items()
        kept.append((snapshot, json.dumps(plain)))
    assert kept[-1][0].over
    assert all(json.dumps(as_json(snapshot)) == text for snapshot, text in kept)


def after(game, seats, lines, viewer=None):
    return as_json(seen(game, played(game, seats, lines), viewer))


def test_camel_up_in_the_middle_and_at_the_end_of_a_leg():
    lines = "start 1:RG 2:B 3:YP 15:K 16:W;Ana ticket red;Ben tile 4 -;Cho loser blue;Ana roll red 3"
    table = after("camel-up", 3, lines, viewer=2)
    assert table["course"]["stacks"][1] == {"space": 3, "camels": ["red", "green", "yellow", "purple"]}
    assert table["course"]["tiles"] == [{"space": 4, "cheers": False, "owner": "Ben"}]
    assert table["course"]["dice_in"] == ["green", "blue", "yellow", "purple", "grey"]
    assert table["dice_out"] == [{"die": "red", "colour": "red", "steps": 3}]
    assert [ticket["value"] for ticket in table["tickets_left"] if ticket["colour"] == "red"] == [3, 2, 2]
    assert [held["cards_in_hand"] for held in table["holdings"]] == [5, 5, 4]
    assert table["finish_cards"] == [{"pile": "loser", "owner": "Cho", "colour": "blue", "paid": None}]
    assert table["hand"] == ["red", "green", "yellow", "purple"]
    assert (table["last_roll"]["player"], table["last_roll"]["run"]["tile_owner"]) == ("Ana", "Ben")

    lines += ";Ben roll white 1;Cho roll blue 3;Ana roll purple 3;Ben roll yellow 2"
    assert after("camel-up", 3, lines.partition(";Cho roll")[0])["dice_out"][1]["die"] == "grey"
    table = after("camel-up", 3, lines + ";Cho ticket blue")
    assert (table["last_roll"], table["dice_out"], table["last_leg"]["first"]) == (None, [], "purple")
    assert [(paid["on_others"], paid["change"]) for paid in table["last_leg"]["payments"]] == [
        (-1, 1),
        (0, 2),
        (0, 1),
    ]


def test_camper_damper_keeps_a_die_apart_from_the_need():
    food = after("camper-damper", 5, "dice 3 1 1;Ana place food;Ben buy food")["supplies"][0]
    assert (food["die"], food["need"], food["cards"]["Ana"], food["store_card_owner"]) == (3, 2, 1, "Ben")


def test_sasquatch_has_the_slaps_and_their_times():
    race = after("sasquatch", 4, "Ana sasquatch;Cho slap 300 ms;Dee slap 301.25 ms;Ben slap")["last_race"]
    assert [tuple(slap.values()) for slap in race["slaps"]] == [
        ("Cho", 300, None),
        ("Dee", 301.25, 1.25),
        ("Ben", None, None),
    ]
    assert (race["opener"], race["loser"], race["taker"]) == ("Ana", "Ben", None)


def test_bikepacking_has_the_roll_and_whom_it_passed_by():
    table = after("bikepacking", 3, "Ana roll 1 2;Ben stop;Cho roll 6 4")
    assert (table["roller"], table["dice"]) == ("Cho", [6, 4])
    assert [line["missed_turn"] for line in table["sheet"]] == [False, True, False]
