"""Results of games played away from the pyramid: logged, typed, rated and exported."""

import json
import shlex
from datetime import date

import pytest

from pyramid_host._league.people import rank_people
from pyramid_host._library.journals import check_pushable
from pyramid_host._records.reader import parse_record, read_record
from pyramid_host._records.writer import format_record
from pyramid_host._system.errors import InputError
from tests.support.saves import camel_game


@pytest.fixture
def log(cli):
    def run(line):
        status, out, errors = cli("log", *shlex.split(line), "--json")
        assert status == 0, errors
        return json.loads(out)

    return run


def exported(library):
    return json.loads(library.export("bgstats"))


def result(game):
    return game["title"], game["scores"], game["winners"]


WINGSPAN = "Wingspan", {"Olu": 90, "Mary Jo": -5}, ["Olu"]
TOKYO = "King of Tokyo", {"Ana": None, "Ben": None}, ["Ben"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Wingspan Olu=90 'Mary Jo=-5'", WINGSPAN),
        ("Wingspan Olu=90 Mary Jo=\u22125", WINGSPAN),
        ("Wingspan Olu = 90, Mary Jo= -5", WINGSPAN),
        ("Wingspan Olu: 90 and Mary Jo:-5", WINGSPAN),
        ("Wingspan Olu 90 Mary Jo -5", WINGSPAN),
        ("Wingspan 'Olu 90' 'Mary Jo -5'", WINGSPAN),
        ("Wingspan 'Olu=90, Mary Jo=-5'", WINGSPAN),
        ("Wingspan Mary Jo=-5 Olu=90 --winner 'Mary Jo'", (*WINGSPAN[:2], ["Mary Jo"])),
        ("Hearts --lowest Ana=1,200 Ben=+3", ("Hearts", {"Ana": 1200, "Ben": 3}, ["Ben"])),
        ("Terraforming Mars Ana=3 Ben=3", ("Terraforming Mars", {"Ana": 3, "Ben": 3}, ["Ana", "Ben"])),
        ("'King of Tokyo' Ana Ben --winner ben", TOKYO),
        ("King of Tokyo --winner Ben Ana, Ben", TOKYO),
        ("King of Tokyo Ana --winner Ben", TOKYO),
        ("7 Wonders Ana and Ben --lost", ("7 Wonders", TOKYO[1], [])),
        ("Pandemic Ana Ben --won", ("Pandemic", TOKYO[1], ["Ana", "Ben"])),
        ("Pandemic Ana Ben --winner everyone", ("Pandemic", TOKYO[1], ["Ana", "Ben"])),
        ("Friday Ana=12 --lost", ("Friday", {"Ana": 12}, [])),
        ("X end=1 by=2 and=3 --winner by --winner and", ("X", {"end": 1, "by": 2, "and": 3}, ["by", "and"])),
    ],
)
def test_a_result_is_logged_as_people_type_it(log, line, expected):
    assert result(log(line)) == expected


def test_the_library_tells_where_a_title_or_a_name_ends(log):
    log("'Forbidden Island' 'Mary Jo' Olu --lost")
    assert result(log("forbidden island Mary Jo Olu --lost"))[1] == {"Mary Jo": None, "Olu": None}
    assert result(log("Wingspan Mary Jo=-5 Olu=90")) == WINGSPAN


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Olu=90 Tom=3", "title comes first"),
        ("Go", "1 to 20 players, not 0"),
        ("Go Olu Tom", "or say who won"),
        ("Go Olu=9 Tom", "'Tom' has no score"),
        ("Go Olu=9 Tom=", "no score after it"),
        ("Go Olu=9 Tom=6.5", "whole number, not '6.5'"),
        ("Go Olu=9 Tom=100000", "within 99,999"),
        ("Go Olu=9 olu=3", "two players are named"),
        ("Go Olu Tom --winner Ollu", "did you mean 'Olu'"),
        ("Go Olu Tom --winner Olu --lost", "not allowed with"),
        ("Go Olu=1 Tom=2 --date 2999-01-01", "in the future"),
        ("Go Olu=1 Tom=2 --correct 7", "no game '7'"),
        ("Go " + " ".join(f"P{n}={n}" for n in range(21)), "1 to 20 players, not 21"),
    ],
)
def test_a_wrong_result_says_why_and_writes_nothing(cli, library, line, message):
    status, _, errors = cli("log", *shlex.split(line))
    assert (status, library.paths()) == (2, []) and message in errors


def test_twenty_players_keep_their_scores_and_do_not_fit_a_pyramid(log, cli, library):
    scores = {f"P{n}": 3 * n - 7 for n in range(20)}
    game = log("Werewolf --winner P19 --winner P8 " + " ".join(f"{name}={n}" for name, n in scores.items()))
    assert result(game) == ("Werewolf", scores, ["P8", "P19"])
    for command in (["show", "last"], ["review", "last"], ["review", "last", "-o", "page.html"], ["stats"]):
        assert cli(*command)[0] == 0
    with pytest.raises(InputError, match="seats 2 to 8, not 20"):
        check_pushable(read_record(library.find("last"))[0])


def test_a_second_round_counts_and_a_corrected_score_is_the_same_play(log, library):
    first, second = (log("Wingspan Olu=90 Priya=81 --date 2025-03-09") for _ in range(2))
    uuids = [play["uuid"] for play in exported(library)["plays"]]
    assert len(set(uuids)) == 2
    assert log("Wingspan Olu=90 Priya=91 --correct last")["id"] == second["id"]
    path = library.find(first["id"])
    path.write_text(path.read_text().replace(" 81", " 95"))
    assert [(game.winners, game.played) for game in library.games()] == [(["Priya"], date(2025, 3, 9))] * 2
    assert [play["uuid"] for play in exported(library)["plays"]] == uuids


def test_a_new_name_or_title_one_slip_from_a_known_one_gets_a_remark(log):
    assert log("Wingspan Siobhan=1 Tom=2 Zoë=3")["remarks"] == []
    assert log("Wingspan siobhan=1 Tom=2 Tim=3 Priya=4")["remarks"] == []
    names, accent, title = log("Wingpsan Siobahn=1 Zoe=2")["remarks"]
    assert names.endswith("--rename Siobahn Siobhan") and "Zoë" in accent and "has Wingspan" in title
    assert "the highest did" in log("Wingspan Tom=1 Tim=2 --lowest")["remarks"][0]


def test_winning_or_losing_together_moves_no_rating(log, library):
    log("Go Ana=2 Ben=1")
    before = {person.name: person.ratings for person in rank_people(library.games())}
    log("Pandemic Ana Ben --lost")
    log("Pandemic Ana=5 Ben=9 --won")
    people = rank_people(library.games())
    assert {person.name: person.ratings for person in people} == before
    assert [(person.played, person.wins) for person in people] == [(3, 2), (3, 1)]
    document = exported(library)
    assert [game["cooperative"] for game in document["games"]] == [False, True]
    lost = document["plays"][1]["playerScores"]
    assert [(each["score"], each["winner"]) for each in lost] == [(None, False)] * 2


def test_team_mates_are_rated_only_against_the_other_side(log, library):
    log("Codenames Ana=1 Ben=9 Cho=5 Dev=2 Eve=3 --winner Ana --winner Ben")
    people = {person.name: person for person in rank_people(library.games())}
    assert people["Ana"].rating == people["Ben"].rating > 1000 > people["Cho"].rating == people["Dev"].rating
    assert sorted(other.name for other in people["Ana"].met) == ["Cho", "Dev", "Eve"]
    assert sorted(other.name for other in people["Cho"].met) == ["Ana", "Ben"]
    document = exported(library)
    assert document["games"][0]["usesTeams"] and document["plays"][0]["usesTeams"]
    assert [each["team"] for each in document["plays"][0]["playerScores"]] == list("00111")


def test_a_game_with_no_scores_leaves_the_mean_alone(log, cli, library):
    log("Tokyo Ana Ben Cho --winner Ben")
    assert exported(library)["games"][0]["noPoints"] and "Ben wins." in cli("show", "last")[1]
    assert "None" not in cli("stats")[1] + cli("games")[1] + library.export("csv")
    log("Tokyo Ana=20 Ben=12")
    assert [(row.player, row.played, row.mean_score) for row in library.stats().standings] == [
        ("Ana", 2, 20),
        ("Ben", 2, 12),
        ("Cho", 1, None),
    ]


@pytest.mark.parametrize(
    "title", ["Camel Up", "camel-up", "CAMELUP!", "Camel Cup", "'Camel Up (2nd edition)'"]
)
def test_a_cardboard_game_of_ours_is_that_game(log, cli, library, title):
    library.folder.mkdir()
    (library.folder / "a.txt").write_text(format_record(camel_game(1)))
    dice = library.stats().dice
    game = log(f"{title} Olu=20 Priya=31 Tom=7")
    stats, document = library.stats(), exported(library)
    assert {(row.game, row.title) for row in stats.standings} == {("camel-up", "Camel Up")}
    assert (len(document["games"]), len(document["plays"]), stats.dice) == (1, 2, dice)
    assert json.loads(cli("review", game["id"], "--json")[1])["decisions"] == []


def typed(lines):
    record, table = parse_record(lines.replace("/", "\n"))
    facts = record.kind.snapshot(table.rules, table.names).facts()
    return record.title, facts["scores"], facts["winners"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("game Wingspan/Olu 90/Mary Jo -5", WINGSPAN),
        ("Mary Jo: -5/Game: Wingspan/Olu: 90 points.", WINGSPAN),
        ("game Wingspan/Player\tScore/1. Olu - 90/2nd Mary Jo (-5)/date 2025-03-09", WINGSPAN),
        ('game Wingspan/90 Olu/-5 "Mary Jo"/end', WINGSPAN),
        ("game Wingspan/Olu=90, Mary Jo=-5", WINGSPAN),
        ("game Wingspan/9 March 2025/Olu 90 Mary Jo -5/Total: 85", WINGSPAN),
        ("game Wingspan/Olu won with 90 points, Mary Jo -5", WINGSPAN),
        ("game Pandemic/Ana, Ben/lost", ("Pandemic", TOKYO[1], [])),
        ("game Wingspan/players Olu, Mary Jo/mary jo,-5/olu;90", WINGSPAN),
        ("game Wingspan/Olu 90/Mary Jo -5/lowest wins", (*WINGSPAN[:2], ["Mary Jo"])),
        ("game Wingspan/Olu 90/Mary Jo -5 (winner)", (*WINGSPAN[:2], ["Mary Jo"])),
        ("game Wingspan/Olu 90/Mary Jo -5/Mary Jo won", (*WINGSPAN[:2], ["Mary Jo"])),
        ("game King of Tokyo/Ana/Ben/winner: Ben", TOKYO),
        ("game King of Tokyo/Ana/Ben wins!", TOKYO),
        ("game Pandemic/players Ana Ben/we lost", ("Pandemic", TOKYO[1], [])),
        ("game Pandemic/Ana/Ben/winners Ana and Ben", ("Pandemic", TOKYO[1], ["Ana", "Ben"])),
        ("game camel-up/Ana 20/Ben 31", ("Camel Up", {"Ana": 20, "Ben": 31}, ["Ben"])),
    ],
)
def test_a_typed_result_reads_the_same(lines, expected):
    assert typed(lines) == expected


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("game camel-op/players Ana Ben Cho/Ana roll red 2", "line 1: unknown game 'camel-op'; did you mean"),
        ("game camel-op/players Ana Ben Cho", "line 1: unknown game"),
        ("game kamelup/roll red 2/roll blue 1", "line 1: unknown game"),
        ("game camel-up/rol red 2/rol blue 1", "line 2: unknown word 'rol'"),
        ("game camel-up/players Ana Ben Cho/Ana 2", "line 3: unknown action"),
        ("game Wingspan/Olu 90/Priya/Tom 3", "line 3: expected a name and a score"),
        ("game Wingspan/Olu 90/Priya 8.5", "line 3: a score is a whole number"),
        ("game Wingspan/Olu 1 200/Tom 8", "line 2: write the score in 'Olu 1 200' with no space"),
        ("game Wingspan/Olu-90/Tom-8", "give each player a score"),
        ("game Wingspan/Olu 90/olu 8", "line 3: two players"),
        ("game Wingspan/winner Ollu/Olu 90/Tom 8", "line 2: unknown winner 'Ollu'"),
    ],
)
def test_a_wrong_result_or_a_misspelt_game_names_its_line(lines, message):
    with pytest.raises(InputError, match=message):
        typed(lines)


def test_a_typed_result_can_be_dated_and_renamed_and_corrected(cli, library):
    library.folder.mkdir()
    (path := library.folder / "friday.txt").write_text("Priya 81\ngame Wingspan\nOllu: 90\n")
    (play,) = exported(library)["plays"]
    path.write_text(path.read_text().replace("81", "91"))
    assert exported(library)["plays"][0]["uuid"] == play["uuid"]
    assert cli("date", "friday", "2025-03-09")[0] == cli("names", "--rename", "Ollu", "Olu")[0] == 0
    (game,) = library.games()
    assert result(game.as_json()) == ("Wingspan", {"Priya": 91, "Olu": 90}, ["Priya"])
    assert game.played == date(2025, 3, 9)
