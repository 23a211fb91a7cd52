"""No menu of any game opens on an entry that changes play without asking."""

import pytest

from pyramid_rules.catalog import GAMES
from tests.players.menus import choose, entries, new_game, read
from tests.support.saves import moves_of

LEVELS = [(game.title.decode(), level.label.decode()) for game in GAMES for level in game.levels]
DEEPEST = 4


def play_of(sim):
    match = sim.device.match
    return sim.device.store.recent()[0].number, moves_of(match), match.pending_count(), match.draft


def in_menu(sim):
    return sim.device.panel.screen is not sim.device.switcher.home


def press_ok_through(sim):
    before = play_of(sim)
    for _ in range(DEEPEST):
        if in_menu(sim):
            shown = read(sim)
            sim.tap("ok")
            assert play_of(sim) == before, shown
    if in_menu(sim):
        sim.hold("back", 800)


def try_the_menus(sim):
    sim.tap("ok")
    labels = [label for _, _, label in entries(read(sim))]
    press_ok_through(sim)
    for label in labels[: labels.index("New game")] if "New game" in labels else labels:
        sim.tap("ok")
        choose(sim, label)
        sim.wait(1500)
        press_ok_through(sim)


@pytest.mark.parametrize(("title", "level"), LEVELS)
def test_pressing_ok_through_a_games_menus_changes_nothing(sim, title, level):
    new_game(sim, title, level)
    try_the_menus(sim)
    for key in ("1", "2", "ok") if title == "Sasquatch" else ("capstone", "capstone"):
        sim.tap(key)
        sim.wait(1500)
    assert sim.device.match.count
    try_the_menus(sim)
