"""The touch board plays the DevKit's games move for move, on screens that are fit for a finger."""

from functools import partial
from itertools import combinations

import pytest

from pyramid_device.boards.cyd.pins import HEIGHT, WIDTH
from pyramid_device.storage import journal
from pyramid_host._simulator import Simulator
from pyramid_host._system.firmware import BOARDS, firmware_sources
from pyramid_rules.sasquatch import rules as sasquatch
from tests.players.menus import choose, key_for_more, listed, new_game, offers
from tests.soak.checks import Broken
from tests.soak.slips import in_a_copy
from tests.support.players import game_players, sampled

from .test_legends import KEY_NAME

PLAYERS = game_players()
LEAST_SIDE = 7 / 0.18  # millimetres, in pixels
YES = (80, 280, 80, 40)  # in every question, so that a slow double touch never reaches it

# The microsecond of each press stirs the dice, and no two boards hear a press at the same one.
UNSTIRRED = """
from pyramid_rules.dice import Dice
seed = Dice.__init__
Dice.__init__ = lambda dice, noise: (seed(dice, noise), setattr(dice, "stir", abs))[0]
"""


def check_screen(sim):
    buttons, lines = sim.buttons(), sim.text()
    boxes = [button["box"] for button in buttons]
    for words in (*lines, *(button["label"][:1].lower() + button["label"][1:] for button in buttons)):
        if KEY_NAME.search(words):
            raise Broken(f"{words!r} speaks of a key, under {lines[0]!r}")
    for x, y, width, height in boxes:
        if min(width, height) < LEAST_SIDE or x + width > WIDTH or y + height > HEIGHT:
            raise Broken(f"a button at {x}, {y} is {width} by {height}, under {lines[0]!r}")
    for one, other in combinations(boxes, 2):
        if all(one[at] < other[at] + other[at + 2] and other[at] < one[at] + one[at + 2] for at in (0, 1)):
            raise Broken(f"the buttons at {one} and {other} overlap, under {lines[0]!r}")
    for button in buttons:
        x, y, width, height = button["box"]
        if button["key"] == "ok" and sim.device.board.place is None and x < YES[0] + YES[2]:
            raise Broken(f"OK, which may ask a question, is where Yes would be, under {lines[0]!r}")
        if button["key"].isdigit() and y + height > YES[1] and button["label"] not in ("Yes", "No", "More"):
            raise Broken(f"{button['label']!r} is in the bar with Yes, under {lines[0]!r}")
        if button["label"] == "Yes" and sim.device.legend.listed and tuple(button["box"]) != YES:
            raise Broken(f"Yes is at {button['box']}, under {lines[0]!r}")
    if not all(button["label"] for button in buttons):
        raise Broken(f"a button does not say what it does, under {lines[0]!r}")


class Looking:
    """The touch board as a panel that checks each screen that a player reads or taps."""

    def __init__(self, sim):
        self._sim = sim

    def __getattr__(self, name):
        return getattr(self._sim, name)

    def text(self):
        check_screen(self._sim)
        return self._sim.text()

    def tap(self, key):
        check_screen(self._sim)
        self._sim.tap(key)


def untimed(moves):
    """Sasquatch's moves, less what only keys can tell: the slaps' times, and whether the loser slapped."""
    slap, take = sasquatch.move_of(sasquatch.SLAP), sasquatch.move_of(sasquatch.TAKE)
    found = []
    for move in moves:
        seat = sasquatch.seat_of(move)
        if move == sasquatch.move_of(sasquatch.SLAP, seat, sasquatch.number_of(move)):
            move = sasquatch.move_of(sasquatch.SLAP, seat)
        if found and move - take == found[-1] - slap and move == sasquatch.move_of(sasquatch.TAKE, seat):
            found.pop()
        found.append(move)
    return found


def play_on(board, player, folder):
    """The header and moves of the game that it ends in, and the bytes of every journal."""
    sources = firmware_sources()
    (folder / "main.py").write_text(UNSTIRRED + sources["main.py"].read_text())
    with Simulator(seed=3, board=board, sources=sources | {"main.py": folder / "main.py"}) as sim:
        player.play(Looking(sim) if board == "cyd" else sim, player.SEATS[-1])
        sim.cut_power()
        match = sim.device.match
        header = match.game, match.level, match.seats, match.options, match.bots, match.names
        journals = {path: data for path, data in sim.files().items() if data.startswith(journal.MAGIC)}
        return header, [match.move(index) for index in range(match.count)], journals


@pytest.mark.parametrize("name", sampled("camper_damper.referee", "camel_up.dice"))
def test_one_seeded_game_gives_one_journal_and_no_screen_is_unfit_to_touch(name, tmp_path):
    (header, moves, journals), by_touch = (play_on(board, PLAYERS[name], tmp_path) for board in BOARDS)
    assert moves and journals and header == by_touch[0]
    if name.startswith("sasquatch"):
        assert untimed(moves) == untimed(by_touch[1])
    else:
        assert (moves, journals) == by_touch[1:]


def visit(sim, depth):
    """Check this screen and those that its entries lead to. Returns how many there were."""

    def follow(label):
        choose(sim, label)
        return visit(sim, depth - 1)

    check_screen(sim)
    labels = []
    while depth and sim.device.legend.listed and (page := [each[2] for each in listed(sim)])[0] not in labels:
        labels += page
        if more := key_for_more(sim):
            sim.tap(more)
    return 1 + sum(in_a_copy(partial(follow, label), (label,)) for label in labels)


@pytest.mark.long
def test_no_menu_is_unfit_to_touch():
    with Simulator(board="cyd") as sim:
        new_game(sim, "Camel Up", "Referee", 8)
        sim.tap("capstone")
        sim.wait(3000)
        sim.tap("ok")
        assert visit(sim, 4) > 100


@pytest.mark.parametrize(
    ("path", "old", "new", "symptom"),
    [
        ("boards/cyd/buttons.py", "end = 48", "end = 36", "36 by"),
        ("boards/cyd/board.py", 'b"pyramid"', 'b"capstone"', "speaks of a key"),
    ],
)
def test_a_planted_fault_is_seen(tmp_path, path, old, new, symptom):
    sources, path = firmware_sources(), f"pyramid_device/{path}"
    (tmp_path / "planted.py").write_text(sources[path].read_text().replace(old, new))
    with Simulator(board="cyd", sources=sources | {path: tmp_path / "planted.py"}) as sim:
        assert "capstone" in offers(sim)
        with pytest.raises(Broken, match=symptom):
            check_screen(sim)
