"""`names --rename` reaches every record or none, and lasts."""

import errno
import json
import os
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import replace

import pytest

from pyramid_host._records import saving
from tests.support.saves import camel_game, plug, roll, stock

from .test_library import TYPED, add


def seated(library, **games):
    """A short game for each list of names."""
    for seed, (stem, names) in enumerate(games.items()):
        add(library, stem, camel_game(seed, seats=3, moves=12, names=names.split()))


def seats(library):
    return [" ".join(seat.name for seat in game.seats) for game in library.games()]


def contents(library):
    return {path.name: path.read_bytes() for path in library.paths()}


def test_two_spellings_become_one_player_and_it_says_what_changed(cli, library):
    for seed, name in enumerate(["Jose", "JOSE", "José", "Dev"]):
        add(library, f"g{seed}", camel_game(seed, seats=3, names=["Ana", name, "Cho"]))
    assert "pyramid names --rename José Jose" in cli("stats")[1]
    status, out, errors = cli("names", "--rename", "jose", "José")
    assert (status, errors) == (0, "")
    assert out.startswith("Renamed Jose to José in 2 records:\n  g0.txt\n  g1.txt\nJosé already had 1 game,")
    assert "pyramid names --remove Jose\n  pyramid names --add José\n" in out
    played = {row["player"]: row["played"] for row in json.loads(cli("stats", "--json")[1])["people"]}
    assert played == {"Ana": 4, "Cho": 4, "José": 3, "Dev": 1}


def test_a_change_of_case_evens_out_the_spelling(cli, library):
    seated(library, a="ana Ben Cho", b="Ana Ben Cho", c="ANA Ben Cho")
    assert json.loads(cli("names", "--rename", "ana", "Ana", "--json")[1])["games"] == ["a", "c"]
    assert seats(library) == ["Ana Ben Cho"] * 3
    assert "Nothing to change" in cli("names", "--rename", "ana", "Ana")[1]


def test_a_typed_record_keeps_its_comments_and_its_other_lines(cli, library):
    path = add(library, "a", TYPED)
    assert cli("names", "--rename", "mary jo", "Jo")[0] == 0
    assert path.read_text() == TYPED.replace('"Mary Jo"', "Jo").replace("Cho   #", "Cho  #")


def test_a_layout_that_cannot_be_kept_is_copied_and_named(cli, library):
    path = add(library, "a", text := TYPED.replace("Ana ", "Red ").replace("ana ", "red "))
    assert "kept as a.txt.earlier-1" in cli("names", "--rename", "Red", "Eve")[1]
    assert "Eve roll red 2" in path.read_text() and path.with_suffix(".txt.earlier-1").read_text() == text


def test_copies_and_late_players_are_renamed_and_a_bad_file_is_named(cli, library):
    for stem in ("one", "twin"):
        add(library, stem, replace(camel_game(1, moves=9), id="one"))
    add(library, "late", "game bikepacking\nplayers Eli Ben Cho\njoin Ana\n")
    bad = add(library, "typo", TYPED + "Cho tiket red\n")
    status, _, errors = cli("names", "--rename", "Ana", "Ann Lee")
    assert status == 0 and "typo.txt: line 7" in errors and "rename again" in errors
    assert [path for path in library.paths() if "Ana" in path.read_text()] == [bad]


@pytest.mark.parametrize(
    ("old", "expected"),
    [
        ("FOX", ["Ida Ben Cho", "Fox Ben Cho", "FOX Ben Cho"]),
        ("fox", ["FOX Ben Cho", "Ida Ben Cho", "FOX Ben Cho"]),
    ],
)
def test_a_person_an_unnamed_seat_and_a_bot_are_told_apart(cli, library, old, expected):
    seated(library, a="FOX Ben Cho", b="Fox Ben Cho")
    add(library, "c", replace(camel_game(7, seats=3, moves=9, names=["FOX", "Ben", "Cho"]), bots=1))
    assert ("roster" in cli("names", "--rename", old, "Ida")[1]) == (old == "fox")
    assert seats(library) == expected


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("Ana", "anna"), "both sat in 2 games (b and c), so nothing was renamed"),
        (("Benn", "Bob"), "did you mean 'Ben'"),
        (("Ana", " "), "cannot be empty"),
        (("Ana", "A\nB"), "control character"),
        (("Ana", "ELK"), "unnamed seat"),
        (("Ana", "Mary", "Jo"), "in quotes"),
        (("Ana",), "expected 2 arguments"),
        (("Ana", "Bob", "--clear"), "not allowed"),
        (("Ana", "Bob", "--library", "nowhere"), "no game in nowhere"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(cli, library, words, cause):
    seated(library, a="Ana Ben Cho", b="Ana Anna Cho", c="Anna Ben Ana")
    before = contents(library)
    status, out, errors = cli("names", "--rename", *words)
    assert (status, out, errors.count("\n"), contents(library)) == (2, "", 1, before) and cause in errors


def test_a_clash_is_seen_when_a_game_has_its_names_from_two_files(cli, library):
    record = camel_game(1, seats=3, moves=30, names=["Ana", "ELK", "Cho"])
    add(library, "a", replace(record, id="a"))
    add(library, "b", replace(record, id="b", names=["FOX", "Ben", "Cho"], pushed_moves=30))
    assert seats(library) == ["Ana Ben Cho"] and "both sat in" in cli("names", "--rename", "Ana", "Ben")[2]


@pytest.mark.parametrize(
    ("fault", "status"), [(OSError(errno.ENOSPC, "Full"), 1), (KeyboardInterrupt(), 130)]
)
@pytest.mark.parametrize("writes", [0, 1, 2])
def test_a_failure_at_any_write_leaves_every_byte_as_it_was(cli, library, monkeypatch, fault, status, writes):
    seated(library, b="Ana Ben Cho", c="Ben Ana Cho")
    (library.folder / "a.txt").write_bytes(TYPED.replace("\n", "\r\n").encode("utf-16"))
    before, real, allowed = contents(library), saving.write_atomically, [None] * writes

    def write(path, text):
        if not allowed:
            raise fault
        allowed.pop()
        real(path, text)

    monkeypatch.setattr(saving, "write_atomically", write)
    assert cli("names", "--rename", "Ana", "Ann")[:2] == (status, "") and contents(library) == before


_KILLED = """
import os
from pyramid_host._cli import main
from pyramid_host._records import saving
real = saving.write_atomically
saving.write_atomically = lambda path, text: os._exit(9) if path.stem == "c" else real(path, text)
main(["names", "--rename", "Ana", "Ann"])
"""


def test_a_killed_rename_is_taken_back_by_the_next_command_less_what_was_edited_since(cli, library):
    seated(library, a="Ana Ben Cho", b="Ben Ana Cho", c="Cho Ben Ana")
    before = contents(library)
    assert subprocess.run([sys.executable, "-c", _KILLED]).returncode == 9
    assert contents(library)["a.txt"] != before["a.txt"]
    edited = add(library, "b", (library.folder / "b.txt").read_text() + "# mine\n").read_bytes()
    assert cli("games")[0] == 0 and contents(library) == before | {"b.txt": edited}
    assert cli("names", "--rename", "Ana", "Ann")[0] == 0
    assert seats(library) == ["Ann Ben Cho", "Ben Ann Cho", "Cho Ben Ann"]
    assert "unfinished-change" not in os.listdir(library.private)


def test_a_rename_outlasts_syncs_and_holds_for_later_games(cli, sim, library):
    stock(sim, [camel_game(1), camel_game(2, moves=10)])
    plug(sim).sync(library)
    moves = library.games()[-1].moves
    cli("names", "--rename", "Ana", "Ann Lee")
    roll(sim)
    report = plug(sim).sync(library, everything=True)
    assert (len(report.updated), report.warnings, library.games()[-1].moves) == (1, [], moves + 1)
    assert seats(library) == ["Ann Lee Ben Cho Dev"] * 2
    stock(sim, [camel_game(3, moves=10)])
    library.paths()[0].unlink()
    report = plug(sim).sync(library)
    assert (len(report.new), len(report.restored), report.warnings) == (1, 1, [])
    assert seats(library) == ["Ann Lee Ben Cho Dev"] * 3


@pytest.mark.parametrize(
    ("renames", "seated_later", "expected"),
    [
        ("Ana Ann,Ann Anne", "ANA Ben Cho", "Anne Ben Cho"),
        ("Ana Ann,Ann Ana", "Ann Ben Cho", "Ana Ben Cho"),
        ("Ana X,Ben Ana,X Ben", "Ana Ben Cho", "Ben Ana Cho"),
        ("Ana Ann", "Ana Ann Cho", "Ana Ann Cho"),
        ("FOX Ida", "FOX Ben Cho", "FOX Ben Cho"),
    ],
    ids=["twice", "and back", "a swap", "both at one table", "an unnamed seat"],
)
def test_what_a_rename_means_for_a_later_game(cli, sim, library, renames, seated_later, expected):
    seated(library, a="Ana Ben FOX")
    assert not any(cli("names", "--rename", *pair.split())[0] for pair in renames.split(","))
    stock(sim, [camel_game(5, seats=3, moves=30, names=seated_later.split())])
    assert not plug(sim).sync(library).warnings and seats(library)[-1] == expected


@pytest.mark.parametrize("pushed_first", [True, False])
def test_a_pushed_game_is_not_renamed_twice_or_not_at_all(cli, sim, library, pushed_first):
    path = add(library, "a", camel_game(1, moves=30))
    for pair in ["Ana Ann"] if pushed_first else ["Ana X", "Ben Ana", "X Ben"]:
        if pushed_first:
            plug(sim).push(path)
        cli("names", "--rename", *pair.split())
    before = seats(library)
    if not pushed_first:
        plug(sim).push(path)
    sim.wait(1500)
    roll(sim)
    plug(sim).sync(library)
    assert seats(library) == before and library.games()[0].moves == 31


def test_the_old_name_is_a_new_person_once_it_is_put_on_the_roster(cli, sim, library, monkeypatch):
    monkeypatch.setattr("pyramid_host._cli.commands.names.connect", lambda port: nullcontext(plug(sim)))
    seated(library, a="Ana Ben Cho")
    cli("names", "--rename", "Ana", "Ann")
    assert "new games of Ana will not be counted for Ann" in cli("names", "--add", "Ana")[2]
    stock(sim, [camel_game(5, seats=3, moves=30)])
    plug(sim).sync(library)
    assert seats(library) == ["Ann Ben Cho", "Ana Ben Cho"]


@pytest.mark.parametrize("text", ["", "[]", '{"renames": 1}', '{"plays": [[1]]}'])
def test_damaged_notes_are_named_and_left_and_stop_no_sync(cli, sim, library, text):
    seated(library, a="Ana Ben Cho")
    (path := library.folder / "library.json").write_text(text)
    for words in ("names --rename Ana Ann", "export --format bgstats"):
        status, _, errors = cli(*words.split())
        assert status == 2 and f"{path} is damaged" in errors
    stock(sim, [camel_game(5, moves=30)])
    report = plug(sim).sync(library)
    assert (len(report.new), len(report.warnings), path.read_text()) == (1, 1, text)
