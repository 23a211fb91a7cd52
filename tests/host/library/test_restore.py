"""A lost pyramid: what sync keeps of it, and how another takes its place."""

import json
import shutil
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from datetime import date
from itertools import count

import pytest

from pyramid_device.storage import journal, saves, settings
from pyramid_host import DeviceError, Library
from pyramid_host._games.any_dice.set_file import read_sets
from pyramid_host._games.any_dice.stored import block_of, sets_of
from pyramid_host._library import journals
from pyramid_host._library.backups import FILE_NAME, load_backups
from pyramid_host._library.filing import Filer, SyncReport
from pyramid_host._simulator import Simulator
from tests.support.saves import (
    Cable,
    camel_game,
    fill,
    moves_of,
    plug,
    roll,
    stock,
    stored,
    with_entry,
    write,
)

ROSTER = ["Ana", "Ben", "Zoë Li"]
TASTES = bytes([4, 0, 2, 9, 3, 2, 1])  # on a unit with wiring of its own
UNDER_WAY = camel_game(2, moves=4)


@pytest.fixture
def blank():
    seeds = count(2)
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Simulator(seed=next(seeds)))


@pytest.fixture
def sets(tmp_path):
    def block(**sides):
        path = tmp_path / "sets.toml"
        path.write_text(
            "".join(f'[[set]]\nname = "{name}"\ndice = "{dice}"\n' for name, dice in sides.items())
        )
        return block_of(read_sets(path))

    return block


@pytest.fixture
def lost(sim, library, sets):
    stock(sim, [camel_game(1), UNDER_WAY])
    pyramid = plug(sim)
    pyramid.set_roster(ROSTER)
    pyramid._put_sets(sets(Catan="2d6", Duel="1d20"))
    pyramid._remote.write_sealed("settings", TASTES)
    assert not pyramid.sync(library).failures
    return sim


@pytest.fixture
def run(cli, monkeypatch):
    def on(device, *words, **options):
        monkeypatch.setattr(
            "pyramid_host._cli.commands.restore.connect", lambda port: nullcontext(plug(device))
        )
        return cli("restore", *words, **options)

    return on


def restore(device, library, cable=None):
    restoration = plug(device, cable)._restoration(library)
    report = restoration.carry_out()
    if report.failures:
        raise DeviceError(report.failures[0])
    return restoration.plan


def holdings(device):
    pyramid = plug(device)
    games = [journals.decode(data).record.moves for data in stored(device).values()]
    names = [each.name() for each in sets_of(pyramid._sets())]
    return list(pyramid.roster()), names, bytes(device.device.settings)[:7], list(filter(None, games))


RESTORED = ROSTER, ["Catan", "Duel"], bytes([4, 0, 2, 0, 0, 0, 1]), [UNDER_WAY.moves]


def test_a_copied_library_restores_a_blank_pyramid_that_was_synced_first(lost, blank, library, tmp_path):
    copy = Library(shutil.copytree(library.folder, tmp_path / "copy", ignore=shutil.ignore_patterns(".*")))
    plug(new := blank()).sync(copy)
    restore(new, copy)
    assert holdings(new) == RESTORED and new.device.sound.volume == 0
    assert moves_of(new.device.match) == UNDER_WAY.moves and len(copy.games()) == 2
    new.clear_logs()
    assert not restore(new, copy).changes_anything and not new.flash.operations


def test_it_goes_to_a_touch_board_and_back_with_no_calibration_or_wiring(lost, blank, library):
    with Simulator(seed=9, board="cyd") as touch:
        before = {path: data for path, data in touch.files().items() if path == "/saves/screen"}
        restore(touch, library)
        assert holdings(touch) == RESTORED and before and before.items() <= touch.files().items()
    restore(new := blank(), library)
    assert holdings(new) == RESTORED and not before.keys() & new.files().keys()


def test_a_game_that_was_only_set_up_at_the_last_sync_is_still_the_current_one(sim, blank, library):
    (_, number) = stock(sim, [camel_game(1), camel_game(2, moves=0)])
    plug(sim).sync(library)
    data = stored(sim)[number]
    for move in UNDER_WAY.moves:
        data = with_entry(data, journal.MOVE, move)
    Filer(library, SyncReport(""), date.today()).file(journals.decode(data), data)  # as the table does
    restore(new := blank(), library)
    assert moves_of(new.device.match) == UNDER_WAY.moves


def test_what_is_on_the_pyramid_stays(lost, blank, library, sets):
    stock(new := blank(), [own := camel_game(5, moves=9)])
    pyramid = plug(new)
    pyramid.set_roster(theirs := ["ana", *(f"Guest {at}" for at in range(28))])
    pyramid._put_sets(sets(Duel="3d8"))
    pyramid._remote.write_sealed("settings", bytes([1, 1, 1, 5, 1, 0, 0, 77, 78]))
    pyramid.sync(library)
    plan = restore(new, library)
    assert [each.split(":")[0] for each in plan.left_out] == ["the name Zoë Li", "the set Duel"]
    roster, _, _, games = holdings(new)
    assert (roster, games) == ([*theirs, "Ben"], [own.moves, UNDER_WAY.moves])
    assert plug(new)._sets() == sets(Duel="3d8", Catan="2d6")
    assert journal.unseal(new.files()["/" + saves.SETTINGS]) == bytes([4, 0, 2, 5, 1, 0, 1, 77, 78])


def test_no_game_is_deleted_to_make_room(lost, blank, library):
    stock(new := blank(), [camel_game(5), camel_game(6)])
    plug(new).sync(library)
    fill(new, 30)
    before = stored(new)
    assert "no room" in restore(new, library).left_out[0] and stored(new) == before


@pytest.mark.long
def test_the_cable_may_be_pulled_at_any_request(lost, library, tmp_path):
    for last in count(1):
        copy = Library(shutil.copytree(library.folder, tmp_path / f"copy{last}"))
        with Simulator(seed=2) as new:

            def pulled(data, last=last):
                if len(cable.sent) > last:
                    raise KeyboardInterrupt
                return data

            try:
                restore(new, copy, cable := Cable(new, to_host=pulled))
                break
            except KeyboardInterrupt:
                new.run(2000)
            restore(new, copy)
            assert holdings(new) == RESTORED and len(copy.games()) == 2, last
    assert last > 20


def test_a_game_counts_once_though_both_pyramids_went_on_for_long(lost, blank, library):
    restore(new := blank(), library)
    for device in (new, lost):
        device.run(3000)
        for _ in range(30):
            roll(device)
            device.tap("ok")
        assert len(moves_of(device.device.match)) > len(UNDER_WAY.moves) * 2
        plug(device).sync(library)
        assert len(library.games()) == 2
    assert moves_of(new.device.match)[:8] != moves_of(lost.device.match)[:8]
    assert not restore(new, library).changes_anything


def test_a_third_pyramid_follows_the_second_though_the_first_turned_up(lost, blank, library):
    restore(second := blank(), library)
    plug(second).set_roster(["Ana", "Dev"])
    for device in (second, lost):
        plug(device).sync(library)
    restore(third := blank(), library)
    assert holdings(third) == (["Ana", "Dev"], *RESTORED[1:]) and len(library.games()) == 2


def test_two_pyramids_in_use_give_all_their_names_and_the_later_game(lost, blank, library):
    stock(other := blank(), [later := camel_game(7, moves=15)])
    plug(other).set_roster(["Dev", "Ana"])
    plug(other).sync(library)
    restore(new := blank(), library)
    assert holdings(new) == (["Dev", *ROSTER], *RESTORED[1:3], [later.moves])


def test_a_damaged_roster_leaves_the_backup_and_an_emptied_one_does_not(lost, library):
    with lost.edit_flash() as fs:
        write(fs, saves.ROSTER, b"rubbish")
    plug(lost).sync(library)
    assert replace(restore(lost, library), sources=[], names=[]).changes_anything is False
    assert list(plug(lost).roster()) == ROSTER
    plug(lost).set_roster([])
    plug(lost).sync(library)
    assert load_backups(library.folder)[0].roster == []


def test_the_device_checks_the_settings_that_it_is_sent(sim):
    plug(sim)._remote.write_sealed("settings", bytes([200, 1]))
    assert sim.device.settings[:3] == bytes([settings.DEFAULTS[0], 1, settings.DEFAULTS[2]])


def test_the_command_says_what_it_will_do_and_asks(lost, blank, run):
    before = holdings(new := blank())
    status, out, _ = run(new, typed="n\n")
    assert status == 1 and "add 3 names: Ana, Ben, Zoë Li" in out and "after 4 moves" in out
    assert "--yes" in run(new, typed="")[2] and "unknown pyramid" in run(new, "--from", "x")[2]
    assert holdings(new) == before
    status, out, _ = run(new, "--json", typed="Y\n")
    assert (status, json.loads(out)["sets"], holdings(new)) == (0, ["Catan", "Duel"], RESTORED)
    assert "nothing to change" in run(new, "--yes")[1]


def test_a_missing_or_damaged_backup_is_named_and_games_still_sync(sim, library, cli):
    assert "pyramid sync" in cli("restore", "--port", "nowhere")[2]
    library.folder.mkdir()
    (library.folder / FILE_NAME).write_text("{")
    assert "is damaged" in cli("restore", "--port", "nowhere")[2]
    stock(sim, [camel_game(1)])
    report = plug(sim).sync(library)
    assert len(report.new) == 1 and "is damaged" in report.failures[0]
