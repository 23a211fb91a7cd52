"""A power cut loses no file and no saved move, whichever program or erase of real littlefs it interrupts.

Each test plays once while the flash's operations are recorded. The device is then booted from the flash as
it was during and after each operation, and must be as it was before the interrupted action or after it.
"""

from random import Random

import pytest

from pyramid_device.storage import journal, saves, shelves
from pyramid_host._records.writer import format_record
from pyramid_host._simulator import Simulator
from pyramid_host._simulator.flash import ERASED_BLOCK, Flash
from tests.players.camel_up import referee as camel_referee
from tests.players.camper_damper import referee as camper_referee
from tests.players.menus import choose, new_game, spell, through_menu
from tests.support.saves import (
    camel_game,
    change_journal,
    dice_game,
    fill,
    flipped,
    journal_bytes,
    moves_of,
    plug,
    roll,
    stock,
    stored,
    undo,
    with_entry,
    write,
)


def saved_state(sim):
    store, match = sim.device.store, sim.device.match
    game = (
        [dict(vars(each)) for each in store.recent()],
        moves_of(match),
        match.pending_roll(),
        match.pending_count(),
        match.rules.state[:],
    )
    return game, bytes(store.settings), sim.files().get("/" + saves.ROSTER)


class Recorder:
    """Wraps a simulator, and records what each action does to the flash."""

    def __init__(self, sim):
        self.sim = sim
        self._image = sim.flash.image()
        self._last = saved_state(sim)
        self._operations = []
        self._actions = []
        sim.flash.on_change = lambda address, data: self._operations.append(
            (address, None if data == ERASED_BLOCK else data)
        )

    def __getattr__(self, name):
        method = getattr(self.sim, name)

        def act(*arguments):
            result = method(*arguments)
            self.end_action()
            return result

        return act

    def end_action(self):
        self.sim.finish_loading()
        self.sim.settle()
        before, self._last = self._last, saved_state(self.sim)
        assert self._operations or before == self._last, "something was shown that was never saved"
        self._actions.append((before, self._last, self._operations[:]))
        self._operations.clear()

    def cut_everywhere(self, check=lambda sim: None):
        """Boot after a cut at each recorded operation, and run `check`. Returns the number of cuts."""
        flash, cuts = Flash(self._image, Random(1)), 0
        for before, after, operations in self._actions:
            allowed = [before, after]
            for address, data in operations:
                torn = Flash(flash.image(), Random(cuts))
                torn.tear(address, data)
                flash.complete(address, data)
                for image in (torn.image(), flash.image()):
                    with Simulator(image=image, boot_ms=0) as sim:
                        found = saved_state(sim)
                        assert found in allowed
                        check(sim)
                    cuts += 1
                if found == after:  # what is once saved stays saved
                    allowed = [after]
            assert not operations or found == after
        return cuts


@pytest.mark.parametrize("player", [camel_referee, camper_referee], ids=["camel-up", "camper-damper"])
def test_a_whole_game_with_its_set_up(sim, player):
    recorder = Recorder(sim)
    player.play(recorder, 3)
    assert sim.device.match.rules.over()
    assert recorder.cut_everywhere(assert_no_damage) > 4 * sim.device.match.count


def test_naming_a_late_player(sim):
    new_game(sim, "Bikepacking", "Referee", 3)
    roll(sim, 3)
    through_menu(sim, "Late player")
    spell(sim, "KIM")
    recorder = Recorder(sim)
    choose(recorder, "Yes")
    assert sim.device.match.names[3] == b"KIM" and recorder.cut_everywhere(assert_no_damage) > 4


def test_shelving_and_deleting_to_make_room(sim):
    games = stock(sim, [camel_game(1, moves=9)] * 3 + [dice_game(20)] * 2)
    before = stored(sim)
    sim.cut_power()  # littlefs counts a file twice if it was read while open
    fill(sim, 31)

    def assert_every_game_kept(sim):
        assert {number: before[number] for number in games[:3]}.items() <= stored(sim).items()

    recorder = Recorder(sim)
    new_game(recorder, "Camper Damper", "Referee")
    assert games[3] not in stored(sim) and "/" + shelves.shelf_path(games[0]) in sim.files()
    assert recorder.cut_everywhere(assert_every_game_kept) > 20


def assert_no_damage(sim):
    assert not sim.device.match.warning


def assert_can_roll(sim):
    count = sim.device.match.count
    sim.tap("capstone")
    sim.cut_power()
    assert sim.device.match.count == count + 1


@pytest.mark.long
def test_undos_in_a_journal_that_crosses_a_block(sim):
    roll(sim)
    change_journal(sim, 3, padded_to_a_block)
    recorder = Recorder(sim)
    for act in (roll, roll, undo, undo, roll):
        act(recorder)
    assert recorder.cut_everywhere(assert_can_roll) > 40


def padded_to_a_block(data):
    while len(data) < 4080:
        data = with_entry(data, journal.NOTE, journal.PUT_BACK)
    return data


def test_a_settings_change(sim):
    recorder = Recorder(sim)
    recorder.tap("ok")
    for label in ("Settings", "Sound", "Brightness"):
        choose(recorder, label)
    assert recorder.cut_everywhere() >= 6
    assert saved_state(sim)[1] != sim.load("pyramid_device.storage.settings").DEFAULTS


def test_a_push_a_roster_and_a_sync(sim, tmp_path, library):
    (path := tmp_path / "game.txt").write_text(format_record(camel_game(3, moves=30)))
    roll(sim, 2)
    recorder, pyramid = Recorder(sim), plug(sim)
    for act in (
        lambda: pyramid.push(path),
        lambda: pyramid.set_roster(["Zoë"]),
        lambda: pyramid.sync(library),
    ):
        act()
        recorder.end_action()
    assert sim.device.match.count == 30 and len(sim.device.store.recent()) == 2
    assert recorder.cut_everywhere() > 40


@pytest.mark.parametrize("torn", [False, True])
@pytest.mark.parametrize("damaged", [False, True], ids=["first boot", "mending"])
def test_a_boot_that_writes(sim, damaged, torn):
    game = camel_game(3, moves=30 * damaged)
    if damaged:
        (number,) = stock(sim, [game])
        data = flipped(journal_bytes(sim, number), -20)
    for operation in range(1, 100):
        with Simulator(image=sim.flash.image()) as copy:
            with copy.edit_flash() as fs:
                write(fs, saves.journal_path(number), data) if damaged else fs.remove("saves", recursive=True)
                copy.flash.cut_power_at(operation, torn)
            if copy.powered:
                break
            copy.power_on()
            assert moves_of(copy.device.match) == game.moves[:27]
    assert 4 < operation < 99
