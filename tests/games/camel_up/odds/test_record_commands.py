import json
import shutil

import pytest

from pyramid_host._cli import main
from tests.games.camel_up.odds.positions import CASE
from tests.support import CASES_FOLDER

FINISHED = CASES_FOLDER / "records" / "camel-finish-prizes.txt"


@pytest.fixture
def pyramid(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("PYRAMID_LIBRARY", str(tmp_path))

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        out, err = capsys.readouterr()
        assert not (out if status else err)
        return err or out

    return run


def test_the_hint_as_json_has_every_action_best_first(pyramid):
    facts = json.loads(pyramid("hint", CASE, "--json"))
    best = facts["actions"][0]
    assert (facts["player"], best["move"], best["worth"], best["exact"]) == ("Ana", "tile 9 -", 2, True)
    assert len(facts["actions"]) == 34


def test_the_table_says_what_an_action_costs_the_others(pyramid):
    lines = pyramid("hint", CASE).splitlines()
    assert any(line.startswith("tile 9 -") and "+2.00" in line and "Ben -1.78" in line for line in lines)
    assert len(pyramid("hint", CASE, "--all").splitlines()) == len(lines) + 23


def test_at_gives_the_turn_that_a_line_records_even_if_that_line_is_wrong(pyramid, tmp_path):
    wrong = tmp_path / "wrong.txt"
    wrong.write_text(CASE.read_text().rstrip() + "\nAna ticket red\n")
    assert pyramid("hint", wrong, "--at", 17) == pyramid("hint", CASE) == pyramid("hint", CASE, "--at", 17)
    assert json.loads(pyramid("hint", CASE, "--at", 16, "--json"))["player"] == "Cho"


def test_odds_take_a_record_or_a_library_id(pyramid, tmp_path):
    shutil.copy(CASE, tmp_path / "tuesday.txt")
    position = pyramid("odds", "1:G 2:PY 6:B 8:R 15:K 16:W dice=GBX", "--json")
    assert pyramid("odds", CASE, "--json") == pyramid("odds", "tuesday", "--json") == position
    assert pyramid("hint", "tuesday") == pyramid("hint", CASE)
    assert pyramid("odds", CASE, "--at", 5) == pyramid("odds", "1:GYP 6:B 7:R 15:K 16:W")
    assert json.loads(pyramid("odds", FINISHED, "--json"))["race_ends"] == "1"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["hint", FINISHED], "the race is over"),
        (["hint", CASE, "--at", 0], "from 1 to 17"),
        (["hint", CASE, "--at", 18], "from 1 to 17"),
        (["hint", CASE, "--at", 2], "in the header"),
        (["hint", CASE, "--at", 3], "line 3 comes before the first turn"),
        (["hint", CASE, "--at", 4], "line 4 comes before the first turn"),
        (["hint", CASES_FOLDER], "directory"),
        (["hint", "missing.txt"], "no such file"),
        (["hint", "some/missing.txt"], "No such file"),
        (["hint", CASES_FOLDER / "records" / "camel-00-illegal.txt"], "line "),
        (["hint", CASES_FOLDER / "records" / "camper-00.txt"], "Camper Damper"),
        (["odds", CASES_FOLDER / "records" / "camper-00.txt"], "Camper Damper"),
        (["odds", CASE, "--at", 4], "not on a track"),
        (["odds", "nonsense"], "not a position"),
        (["odds", "1:GYP 6:B 7:R 15:K 16:W", "--at", 4], "--at"),
        (["simulate", "sasquatch", "--bots", "strong"], "no 'strong' bot"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(pyramid, arguments, reason):
    message = pyramid(*arguments, status=2)
    assert reason in message and message.count("\n") == 1


def test_a_race_without_players_has_odds_but_no_hint(pyramid, tmp_path):
    track = tmp_path / "track.txt"
    track.write_text("game camel-up\nstart 1:RG 2:B 3:YP 15:K 16:W\nroll red 1\nroll blue 1\n")
    assert "The leg, exactly" in pyramid("odds", track)
    assert "needs players" in pyramid("hint", track, status=2)
