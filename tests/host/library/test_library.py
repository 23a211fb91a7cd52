"""The library's commands, on records alone."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from datetime import date
from random import Random

import pytest

import pyramid_host
from pyramid_host import InputError
from pyramid_host._library import edits, summary
from pyramid_host._library.fairness import chi_squared_tail
from pyramid_host._library.names import panel_names, roster_block
from pyramid_host._records.writer import format_record
from tests.support.saves import CASES, camel_game

TYPED = """\
# the birthday game
Game Camel-Up
players Ana "Mary Jo" Cho   # Cho came late
start 1:RG 2:B 3:YP 15:K 16:W
ana roll red 2  # lucky, "Ana"
"Mary Jo" ticket blue
"""


def add(library, name, content):
    library.folder.mkdir(exist_ok=True)
    path = library.folder / f"{name}.txt"
    path.write_text(content if isinstance(content, str) else format_record(content), encoding="utf-8")
    return path


def rolls_of_blue(faces):
    others = "".join(f"roll {colour} {{0}}\n" for colour in ("red", "green", "yellow", "purple"))
    legs = (f"roll blue {face}\n" + others.format(leg % 3 + 1) for leg, face in enumerate(faces))
    return "game camel-up\nlevel pyramid\n" + "".join(legs)


def test_an_empty_library_says_what_to_do(cli, library):
    assert "pyramid sync" in cli("games")[1] and cli("games", "--json")[:2] == (0, "[]\n")
    assert json.loads(cli("stats", "--json")[1])["standings"] == [] and not library.folder.exists()


def test_one_bad_file_is_named_and_the_others_are_listed(cli, library):
    add(library, "good", replace(camel_game(1), id="one"))
    add(library, "twin", replace(camel_game(1), id="one"))
    add(library, "typo", TYPED + "Cho tiket red\n")
    add(library, "binary", "\0\1\2")
    add(library, "huge", TYPED + "#" * 1_000_000)
    (library.folder / "gone.txt").symlink_to("nowhere")
    status, out, errors = cli("games", "--json")
    assert status == 0 and [game["id"] for game in json.loads(out)] == ["one"]
    assert len(errors.splitlines()) == 5 and "typo.txt: line 7" in errors and "same id" in errors
    library.games()
    assert {path.stem for path in library.skipped} == {"twin", "typo", "binary", "huge", "gone"}


def test_a_guess_at_the_date_is_marked_as_one(cli, library):
    add(library, "a", replace(camel_game(1), synced=date(2024, 3, 9)))
    assert "by 2024-03-09" in cli("games")[1] and "no later than 2024-03-09" in cli("show", "a")[1]
    assert json.loads(cli("show", "a", "--json")[1])["date"] is None
    assert cli("date", "a", "2024-03-01")[0] == 0
    assert "2024-03-01" in cli("games")[1] and "by 2024" not in cli("games")[1]
    assert cli("date", "last", "unknown")[0] == 0 and library.games()[0].played is None


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("date", "game-1", "03/04/2024"), "year-month-day"),
        (("date", "game-1", "2999-01-01"), "future"),
        (("date", "game-1", "nothing", "today"), "no game 'nothing'"),
        (("show", "game"), "fits 2 games"),
        (("show", "../game-1"), "no game"),
        (("show", ""), "no game"),
        (("names", "--game", "1", "Ana", "Ben"), "3 seats"),
        (("names", "--game", "1", "cho", "-", "-"), "two players"),
        (("names", "--game", "1", "A\nB", "-", "-"), "control character"),
        (("names", "Ana", "ANA"), "two players"),
        (("names", "x" * 241), "240 bytes"),
        (("names", "--add"), "give the names"),
        (("push", CASES / "camel-00-illegal.txt", "--port", "nowhere"), "line 15"),
        (("export", "-o", "no/such/folder.csv"), "no folder"),
        (("export", "-o", "games.xlsx"), ".csv"),
        (("export", "-o", "games.html"), ".csv"),
        (("export", "-o", "games.PDF"), "--format"),
        (("export", "-o", "library/game-1.txt"), "are records"),
        (("push", "nothing", "--port", "nowhere"), "no file 'nothing', and no game 'nothing'"),
        (("push", "game", "--port", "nowhere"), "fits 2 games"),
        (("push", "./game-1", "--port", "nowhere"), "No such file"),
        (("games", "--library", "~nouser/games"), "no home folder is known for '~nouser'"),
        (("replay", "x" * 300), "too long"),
        (("replay", "a\x1b[2Jb"), "a?[2Jb"),
        (("games", "--library", CASES / "camel-00.txt"), "must be a folder"),
    ],
)
def test_bad_input_is_named_in_one_line_and_changes_nothing(cli, library, words, cause):
    texts = {"game-1": TYPED, "game-12": TYPED + "Cho ticket red\n"}
    paths = [add(library, name, text) for name, text in texts.items()]
    status, out, errors = cli(*words)
    assert (status, out, errors.count("\n")) == (2, "", 1) and cause in errors
    assert [path.read_text() for path in paths] == list(texts.values())


def test_last_stays_the_same_game_once_it_is_dated(library):
    for seed, name in enumerate(("a-9", "a-10")):
        add(library, name, replace(camel_game(seed), synced=date(2024, 3, 9)))
    library.set_date("last", date(2024, 3, 8))
    assert library.find("last").stem == "a-10"


def test_only_files_are_records(cli, library):
    (library.folder / "folder.txt").mkdir(parents=True)
    assert "no game 'folder'" in cli("show", "folder")[2]


def test_an_edit_keeps_a_record_s_permissions(library):
    (path := add(library, "a", TYPED)).chmod(0o600)
    library.set_date("a", date(2024, 1, 1))
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_failed_file_operation_names_the_file_and_the_cause(cli, library, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = add(library, "a", TYPED)
    monkeypatch.setattr(os, "fsync", full)
    assert cli("date", "a", "today") == (1, "", f"pyramid: {path}: No space left on device\n")


@pytest.mark.parametrize(("command", "columns"), [("games", 80), ("games", 110), ("stats", 80)])
def test_a_listing_fits_a_terminal_and_loses_no_word(cli, library, monkeypatch, command, columns):
    add(library, "a4cf12-17-9f3c01", replace(camel_game(1, seats=8), synced=date(2024, 3, 9)))
    piped = cli(command)[1]
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = cli(command)[1]
    assert shown != piped and shown.split() == piped.split()
    assert max(len(line) for line in shown.splitlines() if str(library.folder) not in line) <= columns


def test_naming_seats_keeps_the_owner_s_comments(cli, library):
    path = add(library, "a", TYPED)
    assert cli("names", "--game", "a", "Cho", "-", "Zoë #1")[1] == "a: Cho, Mary Jo, Zoë #1\n"
    assert path.read_text(encoding="utf-8").splitlines()[2:5:2] == [
        'players Cho "Mary Jo" "Zoë #1"  # Cho came late',
        'Cho roll red 2  # lucky, "Ana"',
    ]


@pytest.mark.parametrize("name", ["Jr,", "«A»", "Red", "Date", "Roll", "Players", "2"])
def test_a_player_named_like_a_word_of_the_record_can_be_named_dated_and_renamed(library, name):
    add(library, "a", TYPED)
    library.name_seats("a", [name, None, None])
    for day in (date(2024, 1, 1), None, date(2024, 1, 2)):
        library.set_date("a", day)
    library.name_seats("a", ["Ana", None, None])
    (game,) = library.games()
    assert (game.seats[0].name, game.moves, game.played) == ("Ana", 3, date(2024, 1, 2))
    assert any("birthday" in path.read_text() for path in library.folder.glob("a.txt*"))


def test_wins_count_finished_games_only(cli, library):
    for name in ("camel-00", "camel-01", "camper-01"):
        add(library, name, (CASES / f"{name}.txt").read_text())
    add(library, "abandoned", camel_game(1, moves=50))
    stats = json.loads(cli("stats", "--json")[1])
    winners = [name for path in library.paths() for name in pyramid_host.replay(path).facts["winners"]]
    assert (stats["finished"], stats["unfinished"]) == (3, 1)
    assert sorted(row["player"] for row in stats["standings"] for _ in range(row["wins"])) == sorted(winners)
    assert "Camel Up" not in cli("stats", "--game", "camper-damper")[1]


@pytest.mark.parametrize(
    ("statistic", "degrees", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (7.815, 3, 0.05), (1.610, 5, 0.9), (20.515, 5, 0.001), (0, 2, 1)],
)
def test_the_chi_squared_tail_matches_the_printed_tables(statistic, degrees, tail):
    assert chi_squared_tail(statistic, degrees) == pytest.approx(tail, rel=1e-3)


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [([1, 2] * 30, "SUSPICIOUS"), ([1, 2, 3, 3] * 9, "looks fair"), ([1] * 9, "too few")],
)
def test_a_blue_die_that_never_rolls_a_three(cli, library, faces, verdict):
    add(library, "dice", rolls_of_blue(faces))
    (blue,) = [line for line in cli("stats")[1].splitlines() if " blue " in line]
    assert verdict in blue and f"3: {faces.count(3)}" in blue


def test_a_name_never_becomes_a_formula(cli, library):
    names = ["=cmd()", "+1", "-2", "@x", "＝1", "=2", 'A,"B"', "李雷"]
    add(library, "=a", camel_game(1, seats=8, names=names))
    rows = list(csv.DictReader(io.StringIO(cli("export")[1])))
    assert [row["player"] for row in rows] == [f"'{name}" for name in names[:6]] + names[6:]
    assert rows[0]["id"] == "'=a"


def test_a_spreadsheet_that_splits_at_semicolons_finds_no_formula(cli, library):
    add(library, "b;@c", camel_game(1, names=["a;=1+1", "b; -2", "c;d", "Dev"]))
    text = cli("export")[1]
    assert [row["player"] for row in csv.DictReader(io.StringIO(text))] == ["a;'=1+1", "b;' -2", "c;d", "Dev"]
    assert '"c;d"' in text and not any(cell.strip()[0] in "=+-@" for cell in text.split(";"))


@pytest.mark.parametrize("mark", "\u202a\u202b\u202d\u202e\u2067\u2068")
def test_no_name_reverses_the_rest_of_its_line(cli, library, mark):
    add(library, "a", camel_game(1, names=[f"A{mark}na", "Ben", "Cho", "Dev"]))
    for words in ("games", "stats", "show a", "export", "names --game a"):
        out = cli(*words.split())[1]
        assert "A?na" in out and mark not in out, words
    assert json.loads(cli("games", "--json")[1])[0]["players"][0] == f"A{mark}na"


def test_a_piped_table_has_one_line_a_row_and_no_markup(cli, library, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setenv("FORCE_COLOR", "1")
    names = ["[bold]Ana[/]", ":camel:", "Ben\\", "W" * 200]
    add(library, "a", camel_game(1, names=names))
    heading, row, gap, _ = cli("games")[1].splitlines()
    assert row.index(f"{names[0]} ", heading.index("Players")) == heading.index("Players")
    assert all(f"{name} " in row for name in names) and not gap


@pytest.mark.parametrize("exists", [True, False])
def test_doctor_says_when_the_library_cannot_be_written(cli, library, monkeypatch, exists):
    def full(descriptor):  # permissions would not stop a test that runs as root
        raise OSError(28, "No space left on device")

    def finding():
        return json.loads(cli("doctor", "--json", "--port", "./no-such-port")[1])["findings"][1]

    if exists:
        add(library, "a", TYPED)
    assert finding()["advice"] is None and library.folder.exists() == exists
    monkeypatch.setattr(os, "fsync", full)
    assert "cannot be written: No space" in finding()["found"] and "--library" in finding()["advice"]


def test_a_bg_stats_file_is_consistent_stable_and_marks_guessed_dates(cli, library, tmp_path):
    add(library, "a", replace(camel_game(1), id="a", played=date(2024, 1, 2)))
    add(library, "b", replace(camel_game(2, names=["ana", "OWL", "X", "Y"]), synced=date(2024, 5, 6)))
    add(library, "abandoned", camel_game(1, moves=50))
    status, _, errors = cli("export", "-o", output := tmp_path / "plays.bgsplay")
    document = json.loads(output.read_text())
    known, guessed = document["plays"]
    assert status == 0 and "1 play is not known" in errors and document["games"][0]["bggId"] == 260605
    assert (known["playDate"], known["comments"]) == ("2024-01-02 00:00:00", "")
    assert "on or before 2024-05-06" in guessed["comments"]
    players = {player["id"]: player for player in document["players"]}
    ana, owl = (players[score["playerRefId"]] for score in guessed["playerScores"][:2])
    assert (ana["name"], owl["isAnonymous"]) == ("Ana", True)
    assert [score.get("anonymousName") for score in guessed["playerScores"]] == [None, "OWL", None, None]
    assert all((score["rank"] == 1) == score["winner"] for score in known["playerScores"])
    library.name_seats("b", [None, "Ben", None, None])
    library.set_date("b", date(2024, 5, 1))
    assert [play["uuid"] for play in json.loads(library.export("bgstats"))["plays"]] == [
        known["uuid"],
        guessed["uuid"],
    ]


def test_bg_stats_gets_one_anonymous_player_for_all_bots_and_unnamed_seats(library):
    add(library, "a", replace(camel_game(1, names=["FOX", "OWL", "Ana", "Robo"]), bots=0b1000))
    document = json.loads(library.export("bgstats"))
    anonymous, ana = document["players"]
    scores = [
        (score["playerRefId"], score.get("anonymousName")) for score in document["plays"][0]["playerScores"]
    ]
    assert (anonymous["isAnonymous"], ana["isAnonymous"], document["userInfo"]["meRefId"]) == (True, False, 2)
    assert scores == [(1, "FOX"), (1, "OWL"), (2, None), (1, "Robo")]


@pytest.mark.parametrize("words", ["-o games", "-o games.txt", "-o games.2025", "--format csv -o games.dat"])
def test_a_name_that_promises_no_other_format_takes_csv(cli, library, tmp_path, words):
    assert cli("export", *words.split())[0] == 0
    assert (tmp_path / words.split()[-1]).read_text(encoding="utf-8-sig").startswith("id,game,")


def test_no_escape_code_in_an_id_or_a_folder_s_name_is_printed(cli, tmp_path):
    library = pyramid_host.Library(tmp_path / "a\x1b[2J")
    add(library, "b\x1b[2J", TYPED)
    for words in ("games", "games --player X", "show last", "date last today", "export", "export -o c\x1b"):
        status, out, errors = cli(*words.split(), "--library", library.folder)
        assert status == 0 and "\x1b" not in out + errors, words


def test_any_name_can_be_read_on_the_panel():
    names = [
        "Zoë",
        "李雷",
        "Мария",
        "🐫",
        "Alexander Smith",
        "Alexander Jones",
        "zoe",
        "Fox",
        "???",
        "Jo Anne Lee",
    ]
    assert panel_names(names, ["FOX"]) == [
        *("ZOE", "LILEI", "MARIYA", "CAMEL", "ALEXAN S", "ALEXAN J", "ZOE2", "FOX2", "PLAYER", "JO ANNE")
    ]
    with pytest.raises(InputError, match="30 names"):
        roster_block([f"P{number}" for number in range(31)])


def test_the_cache_follows_edits_and_survives_damage(library, monkeypatch):
    path = add(library, "a", TYPED)
    before = library.games()
    with monkeypatch.context() as patch:
        patch.setattr(summary, "parse_record", None)
        assert library.games() == before
    cache = library.private / "summaries"
    cache.write_text(cache.read_text().replace("Ana", "Eve"))
    assert library.games() == before
    times = path.stat()
    path.write_text(TYPED.replace("Cho", "Zed"))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert library.games()[0].seats[2].name == "Zed"


def test_many_records_are_read_by_several_processes_to_the_same_result(library, monkeypatch):
    for seed in range(6):
        add(library, f"game-{seed}", camel_game(seed))
    alone = library.games()
    shutil.rmtree(library.private)
    monkeypatch.setattr(summary, "_FEWEST_FOR_PROCESSES", 2)
    assert pyramid_host.Library(parallel=True).games() == alone


def test_a_failed_write_leaves_the_old_file_and_no_partial_one(library, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = add(library, "a", TYPED)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="a.txt"):
        library.set_date("a", date(2024, 1, 1))
    assert path.read_text() == TYPED and not [*library.folder.rglob("*.partial")]


@pytest.mark.long
def test_fuzzed_records_are_listed_or_named_and_edited_or_refused(library):
    rng = Random(2)
    words = [*TYPED.split(" "), "date", "id", "synced", "2024-01-01", "\n", '"', "#", "move", "9" * 40, "é"]
    for number in range(300):
        text = TYPED.split(" ")
        for _ in range(rng.randrange(1, 3)):
            text.insert(rng.randrange(len(text)), rng.choice(words))
        path = add(library, f"{number}", " ".join(text))
        before = edits.parse_or_none(path.read_text(encoding="utf-8"))
        with suppress(InputError):
            library.set_date(path.name, date(2020, 1, 1))
            library.name_seats(path.name, ["X", "Y", "Z"])
        after = edits.parse_or_none(path.read_text(encoding="utf-8"))
        assert before is None or (after.moves, after.played) == (before.moves, date(2020, 1, 1))
    assert 0 < len(library.games()) == 300 - len(library.problems) < 300


def test_every_public_name_resolves_and_none_is_imported_until_used():
    assert all(getattr(pyramid_host, name).__name__ == name for name in pyramid_host.__all__)
    script = "import sys, pyramid_host._cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "argparse" in loaded and not {"serial", "rich", "pyramid_host._games"} & set(loaded)
