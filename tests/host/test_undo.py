"""`undo`, `odds` and `hint` at `pyramid play`'s prompt."""

import re
from pathlib import Path
from random import Random

import pytest

from pyramid_host import hints
from pyramid_host._cli import main
from pyramid_host._play.chance import Chance
from pyramid_host._play.lineup import Lineup
from pyramid_host._play.sitting import Sitting

from .test_own_bots import ANY, DEALT, write
from .test_play import CAMEL_UP, QUICK, START, Keyboard


def moves(path):
    return Path(path).read_text().split("# pyramid play")[0]


def rolls(path):
    return re.findall(r"roll (.*)", moves(path))


@pytest.mark.parametrize("game", DEALT)
def test_undoing_and_choosing_the_same_gives_the_same_game(game, cli):
    seats = ("--players", f"Ana,random,sensible,{write('a.py', ANY)}", "--seed", 2)
    cli("play", game, *seats, "--save", "plain.txt", typed="1\n" * 99)
    output = cli("play", game, *seats, "--save", "undone.txt", typed="undo\n1\n1\nundo\nundo\n")[1]
    assert output.count("nothing to undo") == 1 and output.count("Undone: Ana's last choice") == 2
    asked_again = output.rpartition("followed it.\n")[2].partition("Ana [")[0]
    assert output.partition("Ana [")[0].endswith(asked_again)
    cli("play", "--resume", "undone.txt", typed="1\n" * 99)
    assert moves("undone.txt") == moves("plain.txt")


@pytest.mark.parametrize("typed_record", [False, True])
def test_undone_rolls_come_out_again_after_other_choices_and_a_resume(typed_record, cli):
    Path("typed.txt").write_text(f"{CAMEL_UP}bots Ben Cho\n{START}")
    game = ("--resume", "typed.txt") if typed_record else ("camel-up",)
    cli("play", *game, *QUICK, "--save", "seen.txt", typed="1\n" * 6)
    cli("play", *game, *QUICK, "--save", "game.txt", typed="1\n" * 6 + "undo\n" * 6)
    assert not rolls("game.txt")
    cli("play", "--resume", "game.txt", "--bots", "random", typed="2\n1\nundo\n3\n" + "1\n" * 12)
    seen = rolls("seen.txt")
    assert len(seen) >= 6 and rolls("game.txt")[: len(seen)] == seen
    assert Path("game.txt").read_text().count("undone rolls") == 0


def test_bikepackings_dice_cannot_be_fished_for():
    def dice(pick):
        sitting.dealer.news.clear()
        for _ in range(8):
            sitting.answer(pick % len(sitting.dealer.choices()))
        return re.findall(r"rolls (\d and \d)", " ".join(sitting.dealer.news))

    sitting = Sitting(Lineup("bikepacking", ("A", "B", "C"), ("", "random", "random")), 1)
    first = dice(0)
    for _ in range(8):
        sitting.undo()
    second = dice(1)
    both = min(len(first), len(second))
    assert both > 5 and first[:both] == second[:both]


def test_the_generator_gives_what_pythons_does():
    def draws(rng):
        rng.shuffle(cards := list(range(50)))
        return cards, rng.choice(cards), rng.randint(1, 6), rng.randrange(5), rng.random()

    with (chance := Chance("7")).dealing():
        assert draws(chance) == draws(Random("7"))


def test_an_undo_as_the_keyboard_is_passed_shows_no_secret(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stdin", Keyboard("\nwinner red\nundo\n"))
    main(["play", "camel-up", "--players", "Ana,Ben,Cho", "--save", str(tmp_path / "g.txt")])
    after = capsys.readouterr().out.partition("\x1b[2J")[2]
    assert re.search("Ben, press Enter.*Undone: Ana's.*Ana, press Enter", after, re.DOTALL)
    assert "winner red" not in after and "winner" not in moves(tmp_path / "g.txt")


def test_a_choice_keeps_a_word_that_is_also_a_command(cli):
    seats = ("--players", "Ana,Undo,Odds,D,E,F")
    output = cli("play", "camel-up", *seats, "--save", "g.txt", typed="undo\n/undo\nodds\n")[1]
    assert "Ana partnered with Undo" in output and moves("g.txt").endswith("Ana partner Odds\n")


def test_odds_and_hints_are_those_of_the_record(cli):
    Path("g.txt").write_text(f"{CAMEL_UP}{START}Ana roll red 1\nBen roll blue 2\nCho roll green 1\n")
    output = cli("play", "--resume", "g.txt", typed="odds\nhint\n")[1]
    assert cli("odds", "g.txt")[1] in output
    number, worth = re.search(r"all told\n +(\d+)\. .*?([-+]\d+\.\d\d)", output).groups()
    best = hints("g.txt")[0]
    cli("play", "--resume", "g.txt", typed=f"{number}\n")
    assert worth == f"{best.worth:+.2f}" and moves("g.txt").endswith(f"Ana {best.move}\n")
    assert "This game has no odds" in cli("play", "sasquatch", typed="odds\n")[1]
