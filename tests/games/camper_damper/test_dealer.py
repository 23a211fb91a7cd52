"""The rules of Camper Damper that need hands and a draw pile."""

from pyramid_rules.camper_damper import rules as core
from tests.games.tables import deal, labels, pick, sensible_share


def arranged(*hands, pile=(), fixes=()):
    """Ana's turn, with two of each kind needed. The pile is drawn from its end."""
    dealer = deal("camper-damper", len(hands))
    for move in (core.dice_move(core.FIX_DICE, 2, 2, 2), *fixes):
        dealer.feed(move)
    dealer.hands = [list(hand) for hand in hands]
    dealer.pile = list(pile)
    dealer.begin_turn()
    return dealer


def test_d1_the_cards():
    cards = deal("camper-damper", 2).cards()
    assert cards.total() == 54
    for kind in ("Food", "Shelter", "Fun"):
        assert (cards[kind], cards[f"{kind} Damper"], cards[f"Store {kind}"]) == (11, 4, 1)


def test_d2_six_each_and_the_first_player_has_drawn():
    dealer = deal("camper-damper", 5)
    assert ([len(hand) for hand in dealer.hands], len(dealer.pile)) == ([7, 6, 6, 6, 6], 20)


def test_d5_a_damper_leaves_the_game():
    dealer = arranged(["Fun Damper"], ["Food"], fixes=[core.move_of(core.FIX_CARDS, 2, 1, 1)])
    assert labels(dealer) == ["take Ben's Fun with a Damper"]
    dealer.choose(dealer.choices()[0])
    assert (dealer.hands[0], dealer.pile, dealer.rules.score(0)) == ([], [], 1)


def test_d6_buying_takes_two_money():
    assert "buy" not in " ".join(labels(arranged(["Money", "Food"], [])))
    dealer = arranged(["Money"] * 3, ["Food"])
    pick(dealer, "buy the Store's Fun for 2 Money")
    assert dealer.hands[0] == ["Money"]


def test_d7_a_pass_is_only_for_one_who_cannot_play():
    assert labels(arranged(["Money"], [], pile=["Food"])) == ["place Food"]
    dealer = arranged(["Money"], [], pile=["Food", "Fun", "Fun Damper"])
    pick(dealer, "pass, and put Money under the pile")
    assert (dealer.pile, dealer.hands) == (["Money", "Food"], [["Fun Damper"], ["Fun"]])


def test_d7_whoever_drew_the_last_card_refills_the_pile():
    dealer = arranged(["Money"], [], pile=["Fun Damper"])
    pick(dealer, "pass, and put Money under the pile")
    assert dealer.hands[1] == ["Money"] and "You drew: Money" in dealer.view(1)


def test_d8_with_no_pile_a_player_who_can_play_must():
    assert labels(arranged(["Food", "Money"], ["Fun"])) == ["place Food"]


def test_d9_borrowing_swaps_at_the_same_time():
    dealer = arranged(["Money"], [], ["Fun Damper"])
    assert labels(dealer) == ["borrow from Cho"]
    pick(dealer, "borrow from Cho")
    assert dealer.hands == [["Fun Damper"], [], ["Money"]] and dealer.moves[-1] == core.PASS


def test_d9_an_empty_hand_takes_one_and_gives_none():
    dealer = arranged([], ["Money", "Money", "Money"])
    pick(dealer, "borrow from Ben")
    assert dealer.hands == [["Money"], ["Money", "Money"]]


def test_d9_the_turn_is_lost_if_nobody_holds_a_card():
    dealer = arranged(["Money"], [])
    assert (dealer.decider(), dealer.moves[-1]) == (1, core.PASS)


def test_d10_a_borrowed_card_that_fits_may_be_placed():
    for label, score in (("place Food", 1), ("keep the borrowed Food in hand", 0)):
        dealer = arranged(["Money"], ["Food"], ["Fun"])
        pick(dealer, "borrow from Ben", label)
        assert (dealer.rules.score(0), dealer.hands[0]) == (score, ["Food"] * (1 - score))


def test_d10_any_other_card_goes_into_the_hand():
    fixes = [core.move_of(core.FIX_CARDS, 0, 0, 2), core.move_of(core.FIX_CARDS, 2, 1, 1)]
    for card in ("Food", "Fun Damper"):
        dealer = arranged(["Money"], [card], fixes=fixes)
        pick(dealer, "borrow from Ben")
        assert (dealer.decider(), dealer.hands[0]) == (1, [card])


def test_d12_a_game_stalls_after_a_thousand_turns():
    dealer = arranged(["Money"], ["Fun Damper"])
    while not dealer.finished():
        dealer.choose(dealer.random_choice())
    assert (dealer.stalled, dealer.turns, dealer.rules.over()) == (True, 1000, False)


def test_a_seat_and_its_bot_see_no_other_hand():
    for seed in range(20):
        dealer = deal("camper-damper", 3, seed)
        seen = dealer.view(0), dealer.sensible_choice()
        dealer.hands[1], dealer.pile[:6] = dealer.pile[:6], dealer.hands[1]
        assert (dealer.view(0), dealer.sensible_choice()) == seen
        assert "You drew" not in dealer.view(1)


def test_the_sensible_bot_beats_the_random_one():
    assert sensible_share("camper-damper", 2, 300) > 0.58
