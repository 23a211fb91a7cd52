"""Owners' files of sets, the command that puts them on the device, and such games in the library."""

import csv
import io
import json
import re
from contextlib import nullcontext
from pathlib import Path

import pytest

from pyramid_host._games.any_dice.sets import COLOURS
from pyramid_host._simulator import Simulator
from pyramid_host._system.firmware import firmware_sources
from tests.players.any_dice.dice import open_dice, roll, use
from tests.support import ROOT
from tests.support.saves import plug

GUIDE = re.search(r"```toml\n(.*?)```", (ROOT / "docs/reference/sets.md").read_text(), re.S)[1]


def plug_in(monkeypatch, sim):
    monkeypatch.setattr("pyramid_host._cli.commands.sets.connect", lambda port: nullcontext(plug(sim)))


def checked(cli, data):
    Path("sets.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return cli("sets", "--check", "sets.toml", "--json")


def test_colours_are_numbered_as_the_lights_number_them():
    source = firmware_sources()["pyramid_device/ui/lights.py"].read_text()
    assert all(f"\n{colour.upper()} = const({at})" in source for at, colour in enumerate(COLOURS, 1))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: re.sub('"(.*?)"', "\u201c\\1\u201d", text).encode("cp1252"),
        lambda text: text.replace("-1", "\u22121").replace(" = ", "\u00a0=\t"),
        lambda text: text.replace("true", "True").replace("name", "Name").replace("colour", "color"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(cli, saved):
    status, output, _ = checked(cli, GUIDE)
    assert status == 0 and [each["bag"] for each in json.loads(output)] == [None, None, "dice", "results"]
    assert checked(cli, saved(GUIDE)) == (0, output, "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "'name' is missing"),
        ('name = "A"\ndice = "lots"', "expected dice such as 2d6"),
        ("set = []", "no sets"),
        ('name = "A"', "needs 'sides'"),
        ('name = "A"\nsieds = 6', "did you mean 'sides'"),
        ('name = "A"\nsides = 1', "from 2 to 100"),
        ('name = "A"\nfaces = ["one"]', "2 to 100 faces, not 1"),
        ('name = "A"\nfaces = []', "2 to 100 faces, not 0"),
        ('name = "A"\nsides = 6\nfaces = [1, 2]', "'faces' lists 2"),
        ('name = "A"\nfaces = [1, 2.5]', "whole numbers"),
        ('name = "A"\nfaces = [1, "2,5"]', "must be whole"),
        ('name = "A"\nfaces = [1, ""]', "some text"),
        ('name = "A"\nsides = 6\ncolour = "gren"', "did you mean 'green'"),
        ('name = "A"\nsides = 6\nbag = "maybe"', "expected one of"),
        ('name = "A"\nsides = 20\ncount = 2\nbag = "results"', "these dice have 400"),
        ('name = "A"\n[[dice]]\nsides = 6\ncount = 5\n[[dice]]\nsides = 4\ncount = 4', "not 9"),
        ('name = "A"\n[[dice]]\nsides = 6\nbag = true', "dice 1: unknown key 'bag'"),
        ('[[set]]\nname = "A"\nsides = 6\n[[set]]\nname = "a"\nsides = 4', "two sets are named"),
        ("".join(f'[[set]]\nname = "S{n}"\nsides = 6\n' for n in range(25)), "holds 24 sets"),
    ],
)
def test_a_wrong_file_gets_one_line(cli, text, message):
    status, output, errors = checked(cli, text)
    assert (status, output, errors.count("\n")) == (2, "", 1) and message in errors


def test_dice_can_be_spelt_or_given_by_keys(cli):
    by_keys = checked(cli, 'name = "A"\ncount = 2\nsides = 20\nkeep_lowest = 1\nmodifier = 3')
    assert by_keys[0] == 0 and by_keys == checked(cli, 'name = "A"\ndice = "2D20kl+3"')
    assert by_keys == checked(cli, 'name = "A"\ndice = ["d20", "d20"]\nkeep-lowest = 1\nmodifier = "+3"')


def test_sets_go_on_the_device_are_played_there_and_come_back_in_the_record(cli, sim, library, monkeypatch):
    plug_in(monkeypatch, sim)
    Path("all.toml").write_text(GUIDE)
    Path("one.toml").write_text('name = "Würfel"\nfaces = ["Öl", "Öl"]', encoding="utf-8")
    assert "4 sets" in cli("sets", "all.toml")[1] and "5 sets" in cli("sets", "one.toml")[1]
    assert "4 sets" in cli("sets", "--remove", "farkle")[1]
    assert cli("sets", "--remove", "Wurfel")[2] == "pyramid: unknown set 'Wurfel'; did you mean 'Würfel'?\n"
    sim.cut_power()
    open_dice(sim)
    use(sim, "Wurfel")
    assert roll(sim)[0] == "Ol"
    assert "no sets" in cli("sets", "--clear")[1]
    assert not plug(sim).sync(library).failures
    game = library.games()[-1]
    assert (game.title, game.rolls) == ("Würfel", {"d2 (Öl, Öl)": {"Öl": 1}})
    assert cli("stats")[0] == 0


def test_older_firmware_is_named_as_the_cause(cli, monkeypatch, tmp_path):
    sources, path = firmware_sources(), "pyramid_device/link/requests.py"
    (tmp_path / "old.py").write_text(sources[path].read_text().replace(" sets ", " "))
    with Simulator(sources=sources | {path: tmp_path / "old.py"}) as sim:
        plug_in(monkeypatch, sim)
        status, _, errors = cli("sets")
    assert status == 1 and "too old" in errors


def test_games_are_listed_and_exported_under_their_titles(cli, library):
    library.folder.mkdir()
    start = "game any-dice\nplayers Ana Ben Cho\n"
    end = "Ana score 5\nBen score 3\nCho score 9\nend\n"
    (library.folder / "a.txt").write_text(f"{start}set 5d6, called Yacht\nset d6\n{end}")
    (library.folder / "b.txt").write_text(f"{start}rule wins lowest  # as ever\n{end}")
    (library.folder / "c.txt").write_text("game camper-damper\n")
    assert cli("sets", "--title", "b.txt", "=Golf.")[0] == 0
    assert "only Any dice" in cli("sets", "--title", "c.txt", "Golf")[2]
    assert "# as ever" in (library.folder / "b.txt").read_text() and "Yacht, scores" in cli("games")[1]
    rows = csv.DictReader(io.StringIO(cli("export", "--format", "csv")[1]))
    assert {(row["title"], row["player"]) for row in rows if row["won"] == "yes"} == {
        ("Yacht", "Cho"),
        ("'=Golf.", "Ben"),
    }
    export = json.loads(cli("export", "--format", "bgstats")[1])
    assert [(game["name"], game["highestWins"]) for game in export["games"]] == [
        ("Yacht", True),
        ("=Golf.", False),
    ]
    assert [score["rank"] for score in export["plays"][1]["playerScores"]] == [2, 1, 3]
    assert "=Golf. (lowest wins)" in cli("stats")[1]
    cli("sets", "--title", "b.txt", "")
    assert [game.title for game in library.games()] == ["Yacht", None, None]


@pytest.mark.parametrize("command", ["play", "simulate"])
def test_bots_say_that_they_cannot_play_it(cli, command):
    status, _, errors = cli(command, "any-dice")
    assert status == 2 and "no rules for bots" in errors


@pytest.mark.parametrize(("header", "title"), [("", "Farkle"), ("title Friday\n", "Friday")])
def test_a_review_goes_by_the_owners_title_or_else_the_sets(cli, tmp_path, header, title):
    (tmp_path / "game.txt").write_text(f"game any-dice\n{header}players Ana Ben\nset 6d6, called Farkle\n")
    assert cli("review", "game.txt", "-o", "game.html")[0] == 0
    assert f"<h1>{title} review</h1>" in (tmp_path / "game.html").read_text()
