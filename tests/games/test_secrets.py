"""No seat's secret is in another's snapshot, or in an onlooker's: changing it changes its owner's alone."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from pyramid_host._games import DEALT_GAMES
from tests.games.tables import TABLES, deal, played, seen

HIDDEN = {
    slug: import_module(f"tests.games.{kind.folder}.hidden_things").HIDDEN
    for slug, kind in DEALT_GAMES.items()
    if Path(__file__).with_name(kind.folder).joinpath("hidden_things.py").exists()
}
FIRST_STEPS = 60  # are all checked, and after them every seventh
LAST_STEP = 400


def check_secrets(slug, dealer):
    """Plays at random, changing what each viewer cannot see. Returns how often a secret really changed."""
    hidden, rng, seats = HIDDEN[slug], Random(1), range(len(dealer.names))
    changes = 0
    for step in range(LAST_STEP):
        if step < FIRST_STEPS or step % 7 == 0 or dealer.finished():
            snapshots = {viewer: dealer.snapshot(viewer) for viewer in (None, *seats)}
            secrets = [hidden.secret(dealer, seat) for seat in seats]
            for viewer in snapshots:
                with hidden.changed(dealer, [seat for seat in seats if seat != viewer], rng):
                    assert dealer.snapshot(viewer) == snapshots[viewer], "a secret shows"
                    owner = rng.choice(seats)
                    if hidden.secret(dealer, owner) != secrets[owner]:
                        assert dealer.snapshot(owner) != snapshots[owner], "its owner cannot see a secret"
                        changes += 1
        if dealer.finished():
            break
        dealer.choose(dealer.random_choice())
    return changes


@pytest.mark.parametrize(("slug", "seats"), [table for table in TABLES if table.values[0] in HIDDEN])
def test_hidden_things_change_only_their_owners_snapshot(slug, seats):
    assert sum(check_secrets(slug, deal(slug, seats, seed)) for seed in range(3 if seats < 5 else 1)) >= 10


@pytest.mark.parametrize("slug", DEALT_GAMES)
def test_every_game_that_hides_something_says_what(slug):
    dealer, hides = deal(slug, 4), False
    for _ in range(FIRST_STEPS):
        hides |= replace(dealer.snapshot(0), viewer=None) != dealer.snapshot(None)
        if not dealer.finished():
            dealer.choose(dealer.random_choice())
    assert hides == (slug in HIDDEN)


def planted(slug, tamper):
    dealer = deal(slug, 4)
    honest = dealer.snapshot
    dealer.snapshot = lambda viewer: tamper(dealer, honest, viewer)
    return dealer


@pytest.mark.parametrize("slug", HIDDEN)
@pytest.mark.parametrize("spy", [None, 0], ids=["onlooker", "seat"])
def test_a_planted_leak_of_one_hand_is_caught(slug, spy):
    dealer = planted(slug, lambda dealer, honest, viewer: honest(2 if viewer == spy else viewer))
    with pytest.raises(AssertionError, match="a secret shows"):
        check_secrets(slug, dealer)


@pytest.mark.parametrize("slug", [slug for slug in HIDDEN if hasattr(HIDDEN[slug], "deck")])
def test_a_planted_leak_of_one_card_in_the_deck_is_caught(slug):
    dealer = planted(slug, lambda dealer, honest, viewer: (honest(viewer), [*HIDDEN[slug].deck(dealer)][:1]))
    with pytest.raises(AssertionError, match="a secret shows"):
        check_secrets(slug, dealer)


@pytest.mark.parametrize("slug", HIDDEN)
def test_a_snapshot_that_hides_the_viewers_own_cards_is_caught(slug):
    with pytest.raises(AssertionError, match="its owner cannot see"):
        check_secrets(slug, planted(slug, lambda dealer, honest, viewer: honest(None)))


def test_after_the_race_a_finish_card_stays_secret_until_its_turn_to_be_shown():
    """A dealt race turns up every card at once, but at the table a card laid as `?` holds up the rest."""
    race = "start 1:GBYP 10:KW 16:R;Ana winner blue;Ben winner ?;Cho loser green;Ana roll red 1"

    def colours(lines, viewer):
        return [card.colour for card in seen("camel-up", played("camel-up", 3, lines), viewer).finish_cards]

    assert colours(race, None) == colours(race, 0) == colours(race, 1) == ["blue", None, None]
    assert colours(race, 2) == ["blue", None, "green"]
    assert colours(race + ";reveal red", None) == ["blue", "red", "green"]
