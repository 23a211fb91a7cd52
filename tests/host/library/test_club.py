"""What a club asks of its library: any title, each night's results, places, dates and its own details."""

import csv
import io
import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.support.saves import camel_game

from .test_league import Parsed
from .test_library import add


def result(title, day, **scores):
    lines = "".join(f"{name} score {score}\n" for name, score in scores.items())
    return f'game any-dice\ntitle "{title}"\ndate {day}\nplayers {" ".join(scores)}\n{lines}end\n'


@pytest.fixture(autouse=True)
def season(library):
    add(library, "a", result("Yahtzee", "2025-03-06", Ana=200, Ben=250, Cho=200))
    add(library, "b", result("King of Tokyo", "2025-03-06", Ana=20, Ben=3))
    add(library, "c", result("YAHTZEE", "2025-03-13", Ana=9, Ben=1))
    add(library, "d", replace(camel_game(1, moves=12), played=date(2025, 3, 20)))


@pytest.mark.parametrize(
    ("typed", "ids"),
    [("yahtzee", "ac"), ("king-of-TOKYO", "b"), ("Camel Up", "d"), ("camel-up", "d"), ("any-dice", "abc")],
)
def test_game_takes_any_title(cli, typed, ids):
    for command in ("games", "export"):
        assert [each["id"] for each in json.loads(cli(command, "--game", typed, "--json")[1])] == list(ids)
    stats = json.loads(cli("stats", "--game", typed, "--json")[1])
    assert stats["finished"] + stats["unfinished"] == len(ids)


@pytest.mark.parametrize(
    ("typed", "hint"), [("yatzee", "'Yahtzee'?"), ("tokyo", "King of Tokyo"), ("", "Yahtzee")]
)
def test_a_near_miss_names_the_title(cli, typed, hint):
    status, _, errors = cli("stats", "--game", typed)
    assert status == 2 and hint in errors


def test_a_title_stands_for_an_id_if_one_game_has_it(cli):
    assert cli("names", "--game", "king of tokyo")[1] == "b: Ana, Ben\n"
    assert "fits 2 games" in cli("names", "--game", "Yahtzee")[2]


def test_the_csv_has_places_for_finished_games(cli):
    rows = csv.DictReader(io.StringIO(cli("export")[1]))
    assert [row["place"] for row in rows] == [*"2121212", "", "", "", ""]


def test_the_page_lists_each_night_latest_first(cli, tmp_path):
    cli("stats", "-o", "league.html")
    text = "".join(Parsed((tmp_path / "league.html").read_text(encoding="utf-8")).texts)
    assert (
        "ResultsThursday 13 March 2025: 1 gameYAHTZEE1. Ana 9 2. Ben 1 "
        "Thursday 6 March 2025: 2 gamesYahtzee1. Ben 250 2. Ana 200 2. Cho 200 "
        "King of Tokyo1. Ana 20 2. Ben 3"
    ) in text


@pytest.mark.parametrize("typed", ["2024/3/7", "20240307", "7 March 2024", "Thursday, Mar 7th, 2024"])
def test_commands_and_records_take_the_same_dates(cli, library, typed):
    add(library, "e", result("Azul", typed, Ana=1, Ben=2))
    assert cli("date", "a", typed)[1] == "a: played on 2024-03-07\n"
    found = json.loads(cli("games", "--since", typed, "--until", typed, "--json")[1])
    assert [each["id"] for each in found] == ["a", "e"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("yesterday", "when it is read"), ("7 March", "year too"), ("March 2024", "than one day")],
)
def test_a_record_needs_one_lasting_day_and_the_command_mends_it(cli, library, typed, cause):
    add(library, "e", result("Azul", typed, Ana=1, Ben=2))
    assert cause in cli("games")[2]
    assert cli("date", "e", "2 days ago")[0] == 0
    assert library.games()[-1].played == date.today() - timedelta(days=2)


def test_the_location_and_ids_are_set_once_and_no_play_changes_its_uuid(cli):
    before = json.loads(cli("export", "--format", "bgstats")[1])
    cli("club", "--location", "The Red Lion", "--bgg", "yahtzee", "2243")
    cli("club", "--bgg", "King of Tokyo", "https://boardgamegeek.com/boardgame/70323/king-of-tokyo")
    assert cli("club", "--location", "Home", "--bgg", "Yahtzee", "many")[0] == 2
    assert "'Yahtzee'?" in cli("club", "--bgg", "Yatzee", "1")[2]
    after = json.loads(cli("export", "--format", "bgstats")[1])
    assert [each["name"] for each in after["locations"]] == ["The Red Lion"]
    assert {each["name"]: each["bggId"] for each in after["games"]} == {
        "Yahtzee": 2243,
        "King of Tokyo": 70323,
    }
    for part in ("plays", "games"):
        assert [each["uuid"] for each in after[part]] == [each["uuid"] for each in before[part]]
    assert cli("club", "--location", "")[1].startswith("Location: not set")


def test_a_night_has_its_team_games_and_co_operative_losses(cli, tmp_path):
    cli("log", "Pandemic", "Ana", "Ben", "--lost")
    cli("log", "Codenames", "Ana", "Ben", "Cho", "--winner", "Ben", "--winner", "Cho")
    cli("stats", "-o", "league.html")
    text = "".join(Parsed((tmp_path / "league.html").read_text(encoding="utf-8")).texts)
    assert "2 gamesPandemic, lost togetherAna Ben Codenames1. Ben 1. Cho 2. Ana " in text
