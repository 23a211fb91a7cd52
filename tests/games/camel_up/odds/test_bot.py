from random import Random

import pytest

from pyramid_host._games.camel_up.position import parse_position
from pyramid_host._lineup import Lineup
from pyramid_rules.camel_up.bets import FACE_DOWN, LOSER, WINNER
from pyramid_rules.camel_up.bot import Bot, ticket_payout
from pyramid_rules.camel_up.odds import Solver
from pyramid_rules.camel_up.rules import (
    BLUE,
    CARD,
    FIX_TURN,
    GREEN,
    PARTNER,
    PLACE,
    PURPLE,
    RED,
    REFEREE,
    ROLL,
    TICKET,
    TILE,
    YELLOW,
    Rules,
    move_of,
)
from pyramid_rules.game import KIND_MASK
from tests.games.camel_up.odds.positions import random_position

RUNAWAY = "1:R 3:GB 4:Y 15:P 16:KW"
SPREAD = "1:R 2:G 3:B 4:Y 8:P 16:KW"


def table(position, *moves, seats=4):
    """A refereed game with the camels so placed, and seat 0 to move after these moves."""
    rules = Rules()
    rules.start(REFEREE, seats, 0)
    for space, stack in parse_position(position).stacks.items():
        for camel in stack:
            assert not rules.apply(move_of(PLACE, camel, space))
    for move in (*moves, move_of(FIX_TURN, 0, 0)):
        assert not rules.apply(move)
    return rules


def decided(rules, exact_from=3):
    bot = Bot(rules, Solver(), 100, exact_from)
    while not bot.think():
        pass
    bot.decide()
    return bot


def test_a_ticket_pays_its_value_or_one_or_costs_one():
    assert ticket_payout(5, 50, 30, 100) == 5 * 50 + 30 - 20


def test_it_takes_the_top_ticket_of_a_sure_leader():
    bot = decided(table(SPREAD), exact_from=0)
    assert bot.move == move_of(TICKET, PURPLE, 0)
    assert bot.worth == 5000


def test_it_lays_the_card_of_a_runaway_winner_and_then_of_the_loser():
    assert decided(table(RUNAWAY)).move == move_of(CARD, PURPLE, WINNER)
    tickets_gone = [move_of(TICKET, PURPLE, 0)] * 4
    bot = decided(table("1:R 9:GB 10:Y 15:P 16:KW", move_of(CARD, PURPLE, WINNER), *tickets_gone))
    assert bot.move == move_of(CARD, RED, LOSER)
    assert bot.open_move & KIND_MASK != CARD


def test_it_rolls_when_nothing_pays_better():
    tickets = [move_of(TICKET, racer, 0) for racer in (RED, GREEN, BLUE, YELLOW, PURPLE) for _ in range(4)]
    assert decided(table("1:R 3:G 5:B 7:Y 8:P 16:KW", *tickets)).move == ROLL


def test_it_puts_its_tile_in_front_of_a_crowd_and_leaves_it_there():
    tickets = [move_of(TICKET, racer, 0) for racer in range(5) for _ in range(4)]
    rules = table("2:RGBYP 16:KW", *tickets)
    move = decided(rules).move
    assert move & KIND_MASK == TILE and 3 <= move >> 8 <= 5
    assert decided(table("2:RGBYP 16:KW", *tickets, move)).move == ROLL


def test_it_partners_the_holder_of_the_best_ticket():
    rules = table(SPREAD, move_of(FIX_TURN, 3, 0), move_of(TICKET, PURPLE, 0), seats=6)
    assert decided(rules).move == move_of(PARTNER, 3, 0)


def test_the_colours_of_other_seats_cards_make_no_difference():
    rng = Random(5)
    kinds = set()
    for _ in range(25):
        position = random_position(rng, 6).split(" dice")[0]
        piles = [rng.randrange(2) for _ in range(3)]
        views = set()
        for colours in ([FACE_DOWN] * 3, *([colour] * 3 for colour in range(5))):
            cards = [move_of(CARD, colour, pile) for colour, pile in zip(colours, piles, strict=True)]
            bot = decided(table(position, move_of(FIX_TURN, 1, 0), *cards))
            views.add((bot.move, bot.worth, bot.open_move))
        assert len(views) == 1, position
        kinds.add(bot.move & KIND_MASK)
    assert CARD in kinds


def lineup(*bots):
    return Lineup("camel-up", tuple(f"Seat{seat}" for seat in range(len(bots))), bots)


def test_it_beats_random_players_from_every_seat():
    wins = 0
    for game in range(20):
        seats = lineup(*("sensible" if seat == game % 4 else "random" for seat in range(4)))
        dealer = seats.deal(game)
        seats.run_bots(dealer)
        wins += dealer.rules.won(game % 4)
    assert wins >= 17


@pytest.mark.parametrize("seats", [3, 8])
def test_a_table_of_bots_finishes_with_every_card_accounted_for(seats):
    bots = lineup(*["sensible"] * seats)
    dealer = bots.deal(1)
    bots.run_bots(dealer)
    assert dealer.rules.over()
    assert set(dealer.cards().values()) == {seats}


def test_the_dealer_shows_a_cards_colour_to_its_owner_alone():
    dealer = lineup("", "", "").deal(1)
    dealer.news.clear()
    dealer.choose(move_of(CARD, YELLOW, LOSER))
    assert dealer.news == ["Seat0 lays a card face down on the loser pile"]
    assert "yellow as loser" in dealer.view(0)
    assert "as loser" not in dealer.view(1)


def test_the_random_bot_picks_each_kind_of_action_equally_often():
    dealer = lineup("", "", "").deal(1)
    kinds = [dealer.random_choice() & KIND_MASK for _ in range(1000)]
    assert all(200 < kinds.count(kind) < 300 for kind in (ROLL, TICKET, TILE, CARD))
