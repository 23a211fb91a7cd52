"""A phone gets the questions that Sasquatch's panel asks."""

from tests.games.tables import offered, reviewed


def asked(offer, number):
    return [
        each["text"] for each in offer.get("questions", ()) if each["lowest"] <= number <= each["highest"]
    ]


def test_going_out_asks_first():
    assert "ends play for everyone" in offered("sasquatch", 3, "")["I am out of cards"]["question"]


def test_an_unlikely_count_is_asked_about():
    sheet = "Ben out;Ben collected 6 with 2;Cho holds 5"  # 23 cards
    none, *_, six, seven, eight = offered("sasquatch", 3, sheet).values()
    assert asked(eight, 42) == asked(none, 36) == ["That makes more cards than a deck has."]
    assert asked(seven, 7) == ["That makes over 8 Sasquatches in all."]
    assert asked(none, 0) == ["None at all?"]
    assert asked(none, 35) == asked(six, 6) == []


def test_a_review_explains_each_pile_and_score_once():
    lines = "Ana sasquatch;Ben slap;Cho slap;Cho takes;Ben out;Ana collected 2 with 1;fix hand Ana 3"
    assert reviewed("sasquatch", 3, lines)[3:] == [
        "Cho took the pile: slapped last",
        "Ben went out, for +5",
        "Ana collected 2 sets with 1 sasquatch, for +7",
        "Fixed: Ana still held 3 cards, for -3",
    ]
