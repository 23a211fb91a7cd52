import io
import json
import re
from pathlib import Path

import pytest

from pyramid_host._cli import main
from pyramid_host._games import DEALT_GAMES
from pyramid_host._play.terminal import matching
from pyramid_host._records.reader import read_record
from tests.support.saves import camel_game, plug, stock

FIRST_CHOICES = "1\n" * 3000
QUICK = ("--bots", "random", "--seed", 3)


@pytest.mark.parametrize("game", DEALT_GAMES)
def test_a_person_plays_to_the_end_and_the_record_agrees(game, cli):
    status, output, _ = cli("play", game, *QUICK, "--save", "game.txt", typed=FIRST_CHOICES)
    told = json.loads(cli("replay", "game.txt", "--json")[1])
    assert status == 0 and told["over"]
    for name, score in told["scores"].items():
        assert f"{score:5}  {name}\n" in output
    assert re.search(f"{told['winners'][-1]} (wins|share the win)", output)


@pytest.mark.parametrize("game", DEALT_GAMES)
@pytest.mark.parametrize("leaving", ["", "quit\n"], ids=["end of input", "quit"])
def test_a_game_that_was_left_goes_on_as_if_unbroken(game, leaving, cli, tmp_path):
    opening = "1\nhint\n1\n"
    cli("play", game, *QUICK, "--save", "whole.txt", typed=opening + FIRST_CHOICES)
    status, output, _ = cli("play", game, *QUICK, typed=opening + leaving)
    (kept,) = (tmp_path / "state").rglob("*.txt")
    assert status == 0 and f"--resume {kept}" in output
    assert not json.loads(cli("replay", kept, "--json")[1])["over"]
    assert cli("play", "--resume", kept, typed=FIRST_CHOICES)[0] == 0
    assert kept.read_text() == (tmp_path / "whole.txt").read_text()


CAMEL_UP = "game camel-up\nplayers Ana Ben Cho\n"
START = "start 1:RG 2:B 3:YP 15:K 16:W\n"


def test_a_synced_camel_up_game_plays_on_below_its_own_text(cli, sim, library):
    stock(sim, [camel_game(1, moves=3)])
    path = library.find(plug(sim).sync(library).new[0])
    path.write_text(synced := path.read_text() + "# then the battery ran out\n")
    assert cli("play", "--resume", path, typed="1\n1\n")[0] == 0
    assert len(read_record(path)[0].moves) == 5
    status, output, _ = cli("play", "--resume", path, typed=FIRST_CHOICES)
    told = json.loads(cli("replay", path, "--json")[1])
    assert status == 0 and told["over"] and path.read_text().startswith(synced)
    for name, score in told["scores"].items():
        assert f"{score:5}  {name}\n" in output


@pytest.mark.parametrize("moves", ["", "place 9:RG\n", f"{START}Ana winner red\nfix turn Ana\n"])
def test_a_typed_camel_up_game_goes_on_with_its_bots_and_rules(cli, moves):
    Path("typed.txt").write_text(typed := f"{CAMEL_UP}bots Ben Cho\nrule tickets 5-4-3-2\n{moves}")
    for saved in ("a.txt", "b.txt"):
        answers = "ticket red\nticket red\n"
        output = cli("play", "--resume", "typed.txt", *QUICK, "--save", saved, typed=answers)[1]
    assert "Ana, Ben (random bot), Cho (random bot)" in output and "took the red 4 ticket" in output
    assert Path("a.txt").read_text() == Path("b.txt").read_text() != typed == Path("typed.txt").read_text()
    assert Path("a.txt").read_text().startswith(typed) and cli("replay", "a.txt")[0] == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{CAMEL_UP}{START}Ana loser red\nBen loser ?", "Ben's card on the loser pile is hidden"),
        (f"{CAMEL_UP}{START}drop track", "only a game with players"),
        (f"{CAMEL_UP}# pyramid play: {'[' * 100_000}", "cannot be dealt again"),
    ],
    ids=["hidden", "no players", "damaged"],
)
def test_a_camel_up_game_that_cannot_go_on_says_why(cli, text, cause):
    Path("game.txt").write_text(text)
    status, _, errors = cli("play", "--resume", "game.txt")
    assert status == 2 and cause in errors and Path("game.txt").read_text() == text


def test_a_finished_game_leaves_no_file_unasked(cli, tmp_path):
    assert " win" in cli("play", "camper-damper", *QUICK, typed=FIRST_CHOICES)[1]
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_typos_are_asked_again_and_cost_nothing(cli, tmp_path):
    cli("play", "bikepacking", *QUICK, "--save", "clean.txt", typed="1\n")
    typos = "99\n0\n\nbanana\n\x1b[A\nride\nview\n?\n-1\n" + "9" * 5000 + "\n 1. \n"
    _, output, _ = cli("play", "bikepacking", *QUICK, "--save", "typos.txt", typed=typos)
    assert "'banana' is not a choice" in output and "'ride' fits more than one" in output
    assert (tmp_path / "typos.txt").read_text() == (tmp_path / "clean.txt").read_text()


@pytest.mark.parametrize(
    ("answer", "fits"),
    [
        ("2", [1]),
        ("5", []),
        ("square 1", [1]),
        ("square", [0, 1]),
        ("pass", [2]),
        ("pa le", [3]),
        ("...", []),
    ],
)
def test_a_choice_is_found_by_number_or_words(answer, fits):
    assert matching(answer, ["Ride to square 12", "Ride to square 1 (Ben)", "Pass", "Pass left"]) == fits


def test_a_tile_can_be_typed_as_in_a_record(cli, tmp_path):
    cli("play", "camel-up", *QUICK, "--save", "game.txt", typed="tile 9 -\n")
    assert "Player tile 9 -" in (tmp_path / "game.txt").read_text()


def test_a_terminal_s_lines_break_between_words(cli, monkeypatch):
    monkeypatch.setattr("rich.console.Console.is_terminal", True)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "dumb")
    assert max(map(len, cli("play", "bikepacking", "--watch", *QUICK)[1].splitlines())) <= 80


def test_any_seat_is_a_person_or_a_bot(cli):
    output = cli("play", "bikepacking", "--players", "Random, Bot1 ,sensible,[b]Zoë")[1]
    assert "Bot2 (random bot), Bot1, Bot3 (sensible bot), [b]Zoë" in output
    assert (
        "Ana, Bot1 (sensible bot), Bot2 (sensible bot)\n" in cli("play", "bikepacking", "--players", "Ana")[1]
    )


def test_an_all_bot_game_asks_nothing_and_is_labelled_at_both_ends(cli):
    arguments = ("play", "bikepacking", "--watch", "--seed", 1, "--rule", "to=camp-1")
    status, output, _ = cli(*arguments)
    assert status == 0 and output.count("our own invention") == 2
    assert "At camp 1" in output and "camp 2" not in output
    assert cli(*arguments)[1] == output


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def test_people_who_share_a_terminal_never_see_each_others_cards(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stdin", Keyboard("1\n" * 40))
    main(
        ["play", "bikepacking", "--players", "Ana,Ben,Cho", "--seed", "1", "--save", str(tmp_path / "g.txt")]
    )
    *screens, last = capsys.readouterr().out.split("\x1b[2J")
    assert len(screens) > 10 and "Your Resources" not in last
    for screen in screens:
        public, name, private = re.split(r"(\w+), press Enter to see your cards", screen)
        assert "Your Resources" not in public and "Your Resources" in private
        assert set(re.findall(r"^> (\w+) the", private, re.MULTILINE)) == {name}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "name a game"),
        ("sasquatch --players 9", "2 to 8 players"),
        ("sasquatch --players Ana,ana", "two players are named"),
        ("sasquatch --players Ana,,Ben", "cannot be empty"),
        ("sasquatch --players Ana,Ben --watch", "--watch"),
        ("sasquatch --save kept.txt", "the file exists"),
        ("sasquatch --save .", "this is a folder"),
        ("sasquatch --resume kept.txt", "a game of bikepacking"),
        ("--resume kept.txt --seed 1", "from its file"),
        ("--resume plain.txt", "only a game saved by 'pyramid play'"),
        ("--resume reseeded.txt", "cannot be dealt again"),
        ("--resume cut.txt", "cannot be dealt again"),
    ],
)
def test_bad_input_is_named_and_harms_no_file(arguments, cause, cli, tmp_path):
    cli("play", "bikepacking", *QUICK, "--save", "kept.txt", typed="1\n1\n")
    kept = (tmp_path / "kept.txt").read_text()
    (tmp_path / "plain.txt").write_text(kept.split("# pyramid play")[0])
    (tmp_path / "reseeded.txt").write_text(kept.replace('"seed":3', '"seed":4'))
    (tmp_path / "cut.txt").write_text(kept[:-9])
    status, output, errors = cli("play", *arguments.split())
    assert (status, output) == (2, "") and cause in errors
    assert (tmp_path / "kept.txt").read_text() == kept


def test_strong_is_a_bot_only_where_the_game_has_one(cli):
    assert "Bot1 (strong bot)" in cli("play", "camel-up", "--players", "Ana,strong,Ben")[1]
    assert "Ana, Strong, Ben" in cli("play", "bikepacking", "--players", "Ana,Strong,Ben")[1]
    assert "no 'strong' bot" in cli("play", "bikepacking", "--bots", "strong")[2]
