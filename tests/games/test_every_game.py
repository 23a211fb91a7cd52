"""What must hold for every game in the catalog, at every number of players."""

from random import Random

import pytest

from pyramid_host._games import DEALT_GAMES, GAMES
from pyramid_host._games.dealer import Dealer
from pyramid_host._play.lineup import BOTS, Lineup
from pyramid_host._records.reader import parse_record
from pyramid_host._records.record import facts
from pyramid_host._records.writer import format_record
from pyramid_rules.game import GAME_OVER, KIND_BITS, KIND_MASK, OK
from tests.games.tables import TABLES
from tests.support.players import game_players

NAMES = ("Ana", "Ben Oak", "Zoë", "[red]", "fix", "Fay#2", "Gus", "Hal", "Ida", "Jo")
# `legal` lists no fixes or real dice. It may also leave out these lines: Camel Up's set-up and mending.
UNLISTED_VERBS = {"camel-up": ("start", "place", "dice", "drop")}
# Sasquatch lists a move that carries a time or a count once, with that number zero.
LISTED_BITS = {"sasquatch": 0xFF}
STATES_PROBED = 25
MOST_TRIED = 60


def play_out(slug, seats, seed, bots=("random",), watch=lambda dealer: None):
    lineup = Lineup(slug, NAMES[:seats], (bots * seats)[:seats])
    dealer = lineup.deal(seed)
    while not dealer.finished():
        watch(dealer)
        choice = BOTS[lineup.bots[dealer.decider()]](dealer)
        assert choice in dealer.choices()
        dealer.choose(choice)
    return lineup, dealer


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_a_game_has_a_notation_and_a_panel_player_for_each_level(kind):
    assert kind.has_dealer == (kind.slug != "any-dice")
    assert not (kind.has_dealer and kind.dealer.__abstractmethods__)
    assert not kind.notation.__abstractmethods__
    assert {f"{kind.folder}.{level.screen}" for level in kind.levels} <= game_players().keys()


@pytest.mark.parametrize(("slug", "seats"), TABLES)
def test_cards_are_conserved_and_every_decision_can_be_put_to_a_person(slug, seats):
    counts = []

    def watch(dealer):
        counts.append(dealer.cards())
        assert counts[-1] == counts[0]
        assert 0 <= dealer.decider() < seats
        labels = [dealer.label(choice) for choice in dealer.choices()]
        assert labels and all(labels) and len(set(labels)) == len(labels), labels
        if len(counts) % 20 == 1:
            assert all(dealer.view(seat) for seat in range(seats))

    _, dealer = play_out(slug, seats, "cards", watch=watch)
    assert dealer.cards() == counts[0]
    assert counts[0] or type(dealer).cards is Dealer.cards, "a game that counts its cards has some"


@pytest.mark.parametrize(("slug", "seats"), TABLES)
def test_the_record_replays_to_the_same_result(slug, seats):
    ended = 0
    for seed in range(3):
        lineup, dealer = play_out(slug, seats, seed)
        record, table = parse_record(format_record(lineup.record(dealer.moves)))
        assert record.moves == dealer.moves
        assert table.rules.state == dealer.rules.state
        told = facts(slug, table)
        assert told["scores"] == {name: dealer.rules.score(seat) for seat, name in enumerate(lineup.names)}
        assert bool(told["winners"]) == told["over"] == (not dealer.stalled)
        ended += told["over"]
    assert ended


@pytest.mark.parametrize(("slug", "seats"), TABLES)
def test_legal_moves_are_accepted_and_others_change_nothing(slug, seats):
    lineup, dealer = play_out(slug, seats, "legal")
    table, rng = lineup.record().begin(), Random(seats)
    moves = dealer.moves
    probed = {0, *rng.sample(range(len(moves)), min(STATES_PROBED, len(moves)))}
    refused = 0
    for at, move in enumerate(moves):
        if at in probed:
            refused += probe(slug, table, moves, rng)
        assert table.rules.apply(move) == OK
    assert refused + probe(slug, table, moves, rng) > len(probed) * MOST_TRIED / 2


def probe(slug, table, seen, rng):
    """Tries listed moves and others from one state, which it restores. Returns how many were refused."""
    rules, names = table.rules, list(table.names)
    before, room = rules.state[:], [0] * rules.MOST_LEGAL
    legal = room[: rules.legal(room)]
    listed = set(legal)
    assert len(listed) == len(legal) and bool(legal) != bool(rules.over())
    refused = 0
    for move in rng.sample(legal, min(MOST_TRIED, len(legal))) + [
        stray(rng, seen) for _ in range(MOST_TRIED)
    ]:
        assert rules.state == before
        code = rules.apply(move)
        if code:
            assert move not in listed
            assert table.refusal(code)
            refused += 1
            continue
        rules.state[:] = before
        if move & LISTED_BITS.get(slug, -1) not in listed:
            verb, *words = table.write([move], 0)[0].split()
            unlisted = verb in ("fix", *UNLISTED_VERBS.get(slug, ())) or words[-1:] == ["real"]
            assert unlisted, f"{move} is accepted but not listed"
            table.names[:] = names
    assert rules.state == before
    return refused


def stray(rng, seen):
    """A move from elsewhere in the game, a near miss, or any number at all."""
    return rng.choice(
        (
            rng.choice(seen),
            rng.choice(seen) ^ 1 << rng.randrange(14),
            rng.getrandbits(rng.randint(1, 10)) << KIND_BITS | rng.randint(0, KIND_MASK),
            rng.randint(-(2**30), 2**30 - 1),
        )
    )


@pytest.mark.parametrize("kind", DEALT_GAMES.values(), ids=DEALT_GAMES)
def test_sensible_bots_finish_a_game_that_the_seed_fixes(kind):
    seats = kind.levels[-1].fewest_seats
    first, again, other = (
        play_out(kind.slug, seats, seed, ("sensible", "random", "random"))[1] for seed in (1, 1, 2)
    )
    assert first.moves == again.moves != other.moves
    assert first.rules.over() and first.turns > 0
    assert first.rules.apply(first.moves[-1]) == GAME_OVER
