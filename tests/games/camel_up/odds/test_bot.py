from copy import deepcopy
from random import Random

import pytest

from pyramid_host._games.camel_up.analysis.hints import Effort, hints
from pyramid_host._games.camel_up.analysis.solver import HostSolver
from pyramid_host._games.camel_up.position import parse_position
from pyramid_host._play.lineup import Lineup
from pyramid_host._records.reader import read_record
from pyramid_rules.camel_up.bets import FACE_DOWN, LOSER, WINNER
from pyramid_rules.camel_up.bot import RANKED, Bot, ticket_payout, ticket_worth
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
    move_number,
    move_of,
    move_who,
)
from pyramid_rules.catalog import EASY_BOTS
from pyramid_rules.game import KIND_MASK
from tests.games.camel_up.odds.positions import CASE, NAMES, busy_table, random_position

EVERY_SEAT = 0xFF
PEOPLE = 0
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


def decided(rules, bots=EVERY_SEAT):
    bot = Bot(rules, HostSolver(), bots)
    while not bot.think():
        pass
    assert bot.decide() == bot.moves[0]
    return bot


def test_a_ticket_pays_its_value_or_one_or_costs_one():
    assert ticket_payout(5, 50, 30, 100) == 5 * 50 + 30 - 20


def test_it_takes_the_top_ticket_of_a_sure_leader():
    bot = decided(table(SPREAD))
    assert bot.moves[0] == move_of(TICKET, PURPLE, 0)
    assert bot.merits[0] == 5000


def test_it_lays_the_card_of_a_runaway_winner_and_then_of_the_loser():
    assert decided(table(RUNAWAY)).moves[0] == move_of(CARD, PURPLE, WINNER)
    tickets_gone = [move_of(TICKET, PURPLE, 0)] * 4
    bot = decided(table("1:R 9:GB 10:Y 15:P 16:KW", move_of(CARD, PURPLE, WINNER), *tickets_gone))
    assert bot.moves[0] == move_of(CARD, RED, LOSER)


def test_it_rolls_when_nothing_pays_better():
    tickets = [move_of(TICKET, racer, 0) for racer in (RED, GREEN, BLUE, YELLOW, PURPLE) for _ in range(4)]
    assert decided(table("1:R 3:G 5:B 7:Y 8:P 16:KW", *tickets)).moves[0] == ROLL


def test_it_puts_its_tile_in_front_of_a_crowd_and_leaves_it_there():
    tickets = [move_of(TICKET, racer, 0) for racer in range(5) for _ in range(4)]
    rules = table("2:RGBYP 16:KW", *tickets)
    move = decided(rules).moves[0]
    assert move & KIND_MASK == TILE and 3 <= move >> 8 <= 5
    assert decided(table("2:RGBYP 16:KW", *tickets, move)).moves[0] == ROLL


def test_it_partners_the_holder_of_the_best_ticket():
    rules = table(SPREAD, move_of(FIX_TURN, 3, 0), move_of(TICKET, PURPLE, 0), seats=6)
    assert decided(rules).moves[0] == move_of(PARTNER, 3, 0)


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
            views.add((*bot.moves, *bot.merits))
        assert len(views) == 1, position
        kinds.add(bot.moves[0] & KIND_MASK)
    assert CARD in kinds


def test_it_boos_to_save_its_tickets():
    bot = decided(read_record(CASE)[1].rules, PEOPLE)
    assert bot.moves[0] == move_of(TILE, 0, 9)
    assert bot.merits[0] == pytest.approx(2000 + 1780 / 2, abs=20)  # one of two rivals loses 1.78


def rivals_tickets(rules, seat):
    """What the average rival's tickets will pay, in pounds."""
    solver = HostSolver()
    solver.follow(rules)
    while not solver.solve():
        pass
    rivals = [other for other in range(rules.seats()) if other != seat]
    held = [ticket for other in rivals for ticket in range(20) if rules.tickets(other) >> ticket & 1]
    worths = [ticket_worth(solver, ticket // 4, rules.ticket_value(ticket % 4)) for ticket in held]
    return sum(worths) / len(rivals) / 1000


@pytest.mark.parametrize(
    ("dice", "tables", "margin"), [(2, 20, 0.05), (4, 20, 0.05), (5, 8, 0.05), (6, 8, 0.6)]
)
def test_the_hints_figures_are_the_computers_worths_less_the_rivals_gain(dice, tables, margin):
    rng = Random(dice)
    tiles = 0
    for _ in range(tables):
        rules = busy_table(rng, dice, seats=4)
        exact = {hint.move: hint.worth for hint in hints(rules, NAMES[:4], Effort(races=1))}
        bot = decided(rules, PEOPLE)
        for move, merit in zip(bot.moves[:RANKED], bot.merits, strict=False):
            if move and move & KIND_MASK != CARD:
                given = 0.3 if move == ROLL else 0
                if move & KIND_MASK == TILE:
                    after = deepcopy(rules)
                    after.apply(move)
                    given = rivals_tickets(after, rules.turn()) - rivals_tickets(rules, rules.turn())
                assert merit / 1000 == pytest.approx(exact[move] - given, abs=margin)
                tiles += move & KIND_MASK == TILE
    assert tiles


def test_a_hint_does_not_tell_which_card_its_reader_has_laid():
    views = set()
    for colour in (FACE_DOWN, RED, PURPLE):
        for bots in (PEOPLE, 0b1110 | EASY_BOTS):
            bot = decided(table(RUNAWAY, move_of(CARD, colour, WINNER)), bots)
            views.add((*bot.moves, *bot.merits))
    assert len(views) == 1


def test_a_move_in_mid_thought_starts_it_again_and_another_page_does_not_mislead_it():
    rules = table(SPREAD, move_of(ROLL, RED, 1), move_of(ROLL, BLUE, 1), move_of(TICKET, GREEN, 0))
    solver = Solver()
    bot = Bot(rules, solver, PEOPLE)
    for _ in range(30):
        assert not bot.think()
    rules.apply(move_of(TICKET, PURPLE, 0))
    for slices in range(10_000):
        if slices % 25 == 24:
            solver.follow(rules)
        if bot.think():
            break
    fresh = decided(rules, PEOPLE)
    assert (bot.moves, bot.merits[:RANKED]) == (fresh.moves, fresh.merits[:RANKED])


def test_the_strong_level_beats_the_easy_one():
    lead = 0
    for game in range(12):
        dealer = lineup("", "", "", "").deal(game)
        while not dealer.finished():
            easy = EASY_BOTS if (dealer.decider() + game) % 2 else 0
            dealer.choose(decided(dealer.rules, EVERY_SEAT | easy).moves[0])
        lead += sum(dealer.rules.score(seat) * (-1) ** (seat + game) for seat in range(4))
    assert lead > 12 * 4


def test_strong_plays_alike_whatever_the_others_cards_and_the_dice_to_come():
    seats = lineup("strong", "sensible", "sensible", "sensible")
    dealer = seats.deal(2)
    cards_hidden = 0
    while not dealer.finished():
        if dealer.decider():
            dealer.choose(dealer.sensible_choice())
            continue
        rules = seats.deal(0, dealer.moves[:1]).rules
        disguised = dealer.moves[:1]
        for move in dealer.moves[1:]:
            hidden = move & KIND_MASK == CARD and rules.turn() != 0
            disguised.append(move_of(CARD, (move_who(move) + 1) % 5, move_number(move)) if hidden else move)
            cards_hidden += hidden
            assert not rules.apply(disguised[-1])
        dice = dealer.rng.getstate()
        choice = dealer.strong_choice()
        assert choice == seats.deal("other dice", disguised).strong_choice()
        assert dealer.rng.getstate() == dice
        dealer.choose(choice)
    assert cards_hidden


@pytest.mark.long
def test_strong_wins_well_over_its_share():
    wins = 0
    for game in range(120):
        seats = lineup(*("strong" if seat == game % 4 else "sensible" for seat in range(4)))
        dealer = seats.deal(f"test/{game}")
        seats.run_bots(dealer)
        wins += dealer.rules.won(game % 4)
    assert wins >= 48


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
    assert dealer.news == ["Seat0 laid a card on the loser pile"]
    assert "yellow as loser" in dealer.view(0)
    assert "as loser" not in dealer.view(1)


def test_the_random_bot_picks_each_kind_of_action_equally_often():
    dealer = lineup("", "", "").deal(1)
    kinds = [dealer.random_choice() & KIND_MASK for _ in range(1000)]
    assert all(200 < kinds.count(kind) < 300 for kind in (ROLL, TICKET, TILE, CARD))
