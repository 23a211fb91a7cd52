"""Files and requests whose checksums are good and whose contents make no sense. None may cost a save."""

import io
import struct
from random import Random

import pytest

from pyramid_device.storage import journal, saves, shelves
from pyramid_host import DeviceError
from pyramid_host._link.remote import Remote
from pyramid_host._simulator import Simulator
from pyramid_rules.catalog import GAMES
from pyramid_rules.game import Game
from tests.players.menus import choose, new_game, set_up
from tests.support.saves import (
    CHIP,
    camel_game,
    connection_to,
    fill,
    journal_bytes,
    moves_of,
    plug,
    roll,
    stock,
    stored,
    with_entry,
    write,
)

OLDER, CURRENT = camel_game(1, moves=9), camel_game(2, moves=20)
REFEREE = (0, 2, 4)  # their game, level and seats

# A game, a level, seats, house rules and perhaps bots and names.
REFUSED_BY_THE_RULES = (3, 1, 4, 3)  # Bikepacking from the third camp to the first
BAD_SET_UPS = {
    "refused by the rules": REFUSED_BY_THE_RULES,
    "no such game": (200, 0, 0, 0),
    "no such level": (0, 9, 4, 0),
    "too few seats": (0, 2, 1, 0),
    "no seats": (1, 1, 0, 0),
    "too many seats": (2, 0, 200, 0),
    "seats at a dice level": (3, 0, 5, 0),
    "no such camp": (3, 1, 4, 127 << 7),
    "no such house rule": (1, 1, 4, 0xFFFFFFFF),
    "thousands of names": (1, 1, 4, 0, 0, b"\n" * 4000),
}


@pytest.fixture(scope="module")
def image():
    """A flash with a dice journal numbered 3, the older game on a shelf as 4, and the current one as 6."""
    with Simulator(seed=1) as sim:
        roll(sim)
        assert stock(sim, [OLDER, CURRENT], shelved=True) == [4, 6]
        return sim.flash.image()


@pytest.fixture
def sim(image):
    with Simulator(image=image, boot_ms=0) as simulator:
        yield simulator


def put(sim, path, data):
    with sim.edit_flash() as fs:
        write(fs, path, data)


def state(counter, *recent):
    entries = b"".join(struct.pack("<IBBB", *each) for each in recent)
    return journal.seal(b"abcd" + struct.pack("<I", counter) + entries)


def header_bytes(number, *set_up):
    return journal.Header(*set_up).pack(Game(), number, CHIP, b"abc")


def assert_nothing_lost_by_new_games(sim, before):
    for _ in range(2):
        new_game(sim, "Camper Damper", "Referee")
    after = stored(sim)
    assert before.items() <= after.items() and len(after) == len(before) + 2
    sim.cut_power()
    assert sim.device.store.recent()[0].number == max(after) and sim.device.match.game == 1


@pytest.mark.parametrize(
    "nonsense",
    [
        pytest.param(state(4, (6, 1, 1, 4)), id="another game"),
        pytest.param(state(4, (6, 3, 0, 0)), id="another game's dice"),
        pytest.param(state(4, (6, 200, 9, 99), (3, 0, 0, 0)), id="no such game"),
        pytest.param(state(4, (6, *REFEREE), (3, 2, 0, 2)), id="another game further down"),
        pytest.param(state(4, (0xFFFFFFFF, *REFEREE)), id="no such journal"),
        pytest.param(state(4), id="no games"),
        pytest.param(state(4, *[(6, *REFEREE)] * 400), id="one game many times"),
        pytest.param(state(0, (6, *REFEREE)), id="a counter of 0"),
        pytest.param(state(2, (6, *REFEREE)), id="a counter at a shelved game"),
        pytest.param(state(3, (6, *REFEREE)), id="a counter one short"),
        pytest.param(state(0x7FFFFF, (6, *REFEREE)), id="the last counter"),
        pytest.param(state(0xFFFFFFFF, (6, *REFEREE)), id="a counter beyond the last"),
        pytest.param(journal.seal(Random(1).randbytes(8 + 7 * 5)), id="noise"),
    ],
)
def test_a_state_file(sim, library, nonsense):
    before = stored(sim)
    put(sim, saves.STATE, nonsense)
    assert moves_of(sim.device.match) == CURRENT.moves
    listed = [(each.number, each.game, each.level, each.seats) for each in sim.device.store.recent()]
    assert listed in ([(6, *REFEREE)], [(6, *REFEREE), (3, 0, 0, 0)])
    assert len(plug(sim).sync(library).new) == 3
    sim.cut_power()
    assert_nothing_lost_by_new_games(sim, before)


def test_a_state_file_that_is_behind_overwrites_no_game(sim):
    before = stored(sim)
    put(sim, saves.STATE, state(2, (3, 0, 0, 0)))
    assert_nothing_lost_by_new_games(sim, before)


def test_a_rebuilt_state_is_kept_and_lists_every_game_that_was_open(sim):
    numbers = stock(sim, [OLDER] * 6)
    put(sim, saves.STATE, state(99))
    first = Remote(connection_to(sim)).state()
    sim.cut_power()
    assert Remote(connection_to(sim)).state() == first and set(numbers) <= set(first.recent)


@pytest.mark.parametrize("name", BAD_SET_UPS)
def test_a_stored_header(sim, name):
    with sim.edit_flash() as fs:
        write(fs, saves.journal_path(8), header_bytes(8, *BAD_SET_UPS[name]))
        write(fs, saves.STATE, state(5, (8, *BAD_SET_UPS[name][:3]), (6, *REFEREE)))
    assert moves_of(sim.device.match) == CURRENT.moves
    assert_nothing_lost_by_new_games(sim, stored(sim))


@pytest.mark.parametrize("name", BAD_SET_UPS)
def test_a_pushed_header_is_refused_and_play_goes_on(sim, name):
    before, shown, remote = stored(sim), sim.text()[:6], Remote(connection_to(sim))
    number = 9 if name == "seats at a dice level" else 8
    with pytest.raises(DeviceError, match="'bad'"):
        remote.write_journal(number, header_bytes(number, *BAD_SET_UPS[name]))
    sim.finish_loading()
    sim.run(200)
    assert stored(sim) == before and sim.text()[:6] == shown
    roll(sim)
    assert moves_of(sim.device.match)[:-1] == CURRENT.moves


@pytest.mark.parametrize(
    ("game", "level"),
    [(game, level) for game, entry in enumerate(GAMES) for level in range(len(entry.levels))],
)
def test_pushed_entries_names_and_bots(sim, library, game, level):
    rng, kind = Random(game * 9 + level), GAMES[game].levels[level]
    number, names = 8 + kind.dice_only, b"\n\t\n\xff\x00\x03\n" + b"W" * 300
    data = header_bytes(number, game, level, kind.most_seats, kind.default_options(), 0xFF0A, names)
    for _ in range(30):
        data = with_entry(
            data, rng.choice([journal.MOVE, journal.JOINED]), rng.getrandbits(rng.randint(1, 30))
        )
    for entry in (journal.UNDO, 9), (journal.NOTE, 2**30 - 1), (journal.UNDO, 2**30 - 1):
        data = with_entry(data, *entry)
    Remote(connection_to(sim)).write_journal(number, data)
    sim.finish_loading()
    for key in ("capstone", "1", "right", "back", "ok", "back"):
        sim.tap(key)
        sim.run(600)
    sim.cut_power()
    assert (sim.device.match.game, sim.device.match.level) == (game, level)
    assert not plug(sim).sync(library).failures


@pytest.mark.parametrize(
    "marks",
    [b"\xff" * 4, struct.pack("<I", 10), struct.pack("<I", 8) + b"odd"],
    ids=["far ahead", "one game ahead", "a wrong size"],
)
def test_marks_of_a_sync_that_never_was_delete_no_game(sim, marks):
    put(sim, saves.SYNCED, journal.seal(marks))
    new_game(sim, "Camper Damper", "Referee")  # which takes the counter up to the nearer mark
    before = stored(sim)
    del before[3]  # dice go unasked
    fill(sim, 20)
    new_game(sim, "Camper Damper", "Referee")
    assert "never synced" in " ".join(sim.text()) and before.items() <= stored(sim).items()


@pytest.mark.parametrize(
    "roster",
    [b"ANA\t" + b"a" * 4080, b"\n\t\n\xff\xfe\x00\t\xff", b"ANA\n" * 1000],
    ids=["a name too long for a header", "no letters", "a thousand names"],
)
def test_a_game_with_a_name_from_such_a_roster_is_saved(sim, library, roster):
    Remote(connection_to(sim)).write_sealed("roster", roster)
    set_up(sim, "Camper Damper", "Referee")
    choose(sim, "Names")
    for key in ("1", "3", "back"):
        sim.tap(key)
    choose(sim, "Start")
    sim.cut_power()
    assert sim.device.match.game == 1 and sim.device.match.names[0] != b"FOX"


def test_settings(sim):
    for seed in range(8):
        put(sim, saves.SETTINGS, journal.seal(bytes(Random(seed).choices([0, 1, 2, 5, 31, 32, 255], k=9))))
        roll(sim)
        assert any(map(any, sim.pips())) and any(sim.oled.pixels())


@pytest.mark.parametrize(
    "label",
    [(0xFFFFFFFF, None), (5, None), (4, 0), (4, 11), (4, 0xFFFFFFFF)],
    ids=["no such number", "another shelf's number", "no size", "too small", "too large"],
)
def test_a_shelf_s_label_hides_no_game(sim, label):
    before = stored(sim)
    number, size = label
    put(
        sim,
        shelves.shelf_path(4),
        shelves.label(number, len(before[4]) if size is None else size) + before[4],
    )
    assert stored(sim) == before


def test_a_header_with_another_number_is_played_in_its_own_file(sim):
    data = journal_bytes(sim, 6)
    header = journal.read_header(io.BytesIO(data))
    put(sim, saves.journal_path(6), header.pack(Game(), 4, CHIP, b"abc"))
    before = stored(sim)
    roll(sim)
    after = stored(sim)
    assert len(after.pop(6)) > len(before.pop(6)) and after == before
