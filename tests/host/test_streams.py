"""Whatever the standard streams are, and whatever is printed to them, the terminal and the user are safe."""

import os
import re
import subprocess
import sys
from contextlib import nullcontext
from itertools import product
from pathlib import Path

import pytest
from rich.text import Text

from pyramid_host._cli import COMMANDS, main
from pyramid_host._library.backups import Backup, save_backups
from pyramid_host._system.console import Console
from pyramid_host._system.streams import guarded_output
from pyramid_host._text.phrases import escape
from tests.support import ROOT
from tests.support.saves import plug

RECORDS = sorted((ROOT / "tests/release/records").iterdir())
ESCAPES = "\x1b]0;x\x07\x9b2J\r\x08"
LINES = {
    "sim": "--script steps.txt",
    "flash": "--port ./no-such-port",
    "sync": "",
    "games": "",
    "show": "last",
    "stats": "",
    "names": "Ana",
    "date": "last today",
    "sets": "",
    "push": "game.txt",
    "restore": "--yes",
    "export": "",
    "club": "",
    "log": "Wingspan Olu=90 Priya=81",
    "doctor": "",
    "replay": "game.txt",
    "odds": "1:RGBYP 16:KW dice=RG",
    "hint": "race.txt",
    "review": "race.txt",
    "roll": "2d6 --odds",
    "table": "--port ./no-such-port --no-browser --http-port 0",
    "simulate": "camper-damper --games 1 --jobs 1",
    "play": "camper-damper",
}


@pytest.fixture
def desk(cli, sim, tmp_path, monkeypatch):
    """Something for every command to work on, with escape codes in every name that can hold them."""
    for command in ("sync", "names", "push", "doctor", "sets", "restore"):
        monkeypatch.setattr(
            f"pyramid_host._cli.commands.{command}.connect", lambda port: nullcontext(plug(sim))
        )
    folder = tmp_path / f"library{ESCAPES}"
    folder.mkdir()
    monkeypatch.setenv("PYRAMID_LIBRARY", str(folder))
    save_backups(folder, [Backup("a4cf12", "00", [f"Ana{ESCAPES}"])])
    text = "game camper-damper\nplayers Ana Ben\n"
    (folder / f"file{ESCAPES}.txt").write_text(text)
    (folder / f"wrong{ESCAPES}.txt").write_text(ESCAPES)
    (folder / "z.txt").write_text(text + "id z\x1b[2J\x9b\n")
    Path("game.txt").write_text(text)
    Path("race.txt").write_text("game camel-up\nplayers Ana Ben Cho\nstart 14:RGBYP 2:KW\n")
    Path("steps.txt").write_text("show")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_runs_with_its_streams_closed(desk, monkeypatch, command):
    with monkeypatch.context() as patch:
        for name in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, name, None)
        assert main([command, *LINES[command].split()]) == (command in ("flash", "table"))


@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_passes_on_an_escape_code(desk, cli, command):
    status, output, errors = cli(command, *LINES[command].split())
    assert status == (command in ("flash", "table")) and output + errors
    assert not re.search("[\x1b\x07\x9b\x08]|\r(?!\n)", output + errors)


def test_a_new_command_cannot_forget_the_guard(capsys, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    with guarded_output():
        print(f"a{ESCAPES}\tb")
        print("\rCopying", end="\r", file=sys.stderr)
        sys.stdout.buffer.write(f"é{ESCAPES}\r\n".encode())
        Console(force_terminal=True, color_system="standard").print(f"[bold]{escape(ESCAPES)}[/]")
    safe = "?]0;x??2J??"
    assert capsys.readouterr() == (f"a{safe}\tb\né{safe}\r\n\x1b[1m{safe}\x1b[0m\n", "\rCopying\r")


def shell(line, **options):
    command = ["sh", "-c", f'"$0" -m pyramid_host {line}', sys.executable]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)
    return done.returncode, done.stderr


def test_real_streams_that_are_closed_or_broken_give_no_traceback(cli):
    assert shell("export <&- >&-") == (0, "")
    assert shell("games 1</dev/null") == (1, "pyramid: Bad file descriptor\n")
    assert shell("show nothing 2</dev/null") == (2, "")
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as unread:
        assert shell("games", stdout=unread) == (1, "")
        assert shell("--help", stdout=unread) == (0, "")


def test_escaped_text_is_shown_exactly_whatever_follows():
    for text in map("".join, product("\\[]a/", repeat=4)):
        markup = escape(text)
        assert (
            Text.from_markup(f"{markup}[b]{markup}[/]{markup} a] {markup}").plain == f"{text * 3} a] {text}"
        )


@pytest.mark.parametrize("name", ["Ana\\", "Ana\\\\", "Ana\\[", "[b]Ana\\[/b]"])
@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_story_shows_a_name_with_backslashes_as_it_is(cli, path, name):
    stand_in = "Q" * len(name)
    stories = []
    for spelt in (name, stand_in):
        text = path.read_text(encoding="utf-8").replace("Ana", spelt).replace("Zoë", spelt)
        Path("game.txt").write_text(text, encoding="utf-8")
        stories.append(cli("replay", "game.txt")[1])
    assert stories[0] == stories[1].replace(stand_in, name) != ""
