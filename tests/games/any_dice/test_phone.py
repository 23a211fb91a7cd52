"""What a phone is offered in Any dice, and what the table screen and the review say of it."""

from tests.games.tables import actions, offered, reviewed


def test_only_the_player_in_turn_is_offered_anything_and_each_offer_is_told():
    table = actions("any-dice", 2, "set 2d6+1;Ana roll 3 4;Ana hold 2")
    assert not table.offers(1)
    roll, *others = table.offers(0)
    moves = {each.label: each.move if isinstance(each.move, int) else each.move.move(-7) for each in others}
    assert roll.move is None and {label: table.tell(move).text for label, move in moves.items()} == {
        "Hold die 1: 3": "Ana held 3 and 4",
        "Let go of die 2: 4": "Ana held nothing",
        "Score the dice: 8": "Ana scored 8",
        "Score, and end my turn": "Ana scored -7",
        "End my turn with no score": "Ana ended the turn",
    }


def test_while_the_panel_asks_which_dice_a_phone_is_told_so_and_can_only_score():
    table = actions("any-dice", 2, "")
    assert {each.group for each in table.offers(0)} == {"score", "next"}
    assert all("which dice" in table.notice(seat) for seat in range(2))
    assert not actions("any-dice", 2, "set 2d6").notice(0)


def test_a_phone_cannot_give_a_score_that_would_pass_the_limit():
    score = offered("any-dice", 2, "set d6;Ana add 99990")["Score, and end my turn"]
    assert score["number"] == {"lowest": -99999, "highest": 9}


def test_a_review_says_each_thing_once():
    assert reviewed("any-dice", 2, "set 2d6+1;Ana roll 3 4;Ana score 8;fix score Ana 5")[1:] == [
        "Ana rolled 3 and 4, for 8",
        "Ana scored 8",
        "Ana has 8",
        "Fixed: Ana's score, from 8 to 5",
    ]
    assert (
        reviewed("any-dice", 2, "set red d3, blue d3, bag of dice;Ana draw blue 2")[-1] == "Ana drew blue 2"
    )
