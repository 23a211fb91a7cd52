"""One game is one game in every listing, statistic and export, however it was pushed, copied or renamed."""

import csv
import io
import json
import shutil
from contextlib import nullcontext
from dataclasses import replace
from datetime import date

import pytest

from pyramid_host._api import device as api_device
from pyramid_host._cli.commands import push as push_command
from pyramid_host._library import journals
from pyramid_host._records.reader import read_record
from pyramid_host._records.writer import format_record
from tests.support.saves import camel_game, dice_game, moves_of, plug, roll, stock, undo

from .test_library import TYPED, add

DAY = date(2025, 1, 2)


def counted(library):
    """How many games, results and rolls there are, on which every listing and export must agree."""
    games, stats = library.games(), library.stats()
    ids = [game.id for game in games]
    assert [game["id"] for game in json.loads(library.export("json"))] == ids
    assert list(dict.fromkeys(row["id"] for row in csv.DictReader(io.StringIO(library.export("csv"))))) == ids
    assert len(set(uuids(library))) == len(uuids(library)) == stats.finished
    assert sum(row.wins for row in stats.standings) == sum(len(game.winners) for game in games)
    return len(games), stats.finished, sum(die.rolls for die in stats.dice)


def uuids(library):
    return [play["uuid"] for play in json.loads(library.export("bgstats"))["plays"]]


def sync(sim, library, **options):
    report = plug(sim).sync(library, **options)
    assert not report.warnings + report.failures
    return report


def send(sim, path):
    game_id = plug(sim).push(path)
    sim.wait(1500)  # the device may restart, and takes no key meanwhile
    return game_id


def push(sim, library, path):
    game_id = send(sim, path)
    sync(sim, library)
    return game_id


def synced(sim, library, record):
    stock(sim, [record])
    return library.find(sync(sim, library).new[0])


def listed_moves(library):
    return [read_record(game.path)[0].moves for game in library.games()]


@pytest.fixture(params=["today", "released"])
def host(request, monkeypatch):
    """A released host's push does not say where the record came from."""
    if request.param == "released":
        encode = journals.encode
        monkeypatch.setattr(api_device.journals, "encode", lambda *arguments: encode(*arguments[:3]))


@pytest.mark.parametrize(
    "record",
    [camel_game(1), camel_game(1, moves=3), dice_game(2)],
    ids=["finished", "just begun", "dice only"],
)
def test_a_game_that_is_pushed_twice_and_its_copy_too_counts_once(sim, library, host, record):
    path = synced(sim, library, record)
    library.set_date(path.stem, DAY)
    before = library.games(), counted(library), uuids(library)
    ids = [push(sim, library, path) for _ in range(2)]
    ids.append(push(sim, library, library.folder / f"{ids[0]}.txt"))
    assert (library.games(), counted(library), uuids(library)) == before and not library.problems
    assert {library.find(name) for name in (ids[0][-6:], "last")} == {path}
    assert [library.find(game_id).stem for game_id in ids] == ids  # each still holds the game as it stands


@pytest.mark.parametrize("moves", [3, 30])
def test_play_after_a_push_goes_on_in_the_one_game(sim, cli, library, host, moves):
    path = synced(sim, library, camel_game(1, moves=moves))
    library.set_date(path.stem, DAY)
    *_, rolls = counted(library)
    for more in (1, 2):
        game_id = send(sim, library.find(path.stem))
        roll(sim)
        sync(sim, library)
        assert counted(library) == (1, 0, rolls + more)
    (game,) = library.games()
    assert (game.id, game.moves, game.played) == (game_id, moves + 2, DAY)
    shown = json.loads(cli("show", path.stem, "--json")[1])
    assert (shown["id"], shown["date"]) == (game_id, str(DAY))


def test_an_undo_after_a_push_reopens_the_one_game(sim, library, host):
    path = synced(sim, library, camel_game(1))
    before = counted(library), uuids(library)
    push(sim, library, path)
    undo(sim)
    sync(sim, library)
    assert counted(library)[:2] == (1, 0) and listed_moves(library) == [moves_of(sim.device.match)]
    roll(sim)  # the same roll comes out again
    sync(sim, library)
    assert (counted(library), uuids(library)) == before


def test_new_rolls_count_after_an_undo_into_pushed_moves(sim, library, tmp_path):
    (typed := tmp_path / "game.txt").write_text(TYPED + "Cho ticket red\n")
    game_id = push(sim, library, typed)
    for _ in range(3):
        undo(sim)
    roll(sim)
    sync(sim, library)
    assert counted(library) == (1, 0, 0)  # that was the typed roll, coming out again
    roll(sim)
    sync(sim, library)
    assert counted(library) == (1, 0, 1)
    # A released version wrote no more than the number that were pushed.
    path = library.find(game_id)
    text = path.read_text()
    path.write_text("".join(line for line in text.splitlines(True) if not line.startswith("# pushed")))
    assert sync(sim, library, everything=True).updated == [game_id] and path.read_text() == text


def test_play_in_the_original_outranks_a_push_that_nobody_played_on(sim, library, host, tmp_path):
    path = synced(sim, library, camel_game(1, moves=30))
    backup = shutil.copy(path, tmp_path)
    roll(sim)
    push(sim, library, backup)
    assert [(game.path, game.moves) for game in library.games()] == [(path, 31)]


@pytest.mark.parametrize("in_library", [True, False])
def test_a_typed_record_with_no_id_is_one_game_as_it_is_typed_on_and_pushed(
    sim, library, host, tmp_path, in_library
):
    library.folder.mkdir()
    typed = (library.folder if in_library else tmp_path) / "typed.txt"
    for moves in (5, 5, 30, None):
        typed.write_text(format_record(game := camel_game(1, moves=moves)))
        push(sim, library, typed)
        assert listed_moves(library) == [game.moves]
    assert counted(library)[:2] == (1, 1) and (counted(library)[2] > 0) == in_library


def test_a_set_up_that_is_pushed_for_each_evening_begins_a_new_game(sim, library, host):
    typed = add(library, "set-up", "game camel-up\nplayers Ana Ben Cho\nstart 1:RG 2:B 3:YP 15:K 16:W\n")
    for evenings in (1, 2):
        send(sim, typed)
        roll(sim, 2)
        sync(sim, library)
        assert counted(library) == (evenings, 0, 5 + 2 * evenings)  # the start counts as five rolls


def test_other_players_with_the_same_opening_are_another_game(sim, library, host, tmp_path):
    for names in (["Ana", "Ben", "Cho", "Dev"], ["Eli", "Fay", "Gus", "Hal"]):
        (typed := tmp_path / "typed.txt").write_text(format_record(camel_game(1, moves=3, names=names)))
        push(sim, library, typed)
    assert len(library.games()) == 2


def test_the_device_s_own_games_are_never_merged(sim, library):
    stock(sim, [dice_game(2), dice_game(2), dice_game(3)])
    sync(sim, library)
    push(sim, library, library.find("last"))
    assert counted(library) == (3, 0, 7)


def test_names_and_dates_belong_to_the_game_whichever_version_is_given_them(sim, library, host):
    path = synced(sim, library, camel_game(1, moves=30, names=["FOX", "OWL", "Cho", "Dev"]))
    game_id = send(sim, path)
    library.name_seats(path.stem, ["Ana", None, None, None])
    sync(sim, library)
    library.name_seats(game_id, [None, None, "Cyd", None])
    library.set_date(game_id, DAY)
    roll(sim)
    sync(sim, library)
    (game,) = library.games()
    assert ([seat.name for seat in game.seats], game.played) == (["Ana", "OWL", "Cyd", "Dev"], DAY)
    library.set_date(path.stem, None)
    assert library.games()[0].played is None


def test_a_play_keeps_its_uuid_when_only_its_pushed_copy_is_left(sim, library):
    path = synced(sim, library, camel_game(1))
    before = uuids(library)
    push(sim, library, path)
    (library.folder / "old").mkdir()
    path.rename(library.folder / "old" / path.name)
    assert uuids(library) == before


@pytest.mark.parametrize("game_id", ["a4cf12-17-9f3c01", None])
def test_copies_of_a_file_count_once_and_are_named(cli, library, game_id):
    path = add(library, game_id or "friday-17", replace(camel_game(1), id=game_id))
    before = counted(library), uuids(library)
    (library.folder / "backup").mkdir()
    for name in (f"{path.stem} (conflicted copy).txt", f"Copy of {path.stem}.TXT", "backup/old.txt"):
        shutil.copy(path, library.folder / name)
    for change in ("date 17 2025-01-02", "date 17 2025-01-03", "names --game 17 Eve - - -"):
        assert cli(*change.split())[0] == 0
        assert (counted(library), uuids(library)) == before and len(library.problems) == 2
    assert {library.find(part) for part in (path.stem, path.stem[:4], path.stem[-2:], "last")} == {path}


def test_a_damaged_copy_does_not_hide_the_game(library):
    path = add(library, "a4cf12-17-9f3c01", replace(camel_game(1), id="a4cf12-17-9f3c01"))
    twin = add(library, f"{path.stem} (conflicted copy)", path.read_text() + "nonsense\n")
    assert library.find("9f3") == path
    twin.write_text(path.read_text())
    path.write_text("")
    assert library.find(path.stem) == twin


def test_typed_games_with_the_same_moves_on_different_days_are_two(library):
    for day in (1, 2):
        add(library, f"day-{day}", replace(camel_game(1), played=date(2025, 1, day)))
    assert counted(library)[:2] == (2, 2)


@pytest.mark.parametrize("typed", ["last", "4", "friday", "friday.txt"])
def test_push_takes_an_id_as_show_does(sim, cli, library, monkeypatch, typed):
    add(library, "earlier", replace(camel_game(2, moves=5), id="chip-3-ab"))
    add(library, "friday", record := replace(camel_game(1, moves=9), id="chip-4-ab"))
    monkeypatch.setattr(push_command, "connect", lambda port: nullcontext(plug(sim)))
    assert cli("push", typed)[0] == 0
    sim.wait(1500)
    assert moves_of(sim.device.match) == record.moves
