"""`pyramid sync FILE`, with no browser."""

import json
from dataclasses import replace

import pytest

from pyramid_host._library.journals import decode, encode
from pyramid_host._site.browser.saved_file import Saved
from tests.support.saves import camel_game

HOME, AWAY = b"\x01" * 6, b"\x02" * 6


def journal(record, chip=HOME, counter=1):
    """Without the note of a push, so that a longer game's journal continues a shorter one's."""
    return encode(record, counter, chip)[1][:-8]


@pytest.fixture(autouse=True)
def one_salt(monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", bytes)


@pytest.fixture
def save(tmp_path):
    def save(*journals, chip=HOME):
        path = tmp_path / "games.json"
        path.write_text(Saved(chip, {2 * at: data for at, data in enumerate(journals, 1)}, [], {}).text())
        return path

    return save


@pytest.fixture
def sync(cli):
    def sync(*arguments):
        status, output, errors = cli("sync", *arguments, "--json")
        assert (status, errors) == (0, "")
        return [len(json.loads(output)[kind]) for kind in ("new", "updated", "unchanged")]

    return sync


def other_way(record, count):
    """The first `count` moves, and then another legal one."""
    for seed in range(2, 99):
        for move in camel_game(seed).moves:
            rules = record.begin().rules
            moves = [*record.moves[:count], move]
            if move != record.moves[count] and not any(map(rules.apply, moves)):
                return replace(record, moves=moves)


def test_a_file_is_taken_once_however_it_is_named(save, sync, cli, library):
    path = save(journal(camel_game(1)), journal(camel_game(2, moves=20), counter=2))
    assert sync(path) == [2, 0, 0]
    assert sync(path) == sync("--port", path) == sync(path, "--all") == [0, 0, 2]
    record = library.folder / f"{decode(journal(camel_game(1))).id}.txt"
    assert json.loads(cli("replay", record, "--json")[1])["over"]


def test_a_later_file_updates_a_game_and_an_earlier_one_changes_nothing(save, sync):
    assert sync(save(journal(camel_game(1, moves=20)))) == [1, 0, 0]
    assert sync(save(journal(camel_game(1)), chip=AWAY)) == [0, 1, 0]
    assert sync(save(journal(camel_game(1, moves=25)))) == [0, 0, 1]


@pytest.mark.parametrize("order", [1, -1])
def test_a_game_played_on_in_two_browsers_becomes_two(order, save, sync, library):
    whole = camel_game(1)
    ways = [(HOME, whole), (AWAY, other_way(whole, 30))][::order]
    assert sync(save(journal(camel_game(1, moves=20)))) == [1, 0, 0]
    assert [sync(save(journal(way), chip=chip))[:2] for chip, way in ways] == [[0, 1], [1, 0]]
    assert [sync(save(journal(way), chip=chip))[:2] for chip, way in ways] == [[0, 0], [0, 0]]
    assert sync(save(journal(other_way(whole, 40)), chip=b"\x03" * 6))[:2] == [1, 0]
    assert len(library.games()) == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_the_same(encoding, save, sync):
    path = save(journal(camel_game(1)))
    path.write_text(
        json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True), encoding, newline="\r\n"
    )
    assert sync(path) == [1, 0, 0]


def test_a_file_damaged_anywhere_is_refused_with_nothing_changed(save, cli, library):
    path = save(journal(camel_game(1, moves=8)))
    sound = path.read_bytes()
    flipped = [sound[:at] + bytes([sound[at] ^ 0x10]) + sound[at + 1 :] for at in range(0, len(sound), 7)]
    for damaged in [b"", b"[]", b"\xff\xd8\xff", sound[:-30], sound[:40] + b"[" * 100_000, *flipped]:
        path.write_bytes(damaged)
        status, _, errors = cli("sync", path)
        assert status == 2 and "games.json" in errors and "nothing was changed" in errors, damaged
    assert not library.folder.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["none.json"], "cannot read"), (["."], "cannot read"), (["a", "--port", "b"], "both")],
)
def test_a_wrong_name_is_explained(arguments, cause, cli):
    status, _, errors = cli("sync", *arguments)
    assert status == 2 and cause in errors
