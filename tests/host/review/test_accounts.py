"""The named parts add up to the money, and luck is fair."""

from dataclasses import replace
from statistics import fmean, stdev

import pytest

from pyramid_host._games.camel_up.analysis.accounts import PARTS, accounts_of
from pyramid_host._games.camel_up.analysis.moves import is_card, is_roll, steps_of
from pyramid_host._records.reader import parse_record
from pyramid_rules.camel_up.rules import ROLL, move_who
from pyramid_rules.camel_up.track import RACERS
from pyramid_rules.game import KIND_MASK
from tests.host.review.games import NEAR_THE_END, SIX, THREE, first, wild_game


def accounts(game):
    return accounts_of(parse_record(game)[0] if isinstance(game, str) else game, lambda at: None)


def mean_luck(record):
    """By seat, over every face that the next roll may show."""
    rules = list(steps_of(record))[-1].after
    legal = [0] * rules.MOST_LEGAL
    faces = [move for move in legal[: rules.legal(legal)] if move & KIND_MASK == ROLL]
    weights = [2 if move_who(face) < RACERS else 1 for face in faces]
    lucks = [
        [
            each.luck_by_roll[len(record.moves)]
            for each in accounts(replace(record, moves=[*record.moves, face]))
        ]
        for face in faces
    ]
    return [fmean(column, weights) for column in zip(*lucks, strict=True)], max(map(max, lucks))


@pytest.mark.parametrize("seats", range(3, 9))
def test_the_parts_add_up_to_the_final_money(seats):
    for seed in range(3):
        record = wild_game(seed + 10 * seats, seats, fixes=0.1 * seed, face_down=0.4 * seed)
        end = list(steps_of(record))[-1].after
        for seat, account in enumerate(accounts(record)):
            assert sum(account.parts.values()) == pytest.approx(end.score(seat), abs=1e-9)
            assert account.prospects[-1] == account.money == end.score(seat)
            assert account.parts["luck"] == pytest.approx(sum(account.luck_by_roll.values()))
            assert account.parts["floor"] >= 0 and (seed or not account.parts["fixes"])


def test_the_parts_add_up_wherever_a_record_stops():
    record = wild_game(4, 6, fixes=0.1, face_down=0.7)
    for count in (0, 1, 20, *range(len(record.moves) - 12, len(record.moves))):
        for account in accounts(first(record, count)):
            assert sum(account.parts.values()) == pytest.approx(account.prospects[-1], abs=1e-9)


def test_a_rolls_luck_averages_exactly_zero_over_its_faces():
    whole = wild_game(2, 6)
    record = replace(whole, moves=[move for move in whole.moves if not is_card(move)])
    rules = record.begin().rules  # with the cards gone the turns differ, so some actions are refused
    record.moves = [move for move in record.moves if not rules.apply(move)]
    rolls = [at for at, move in enumerate(record.moves) if is_roll(move)]
    swings = []
    for at in (*rolls[:6], rolls[-1]):
        means, swing = mean_luck(first(record, at))
        assert means == pytest.approx([0] * 6, abs=1e-9)
        swings.append(swing)
    assert max(swings) > 1


@pytest.mark.parametrize("bet", ["ticket red", "ticket purple", "tile 4 -", "roll green 1"])
def test_a_partners_share_of_a_roll_is_not_luck(bet):
    others = "".join(f"{name} ticket blue\n" for name in ("Cho", "Dev", "Eve", "Fay"))
    record = parse_record(f"{SIX}Ana {bet}\nBen partner Ana\n{others}")[0]
    assert mean_luck(record)[0] == pytest.approx([0] * 6, abs=1e-9)


def test_with_finish_cards_it_averages_zero_within_the_sampling():
    record = parse_record(NEAR_THE_END + "Ana winner red\nBen winner red\nCho loser blue\n")[0]
    means, swing = mean_luck(record)
    assert means == pytest.approx([0] * 3, abs=0.25) and swing > 1


@pytest.mark.long
def test_luck_averages_zero_over_many_games():
    games = [accounts(wild_game(seed, 6, face_down=0.3)) for seed in range(500)]
    by_seat = [[game[seat].parts["luck"] for game in games] for seat in range(6)]
    for lucks in (*by_seat, [fmean(game) for game in zip(*by_seat, strict=True)]):
        assert stdev(lucks) > 1
        assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


def test_a_fix_is_neither_choice_nor_luck():
    ana, ben, _ = accounts(THREE + "Ana ticket red\nfix money Ben 10\nfix camel red 12\n")
    assert ben.parts == dict.fromkeys(PARTS, 0) | {"start": 3, "fixes": 7}
    assert ana.parts["fixes"] > 3 and ana.parts["luck"] == 0


def test_a_rivals_tile_and_an_earlier_card_are_told_apart_from_luck():
    ana, ben, _ = accounts(THREE + "Ana ticket purple\nBen tile 4 -\n")
    assert ana.parts["rivals"] < -0.1 and ben.parts["choices"] > 0.5 and ana.parts["luck"] == 0


def test_debts_that_are_let_off_are_the_floor():
    bets = "fix money Ana 0\nAna ticket blue\nBen ticket red\nCho ticket red\nAna winner blue\n"
    ana, ben, _ = accounts(NEAR_THE_END + bets + "Ben roll red 1\n")
    assert (ana.parts["floor"], ana.money, ben.parts["floor"]) == (2, 0, 0)


def test_a_drop_gives_up_the_open_bets():
    ana, _, _ = accounts(THREE + "Ana ticket purple\ndrop track\nroll red 1\n")
    assert ana.parts["fixes"] == pytest.approx(-ana.parts["choices"]) and ana.parts["choices"] > 1
    assert ana.prospects[-1] == ana.money == 3
