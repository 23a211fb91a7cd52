import doctest
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pyramid_host
from pyramid_host import Game, InputError, hints, odds, replay

from .test_own_bots import DEALT, MANUAL

API = (Path(__file__).parents[2] / "docs" / "reference" / "api.md").read_text()


@pytest.mark.parametrize("name", DEALT)
def test_a_game_is_played_in_plain_and_documented_values(name, tmp_path):
    game = Game(name, 3, seed=1, rules={"to": "camp-1"} if name == "bikepacking" else None)
    words = set()
    while not game.over:
        view, choices = game.view(game.player), game.choices()
        plain = [view, [vars(choice) for choice in choices]]
        assert json.loads(json.dumps(plain)) == plain and view["viewer"] == game.player
        words.update(view, *([choice.action, *choice.details] for choice in choices))
        game.play(game.ask("random"))
    assert [word for word in words if f"`{word}`" not in MANUAL] == []
    (tmp_path / "g.txt").write_text(game.record())
    assert replay(tmp_path / "g.txt").facts["scores"] == game.view()["scores"]
    assert (game.player, game.choices()) == (None, []) and game.view()["winners"]
    with pytest.raises(InputError, match="is over"):
        game.play("roll")


def test_the_manuals_examples_run(capsys):
    position, game = re.findall(r"```python\n(.*?)```", API.partition("## Odds and hints")[2], re.DOTALL)
    example = doctest.DocTestParser().get_doctest(position, {"pyramid_host": pyramid_host}, "api", None, 0)
    assert doctest.DocTestRunner().run(example) == (0, 1)
    exec(game, {"pyramid_host": pyramid_host})
    assert re.fullmatch(r"\['\w+'\]\n", capsys.readouterr().out)


def test_odds_and_hints_agree_with_the_commands(cli):
    game = Game("camel-up", ["Ana", "Mary Jo", "Cho"], seed=1)
    for _ in range(3):
        game.play("roll")
    Path("g.txt").write_text(game.record())
    assert odds(game.view()["position"]).facts == json.loads(cli("odds", "g.txt", "--json")[1])
    told = json.loads(cli("hint", "g.txt", "--json")[1])["actions"]
    advice = hints(game)
    assert [(hint.move, round(hint.worth, 6)) for hint in advice] == [(a["move"], a["worth"]) for a in told]
    assert advice == hints("g.txt") and len(advice) == len(game.choices())
    game.play(tile := next(hint.move for hint in advice if hint.move.startswith("tile")))
    assert game.record().endswith(f"{tile}\n")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: Game("chess"), "unknown game"),
        (lambda game: Game("sasquatch", 10**9), "2 to 8 players"),
        (lambda game: Game("sasquatch", "Ana"), "list of names"),
        (lambda game: Game("sasquatch", ["Ana", "ana"]), "two players"),
        (lambda game: Game("camel-up", rules={"speed": 1}), "unknown house rule"),
        (lambda game: game.play("fly"), "not one of Player1's choices"),
        (lambda game: game.play(Game("camel-up").choices()[0]), "'roll' is not one"),
        (lambda game: game.view("Zed"), "unknown player"),
        (lambda game: game.ask("strong"), "unknown bot"),
        (hints, "for Camel Up"),
        (odds, "a position is text"),
        (lambda game: odds("1:R"), "every camel"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, cause):
    game = Game("sasquatch", seed=1)
    before = game.view("Player1"), game.choices()
    with pytest.raises(InputError, match=cause):
        call(game)
    assert (game.view("Player1"), game.choices()) == before


def test_importing_the_package_loads_no_game():
    code = "import sys, pyramid_host; print(*(name for name in sys.modules if 'pyramid_' in name))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in loaded if name.startswith("pyramid_")} == {
        "pyramid_host",
        "pyramid_host._system",
        "pyramid_host._system.errors",
    }
