"""Whatever the panel's menus can do to a game, the link can ask for."""

import pytest

from pyramid_device.games.any_dice.describe import shipped_bags
from pyramid_device.storage.journal import Header
from pyramid_host import DeviceError
from pyramid_host._link.follow import fix_words, move_words, undo_words
from pyramid_host._link.remote import Remote
from pyramid_rules import catalog
from pyramid_rules.camel_up import rules as camel
from tests.players.menus import new_game, read
from tests.support.saves import connection_to
from tests.support.watcher import Watcher

NAMES = b"ANA\tAna\nBEN\tBen\nCHO\tCho"
LEVELS = [(game, at) for game, entry in enumerate(catalog.GAMES) for at in range(len(entry.levels))]


@pytest.fixture
def remote(sim):
    return Remote(connection_to(sim))


def race(bots=0):
    return Header(0, camel.REFEREE, 3, 0, bots, NAMES)


def begin(sim, remote, header):
    remote.begin(remote.state().current, header)
    sim.settle()
    return remote.state().current


def ask(sim, words, *move):
    sim.wait(1500)
    watcher = Watcher(sim)
    sim.wait(300)
    status = watcher.ask(words(watcher.mark, *move)).status
    watcher.stop()
    return status


@pytest.mark.parametrize(("game", "at"), LEVELS)
def test_every_level_begins_as_it_does_from_the_menus(sim, remote, game, at):
    entry = catalog.GAMES[game]
    level = entry.levels[at]
    begin(sim, remote, Header(game, at, level.fewest_seats, level.default_options()))
    by_link = read(sim), list(sim.device.match.rules.state)
    begin(sim, remote, Header(0, 0, 0, 0))
    new_game(sim, entry.title.decode(), level.label.decode(), level.fewest_seats)
    assert (read(sim), sim.device.match.rules.state) == by_link


def test_two_people_who_begin_at_once_make_one_game(sim, remote):
    before = remote.state()
    remote.begin(before.current, race())
    remote.begin(before.current, race())
    with pytest.raises(DeviceError, match="meanwhile"):
        remote.begin(before.current, Header(1, 1, 2, 0))
    sim.settle()
    assert remote.state().counter == before.counter + 1
    assert sim.device.match.names[:3] == [b"ANA", b"BEN", b"CHO"]


@pytest.mark.parametrize(
    "header",
    [
        Header(99, 0, 0, 0),
        Header(0, camel.REFEREE, 2, 0),
        race(bots=0b111),
        race(bots=0b1000),
        Header(1, 1, 2, 0, 1),
        Header(3, 1, 3, 3),  # a ride from camp 3 to camp 1
    ],
)
def test_a_wrong_set_up_leaves_the_game_under_way(sim, remote, header):
    number = begin(sim, remote, race())
    with pytest.raises(DeviceError):
        remote.begin(number, header)
    sim.settle()
    assert remote.state().current == number and "The start" in read(sim)[0]


def test_a_rematch_and_then_back_to_the_first_game_from_an_open_menu(sim, remote):
    first = begin(sim, remote, race(bots=0b100))
    sim.tap("capstone")
    sim.wait(1500)
    remote.again(first)
    remote.again(first)
    sim.settle()
    match = sim.device.match
    assert (remote.state().current, match.count, match.bots) == (first + 2, 0, 0b100)
    sim.tap("ok")
    sim.wait(500)
    remote.resume(first + 2, first)
    sim.settle()
    assert sim.device.match.count == 1 and sim.device.panel.screen is sim.device.switcher.home


def test_a_seat_is_renamed_and_goes_to_a_bot_and_back(sim, remote):
    number = begin(sim, remote, race(bots=0b100))
    assert ask(sim, move_words, None) == "ok"
    sim.wait(1500)
    remote.name(number, 0, "ZOE\tZoë".encode(), bot=True)
    with pytest.raises(DeviceError):  # which would leave no person
        remote.name(number, 1, b"BEN\tBen", bot=True)
    sim.wait(15_000)
    assert sim.device.match.count == 2
    remote.name(number, 0, "ZOE\tZoë".encode())
    sim.cut_power()
    match = sim.device.match
    assert (match.names[0], match.bots, match.count) == (b"ZOE", 0b100, 2)


def test_a_fix_and_an_undo_are_the_panel_s_own(sim, remote):
    begin(sim, remote, race())
    rich = camel.move_of(camel.FIX_MONEY, 1, 40)
    assert ask(sim, undo_words) == "refused"
    assert ask(sim, move_words, rich) == ask(sim, fix_words, camel.move_of(camel.ROLL, 0, 3)) == "bad"
    assert ask(sim, fix_words, rich) == "ok" and sim.device.match.rules.score(1) == 40
    assert ask(sim, undo_words) == "ok" and "Undone: Fix" in " ".join(read(sim))
    sim.cut_power()
    assert sim.device.match.rules.score(1) == 3


def test_a_set_is_one_action_and_nothing_else_passes_for_one(sim, remote):
    number = begin(sim, remote, Header(4, 1, 3, 0, 0, NAMES))
    bag = shipped_bags()[0]
    for entries, what, data in ((1, "set", bag), (0, "set", bag[:-4]), (0, "set", b""), (0, "start", b"")):
        with pytest.raises(DeviceError):
            remote.dice(number, entries, what, data)
    remote.dice(number, 0, "set", bag)
    sim.cut_power()
    assert sim.device.match.count == len(bag) // 4
    assert ask(sim, undo_words) == "ok" and sim.device.match.count == 0


def test_starting_places_are_rolled_and_undone_dice_put_back(sim, remote):
    number, match = remote.state().current, sim.device.match
    remote.dice(number, 0, "start")
    assert ask(sim, move_words, None) == ask(sim, undo_words) == "ok"
    assert (match.move(0) & 31, match.pending_count()) == (camel.START, 1)
    remote.dice(number, match.entries, "back")
    assert not match.pending_count()
