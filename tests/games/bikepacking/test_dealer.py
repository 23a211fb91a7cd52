"""The numbered rules that only the dealer keeps, on a stacked pack."""

import json
from random import Random

import pytest

from pyramid_host._games.bikepacking.board import Stage, Water
from pyramid_host._games.bikepacking.choices import Topic
from pyramid_host._games.bikepacking.dealer import GameDealer
from pyramid_host._games.bikepacking.kit import SAMPLE, Kind, RiderCard, read_kit
from pyramid_host._play.lineup import Lineup

NAMES = ("Ana", "Ben", "Cho", "Dee")
CARDS = {card.name: card for card in read_kit(SAMPLE).cards}
THORN, STORY, CRINGE = "Thorn in the Tyre", "Otter at Dawn", "Waved at a Scarecrow"


class Sixes(Random):
    def randint(self, lowest, highest):
        return 6


class Ride:
    """Four riders with no abilities and empty bags, who always roll 12. Ana has rolled from square 0."""

    def __init__(self, *pack, rules=()):
        core = Lineup("bikepacking", NAMES, ("",) * 4, rules).record().begin().rules
        self.dealer = GameDealer(core, NAMES, Sixes(1))
        self.table, self.rules = self.dealer.table, core
        self.ana, self.ben, self.cho, self.dee = self.table.riders
        for rider in self.table.riders:
            rider.card, rider.resources = RiderCard("Novice", False), []
        self.table.pack.clear()
        self.table.pack.extend(cards(*pack))

    def labels(self):
        return [choice.label for choice in self.dealer.choices()]

    def take(self, *steps):
        """A number rides to that square, and words take the first choice that begins with them."""
        for step in steps:
            choices = self.dealer.choices()
            if isinstance(step, int):
                fitting = [choice for choice in choices if choice.path[-1:] == (step,)]
            else:
                fitting = [choice for choice in choices if choice.label.startswith(step)]
            assert fitting, (step, self.dealer.question(), self.labels())
            self.dealer.choose(fitting[0])
        return self

    def asked(self):
        return self.dealer.decision.rider, self.dealer.decision.topic


def cards(*names):
    return [CARDS[name] for name in names]


def test_b1_each_rider_has_a_rider_card_and_one_resource():
    riders = Lineup("bikepacking", tuple("ABCDEFGHIJ"), ("",) * 10).deal(1).table.riders
    assert len({rider.card for rider in riders}) == 10
    assert [[card.kind for card in rider.resources] for rider in riders] == [[Kind.RESOURCE]] * 10


def test_b3_up_to_the_roll_either_way_and_staying_put_draws_nothing():
    routes = Stage(20).routes(5, 3, boat=False)
    assert list(routes) == [2, 3, 4, 5, 6, 7, 8] and routes[2] == (5, 4, 3, 2)
    ride = Ride(STORY).take("Stay put")
    assert len(ride.table.pack) == 1 and ride.asked() == (ride.ben, Topic.MOVE)


@pytest.mark.parametrize(("held", "room"), [((), 4), (("Hip Pouch",), 6)])
def test_b4_four_resources_or_six_with_the_hip_pouch(held, room):
    ride = Ride("Flapjack", "Paper Map", STORY)
    ride.ana.resources = cards(*held, *["Plasters"] * (room - 1))
    ride.take(1, 0, 0, 0, 2)
    assert ride.asked() == (ride.ana, Topic.DISCARD)
    ride.take("Put Flapjack")
    assert len(ride.ana.resources) == room + len(held) and list(ride.table.pack) == cards(STORY, "Flapjack")


def test_b4_solving_your_own_stop_spends_the_resource_and_earns_its_points():
    ride = Ride(THORN, THORN, THORN)
    ride.ana.resources = cards("Patch Kit")
    ride.ben.card = RiderCard("Wheelbuilder", False)
    ride.take(1, 2, 3)
    assert ride.ana.kept == ride.ben.kept == cards(THORN) and list(ride.table.pack) == cards("Patch Kit")
    assert [rider.stopped_by for rider in ride.table.riders] == [None, None, CARDS[THORN], None]


def test_b4_other_cards_act_or_do_not_apply_and_go_under_the_pack():
    pack = ("Headwind", "A Shortcut Remembered", "Bold Squirrel", STORY)
    ride = Ride(*pack)
    ride.cho.resources = cards("Flapjack")
    ride.take(10, 2, 3, 4)
    assert [rider.square for rider in ride.table.riders] == [7, 2, 3, 4]
    assert list(ride.table.pack) == cards(*pack[:3], "Flapjack") and ride.dee.kept == cards(STORY)


def test_b4_cringe_is_dropped_on_riders_passed_or_landed_on():
    ride = Ride()
    ride.ana.cringe = cards(CRINGE, CRINGE, CRINGE)
    ride.ben.square, ride.cho.square, ride.dee.square = 2, 5, 6
    ride.take(5)
    assert [label.split()[-1] for label in ride.labels()] == ["Ben", "Cho", "Cringe"]
    ride.take(f"Drop {CRINGE} (-5) on Ben", f"Drop {CRINGE} (-5) on Cho", "Keep")
    assert [len(rider.cringe) for rider in ride.table.riders] == [1, 1, 1, 0]


def test_b5_riders_trade_on_one_square_and_never_in_passing():
    ride = Ride(THORN)
    ride.ana.resources, ride.ben.resources, ride.cho.resources = (
        cards("Flapjack"),
        cards("Patch Kit"),
        cards("Filter"),
    )
    ride.ben.square, ride.cho.square = 5, 3
    ride.take(5, "Offer Flapjack", "Give Patch Kit", "Agree")
    assert ride.ben.resources == cards("Flapjack") and ride.ana.kept == cards(THORN)
    assert "Cho" not in "".join(ride.dealer.news) and "Flapjack" not in "".join(ride.dealer.news)


@pytest.mark.parametrize("ending", [("Refuse",), ("Take it", "Call it off")])
def test_b5_either_side_can_refuse(ending):
    ride = Ride()
    ride.ana.resources, ride.ben.square = cards("Flapjack"), 5
    ride.take(5, "Offer", *ending)
    assert (ride.ana.resources, ride.ben.resources) == (cards("Flapjack"), [])


def meeting(ana=(), ben=()):
    """Ana has landed on Ben, and they hold these cards."""
    ride = Ride()
    for rider, names in ((ride.ana, ana), (ride.ben, ben)):
        for card in cards(*names):
            rider.place_of(card).append(card)
    ride.ben.square = 5
    ride.take(5)
    return ride.take("Keep your Cringe") if ride.ana.cringe else ride


def test_b5_any_cards_change_hands_and_any_number():
    ride = meeting([STORY, STORY, CRINGE, "Flapjack"], [THORN, "Patch Kit"])
    ride.take("Bargain", f"Give {STORY}", f"Give {STORY}", f"Give {CRINGE}", f"Ask for {THORN}")
    assert ride.labels() == ["No trade", "Propose this", "Give Flapjack", "Ask for a Resource"]
    ride.take("Ask for a Resource", "Propose")
    assert ride.labels()[:-1] == ["Refuse", f"Give {THORN} (10) and Patch Kit"]
    ride.take("Give", "Agree")
    assert (ride.ana.resources, ride.ana.kept) == (cards("Flapjack", "Patch Kit"), cards(THORN))
    assert (ride.ben.kept, ride.ben.cringe, ride.ana.cringe) == (cards(STORY, STORY), cards(CRINGE), [])
    assert f"Ana hands Ben {STORY} (5)." in ride.dealer.news and "Patch Kit" not in "".join(ride.dealer.news)


def test_b5_an_answer_may_bargain_too_and_the_limit_still_holds():
    ride = meeting(["Flapjack", *["Plasters"] * 3, STORY], ["Filter", "Patch Kit"])
    ride.take("Offer Flapjack", "Bargain", "Give Filter", "Give Patch Kit", f"Ask for {STORY}", "Propose")
    assert ride.dealer.question() == f"Ben would give you Filter and Patch Kit for Flapjack and {STORY} (5)."
    ride.take("Agree", "Put Plasters")
    assert ride.ben.cards() == cards("Flapjack", STORY) and len(ride.ana.cards()) == 4


@pytest.mark.parametrize("bot", ["random_choice", "sensible_choice"])
def test_b5_riders_with_no_resource_may_trade_but_a_bot_declines_without_drawing(bot):
    ride = meeting([STORY])
    before = ride.dealer.rng.getstate()
    assert getattr(ride.dealer, bot)().label == "No trade" and ride.dealer.rng.getstate() == before
    ride.take("Bargain", "Give", "Propose", "Take it", "Agree")
    assert ride.ben.kept == cards(STORY)


@pytest.mark.parametrize(
    ("bargain", "answer"),
    [
        ([f"Give {THORN}", f"Ask for {STORY}"], f"Give {STORY}"),
        ([f"Give {THORN}", "Ask for a Resource"], "Give Plasters"),
        ([f"Give {CRINGE}"], "Refuse"),
        (["Give Filter", f"Ask for {STORY}"], "Refuse"),
    ],
)
def test_b5_the_sensible_bot_takes_a_bargain_that_wins_it_points(bargain, answer):
    ride = meeting([THORN, CRINGE, "Filter"], [STORY, "Plasters"]).take("Bargain", *bargain, "Propose")
    assert ride.dealer.sensible_choice().label.startswith(answer)


def test_b5_bargains_keep_every_card_and_every_secret():
    dealer, rng = Lineup("bikepacking", NAMES, ("",) * 4).deal(1), Random(1)
    deck, bargains = dealer.cards(), 0
    while not dealer.finished():
        choices = dealer.choices()
        assert len({choice.label for choice in choices}) == len(choices) and dealer.cards() == deck
        assert dealer.sensible_choice() in choices
        bargains += dealer.decision.topic is Topic.BARGAIN
        keen = [choice for choice in choices if choice.bargains or any(choice.terms)]
        dealer.choose(rng.choice(keen) if keen else dealer.random_choice())
    handed = [news for news in dealer.news if " hands " in news]
    assert bargains > 10 and any("(" in news for news in handed)
    assert all("(" in news or news.endswith("a Resource.") for news in handed)


def test_b6_the_rescuer_rides_to_or_past_and_keeps_the_situation():
    ride = Ride(THORN).take(5)
    ride.ben.resources, ride.cho.resources = cards("Patch Kit"), cards("Patch Kit")
    ride.take(4, 9, "Rescue Ana")
    assert ride.cho.kept == cards(THORN) and not ride.ana.stopped_by and not ride.ana.kept


def test_b6_a_pair_rescues_nobody_else():
    ride = Ride(THORN).take(5, 2, 2, "Pair up", "Pair up", 0)
    ride.ben.card = RiderCard("Wheelbuilder", False)
    ride.take("Stay with", "Stay with", 9)
    assert ride.ana.stopped_by and ride.asked() == (ride.cho, Topic.LEAVE_PAIR)


def test_b8_play_goes_on_with_the_pack_empty():
    ride = Ride(STORY).take(1, 2, 3)
    assert ride.asked() == (ride.dee, Topic.MOVE) and not ride.ben.kept


def test_b9_all_draw_in_turn_until_one_is_freed():
    ride = Ride(*[THORN] * 4, "Snapped Chain", "Headwind", STORY, "Patch Kit", STORY).take(1, 9, 3, 4)
    assert ride.asked() == (ride.dee, Topic.MOVE) and ride.dee.kept == cards(THORN)
    assert ride.ana.stopped_by is CARDS[THORN] and ride.ben.square == 9 and ride.cho.kept == cards(STORY)
    assert list(ride.table.pack) == cards(STORY, "Snapped Chain", "Headwind", "Patch Kit")


def test_b9_a_pack_with_no_help_frees_all_for_no_points():
    ride = Ride(*[THORN] * 4, STORY).take(1, 2, 3, 4)
    assert not any(rider.stopped_by or rider.kept for rider in ride.table.riders)
    assert list(ride.table.pack) == cards(STORY, *[THORN] * 4)


def test_b10_a_pair_needs_both_moves_as_one_and_both_draw():
    refused = Ride().take(2, 2, "Pair up", "Ride alone")
    assert not refused.table.co_rider(refused.ana)
    ride = Ride().take(2, 2, "Pair up", "Pair up", 0, 0)
    ride.table.pack.extend(cards(*[STORY] * 4))
    ride.take("Stay with", "Stay with", 6, "No trade", "Stay with", "Stay with", 9, "No trade")
    assert (ride.ana.square, ride.ben.square, len(ride.ana.kept), len(ride.ben.kept)) == (9, 9, 2, 2)
    ride.take(0, 0, "Stay with", "Ride alone", 11)
    assert (ride.ana.square, ride.ben.square) == (11, 9)


def test_b11_the_co_rider_who_cannot_help_rides_on_alone():
    ride = Ride().take(2, 2, "Pair up", "Pair up", 0, 0)
    ride.table.pack.extend(cards(THORN))
    ride.take("Stay with", "Stay with", 6, 10)
    assert (ride.ana.square, ride.ben.square) == (6, 10) and not ride.table.co_rider(ride.ben)


def test_b12_a_boat_crosses_to_any_shore_for_nothing():
    stage = Stage(30, (Water("Mere", (4, 12, 20), lake=True),))
    assert list(stage.routes(3, 2, boat=True)) == [1, 2, 3, 4, 5, 12, 13, 20, 21]
    assert stage.routes(3, 2, boat=True)[21] == (3, 4, 20, 21)
    assert list(stage.routes(21, 1, boat=True)) == [4, 12, 20, 21, 22]
    assert list(stage.routes(3, 2, boat=False)) == [1, 2, 3, 4, 5]


def test_b12_the_co_rider_comes_along():
    ride = Ride().take(2, 2, "Pair up", "Pair up", 0, 0)
    ride.ben.card = RiderCard("Boatpacker", True)
    ride.take("Stay with", "Stay with", "Ride to square 19, by boat")
    assert ride.ana.square == ride.ben.square == 19


@pytest.mark.parametrize(
    ("square", "held", "freed"), [(8, ["Filter"], True), (8, [], False), (7, ["Filter"], False)]
)
def test_b13_lake_water_solves_thirst_only_with_the_filter(square, held, freed):
    ride = Ride("Parched")
    ride.ana.resources = cards(*held)
    assert (ride.take(square).ana.stopped_by is None) == freed


def test_b14_no_exact_roll_and_no_card_in_camp():
    ride = Ride().take(12, 0, 0, 0, 20, 0, 0, 0)
    ride.table.pack.extend(cards(STORY))
    assert ride.labels()[3:5] == ["Ride to camp 1", "Stay put and draw nothing"]
    ride.take(24)
    assert ride.table.in_camp(ride.ana) and len(ride.table.pack) == 1


def test_b15_riding_back_to_drop_cringe_keeps_the_bonus():
    ride = Ride().take(12, 11, 10, 9)
    ride.take(24, 20, 10, "Stay put")
    assert ride.asked()[0] is ride.ben  # with no reason to ride back, Ana was not asked
    ride.ana.cringe = cards(CRINGE)
    ride.take(21, 10, 9, "Ride back", 19, "Drop")
    assert ride.ben.cringe and ride.rules.score(0) == 20


def test_b16_cards_are_banked_and_go_under_the_pack_but_cringe_stays():
    ride = Ride().take(
        12, 12, "Ride alone", 12, "Ride alone", "Ride alone", 12, *["Ride alone"] * 3, 24, 24, 24
    )
    ride.dee.kept, ride.dee.cringe = cards(STORY, THORN), cards(CRINGE)
    ride.dee.resources = cards("Hip Pouch", "Filter")
    waiting = list(CARDS.values())
    ride.table.pack.extend(waiting)
    ride.take(24)
    assert ride.rules.score(3) == 5 + 10 - 5 and ride.rules.day() == 1
    assert (ride.dee.kept, ride.dee.resources, ride.dee.cringe) == ([], [], cards(CRINGE))
    assert list(ride.table.pack) == waiting + cards(STORY, THORN, "Hip Pouch", "Filter")


def test_b17_the_co_rider_waits_on_the_last_square():
    ride = Ride(rules=("from=camp-3",)).take(12, 12, "Pair up", "Pair up", 0, 0, "Stay with", "Stay with", 22)
    assert ride.table.in_camp(ride.ana) and (ride.ben.square, ride.table.in_camp(ride.ben)) == (21, False)


def test_b18_late_players_join_at_their_camps_with_the_lowest_score_and_change_nothing_before():
    names = (*NAMES, "Eve", "Fay")
    late = Lineup("bikepacking", names, ("random",) * 6, late=("camp-1", "camp-1", "camp-3"))
    dealer, plain = late.deal(1), Lineup("bikepacking", names[:3], ("random",) * 3).deal(1)
    deck, rules, seats = dealer.cards(), dealer.rules, {}
    while not dealer.finished():
        if rules.day() not in seats:
            before = seats.get(rules.day() - 1, 3)
            seats[rules.day()] = rules.seats()
            for rider in dealer.table.riders[before:]:
                assert rules.score(rider.seat) == min(map(rules.score, range(before)))
                assert [card.kind for card in rider.cards()] == [Kind.RESOURCE]
        assert dealer.cards() == deck and dealer.view(dealer.decider())
        if not rules.day():
            assert dealer.moves == plain.moves
            plain.choose(plain.random_choice())
        dealer.choose(dealer.random_choice())
    assert seats == {0: 3, 1: 5, 2: 5, 3: 6} and rules.over()
    assert len({rider.card for rider in dealer.table.riders}) == 6


def test_b18_a_late_person_plays_and_a_game_left_before_they_join_resumes(cli, tmp_path):
    game = ("play", "bikepacking", "--players", "Ana,random,random,Dee", "--rule", "to=camp-2", "--seed", 1)
    cli(*game, "--late", "camp-1", "--save", "ride.txt", typed="1\n")
    status, output, _ = cli("play", "--resume", "ride.txt", typed="1\n" * 300)
    assert status == 0 and output.index("Dee joins the ride") < output.index("Dee [")
    told = json.loads(cli("replay", "ride.txt", "--json")[1])
    assert told["over"] and list(told["scores"]) == ["Ana", "Bot1", "Bot2", "Dee"]


def test_b18_simulate_says_who_is_late_and_keeps_those_records_apart(cli, tmp_path):
    run = ("simulate", "bikepacking", "--games", 1, "--seed", 1, "--jobs", 1, "--save", "out")
    assert "seat 4 joins at camp-2" in cli(*run, "--late", "camp-2")[1]
    assert json.loads(cli(*run, "--json")[1])["late"] == []
    assert sorted("join Sensible4" in path.read_text() for path in tmp_path.glob("out/*")) == [False, True]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("bikepacking --late finish", "camp-1, camp-2, camp-3"),
        ("bikepacking --late camp-1 --rule to=camp-1", "between the start and the end"),
        ("bikepacking --late camp-1 --rule from=camp-1", "between the start and the end"),
        ("bikepacking --late noon", "camp 'noon'"),
        ("bikepacking --late=", "--late"),
        ("bikepacking --players 3 --late camp-1", "3 must be left"),
        ("bikepacking --players 5 --late camp-2 --late camp-1", "in order"),
        ("sasquatch --late camp-1", "has no late players"),
    ],
)
@pytest.mark.parametrize("command", ["play", "simulate"])
def test_b18_a_late_player_who_cannot_join_is_refused_in_one_line(cli, command, arguments, cause):
    status, _, errors = cli(command, *arguments.split())
    assert status == 2 and cause in errors and errors.count("\n") == 1


def test_riders_who_never_set_out_stall_the_game():
    ride = Ride()
    while not ride.dealer.finished():
        ride.take("Stay put")
    assert ride.dealer.stalled and not ride.rules.over()


def test_no_view_news_or_bot_knows_another_hand_or_the_pack():
    dealer = Lineup("bikepacking", NAMES, ("",) * 4).deal(1)
    while not dealer.finished():
        seat = dealer.decider()
        seen = dealer.view(seat), dealer.sensible_choice()
        hidden = [rider.resources for rider in dealer.table.riders if rider.seat != seat] + [
            dealer.table.pack
        ]
        real = [list(held) for held in hidden]
        for held in hidden:
            for index in range(len(held)):
                held[index] = CARDS["Head Torch"]
        assert (dealer.view(seat), dealer.sensible_choice()) == seen
        for held, contents in zip(hidden, real, strict=True):
            held.clear()
            held.extend(contents)
        dealer.choose(seen[1])
    assert {news.split(maxsplit=1)[1] for news in dealer.news if "draws" in news and "Resource" in news} == {
        "draws a Resource."
    }
