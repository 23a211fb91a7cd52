"""Sync: safe to repeat, to interrupt and to run on a library that its owner has edited."""

import errno
import shutil
from datetime import date
from itertools import count
from pathlib import Path

import pytest

from pyramid_device.storage import journal, saves
from pyramid_host import DeviceError, Library
from pyramid_host._library import filing
from pyramid_host._records import saving
from pyramid_host._records.reader import read_record
from pyramid_host._records.writer import format_record
from pyramid_host._simulator import Simulator
from tests.players.menus import choose, new_game, set_up
from tests.support.saves import (
    Cable,
    camel_game,
    change_journal,
    dice_game,
    flipped,
    journal_bytes,
    moves_of,
    plug,
    roll,
    stock,
    undo,
    with_entry,
    write,
)


def sync(sim, library, **options):
    return plug(sim).sync(library, **options)


def moves_in(library):
    return [read_record(game.path)[0].moves for game in library.games()]


@pytest.fixture
def path(sim, library):
    """The record of a game that is synced and still under way."""
    stock(sim, [camel_game(1, moves=10)])
    return library.find(sync(sim, library).new[0])


def test_games_arrive_once_and_a_second_sync_is_short(sim, library):
    games = [camel_game(seed, seats=3 + seed % 6) for seed in range(15)]
    stock(sim, games, shelved=True)
    report = sync(sim, library)
    assert (len(report.new), report.warnings, report.failures) == (15, [], [])
    assert moves_in(library) == [game.moves for game in games]
    written = [path.stat().st_mtime_ns for path in library.paths()]
    sim.clear_logs()
    again = plug(sim, cable := Cable(sim)).sync(library)
    assert again.unchanged == report.new and len(cable.sent) <= 7 and not sim.flash.operations
    assert written == [path.stat().st_mtime_ns for path in library.paths()]


def test_a_record_that_no_longer_reads_is_named_and_is_restored_once_deleted(sim, library, path):
    whole = path.read_text()
    path.write_text("")
    (warning,) = sync(sim, library).warnings
    assert warning.startswith(f"{path}: line 1") and "delete it and sync again" in warning
    path.unlink()
    assert not sync(sim, library).warnings and path.read_text() == whole


def test_a_second_library_gets_everything_too(sim, library, path, tmp_path):
    assert sync(sim, Library(tmp_path / "other")).new == [path.stem]


def test_play_and_undo_after_a_sync_update_the_record(sim, library, path):
    roll(sim, 2)
    assert sync(sim, library).updated == [path.stem] and len(moves_in(library)[0]) == 12
    undo(sim)
    assert sync(sim, library).updated == [path.stem] and moves_in(library) == [moves_of(sim.device.match)]
    assert "# undone roll: " in path.read_text()


def test_a_game_left_and_later_continued_is_updated(sim, library, path):
    new_game(sim, "Camel Up", "Pyramid")
    assert sync(sim, library).new == []  # nothing was rolled
    sim.tap("ok")
    choose(sim, "Continue")
    choose(sim, "Camel Up")
    roll(sim)
    new_game(sim, "Camel Up", "Pyramid")
    assert sync(sim, library).updated == [path.stem]


def test_two_devices_share_a_library(library):
    for seed in (1, 2):
        with Simulator(seed=seed) as sim:
            roll(sim, seed)
            assert len(sync(sim, library).new) == 1
    assert sorted(game.moves for game in library.games()) == [1, 2]


def test_a_device_that_was_erased_starts_afresh_beside_its_old_games(sim, library, path):
    with sim.edit_flash() as fs:
        fs.remove(saves.FOLDER, recursive=True)
    roll(sim)
    assert len(sync(sim, library).new) == 1 and len(library.games()) == 2


def test_roster_names_reach_the_library_whole(sim, library):
    plug(sim).set_roster(["Zoë d'Arc #1", "Owl"])
    set_up(sim, "Camper Damper", "Referee", 3)
    for label in ("Names", "FOX", "ZOE", "ELK", "OWL2"):
        choose(sim, label)
    sim.tap("back")
    choose(sim, "Start")
    roll(sim)
    sync(sim, library)
    seats = library.games()[0].seats
    assert [(seat.name, seat.named) for seat in seats] == [
        ("Zoë d'Arc #1", True),
        ("OWL2", False),
        ("Owl", True),
    ]


def test_a_cable_pulled_at_any_request_loses_nothing(sim, tmp_path):
    games = [camel_game(1), camel_game(2), camel_game(3, moves=9)]
    stock(sim, games)
    for requests in count(1):
        library, left = Library(tmp_path / str(requests)), iter(range(requests))

        def pulled(data, left=left):
            if next(left, None) is None:
                raise OSError("device reports readiness to read but returned no data")
            return data

        try:
            failures = plug(sim, Cable(sim, pulled)).sync(library).failures
        except DeviceError as error:
            failures = [str(error)]
        assert not sync(sim, library).warnings and moves_in(library) == [game.moves for game in games]
        if not failures:
            break
        assert "check the cable" in failures[0]
    assert requests > 8


@pytest.mark.parametrize("writes", [0, 1, 2])
def test_an_interrupted_write_is_not_taken_for_an_edit(sim, library, path, monkeypatch, writes):
    real, done = filing.write_atomically, []

    def write_then_stop(*arguments):
        if len(done) < writes:
            done.append(real(*arguments))
        if len(done) == writes:
            raise KeyboardInterrupt

    roll(sim)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        for module in (filing, saving):
            patch.setattr(module, "write_atomically", write_then_stop)
        sync(sim, library)
    undo(sim)
    undo(sim)
    assert not sync(sim, library).warnings and moves_in(library) == [moves_of(sim.device.match)]


def test_names_and_a_date_given_afterwards_survive_play_and_undo(sim, library, path):
    library.name_seats(path.stem, ["Mary Jo", None, "李雷", "Ana"])
    library.set_date(path.stem, date(2024, 2, 29))
    undo(sim)
    assert not sync(sim, library).warnings
    (game,) = library.games()
    assert [seat.name for seat in game.seats] == ["Mary Jo", "Ben", "李雷", "Ana"]
    assert (game.played, game.moves) == (date(2024, 2, 29), 9)


def test_further_moves_are_added_below_the_owner_s_comments(sim, library, path):
    path.write_text(path.read_text() + "# pizza arrived\n", encoding="utf-16")
    roll(sim)
    assert sync(sim, library).updated == [path.stem]
    assert "# pizza arrived" in path.read_text() and moves_in(library) == [moves_of(sim.device.match)]


@pytest.mark.parametrize(
    "edit",
    [lambda text: text[: text.rindex("\n", 0, -1) + 1], lambda text: text + "nonsense\n", lambda text: "\0"],
    ids=["last move removed", "typo", "not text"],
)
def test_an_edit_is_never_overwritten_and_the_clash_is_reported_until_settled(sim, library, path, edit):
    path.write_text(edited := edit(path.read_text()))
    assert ["delete it" in warning for warning in sync(sim, library).warnings] == [True]
    roll(sim)
    for _ in range(2):
        assert "was edited" in sync(sim, library).warnings[0] and path.read_text() == edited
    shutil.copy(path.with_suffix(".from-device"), path)
    roll(sim)
    assert moves_in(library) != [moves_of(sim.device.match)]
    assert not sync(sim, library).warnings and moves_in(library) == [moves_of(sim.device.match)]
    assert not path.with_suffix(".from-device").exists()


def test_a_deleted_record_comes_back_and_a_moved_one_does_not(sim, library, path):
    text = path.read_text()
    path.unlink()
    assert sync(sim, library).restored == [path.stem] and path.read_text() == text
    (library.folder / "old").mkdir()
    moved = path.rename(library.folder / "old" / "birthday.txt")
    roll(sim)
    sync(sim, library)
    assert library.games() == [] and len(read_record(moved)[0].moves) == 11


@pytest.mark.parametrize(
    "damage", [shutil.rmtree, lambda folder: [f.write_text("[1") for f in folder.iterdir()]]
)
def test_losing_the_sync_folder_duplicates_nothing(sim, library, path, damage):
    damage(library.private)
    roll(sim)
    assert sync(sim, library).updated == [path.stem] and moves_in(library) == [moves_of(sim.device.match)]


def test_a_damaged_journal_syncs_its_good_beginning_and_is_reported(sim, library):
    numbers = stock(sim, [camel_game(1), camel_game(2), camel_game(3), dice_game(20)])
    for number, at in zip(numbers, (-20, 9, None, -20), strict=True):
        if at:
            change_journal(sim, number, lambda data, at=at: flipped(data, at))
    warnings = sync(sim, library).warnings
    assert ["damaged" in warning for warning in warnings] == [True] * 3
    assert moves_in(library) == [camel_game(1).moves[:-3], camel_game(3).moves, dice_game(17).moves]
    assert next(library.private.glob("*.unreadable")).read_bytes() == journal_bytes(sim, numbers[1])


def test_damage_after_a_sync_does_not_shorten_the_record(sim, library, path):
    text = path.read_text()
    change_journal(sim, sim.device.store.recent()[0].number, lambda data: flipped(data, -20))
    assert "keeps its own" in sync(sim, library).warnings[0] and path.read_text() == text
    roll(sim)
    assert "another way" in sync(sim, library).warnings[0]
    assert path.with_suffix(".txt.earlier-1").read_text() == text
    assert moves_in(library) == [moves_of(sim.device.match)]


def test_a_newer_journal_is_left_alone_and_never_counted_as_synced(sim, library):
    number, _ = stock(sim, [camel_game(1), camel_game(2)])
    change_journal(sim, number, lambda data: data[:3] + b"\x02" + data[4:])
    for _ in range(2):
        assert "update this program" in sync(sim, library).warnings[0]
    assert len(library.games()) == 1
    assert number.to_bytes(4, "little") + b"\xff" * 4 in sim.files()["/" + saves.SYNCED]


def test_a_journal_that_the_rules_refuse_syncs_whole_with_the_line_named(sim, library):
    (number,) = stock(sim, [camel_game(1, moves=5)])
    data = change_journal(sim, number, lambda data: with_entry(with_entry(data, 0, 31), 0, 77))
    (warning,) = sync(sim, library).warnings
    lines = library.paths()[0].read_text().splitlines()
    assert lines[-2:] == ["move 31", "move 77"] and f"line {len(lines) - 1}:" in warning
    assert journal_bytes(sim, number) == data


def test_a_replay_that_misses_the_device_s_state_is_a_failure(sim, library):
    number, _ = stock(sim, [camel_game(1), camel_game(2)])
    change_journal(sim, number, lambda data: with_entry(data, journal.NOTE, journal.PUT_BACK, [1, 2]))
    report = sync(sim, library)
    assert len(report.new) == 2 and ["device's state" in each for each in report.failures] == [True]


def test_a_record_that_cannot_be_written_does_not_stop_the_rest(sim, library):
    stock(sim, [camel_game(1), camel_game(2), camel_game(3)])
    first = sync(sim, Library(library.folder.parent / "other")).new[0]
    (obstacle := library.folder / f"{first}.txt").mkdir(parents=True)
    (library.private / f"{first}.next").mkdir(parents=True)
    report = sync(sim, library)
    assert (len(report.new), len(report.failures)) == (2, 1)
    obstacle.rmdir()
    (library.private / f"{first}.next").rmdir()
    assert sync(sim, library).new == [first]


def test_a_late_rider_s_name_goes_to_the_device_and_comes_back(sim, library, tmp_path):
    typed = tmp_path / "ride.txt"
    typed.write_text("game bikepacking\nplayers Ana Ben YAK\nbots Ben\njoin Zoë\n", encoding="utf-8")
    game_id = plug(sim).push(typed)
    assert [sim.device.match.names[seat] for seat in (3, 9)] == [b"ZOE", b"COD"] and not sim.device.match.bots
    assert not sync(sim, library).warnings
    library.name_seats(game_id, [None, None, "Cho", "Dev"])
    roll(sim)
    assert sync(sim, library).updated == [game_id]
    assert [seat.name for seat in library.games()[0].seats] == ["Ana", "Ben", "Cho", "Dev"]


def rolls_counted(library):
    return sum(die.rolls for die in library.stats().dice)


@pytest.mark.parametrize("name", ["Ana", "Red"], ids=["edited in place", "written afresh"])
def test_pushed_rolls_stay_uncounted_after_a_seat_is_renamed(sim, library, tmp_path, name):
    game = camel_game(1, moves=60, names=[name, "Ben", "Cho", "Dev"])
    (typed := tmp_path / "game.txt").write_text(format_record(game))
    game_id = plug(sim).push(typed)
    sync(sim, library)
    library.name_seats(game_id, ["Eve", None, None, None])
    assert rolls_counted(library) == 0
    roll(sim)
    assert not sync(sim, library).warnings and rolls_counted(library) == 1


@pytest.mark.parametrize("moves", [0, 30])
def test_the_count_of_pushed_moves_is_the_comment_below_the_header(sim, library, tmp_path, moves):
    """Released versions look for this exact text."""
    (typed := tmp_path / "game.txt").write_text(format_record(camel_game(1, moves=moves)))
    game_id = plug(sim).push(typed)
    sync(sim, library)
    text = (path := library.find(game_id)).read_text()
    assert f"players Ana Ben Cho Dev\n# moves that came from a pushed record: {moves}\n" in text
    assert read_record(path)[0].pushed_moves == moves


def test_the_listed_record_is_updated_and_not_its_backup(sim, library, path):
    (library.folder / "backup").mkdir()
    backup = shutil.copy(path, library.folder / "backup")
    listed = path.rename(library.folder / "friday.txt")
    twin = shutil.copy(listed, library.folder / "friday (conflicted copy).txt")
    for _ in range(2):
        roll(sim)
        assert sync(sim, library).updated == [path.stem]
    assert [(game.path, game.moves) for game in library.games()] == [(listed, 12)]
    assert [len(read_record(Path(each))[0].moves) for each in (backup, twin)] == [10, 10]


@pytest.mark.parametrize("name", ["FRIDAY.TXT", "{id}.Txt", "old/FRIDAY.TXT"])
def test_a_record_is_followed_whatever_the_case_of_its_name(sim, library, path, name):
    (library.folder / "old").mkdir()
    renamed = path.rename(library.folder / name.format(id=path.stem))
    roll(sim)
    report = sync(sim, library)
    assert (report.updated, report.restored, report.warnings) == ([path.stem], [], [])
    assert len(read_record(renamed)[0].moves) == 11 and len(library.paths()) == ("/" not in name)


def test_a_record_in_a_hidden_folder_counts_as_deleted(sim, library, path):
    (library.folder / ".Trash").mkdir()
    path.rename(library.folder / ".Trash" / path.name)
    assert sync(sim, library).restored == [path.stem]


@pytest.mark.parametrize("name", ["friday.txt", "FRIDAY.TXT", "old/friday.txt"])
def test_a_renamed_record_that_is_damaged_is_named(sim, library, path, name):
    (library.folder / "old").mkdir()
    renamed = path.rename(library.folder / name)
    renamed.write_text(renamed.read_text().replace("game", "gmae"))
    report = sync(sim, library, everything="/" in name)
    (warning,) = report.warnings
    assert warning.startswith(f"{renamed}: line 1") and not report.restored


def test_a_renamed_record_that_has_lost_even_its_id_is_named_and_restored(sim, library, path):
    path.rename(library.folder / "friday.txt").write_text("\0")
    report = sync(sim, library)
    assert report.restored == [path.stem] and "friday.txt" in report.warnings[0]


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text[: text.rindex("\n", 0, -1) + 1],
        lambda text: text[: text.rindex("\n", 0, -1) + 1] + "fix money Ana 9\n",
        lambda text: text + "fix money Ana 9\n",
        lambda text: text.replace("level referee", "level referee\nrule odds off"),
    ],
    ids=["cut short", "move changed", "move added", "house rule changed"],
)
def test_any_sync_finds_changed_moves_and_says_so_until_that_is_settled(sim, library, path, edit):
    whole = path.read_text()
    path.write_text(edited := edit(whole))
    for everything in (False, False, True):
        report = sync(sim, library, everything=everything)
        assert not report.unchanged and ".from-device" in report.warnings[0] and path.read_text() == edited
    assert path.with_suffix(".from-device").read_text() == whole
    path.with_suffix(".from-device").unlink()
    assert not sync(sim, library, everything=True).warnings and path.read_text() == edited


@pytest.mark.parametrize("forgetful", [False, True], ids=["", "synced by an earlier version"])
def test_a_record_that_is_cut_at_any_line_s_end_is_never_called_unchanged(sim, library, forgetful):
    stock(sim, [camel_game(1), camel_game(2, moves=3)], shelved=True)
    path = library.find(sync(sim, library).new[0])
    lines = path.read_text().splitlines(keepends=True)
    for kept in (len(lines) - 1, len(lines) // 2, 5):
        if forgetful:
            (ledger := next(library.private.glob("*.ledger"))).write_text(
                ledger.read_text().replace("compared", "unknown")
            )
        path.write_text("".join(lines[:kept]))
        report = sync(sim, library)
        missing = len(camel_game(1).moves) - len(read_record(path)[0].moves)
        assert path.stem not in report.unchanged and f"device has {missing} more move" in report.warnings[0]


def test_looking_again_lets_comments_and_layout_be(sim, library, path):
    path.write_text(edited := f"# Friday\n\n{path.read_text().upper()}")
    report = sync(sim, library, everything=True)
    assert (report.unchanged, report.warnings, path.read_text()) == ([path.stem], [], edited)


@pytest.mark.parametrize("name", ["old/locked.txt", "locked.txt"])
def test_a_file_that_cannot_be_read_is_named_and_new_games_are_stored(sim, library, monkeypatch, name):
    def refuse(path, *arguments, real=Path.open, **options):
        if path == locked:  # permissions would not stop a test that runs as root
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real(path, *arguments, **options)

    (library.folder / "old").mkdir(parents=True)
    (locked := library.folder / name).touch()
    monkeypatch.setattr(Path, "open", refuse)
    stock(sim, [camel_game(1, moves=10)])
    report = sync(sim, library)
    assert (len(report.new), report.warnings) == (1, [f"skipped {locked}: Permission denied"])


def test_what_a_killed_sync_left_behind_is_swept_away(sim, library, path):
    left = [folder / ".0123456789ab.partial" for folder in (library.folder, library.private)]
    for each in (*left, owner_s := library.folder / ".notes.partial"):
        each.touch()
    sync(sim, library)
    assert not any(each.exists() for each in left) and owner_s.exists()


def test_a_player_named_synced_keeps_a_move_when_new_ones_are_added(sim, library, tmp_path):
    (typed := tmp_path / "ride.txt").write_text("game bikepacking\nplayers Synced Ben Cho\nSynced roll 3 4\n")
    game_id = plug(sim).push(typed)
    sync(sim, library)
    path = library.find(game_id)
    path.write_text(path.read_text().replace(f"synced {date.today()}", "# no date"))
    roll(sim)
    assert sync(sim, library).updated == [game_id] and moves_in(library) == [moves_of(sim.device.match)]


def test_a_finished_game_that_is_taken_up_again_is_updated(sim, library):
    game = camel_game(1)
    number, _ = stock(sim, [game, dice_game(3)])
    game_id = sync(sim, library).new[0]
    change_journal(sim, number, lambda data: with_entry(data, journal.UNDO, len(game.moves) - 1))
    state = journal.unseal(sim.files()["/" + saves.STATE])
    with sim.edit_flash() as fs:
        write(fs, saves.STATE, journal.seal(state + number.to_bytes(4, "little") + bytes([0, game.level, 4])))
    assert sync(sim, library).updated == [game_id] and library.stats().finished == 0


def test_a_flash_put_back_to_an_older_copy_hides_no_game(sim, library, path):
    with Simulator(seed=5, image=sim.flash.image()) as copy:
        for device in (sim, copy):
            for _ in range(2):
                stock(device, [camel_game(2), camel_game(3, moves=4)])
            assert len(sync(device, library).new) == 4
