"""Each module numbers its cells and refusals from a literal. These hold the joins, and who may read cells."""

import ast
import re
from importlib import import_module

import pytest

from pyramid_host._games import GAMES
from pyramid_rules import game
from pyramid_rules.any_dice import dice_set
from pyramid_rules.any_dice import rules as any_dice
from pyramid_rules.bikepacking import rules as bikepacking
from pyramid_rules.camel_up import bets, track
from pyramid_rules.camel_up import rules as camel_up
from pyramid_rules.camper_damper import rules as camper_damper
from pyramid_rules.sasquatch import rules as sasquatch
from tests.players.menus import new_game
from tests.support.micropython import firmware_sources

REFUSAL_BLOCK = re.compile(r"^# Refusals\b.*\n((?:\w+ = .*\n)+)", re.MULTILINE)


@pytest.mark.parametrize(
    ("first_cell", "cells_before"),
    [
        (track._DICE_OUT, game.Game.CELLS),
        (bets._FIRST, track.Track.CELLS),
        (camel_up._PHASE, bets.Bets.CELLS),
        (camper_damper._LAST_MOVE, game.Game.CELLS),
        (sasquatch._PHASE, game.Game.CELLS),
        (bikepacking._PHASE, game.Game.CELLS),
        (dice_set._SET, game.Game.CELLS),
        (any_dice._LAST_MOVE, dice_set.DiceSet.CELLS),
        (any_dice._FACES, any_dice._TALLY + dice_set.MOST_BARS),
        (any_dice._TOTAL, any_dice._FACES + dice_set.MOST_DICE),
        (any_dice._CELLS, any_dice._OUT + dice_set.MOST_RESULTS // any_dice._OUT_BITS),
    ],
)
def test_a_modules_cells_begin_where_those_before_end(first_cell, cells_before):
    assert first_cell == cells_before


def refusals(kind):
    """The codes under each `# Refusals` heading of a game's rules."""
    codes = []
    for path, source in firmware_sources().items():
        if path.startswith(f"pyramid_rules/{kind.folder}") and (block := REFUSAL_BLOCK.search(source)):
            module = import_module(path.removesuffix(".py").replace("/", "."))
            codes += [getattr(module, line.split()[0]) for line in block[1].splitlines()]
    return sorted(codes)


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_every_refusal_has_a_code_of_its_own_and_words_that_fit_the_panel(kind, sim):
    codes = refusals(kind)
    assert codes and codes == list(range(game.FIRST_REFUSAL, game.FIRST_REFUSAL + len(codes)))
    new_game(sim, kind.title, kind.levels[-1].label.decode())
    home = sim.device.switcher.home
    assert sorted(home.REFUSALS) == codes
    for code in codes:
        home.report(code)
        sim.wait(100)
        assert home.REFUSALS[code].decode() in " ".join(sim.text())


def reads_cells(source):
    return any(
        isinstance(node, ast.Attribute) and node.attr == "state" for node in ast.walk(ast.parse(source))
    )


def test_on_the_device_only_storage_touches_the_state_and_only_as_a_whole():
    readers = [path for path, source in firmware_sources().items() if reads_cells(source)]
    assert [path for path in readers if path.startswith("pyramid_device")] == [
        "pyramid_device/storage/match.py"
    ]
