"""`pyramid review`: its verdicts, its JSON and its words."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from pyramid_host._games.camel_up.analysis.accounts import PARTS
from pyramid_host._games.camel_up.analysis.moves import as_laid, is_card, is_roll, steps_of
from pyramid_host._records.writer import format_record
from pyramid_host._review.review import review_of
from pyramid_rules.camel_up.rules import CARD, move_number, move_of, move_who
from tests.host.review.games import NEAR_THE_END, SIX, START, THREE, first, reviewed, wild_game


def test_each_decision_has_its_line_in_the_file_and_agrees_with_the_hint(cli):
    text = '# Friday\r\n\r\nGAME camel-up\nplayers "Mary Jo" Ben Cho\n' + START
    text += '"mary jo" roll blue 1 real\n\n# tea\nfix money Ben 5\nben Ticket RED\nCho tile 9 -\n'
    found = reviewed(cli, text)
    assert [(each["line"], each["player"], each["move"]) for each in found["decisions"]] == [
        (6, "Mary Jo", "roll"),
        (10, "Ben", "ticket red"),
        (11, "Cho", "tile 9 -"),
    ]
    for each in found["decisions"][1:]:
        actions = json.loads(cli("hint", "game.txt", "--at", each["line"], "--json")[1])["actions"]
        played = next(action for action in actions if action["move"] == each["move"])
        assert each["best"] == actions[0]["move"]
        assert each["loss"] == pytest.approx(actions[0]["value"] - played["value"], abs=1e-5)
        assert found["players"][each["player"]]["loss"] == each["loss"] > 0


def test_a_whole_game_adds_up_in_json_and_is_told_in_words(cli):
    record = replace(wild_game(1, 6, fixes=0.05, face_down=0.5), bots=0b10)
    found = reviewed(cli, record)
    assert found["over"] and all(each["sure"] and each["loss"] >= 0 for each in found["decisions"])
    assert all((each["loss"] == 0) == (each["move"] == each["best"]) for each in found["decisions"])
    for name, player in found["players"].items():
        assert sum(player[part] for part in PARTS) == pytest.approx(found["scores"][name], abs=1e-6)
        assert (player["money"], player["pending"], player["bot"]) == (
            found["scores"][name],
            0,
            name == "Ben",
        )
    status, printed, errors = cli("review", "game.txt")
    assert (status, errors) == (0, "")
    assert all(words in printed for words in ("The biggest upset", "Ben (bot)", "Ana chose"))
    assert "Ben chose" not in printed


def test_the_others_cards_change_no_verdict():
    record = wild_game(3)
    seats = [step.before.turn() for step in steps_of(record)]
    moves = [
        move_of(CARD, (move_who(move) + 1) % 5, move_number(move)) if is_card(move) and seat else move
        for move, seat in zip(record.moves, seats, strict=True)
    ]
    real, changed = (review_of(each).verdicts for each in (record, replace(record, moves=moves)))
    assert real != changed
    assert [each for each in real if each.seat == 0] == [each for each in changed if each.seat == 0]


def test_later_rolls_change_no_verdict():
    record = wild_game(3)
    verdicts = review_of(record).verdicts
    for at in [at for at, move in enumerate(record.moves) if is_roll(move)][3::9]:
        other_face = record.moves[at] & 255 | (move_number(record.moves[at]) % 3 + 1) << 8
        changed = review_of(replace(record, moves=[*record.moves[:at], other_face])).verdicts
        assert changed == [each for each in verdicts if each.at <= at]


def test_a_card_that_is_turned_up_later_is_judged_by_its_colour(cli):
    bets = "Ana winner {}\nBen loser {}\nCho roll red 1\n"
    told = reviewed(cli, NEAR_THE_END + bets.format("yellow", "blue"))
    assert reviewed(cli, NEAR_THE_END + bets.format("?", "?") + "reveal yellow\nreveal blue\n") == told
    assert told["decisions"][0]["loss"] > 3


def test_a_card_that_is_still_unknown_gets_the_benefit_of_the_doubt(cli):
    game = NEAR_THE_END + "Ana winner {}\nBen ticket red\nCho ticket red\nAna roll blue 1\n"
    card, bens, _, roll = reviewed(cli, game.format("?"))["decisions"]
    assert (card["move"], card["loss"], card["sure"], bens["sure"]) == ("winner ?", 0, False, True)
    assert not roll["best"].startswith(("winner", "loser"))
    assert reviewed(cli, game.format("yellow"))["decisions"][3]["best"] == "winner red"


def test_a_half_revealed_game_knows_only_the_cards_turned_up():
    record = wild_game(4, 6, face_down=1)
    known = [sum(is_card(move) and move_who(move) < 5 for move in as_laid(first(record, -n))) for n in (1, 2)]
    assert known[0] == known[1] + 1 == sum(map(is_card, record.moves)) - 1


def test_a_partner_is_a_decision(cli):
    assert (
        reviewed(cli, SIX + "Ana ticket purple\nBen partner Ana\n")["decisions"][1]["move"] == "partner Ana"
    )


@pytest.mark.parametrize(
    ("text", "decisions", "players", "upsets"),
    [
        ("game camel-up\n", 0, 0, 0),
        ("game camel-up\nroll red 1\nroll blue 2\ndice back\n", 0, 0, 0),
        ("game camel-up\n" + START + "fix camel red 16\ntile 5 +\nroll red 1\n", 0, 0, 2),
        ("game camel-up\nplayers Ana Ben Cho\n", 0, 3, 0),
        ("game camel-up\nplayers Ana Ben Cho\nplace 1:RG\nfix money Ana 9\ndrop track\n", 0, 3, 0),
        (THREE, 0, 3, 0),
        (NEAR_THE_END + "Ana winner red\ndrop track\nroll red 3\n", 1, 3, 2),
        (THREE + "Ana roll red 1\ndrop pyramid\nroll blue 3\n", 1, 3, 0),
        (NEAR_THE_END + "Ana winner ?\nBen roll red 1\n", 2, 3, 2),
        ("game camper-damper\nplayers Ana Ben\ndice 2 1 3\nAna place food\n", 0, 0, 0),
    ],
)
def test_every_level_and_stage_is_reviewed_in_all_three_ways(cli, text, decisions, players, upsets):
    found = reviewed(cli, text, "-o", "page.html")
    assert [len(found[key]) for key in ("decisions", "players", "upsets")] == [decisions, players, upsets]
    assert "Move by move" in Path("page.html").read_text(encoding="utf-8")
    status, printed, errors = cli("review", "game.txt")
    assert (status, errors) == (0, "") and ("Luck is" in printed) == bool(players)


def test_the_upset_is_the_winners_lowest_chance(cli):
    rolls = "roll yellow 1\nroll purple 1\nroll blue 1\nroll green 3\nroll red 3\n"
    text = "game camel-up\n" + START + rolls
    (upset,) = reviewed(cli, text)["upsets"]
    chances = [
        json.loads(cli("odds", "game.txt", "--at", line, "--json")[1])["first"] for line in range(3, 8)
    ]
    shares = [
        int(top) / int(bottom or 1) for each in chances for top, _, bottom in [each["P"].partition("/")]
    ]
    assert (upset["camel"], upset["leg"], upset["line"]) == ("purple", 1, 3 + shares.index(min(shares)))
    assert upset["chance"] == pytest.approx(min(shares))


def test_a_library_game_goes_by_its_id(cli, library):
    library.folder.mkdir(exist_ok=True)
    (library.folder / "friday.txt").write_text(THREE + "Ana ticket red\n")
    (game,) = json.loads(cli("games", "--json")[1])
    for typed in (game["id"], "last"):
        assert json.loads(cli("review", typed, "--json")[1])["decisions"][0]["line"] == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bad.txt", "-o", "page.html"], "bad.txt: line 4: it is Ana's turn"),
        (["missing.txt"], "no such file"),
        (["good.txt", "-o", "good.txt"], "must end in .html"),
        (["good.txt", "-o", "nowhere/page.html"], "there is no folder"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    Path("good.txt").write_text(THREE)
    Path("bad.txt").write_text(THREE + "Ben ticket red\n")
    status, printed, errors = cli("review", *arguments)
    assert (status, printed, errors.count("\n")) == (2, "", 1) and cause in errors
    assert Path("good.txt").read_text() == THREE and not Path("page.html").exists()


def test_a_terminal_gets_a_progress_bar(cli, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    Path("game.txt").write_text(THREE + "Ana ticket red\n")
    _, printed, errors = cli("review", "game.txt", "--json")
    assert "Reviewing" in errors and json.loads(printed)["decisions"]


@pytest.mark.long
def test_results_are_the_same_without_fast(tmp_path):
    pytest.importorskip("numba")
    (tmp_path / "game.txt").write_text(format_record(first(wild_game(3), 30)))
    command = [sys.executable, "-m", "pyramid_host", "review", "game.txt", "--json", "-o", "page.html"]
    results = []
    for fast in "01":
        printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PYRAMID_FAST": fast})
        results.append((printed, (tmp_path / "page.html").read_bytes()))
    assert results[0] == results[1]
