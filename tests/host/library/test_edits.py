"""An edit is read back before it replaces a record, and a write that fails or is cut short loses nothing."""

import errno
import os
import signal
import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from pyramid_host import InputError
from pyramid_host._library import edits, listing
from pyramid_host._records.header import KEYWORDS
from pyramid_host._records.reader import read_record
from pyramid_host._records.saving import reading_of, save_record
from pyramid_host._records.writer import format_record
from pyramid_host._system import files
from pyramid_host._text.textfile import MOST_BYTES
from tests.support.saves import camel_game

from .test_library import TYPED, add

DAY = date(2025, 1, 2)


@pytest.mark.parametrize("name", [word.title() for word in (*KEYWORDS, "roll", "move", "join")])
def test_a_date_leaves_the_move_of_a_player_named_like_a_keyword(library, name):
    text = f"game bikepacking\nplayers {name} Ben Cho Dee\n{name} roll 3 4\n"
    path = add(library, "a", text)
    for day in (DAY, date(2024, 5, 6)):
        library.set_date("a", day)
        assert [(game.played, game.moves) for game in library.games()] == [(day, 1)]
    library.set_date("a", None)
    assert path.read_text() == text


def test_a_date_replaces_a_wrong_one_and_leaves_a_wrong_move_alone(library):
    path = add(library, "a", TYPED.replace("players", "date 2025-13-45 # or so\nplayers") + "Cho tiket red\n")
    library.set_date("a", DAY)
    assert path.read_text() == TYPED.replace("players", f"date {DAY}\n# or so\nplayers") + "Cho tiket red\n"


@pytest.mark.parametrize(
    ("edit", "words"),
    [("with_date", "date a today"), ("written_afresh", "names --game a Eve - - -")],
)
def test_an_edit_that_would_lose_a_move_is_refused(cli, library, monkeypatch, edit, words):
    real = getattr(edits, edit)
    monkeypatch.setattr(edits, edit, lambda *arguments: real(*arguments).rsplit("\n", 2)[0])
    path = add(library, "a", camel_game(1, moves=40, names=["Red", "Ben", "Cho", "Dev"]))
    before = path.read_text()
    status, _, errors = cli(*words.split())
    assert (status, errors.count("\n"), path.read_text()) == (2, 1, before) and "is refused" in errors


@pytest.mark.parametrize(
    "change",
    [
        {"moves": camel_game(2, moves=9).moves},
        {"options": 1},
        {"names": ["ana", "Ben", "Cho", "Dev"]},
        {"bots": 1},
        {"played": DAY},
        {"id": "other"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_text_that_reads_as_another_game_is_never_saved(tmp_path, change):
    record = camel_game(1, moves=9)
    with pytest.raises(InputError, match="same game"):
        save_record(tmp_path / "a.txt", format_record(replace(record, **change)), reading_of(record))
    assert not os.listdir(tmp_path)


def test_an_edit_cannot_take_a_record_past_the_size_at_which_it_stops_reading(cli, library):
    add(library, "a", TYPED.ljust(MOST_BYTES - 5, "#"))
    assert "size limit" in cli("date", "a", "today")[2] and len(library.games()) == 1


def test_one_record_that_cannot_be_dated_leaves_the_others_as_they_were(cli, library):
    path = add(library, "a", TYPED)
    add(library, "b", "gmae camel-up\n")
    assert cli("date", "a", "b", "today")[0] == 2 and path.read_text() == TYPED


def test_renaming_a_player_named_red_keeps_the_undone_rolls_in_place(library):
    record = camel_game(1, moves=40, names=["Red", "Ben", "Cho", "Dev"])
    record.undone = {7: [record.moves[1]], 40: [record.moves[1]]}
    path = add(library, "a", record)
    library.name_seats("a", ["Eve", None, None, None])
    assert path.read_text() == format_record(replace(record, names=["Eve", "Ben", "Cho", "Dev"]))
    assert path.read_text().count("# undone roll") == 2 and library.paths() == [*library.folder.glob("a.*")]


def test_a_typed_record_that_is_written_afresh_keeps_every_comment(library):
    path = add(library, "a", text := TYPED.replace("Ana ", "Red ").replace("ana ", "red "))
    library.name_seats("a", ["Eve", None, None])
    assert 'Eve roll red 2  # lucky, "Ana"' in path.read_text() and "# Cho came late" in path.read_text()
    assert path.read_text().startswith("# the birthday game\n") and read_record(path)[0].names[0] == "Eve"
    assert path.with_suffix(".txt.earlier-1").read_text() == text


def test_date_reads_the_library_once_for_all_its_ids(cli, library, monkeypatch):
    for number in range(5):
        add(library, f"file{number}", replace(camel_game(1, moves=3), id=f"chip-{number}-ab"))
    readings, real = [], listing.summarise
    monkeypatch.setattr(listing, "summarise", lambda *arguments: readings.append(1) or real(*arguments))
    assert cli("date", *range(5), DAY)[0] == 0 and len(readings) == 1
    assert [game.played for game in library.games()] == [DAY] * 5


def test_on_a_read_only_disk_the_error_names_the_record(cli, library, monkeypatch):
    def refuse(path, *arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    path, real = add(library, "a", TYPED), Path.open
    monkeypatch.setattr(Path, "unlink", refuse)
    monkeypatch.setattr(
        Path, "open", lambda path, mode="r", **rest: (refuse if "x" in mode else real)(path, mode, **rest)
    )
    assert cli("date", "a", "today") == (1, "", f"pyramid: {path}: Read-only file system\n")


def test_a_write_survives_another_process_s_sweep(tmp_path, monkeypatch):
    sweeps = [lambda: None, lambda: files.sweep_partial_files(tmp_path)]
    monkeypatch.setattr(os, "fsync", lambda descriptor: sweeps.pop()())
    files.write_atomically(tmp_path / "a.txt", "whole")
    assert not sweeps and [path.read_text() for path in tmp_path.iterdir()] == ["whole"]


# Each worker sends the signal to the whole group, or to the parent alone, the moment that it exists.
_SIGNALLED = """
import multiprocessing, os, signal, sys
from pyramid_host._cli import main
from pyramid_host._library import summary
multiprocessing.set_start_method("fork")
summary._FEWEST_FOR_PROCESSES, os.cpu_count, parent = 1, lambda: 2, os.getpid()
signal.signal(signal.SIGINT, signal.default_int_handler)
first = [True]
os.register_at_fork(after_in_child=lambda: first and {send}, after_in_parent=first.clear)
sys.exit(main(["games"]))
"""


@pytest.mark.parametrize(
    ("send", "status", "said"),
    [
        ("os.killpg(0, signal.SIGINT)", 130, "pyramid: interrupted\n"),
        ("os.kill(parent, signal.SIGTERM)", -signal.SIGTERM, ""),
    ],
    ids=["Ctrl-C", "SIGTERM"],
)
def test_the_library_s_workers_end_quietly_with_the_command(library, send, status, said):
    add(library, "a", TYPED)
    command = [sys.executable, "-c", _SIGNALLED.format(send=send)]
    # This returns only once every worker has let go of the pipes.
    done = subprocess.run(command, capture_output=True, text=True, start_new_session=True, timeout=60)
    assert (done.returncode, done.stderr) == (status, said)
