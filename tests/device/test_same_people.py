"""The same people play on: their seats, a guest's name, their games and their wins."""

from tests.players.menus import choose, new_game, read, set_up, spell, through_menu
from tests.support.players import game_players
from tests.support.saves import plug, roll, undo

CAMPER = game_players()["camper_damper.referee"]


def seated(sim):
    match = sim.device.match
    return [name.decode() for name in match.names[: match.seats]]


def seat_guests(sim, title, level, names, seats=0):
    set_up(sim, title, level, seats or len(names))
    choose(sim, "Names")
    for seat, name in enumerate(names, 1):
        sim.tap(str(seat))
        spell(sim, name)
    sim.tap("back")


def wins(sim):
    lines = through_menu(sim, "Tonight")
    sim.hold("back", 800)
    return lines[0], dict(line.split() for line in lines[2:7] if line[-1:].isdigit())


def test_a_second_game_of_another_kind_has_the_same_people_after_five_presses(sim, library):
    plug(sim).set_roster(["Zoë"])
    seat_guests(sim, "Camper Damper", "Referee", ["ZOE", "QUYNH", "AL"])
    choose(sim, "Start")
    roll(sim)
    for key in ("ok", "3", "1", "3"):
        sim.tap(key)
    assert "3 Names: ZOE QUYNH AL" in read(sim)
    sim.tap("1")
    sim.cut_power()
    assert (sim.device.match.game, seated(sim)) == (0, ["ZOE", "QUYNH", "AL"])
    roll(sim)
    plug(sim).sync(library)
    assert [[seat.name for seat in game.seats] for game in library.games()] == [["Zoë", "Quynh", "Al"]] * 2


def test_bots_keep_their_seats_only_where_the_game_has_bots(sim):
    new_game(sim, "Camel Up", "Referee", 5, bots=(1, 2))
    through_menu(sim, "New game", "Camel Up", "Referee", "Start")
    assert (sim.device.match.seats, sim.device.match.bots) == (5, 0b110)
    through_menu(sim, "New game", "Sasquatch", "Start")
    assert (seated(sim), sim.device.match.bots) == (["FOX", "OWL", "ELK"], 0)


def test_too_many_are_told_and_too_few_are_made_up(sim):
    new_game(sim, "Sasquatch", "Judge", 7)
    assert "Only 5 can play" in " ".join(through_menu(sim, "New game", "Camper Damper", "Referee"))
    sim.hold("back", 800)
    seat_guests(sim, "Sasquatch", "Judge", ["A", "B"])
    choose(sim, "Start")
    through_menu(sim, "New game", "Bikepacking", "Referee", "Start")
    assert seated(sim) == ["A", "B", "ELK"]


def test_going_back_for_another_game_keeps_the_names_just_spelt(sim):
    seat_guests(sim, "Camper Damper", "Referee", ["JO", "MO"])
    sim.tap("back")
    sim.tap("back")
    for label in ("Sasquatch", "Start"):
        choose(sim, label)
    assert seated(sim) == ["JO", "MO"]


def test_names_outlast_leaving_the_set_up_and_a_power_cut(sim):
    seat_guests(sim, "Camper Damper", "Referee", ["JO", "MO"])
    sim.hold("back", 800)
    sim.cut_power()
    through_menu(sim, "New game", "Sasquatch", "Start")
    assert seated(sim) == ["JO", "MO"]


def test_a_name_outlasts_a_double_tap_on_its_seat_and_a_wrong_number_of_players(sim):
    seat_guests(sim, "Sasquatch", "Judge", ["JO", "MO", "AL"])
    for key in "23":
        choose(sim, "Players")
        sim.tap(key)
    choose(sim, "Names")
    sim.tap("3")
    choose(sim, "AL")
    for key in ("ok", "ok", "back", "back"):
        sim.tap(key)
    choose(sim, "Start")
    assert seated(sim) == ["JO", "MO", "AL"]


def test_spelling_rubs_out_and_refuses_a_ninth_letter_and_a_name_that_is_seated(sim):
    seat_guests(sim, "Sasquatch", "Judge", ["JO"], 2)
    choose(sim, "Names")
    sim.tap("2")
    spell(sim, "JO")
    assert "JO has a seat" in " ".join(read(sim))
    for key in "11" * 7:
        sim.tap(key)
    assert read(sim)[0] == "JOAAAAAA_"
    sim.hold("back", 800)
    for key in ("8", "5", "4"):
        sim.tap(key)
    assert read(sim)[0] == "JOAAAAAZ_"


def test_a_late_riders_name_is_spelt_kept_synced_and_carried_into_the_next_game(sim, library):
    seat_guests(sim, "Bikepacking", "Referee", ["AL"], 3)
    choose(sim, "Start")
    roll(sim, 2)
    undo(sim)
    plug(sim).sync(library)
    through_menu(sim, "Late player")
    spell(sim, "KIM")
    choose(sim, "Yes")
    for _ in ("now", "after a power cut"):
        assert sim.device.match.names[3] == b"KIM" and sim.device.match.pending_count() == 1
        sim.cut_power()
    assert not sim.device.match.warning and not plug(sim).sync(library).warnings
    (game,) = library.games()
    assert [seat.name for seat in game.seats] == ["Al", "OWL", "ELK", "Kim"] and not library.problems
    through_menu(sim, "New game", "Sasquatch", "Start")
    assert seated(sim) == ["AL", "OWL", "ELK", "KIM"]


def test_continue_tells_games_apart_and_leaves_out_those_that_never_began(sim):
    new_game(sim, "Camel Up", "Track")
    roll(sim, 2)
    new_game(sim, "Sasquatch", "Judge")
    new_game(sim, "Camel Up", "Pyramid")
    listed = through_menu(sim, "Continue")
    assert listed[2:4] == ["1>Camel Up Track", "  move 2"] and "Sasquatch" not in " ".join(listed)


def test_games_that_never_began_do_not_push_out_one_under_way(sim):
    new_game(sim, "Camper Damper", "Referee", 2)
    roll(sim)
    for _ in range(17):
        through_menu(sim, "Again", "Yes")
    assert through_menu(sim, "Continue")[2:4] == ["1>Camper Damper", "  FOX OWL, move 1"]


def test_tonights_wins_count_each_game_once_and_outlast_a_power_cut(sim):
    assert wins(sim) == ("No wins yet", {})
    expected = {"FOX": 0, "OWL": 0}
    for _ in range(2):
        CAMPER.play(sim, 2)
        last = "FOX" if sim.device.match.rules.won(0) else "OWL"
        expected[last] += 1
    shown = {name: str(count) for name, count in expected.items()}
    assert wins(sim) == ("Wins in 2 games", shown)
    new_game(sim, "Camel Up", "Pyramid")
    sim.cut_power()
    assert wins(sim) == ("Wins in 2 games", shown)
    through_menu(sim, "Continue", "Camper")
    assert wins(sim) == ("Wins in 2 games", shown)
    through_menu(sim, "Tonight")
    for key in "118":  # a double tap, which says No, and a stray key
        sim.tap(key)
    assert read(sim)[0] == "Wins in 2 games"
    sim.tap("1")
    choose(sim, "Yes")
    assert read(sim)[0] == "Wins in 1 game" and read(sim)[2].split() == [last, "1"]
    sim.hold("back", 800)
    sim.hold("back", 800)  # which undoes the win
    new_game(sim, "Camel Up", "Pyramid")
    assert wins(sim) == ("No wins yet", {})
