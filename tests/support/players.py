"""Finds the modules of tests/players/."""

from importlib import import_module
from types import ModuleType

import pytest

from . import ROOT


def modules_with(function: str) -> dict[str, ModuleType]:
    """By names such as `camel_up.dice`."""
    folder = ROOT / "tests" / "players"
    names = sorted(".".join(path.relative_to(folder).with_suffix("").parts) for path in folder.rglob("*.py"))
    modules = {name: import_module(f"tests.players.{name}") for name in names}
    return {name: module for name, module in modules.items() if hasattr(module, function)}


def game_players() -> dict[str, ModuleType]:
    """Each has `play(panel, seats)`, and `SEATS`: the fewest and most seats to play with."""
    return modules_with("play")


def sampled(*quick: str) -> list:
    """Every game player's name as a test's parameter. All but these are marked long."""
    return [pytest.param(name, marks=() if name in quick else pytest.mark.long) for name in game_players()]
