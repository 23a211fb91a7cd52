import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pyramid_host._games import DEALT_GAMES

from .test_tournament import SPAWNED

MANUAL = (Path(__file__).parents[2] / "docs" / "reference" / "own-bots.md").read_text()
DEALT = tuple(DEALT_GAMES)
FIRST = "def choose(view, choices):\n    return choices[0]\n"
ANY = "import random\ndef choose(view, choices):\n    return random.choice(choices[:3])\n"
BRIEF = ("--games", 2, "--seed", 1, "--jobs", 1)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def test_the_manuals_bot_plays_by_the_manuals_commands(cli):
    source, commands = re.findall(r"```\w*\n(.*?)```", MANUAL, re.DOTALL)[:2]
    assert len(source.splitlines()) == 10
    write("leader.py", source)
    simulate, play = (shlex.split(line)[1:] for line in commands.splitlines())
    mine, _ = json.loads(cli(*simulate, "--jobs", 1, "--json")[1])["wins_by_bot"]
    assert mine["bot"] == "leader.py" and mine["share"] > 0.5
    status, output, _ = cli(*play, typed="1\n1\n")
    assert status == 0 and "Bot1 (leader.py bot)" in output and re.search("Bot1 (took|rolled)", output)


@pytest.mark.parametrize("game", DEALT)
def test_a_bot_that_prints_and_scribbles_changes_nothing(game, cli):
    scribbler = """
def wipe(value):
    for item in list(value.values() if isinstance(value, dict) else value):
        if isinstance(item, (dict, list)):
            wipe(item)
    value.clear()
print("loaded")
def choose(view, choices):
    print("thinking")
    first = choices[0]
    wipe(view), wipe(first.details), wipe(choices)
    return first
"""
    rules = ("--rule", "to=camp-1") if game == "bikepacking" else ()
    runs = []
    for source in (FIRST, scribbler):
        runs.append(
            cli("simulate", game, "--bots", write("a.py", source), "random", *rules, *BRIEF, "--json")
        )
    assert json.loads(runs[0][1]) == json.loads(runs[1][1]) and "thinking" in runs[1][2]
    assert json.loads(runs[0][1])["finished"] == 2


def test_a_bot_sees_its_own_finish_cards_and_nobody_elses(cli):
    spy = """
def choose(view, choices):
    for card in view["finish_cards"]:
        print(card["owner"] == view["viewer"], card["colour"] is not None)
    return next((choice for choice in choices if choice.action == "winner"), choices[0])
"""
    seen = cli("simulate", "camel-up", "--bots", write("spy.py", spy), *BRIEF)[2]
    assert set(seen.splitlines()) == {"True True", "False False"}


def test_a_seed_fixes_bots_with_chance_and_memory_in_any_process(cli):
    counting = (
        "import random\nn = random.randrange(9)\ndef choose(v, c):\n global n\n n += 1\n return c[n % 2]"
    )
    counting += "\nimport os\nos.write(1, b'noise')"
    bots = f"{write('My Bots/Bot.py', ANY)},{write('b, c/Bot.py', counting)},random"
    arguments = ["simulate", "camel-up", "--bots", bots, "--games", "4", "--seed", "2", "--json"]
    spawned = subprocess.run([sys.executable, "-c", SPAWNED, *arguments, "--jobs", "2"], capture_output=True)
    alone = json.loads(cli(*arguments, "--jobs", 1)[1])
    assert json.loads(spawned.stdout) == alone == json.loads(cli(*arguments, "--jobs", 2)[1])
    assert [row["bot"] for row in alone["wins_by_bot"]] == ["My Bots/Bot.py", "b, c/Bot.py", "random"]


@pytest.mark.parametrize("command", [("simulate", *BRIEF), ("play", "--watch")], ids=["simulate", "play"])
@pytest.mark.parametrize(
    ("source", "told"),
    [
        (None, "cannot be read: No such file"),
        ("x = 1", "has no function choose"),
        ("\ndef choose(:", "while loading, on line 2: SyntaxError"),
        ("\0", "while loading"),
        ("import nothing_here", "while loading, on line 1: ModuleNotFoundError"),
        ("def choose(view): pass", "1's move 1: TypeError"),
        (
            "import json\ndef choose(v, c):\n json.loads('')",
            "1's move 1, on line 3: json.decoder.JSONDecodeError",
        ),
        ("def choose(v, c):\n raise OSError('a\\nb')", "on line 2: OSError: a b"),
        ("def choose(v, c):\n return choose(v, c)", "on line 2: RecursionError"),
        ("import sys\ndef choose(v, c):\n sys.exit(0)", r"move 1, on line 3: it called exit\(0\)"),
        ("def choose(v, c):\n input()", "on line 2: EOFError"),
        ("def choose(v, c): pass", "illegal choice at \\w+1's move 1: it returned None"),
        ("def choose(v, c): return 0", "it returned 0"),
        ("def choose(v, c): return 'fly'", "it returned 'fly'"),
        ("s = []\ndef choose(v, c):\n s.append(c[1])\n return s[0]", "illegal choice at \\w+'s move [12]"),
    ],
)
def test_a_fault_is_one_line_that_names_the_bot(command, source, told, cli):
    if source:
        write("Mine.py", source)
    status, _, errors = cli(*command, "camel-up", "--bots", "Mine.py")
    assert status == 2 and errors.count("\n") == 1 and "the bot Mine.py" in errors and re.search(told, errors)


def test_workers_tell_the_same_crash_as_one_process(cli):
    write("a.py", "def choose(view, choices):\n    return choices[99]\n")
    arguments = ("simulate", "sasquatch", "--bots", "a.py", "--seed", 1, "--jobs")
    assert cli(*arguments, 2) == cli(*arguments, 1)
    assert "game 1 of seed 1: the bot a.py crashed at A1's move 1, on line 2" in cli(*arguments, 1)[2]


def test_bots_that_never_roll_stall_the_game(cli, monkeypatch):
    monkeypatch.setattr("pyramid_host._play.tournament.runner.MOST_CHOICES", 20)
    write("a.py", "def choose(view, choices):\n    return choices[-1]\n")
    assert json.loads(cli("simulate", "camel-up", "--bots", "a.py", *BRIEF, "--json")[1])["stalled"] == 2


def test_a_game_outlives_its_bots_crash_and_move(cli, tmp_path):
    arguments = ("play", "camel-up", "--players", "Ana,Mine.py,random", "--seed", 4, "--save")
    write("Mine.py", ANY)
    cli(*arguments, "whole.txt", typed="1\n" * 99)
    write("Mine.py", ANY.replace("    return", "    assert not view['last_leg']\n    return"))
    status, _, errors = cli(*arguments, "game.txt", typed="1\n" * 99)
    assert status == 2 and "line 3: AssertionError" in errors and "--resume game.txt" in errors
    write("Mine.py", ANY)
    assert cli("play", "--resume", "game.txt", typed="1\n")[0] == 0

    shutil.rmtree(tmp_path / "state")  # as if the record had come from someone else
    write("Mine.py", "open('ran', 'w')")
    assert "to run it, add --bots" in cli("play", "--resume", "game.txt")[2] and not Path("ran").exists()
    Path("Mine.py").unlink()
    assert "Mine.py is gone" in cli("play", "--resume", "game.txt")[2]
    assert cli("play", "--resume", "game.txt", "--bots", write("new/Mine.py", ANY), typed="1\n" * 99)[0] == 0
    assert Path("game.txt").read_text() == Path("whole.txt").read_text()


@pytest.mark.long
def test_ctrl_c_ends_workers_whose_bot_never_returns(tmp_path):
    source = "import time\ndef choose(v, c):\n print('stuck', flush=True)\n time.sleep(999)\n"
    arguments = ["simulate", "sasquatch", "--bots", write(tmp_path / "a.py", source), "--jobs", "2"]
    with subprocess.Popen([sys.executable, "-c", SPAWNED, *arguments], stderr=subprocess.PIPE) as command:
        try:
            assert b"stuck" in command.stderr.readline()
            command.send_signal(signal.SIGINT)
            assert command.wait(60) == 130
        finally:
            command.kill()


def test_a_bot_that_changes_folder_moves_nobody_else(cli):
    source = "import os\nos.chdir('b')\ndef choose(v, c):\n os.stat('a.py')\n return c[0]"
    assert cli("play", "camel-up", "--watch", "--bots", write("b/a.py", source), "--save", "g.txt")[0] == 0
    assert Path("g.txt").exists()
