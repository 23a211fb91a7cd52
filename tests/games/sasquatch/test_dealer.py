"""The rules of Sasquatch that need cards, and the deck file."""

from collections import Counter

import pytest

from pyramid_host._games.sasquatch.deck import ASSUMED_DECK, load_deck
from pyramid_host._system.errors import InputError
from tests.games.tables import deal, labels, pick, sensible_share

DECK = load_deck(ASSUMED_DECK)
CARDS = {card.category if card.wild else card.picture: card for card in DECK.cards}
CALL = "slap down Sasquatch (Trees) and call it out"


def cards(words):
    """Cards by their pictures. A category's name is its Sasquatch."""
    return [CARDS[word] for word in words.split()]


def arranged(*hands, table="", pile="", seed=0):
    """Ana's turn. The pile is drawn from its end."""
    dealer = deal("sasquatch", len(hands), seed)
    assert not dealer.moves, "this seed began with a race"
    dealer.hands = [cards(hand) for hand in hands]
    dealer.pile = cards(pile)
    dealer.table = {category: [] for category in dealer.table}
    for card in cards(table):
        dealer.table[card.category].append(card)
    dealer.begin_turn(0)
    return dealer


def slap_all(dealer):
    slappers = []
    while dealer.choices() and "must slap" in dealer.question():
        slappers.append(dealer.decider())
        dealer.choose(dealer.choices()[0])
    return slappers


def test_s1_the_assumed_deck_says_so():
    assert Counter(Counter(DECK.cards).values()) == {5: 24, 1: 8}
    assert "assumed" in deal("sasquatch", 2).caveat


def test_s2_seven_each_and_three_piles():
    for seed in range(40):
        dealer = deal("sasquatch", 8, seed)
        assert [len(hand) for hand in dealer.hands] == [8] + [7] * 7
        piles = [pile for pile in dealer.table.values() if pile]
        assert [len(pile) for pile in piles] == [1, 1, 1] and not any(pile[0].wild for pile in piles)


def test_s2_a_sasquatch_or_a_repeat_goes_under_the_deck():
    dealer = arranged("oak pine", "oak", "oak")
    dealer.pile = cards("raft rope ant moose Trees bear")
    dealer.start_table()
    assert dealer.pile == cards("moose Trees raft")


@pytest.mark.parametrize(
    ("words", "is_set"),
    [
        ("oak oak oak", True),
        ("oak pine birch", True),
        ("oak oak Trees", True),
        ("oak pine Trees", True),
        ("oak oak pine", False),
        ("oak pine bear", False),
        ("oak oak Water", False),
        ("oak oak", False),
    ],
)
def test_s3_a_set(words, is_set):
    assert DECK.is_set(cards(words)) == is_set


def test_s4_one_turn_can_take_two_sets():
    dealer = arranged("oak ant rope rope", "pan", table="pine birch bear bear", pile="pan bear")
    pick(dealer, "lay oak (Trees) and take the set", "lay bear (Animals) and take the set")
    assert (len(dealer.collected[0]), dealer.decider(), any(dealer.table.values())) == (6, 1, False)


def test_s4_a_third_card_must_complete_and_one_play_may_be_all():
    dealer = arranged("pine pine ant", "pan", table="oak oak")
    assert labels(dealer) == ["lay ant (Bugs)"]
    pick(dealer, "lay ant (Bugs)")
    assert dealer.decider() == 1


def test_s5_a_sasquatch_is_wild_or_a_slap_and_either_is_one_play():
    dealer = arranged("Trees ant ant ant", "pan", "pan", table="oak pine")
    assert {"lay Sasquatch (Trees) and take the set", CALL} < set(labels(dealer))
    pick(dealer, CALL, "lay ant (Bugs)")
    assert dealer.decider() == 1


def test_s6_the_last_takes_the_slapped_cards_and_the_table_pile_stays():
    lasts = set()
    for seed in range(8):
        dealer = arranged("Trees ant ant", "oak pan pan", "pine pan pan", table="birch", seed=seed)
        pick(dealer, CALL)
        _, last = slap_all(dealer)
        lasts.add(last)
        assert Counter(dealer.hands[last]) == Counter(cards("pan pan Trees oak pine"))
        assert dealer.table["Trees"] == cards("birch")
    assert lasts == {1, 2}


@pytest.mark.parametrize(("third", "taker"), [("oak rope rope", 3), ("rope rope", 1)])
def test_s7_those_who_cannot_slap(third, taker):
    dealer = arranged("Trees ant ant", "oak pan pan", third, "pan pan")
    pick(dealer, CALL)
    slap_all(dealer)
    assert CARDS["Trees"] in dealer.hands[taker]


def test_s8_a_drawn_sasquatch_is_slapped_at_once_and_ends_the_turn():
    dealer = arranged("oak ant ant", "pine pan pan", pile="rope Trees")
    _, later = slap_all(dealer)
    assert set(cards("Trees oak pine")) < set(dealer.hands[later]) and dealer.decider() == 1


def test_s8_when_one_or_neither_can_slap():
    dealer = arranged("ant ant", "pine pan pan", pile="Trees")
    assert slap_all(dealer) == [1] and dealer.hands[0] == cards("ant ant Trees pine")
    dealer = arranged("ant ant", "pan pan", pile="Trees")
    assert (dealer.decider(), labels(dealer)) == (0, ["Ana takes it", "Ben takes it"])
    pick(dealer, "Ben takes it")
    assert dealer.hands[1] == cards("pan pan Trees")


def test_s9_with_two_players_a_sasquatch_in_hand_is_only_wild():
    assert labels(arranged("Trees", "oak")) == ["lay Sasquatch (Trees)"]


@pytest.mark.parametrize(
    ("answers", "held"),
    [
        (["roar"], 1),
        (["stay silent", "say nothing", "say nothing"], 1),
        (["stay silent", "say nothing", "catch Ana silent"], 3),
    ],
)
def test_s10_one_caught_silent_draws_two(answers, held):
    dealer = arranged("ant", "pan", "pan", pile="raft rope rope oak")
    pick(dealer, "lay ant (Bugs)", *answers)
    assert (len(dealer.hands[0]), dealer.question()) == (held, "Play 2 of 2.")


def test_s10_a_slap_can_leave_a_player_to_roar():
    dealer = arranged("Trees ant ant", "oak pan", "pan pan")
    pick(dealer, CALL, "slap down oak (Trees)")
    assert (dealer.decider(), labels(dealer)) == (1, ["roar", "stay silent"])


def test_s11_the_sasquatch_player_is_out_first_and_then_the_slappers():
    for first_hand in ("Trees", "Trees ant ant"):
        dealer = arranged(first_hand, "oak", "pine", "birch")
        pick(dealer, CALL)
        slappers = slap_all(dealer)
        assert dealer.rules.went_out() == (0 if first_hand == "Trees" else slappers[0])
        assert dealer.rules.over() and dealer.rules.score(slappers[-1]) == -5


def test_s12_a_round_with_no_play_ends_the_game_only_once_the_deck_is_gone():
    dealer = arranged("pine", "pine pine", "birch", table="oak oak", pile="pine pine birch birch")
    assert dealer.rules.over() and dealer.rules.went_out() == -1
    assert [dealer.rules.score(seat) for seat in range(3)] == [-3, -3, -2]


def test_s13_the_sheet_matches_the_cards():
    for seed in range(28):
        dealer = deal("sasquatch", 2 + seed % 7, seed)
        while not dealer.finished():
            dealer.choose(dealer.random_choice())
        for seat, hand in enumerate(dealer.hands):
            points = sum(1 + card.wild for card in dealer.collected[seat]) - sum(
                1 + card.wild for card in hand
            )
            assert dealer.rules.score(seat) == points + 5 * (seat == dealer.rules.went_out())


def test_a_seat_and_its_bot_see_no_other_hand():
    for seed in range(20):
        dealer = deal("sasquatch", 3, seed)
        seen = dealer.view(0), dealer.sensible_choice()
        dealer.hands[1], dealer.pile[:7] = dealer.pile[:7], dealer.hands[1]
        assert (dealer.view(0), dealer.sensible_choice()) == seen


def test_the_sensible_bot_beats_the_random_one():
    assert sensible_share("sasquatch", 3, 100) > 0.5


def category(name, pictures='["a", "b", "c"]', copies="3"):
    return f'[[category]]\nname = "{name}"\npictures = {pictures}\ncopies = {copies}\n'


def deck_file(folder, third):
    path = folder / "deck.toml"
    path.write_text(category("One") + category("Two") + third)
    return path


def test_an_owners_deck_is_dealt(tmp_path):
    dealer = deal("sasquatch", 3, data=deck_file(tmp_path, category("Three", '["a", "b"]', "[4, 2]")))
    assert (dealer.cards().total(), dealer.cards()["b (Three)"], dealer.caveat) == (27, 2, "")
    a, *_, b, wild = dealer.deck.cards[20:]
    assert dealer.deck.is_set([a, a, wild]) and not dealer.deck.is_set([a, b, wild])
    while not dealer.finished():
        dealer.choose(dealer.random_choice())


@pytest.mark.parametrize(
    ("third", "message"),
    [
        ("", "three or more"),
        (category("ONE"), r"category 3 \('ONE'\): another category has this name"),
        (category("X", "[]"), "at least one picture"),
        (category("X", '["a", "A"]'), "'A' is listed twice"),
        (category("X", '["sasquatch"]'), "leave the Sasquatch out"),
        (category("X", copies="[1, 2]"), "one for each of the 3 pictures"),
        (category("X", copies="0"), "from 1 to 255"),
        (category("X", copies="90"), "past 255 cards"),
        (category("X").replace("copies", "copis"), "did you mean 'copies'"),
        (category("X"), "8 players need 59 cards, and this deck has 30"),
    ],
)
def test_a_bad_deck_is_refused(third, message, tmp_path):
    with pytest.raises(InputError, match=f"deck.toml: .*{message}"):
        deal("sasquatch", 8, data=deck_file(tmp_path, third))
