"""What a phone is asked in Bikepacking, and what the table screen and the review say."""

from tests.games.tables import offered, played, reviewed, seen

ALL_IN = "Ana arrive;Ben arrive;Cho arrive"
SECOND_CAMP = f"{ALL_IN};Ana bank 30 cringe 10;Ben bank 5;Cho bank 7;{ALL_IN}"


def test_the_cringe_field_asks_for_the_total_and_starts_at_what_is_held():
    cringe, bank = offered("bikepacking", 3, SECOND_CAMP).values()
    assert "all the Cringe that I hold now" in cringe["label"] and cringe["start"] == 10
    assert "takes off 10" in bank["stakes"]


def test_banking_nothing_is_asked_about():
    bank = offered("bikepacking", 3, ALL_IN)["Bank my Story and Situation points"]
    assert bank["questions"] == [{"lowest": 0, "highest": 0, "text": "No Story or Situation points at all?"}]


def test_a_review_explains_each_score():
    lines = "Ana roll 2 3 real;join Dee;fix pieces Ana 4;Ana arrive;Ben arrive;Cho arrive"
    assert reviewed("bikepacking", 3, f"{lines};Ana bank 20 cringe 15;Ben bank 5;Cho bank 7") == [
        "Ana rolled 2 and 3 with real dice",
        "Dee will join the ride at the next camp",
        "Fixed: Ana's spoon pieces, from 0 to 4",
        "Ana reached camp 1",
        "Ana is first into camp: +20",
        "Ben reached camp 1",
        "Cho reached camp 1",
        "Ana banked 25 at camp 1: 20 for cards, plus 20 for spoons, less 15 for Cringe",
        "Ben banked 5 at camp 1: 5 for cards",
        "Cho banked 7 at camp 1: 7 for cards",
        "Dee joins the ride with the lowest score, 5",
    ]


def test_the_route_has_only_the_camps_of_this_ride():
    def camps(lines):
        return seen("bikepacking", played("bikepacking", 3, lines)).camps

    assert camps("rule to=camp-2") == camps("fix end camp-2") == ("camp 1", "camp 2")
    assert camps("rule from=camp-2") == ("camp 3", "the finish")
