"""Two writers at once: the second waits, and reads what the first wrote."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import date

import pytest

from pyramid_host._library import changes
from pyramid_host._library.filing import Filer, SyncReport
from pyramid_host._library.journals import decode
from pyramid_host._library.library import editing, listing_of
from pyramid_host._library.renaming import rename_player
from tests.support.saves import camel_game, journal_bytes, plug, roll, stock

from .test_library import TYPED, add

DAY = date(2025, 1, 2)


def rename(library, old, new):
    with editing(library) as listing:
        rename_player(listing, old, new)


@pytest.mark.parametrize("second", ["rename", "date", "seats", "live record", "live date"])
def test_a_change_that_comes_between_a_rename_s_reading_and_its_writing_holds_too(
    sim, library, monkeypatch, second
):
    (number,) = stock(sim, [camel_game(1, moves=10)])
    (game_id,) = plug(sim).sync(library).new
    roll(sim)
    data, filer = journal_bytes(sim, number), Filer(library, SyncReport(""), date.today())
    write, expected = {
        "rename": (lambda: rename(library, "Cho", "Cyd"), ("Ana Bob Cyd Dev", None, 10)),
        "date": (lambda: library.set_date(game_id, DAY), ("Ana Bob Cho Dev", DAY, 10)),
        "seats": (lambda: library.name_seats(game_id, ["Eve", *[None] * 3]), ("Eve Bob Cho Dev", None, 10)),
        "live record": (lambda: filer.file(decode(data), data), ("Ana Bob Cho Dev", None, 11)),
        "live date": (lambda: filer.date_if_undated(game_id, DAY), ("Ana Bob Cho Dev", DAY, 10)),
    }[second]
    save, others = changes._save, []
    with ThreadPoolExecutor(1) as pool:

        def save_late(*arguments):
            monkeypatch.setattr(changes, "_save", save)
            others.append(pool.submit(write))
            wait(others, 0.3)
            return save(*arguments)

        monkeypatch.setattr(changes, "_save", save_late)
        rename(library, "Ben", "Bob")
        others[0].result()
    (game,) = library.games()
    assert (" ".join(seat.name for seat in game.seats), game.played, game.moves) == expected
    assert not plug(sim).sync(library).warnings and library.games()[0].moves == 11


def test_several_programs_at_once_lose_none_of_their_changes(library):
    for seed in range(12):
        add(library, f"g{seed}", camel_game(seed, moves=25))
    lines = ("names --rename Ana Ann", "names --rename Ben Bob", f"date g0 g5 g11 {DAY}")
    running = [subprocess.Popen([sys.executable, "-m", "pyramid_host", *line.split()]) for line in lines]
    assert [each.wait() for each in running] == [0, 0, 0]
    assert {(game.seats[0].name, game.seats[1].name) for game in library.games()} == {("Ann", "Bob")}
    assert [game.id for game in library.games() if game.played] == ["g0", "g5", "g11"]


def test_no_change_can_be_made_without_the_lock(library):
    path = add(library, "a", TYPED)
    with pytest.raises(RuntimeError):
        changes.set_date(listing_of(library), [path], DAY)
