"""One way of listing names serves a record's `players`, `pyramid names` and the options of `play`."""

import json
import shlex
from contextlib import nullcontext
from pathlib import Path

import pytest

from pyramid_host._text.namelist import names_in_arguments, names_on_line
from tests.support.saves import plug

PLAIN = ["Ana", "Ben", "Cho"]
SPACED = ["Ana", "Mary Jo", "Cho"]
LISTS = {
    "Ana Ben Cho": PLAIN,
    "Ana, Ben, Cho": PLAIN,
    "Ana,Ben,Cho": PLAIN,
    "Ana , Ben ,Cho,": PLAIN,
    "Ana Ben Cho,": PLAIN,
    "Ana; Ben; Cho": PLAIN,
    "Ana\u3001Ben\uff0cCho": PLAIN,
    "Ana, Ben and Cho": PLAIN,
    "Ana, Ben, AND Cho": PLAIN,
    "Ana Ben & Cho": PLAIN,
    "Ana and Ben and Cho": PLAIN,
    "Ana, Mary Jo, Cho": SPACED,
    "1. Ana 2. Mary Jo, 3. Cho": SPACED,
    "Ana, Mary Jo and Cho": SPACED,
    "Ana 'Mary Jo' Cho": SPACED,
    "Ana \u2018Mary Jo\u2019 Cho": SPACED,
    "Ana \u201cMary Jo\u201d Cho": SPACED,
    'Ana, "Mary Jo", Cho': SPACED,
    "Ana,'Mary Jo',Cho": SPACED,
    'Ana "Mary Jo", Cho': SPACED,
    'Ana "Smith, J" Cho': ["Ana", "Smith, J", "Cho"],
    "Ana, and, Cho": ["Ana", "and", "Cho"],
    "Mum and Dad, Ben, Cho": ["Mum and Dad", "Ben", "Cho"],
    "Ana B., Ana C., Cho Jr.": ["Ana B.", "Ana C.", "Cho Jr."],
}
APOSTROPHES = {
    "O'Neil D'Arcy James'": ["O'Neil", "D'Arcy", "James'"],
    "'Jo O'Neil' Ben Cho": ["Jo O'Neil", "Ben", "Cho"],
    "Jo O'Neil, 't Hart, Cho": ["Jo O'Neil", "'t Hart", "Cho"],
}


def seats(cli, text):
    Path("game.txt").write_text(text, encoding="utf-8")
    status, output, errors = cli("replay", "game.txt", "--json")
    return errors if status else list(json.loads(output)["scores"])


@pytest.mark.parametrize(("typed", "names"), (LISTS | APOSTROPHES).items())
def test_a_record_and_a_prompt_read_the_list(cli, typed, names):
    assert seats(cli, f"game camel-up\nplayers {typed}  # who, and how") == names
    assert names_on_line(typed) == names


@pytest.mark.parametrize(("typed", "names"), LISTS.items())
def test_a_command_reads_the_list_from_the_shell_s_words(cli, typed, names):
    assert cli("play", "camper-damper", "--players", *shlex.split(typed), "--save", "played.txt")[0] == 0
    assert seats(cli, Path("played.txt").read_text(encoding="utf-8")) == names


@pytest.mark.parametrize(
    ("argument", "names"),
    [
        ("Mary Jo", ["Mary Jo"]),
        ("Mary Jo and Ben", ["Mary Jo", "Ben"]),
        ("Ana, Mary Jo and Cho", SPACED),
        ('The "Boss",#1', ['The "Boss"', "#1"]),
        ('"Mum and Dad"', ["Mum and Dad"]),
        ("and", ["and"]),
        ("", [""]),
    ],
)
def test_in_a_single_argument_spaces_do_not_separate(argument, names):
    assert names_in_arguments([argument]) == names


@pytest.mark.parametrize("typed", ["Ana, Ben, Cho", "Ana,Ben,Cho", "'Ana, Ben and Cho'"])
def test_the_roster_and_a_past_game_s_seats_take_a_list(cli, sim, library, monkeypatch, typed):
    monkeypatch.setattr("pyramid_host._cli.commands.names.connect", lambda port: nullcontext(plug(sim)))
    assert [each["name"] for each in json.loads(cli("names", *shlex.split(typed), "--json")[1])] == PLAIN
    assert json.loads(cli("names", "--remove", *shlex.split(typed), "--json")[1]) == []
    library.folder.mkdir()
    (library.folder / "a.txt").write_text("game camel-up\nplayers X, Mary Jo and Z\n")
    assert json.loads(cli("names", "--game", "a", *shlex.split(typed), "--json")[1]) == PLAIN


def test_a_name_that_reads_as_a_list_can_be_taken_off_the_roster(cli, sim, monkeypatch):
    monkeypatch.setattr("pyramid_host._cli.commands.names.connect", lambda port: nullcontext(plug(sim)))
    plug(sim).set_roster(["Ana,", "Ana", "Ben,Cho"])
    cli("names", "--remove", "Ana,", "Ben,Cho")
    assert list(plug(sim).roster()) == ["Ana"]


@pytest.mark.parametrize("command", ["play --watch", "simulate --games 1 --jobs 1"])
@pytest.mark.parametrize("bots", ["random, sensible", "random and sensible", "'random sensible'"])
def test_a_list_of_bots_may_stand_before_the_game(cli, command, bots):
    usual = cli(*command.split(), "camper-damper", "--bots", "random,sensible", "--seed", 1)
    assert cli(*command.split(), "--seed", 1, "--bots", *shlex.split(bots), "camper-damper") == usual
    assert usual[0] == 0


@pytest.mark.parametrize("typed", ["- Ana Cho 'Mary Jo'.", 'Ana Cho "Mary Jo".', ": Ana, Cho and Mary Jo."])
def test_a_record_s_punctuation_seats_nobody(cli, typed):
    text = f"game camel-up\nplayers {typed}\n- start 1:RG 2:B 3:YP 15:K 16:W\n- Ana ticket red"
    assert seats(cli, text) == ["Ana", "Cho", "Mary Jo"]


def test_two_players_joined_by_and_are_too_few(cli):
    assert "3 to 8 players, not 2" in seats(cli, "game camel-up\nplayers Ana and Ben")


@pytest.mark.parametrize(
    ("typed", "movers"),
    [("Ana and Cho", "Ana and"), ("Ana, Ben Cho", "Ana Ben Cho"), ("'x' y Jr.", "'x' y Jr.")],
)
def test_a_word_that_moves_is_a_player(cli, typed, movers):
    moves = "".join(f"{name} ticket red\n" for name in movers.split())
    text = f"game camel-up\nplayers {typed}\nstart 1:RG 2:B 3:YP 15:K 16:W\n{moves}"
    assert seats(cli, text) == typed.replace(",", "").split()


@pytest.mark.parametrize("typed", ["Ana,Ben,Cho", "Ana, Ben and Cho."])
def test_a_list_can_be_typed_into_a_synced_record(cli, typed):
    assert seats(cli, f"game camel-up\nid a-1-b\nlevel referee\nplayers {typed}\nbots Ben,Cho") == PLAIN
