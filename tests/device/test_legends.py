"""Screens state what their keys do and never name one, so that a board with buttons can show any of them."""

import ast
import re
from copy import deepcopy
from functools import partial

import pytest

from pyramid_device.boards.devkit import render
from pyramid_device.ui import pixels
from pyramid_device.ui.legend import NO_NUMBER
from pyramid_host._simulator import KEYS
from tests.soak.checks import Broken
from tests.soak.slips import Holdings, in_a_copy, offered
from tests.support import ROOT
from tests.support.players import game_players

PLAYERS = {name: player for name, player in game_players().items() if not name.endswith(".bots")}
KEY_NAME = re.compile(r"\b(OK|Back|Left|Right|[Cc]apstone|[Kk]eys?|[Aa]rrows?)\b|< ?>|(^|  )[1-8]:[a-z]")
LONGEST_LABEL = 13
LONGEST_ENTRY = 19


def words(text):
    cells = bytes(cell & 0x7F for cell in text.cells).decode()
    return [cells[at : at + pixels.COLUMNS] for at in range(0, len(cells), pixels.COLUMNS)]


def check_words(text):
    if text.clipped or any(KEY_NAME.search(row) for row in words(text)):
        raise Broken(f"clipped, or names a key: {words(text)}")


def check_screen(sim):
    device = sim.device
    text, legend, lights = type(device.text)(), deepcopy(device.legend), deepcopy(device.lights)
    legend.clear()
    device.panel.screen.draw(text, lights)
    text.finish()
    check_words(text)
    device.panel.screen.offer(legend)
    entries = legend.order[: legend.listed]
    for key, label in enumerate(legend.labels):
        if legend.offered >> key & 1:
            if legend.numbers[key] != NO_NUMBER:
                label += b" %d" % legend.numbers[key]
            longest = LONGEST_ENTRY if key in entries else LONGEST_LABEL
            if not 0 < max(map(len, label.split(b"\n"))) <= longest:
                raise Broken(f"{label} is no label for a button")


def try_key(sim, key):
    device, refusals = sim.device, []
    sim.load("pyramid_device.ui.screen").Screen.refuse = lambda self, reason: (
        refusals.append(reason),
        device.panel.notice(reason),
    )
    before, label = Holdings.of(device), offered(device).get(key)
    sim.tap(key)
    if label is not None and refusals:
        raise Broken(f"offered as {label}, and refused with {refusals}")
    if label is None and device.match.rules and Holdings.of(device) != before:
        raise Broken("not offered, and it changed the game")
    if device.panel.message:
        check_words(device.panel.note)


def as_with_buttons(sim, keys):
    sim.device.text.numbered = False
    sim.device.board.CAPSTONE = b"pyramid"
    check_screen(sim)
    if keys:
        sim.wait(1100)  # the hush after a slap race
    for key in keys:
        in_a_copy(partial(try_key, sim, key), (sim.text()[0], key))


class Watching:
    """A panel that checks, before a player's tap, each screen whose offers it has not yet seen."""

    def __init__(self, sim, keys):
        self._sim, self._keys, self.seen = sim, keys, set()

    def __getattr__(self, name):
        return getattr(self._sim, name)

    def tap(self, key):
        self.check()
        self._sim.tap(key)

    def check(self):
        device = self._sim.device
        screen = device.panel.screen
        kind = type(screen).__module__, *offered(device).items()
        if kind not in self.seen and not screen.deaf:
            self.seen.add(kind)
            in_a_copy(
                partial(as_with_buttons, self._sim, self._keys if screen is device.switcher.home else ())
            )


def walk(sim, player, seats, keys):
    panel = Watching(sim, keys)
    player.play(panel, seats)
    panel.check()
    assert len(panel.seen) > 1


@pytest.mark.parametrize("name", PLAYERS)
def test_no_screen_names_a_key_and_every_label_fits(sim, name):
    walk(sim, PLAYERS[name], PLAYERS[name].SEATS[0], ())


@pytest.mark.long
@pytest.mark.parametrize("name", PLAYERS)
def test_an_offered_key_works_and_no_other_changes_the_game(sim, name):
    walk(sim, PLAYERS[name], PLAYERS[name].SEATS[-1], KEYS)


def unguarded_words(node):
    """The bytes literals outside any function that asks whether the keys are numbered."""
    if isinstance(node, ast.Constant) and isinstance(node.value, bytes):
        yield node.value.decode("latin-1")
    elif not (isinstance(node, ast.FunctionDef) and "text.numbered" in ast.unparse(node)):
        for child in ast.iter_child_nodes(node):
            yield from unguarded_words(child)


@pytest.mark.parametrize("folder", ["games", "menus", "ui"])
def test_no_notice_refusal_or_question_names_a_key(folder):
    paths = (ROOT / "firmware" / "pyramid_device" / folder).rglob("*.py")
    said = [each for path in paths for each in unguarded_words(ast.parse(path.read_text()))]
    assert said and not [each for each in said if each.isprintable() and KEY_NAME.search(each)]


@pytest.mark.parametrize("name", ["COLUMNS", "INVERSE", "UPPER_HALF", "BLINK"])
def test_the_renderer_restates_the_constants_rightly(name):
    assert getattr(render, f"_{name}") == getattr(pixels, name)
