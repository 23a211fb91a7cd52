"""The rules that hold on every screen: no two taps lose anything, and a key does only what is offered."""

import pytest

from pyramid_host._simulator import Simulator
from pyramid_host._system.firmware import BOARDS, firmware_sources
from tests.games.camel_up.test_panel import stage
from tests.players.camel_up.dice import roll
from tests.players.menus import by_touch, choose, new_game, read, through_menu
from tests.soak import slips
from tests.soak.checks import Broken
from tests.support.players import game_players

PLAYERS = {name: player for name, player in game_players().items() if not name.endswith(".bots")}


@pytest.fixture(params=BOARDS)
def either_sim(request):
    with Simulator(seed=1, board=request.param) as sim:
        yield sim


class Searching:
    """A panel that searches, before a player's tap, from each kind of screen that it has not yet seen."""

    def __init__(self, sim, game):
        self._sim, self._game, self._seen, self._walked = sim, game, set(), set()
        self.sequences = self.menus = 0

    def __getattr__(self, name):
        return getattr(self._sim, name)

    def tap(self, key):
        self.search()
        self._sim.tap(key)

    def search(self):
        device = self._sim.device
        home, match = device.switcher.home, device.match
        if device.panel.screen is not home or self._game not in type(home).__module__ or device.panel.message:
            return
        stage = getattr(match.rules, "phase", int)(), match.rules.over(), match.pending_count() > 0
        offers = [each for each in slips.offered(device).items() if not each[0].isdigit()]
        if (kind := (stage, *offers, match.draft > 0)) not in self._seen:
            self._seen.add(kind)
            self.sequences += slips.search(self._sim)
        if stage not in self._walked:
            self._walked.add(stage)
            self.menus += slips.walk_the_menu(self._sim)


@pytest.mark.long
@pytest.mark.parametrize("name", PLAYERS)
def test_no_two_taps_lose_anything_on_any_screen_of_a_whole_game(either_sim, name):
    sim = either_sim
    player = PLAYERS[name]
    panel = Searching(sim, name.split(".")[0])
    player.play(panel, player.SEATS[-1])
    panel.search()
    sim.hold("back", 800)
    sim.wait(2600)
    panel.search()
    assert panel.sequences > (10 if by_touch(sim) else 50)  # where few keys have a button
    assert panel.menus or name.endswith(".dice")


@pytest.mark.parametrize("name", [name for name in PLAYERS if not name.endswith(".dice")])
def test_a_finished_game_is_reopened_read_and_undone(sim, name):
    player = PLAYERS[name]
    player.play(sim, player.SEATS[0])
    sim.cut_power()
    final, count = read(sim), sim.device.match.count
    assert "stays under Continue" in " ".join(" ".join(through_menu(sim, "Again")).split())
    choose(sim, "Yes")
    through_menu(sim, "Other dice", "Bikepacking")
    sim.cut_power()
    listed = through_menu(sim, "Continue")
    assert listed[3].endswith("over") and not listed[4]  # the game that never began is left out
    sim.tap("1")
    assert read(sim) == final
    sim.hold("back", 800)
    sim.cut_power()
    assert sim.device.match.count < count and not sim.device.match.rules.over()


def test_no_two_touches_lose_an_undone_roll():
    with Simulator(board="cyd") as sim:
        undone_roll(sim)
        assert slips.search(sim) > 10


def test_no_two_taps_lose_anything_in_a_bots_turn(sim):
    stage(sim, script="FOX ticket red", bots=(1, 2))
    assert slips.search(sim) > 50


PLANTED_IMPORTS = """
from pyramid_device.storage.match import Match
from pyramid_device.switcher import Switcher
from pyramid_device.ui.dice_screen import DiceScreen
from pyramid_device.ui.screen import Screen
from pyramid_device.ui.gestures import Gestures
def after(owner, name, extra):
    method = getattr(owner, name)
    setattr(owner, name, lambda self, *arguments: (method(self, *arguments), extra(self, *arguments))[0])
"""


def undone_roll(sim):
    roll(sim)
    sim.hold("back", 800)


def tally_begun(sim):
    new_game(sim, "Sasquatch", "Judge", 2)
    through_menu(sim, "Score the game", "FOX")
    sim.tap("3")


def buying(sim):
    new_game(sim, "Camper Damper", "Referee", 2)
    roll(sim)
    sim.tap("4")


@pytest.mark.parametrize(
    ("planted", "prepare", "symptom"),
    [
        (
            "after(Switcher, 'open_menu', lambda self: self._device.match.put_back())",
            undone_roll,
            "will not come out",
        ),
        ("after(Switcher, 'open_menu', lambda self: self._device.match.undo())", roll, "taken back"),
        (
            "after(Switcher, 'open_menu', lambda self: setattr(self._device.match, 'draft', 0))",
            tally_begun,
            "being entered",
        ),
        (
            "after(Switcher, 'open_menu', lambda self: setattr(self._device.store.recent()[0], 'number', 2))",
            roll,
            "no longer be continued",
        ),
        ("after(DiceScreen, 'press', lambda self, key: key == 7 and self.roll())", roll, "not offered"),
        (
            "Gestures._hear = lambda self, key, now: (self._watch(key, now), key == 11 or self._tap(key))",
            buying,
            "to cancel",
        ),
        (
            "after(Gestures, '_tap', lambda self, key: setattr(self._device.panel.screen, 'turned', False))",
            lambda sim: stage(sim, script="FOX ticket red", bots=(1,)) and sim.tap("right"),
            "to cancel",
        ),
    ],
)
@pytest.mark.long
def test_the_search_finds_a_planted_fault(tmp_path, planted, prepare, symptom, board="devkit"):
    sources = firmware_sources()
    (tmp_path / "main.py").write_text(f"{PLANTED_IMPORTS}{planted}\n{sources['main.py'].read_text()}")
    with Simulator(board=board, sources=sources | {"main.py": tmp_path / "main.py"}) as sim:
        prepare(sim)
        with pytest.raises(Broken, match=symptom):
            slips.search(sim)


def test_the_search_finds_a_planted_fault_by_touch(tmp_path):
    planted = "after(Switcher, 'open_menu', lambda self: self._device.match.undo())"
    test_the_search_finds_a_planted_fault(tmp_path, planted, roll, "taken back", "cyd")


@pytest.mark.parametrize(
    ("planted", "symptom"),
    [
        (("[value - first for value in values]", "()"), "is on key"),
        (("self.leave if value == present else ", ""), "only OK"),
    ],
)
def test_the_walk_finds_a_planted_fault(tmp_path, planted, symptom):
    sources, path = firmware_sources(), "pyramid_device/menus/fixer.py"
    (tmp_path / "fixer.py").write_text(sources[path].read_text().replace(*planted))
    with Simulator(sources=sources | {path: tmp_path / "fixer.py"}) as sim:
        new_game(sim, "Camper Damper", "Referee", 2)
        roll(sim)
        with pytest.raises(Broken, match=symptom):
            slips.walk_the_menu(sim)


def test_the_capstone_picks_nothing_in_a_menu(sim):
    roll(sim)
    sim.tap("ok")
    for _ in range(3):
        sim.tap("capstone")
    assert read(sim)[2] == "1 Starting places" and sim.device.match.count == 1
