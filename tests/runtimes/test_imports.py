"""Imports within a game, and between the host's games and records, point one way. Those for types count."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest

from pyramid_rules import catalog
from tests.support import ROOT

# By module name. A package's own file keeps its `__init__`, so that relative imports resolve alike.
SOURCES = {
    ".".join(path.relative_to(ROOT / top).with_suffix("").parts): path.read_text(encoding="utf-8")
    for top in ("firmware", "host")
    for path in (ROOT / top).glob("pyramid_*/**/*.py")
}
HOST_GAMES, RECORDS = "pyramid_host._games", "pyramid_host._records"
GAME_PACKAGES = [
    f"{parent}.{entry.folder}"
    for parent in ("pyramid_rules", "pyramid_device.games", HOST_GAMES)
    for entry in catalog.GAMES
]


def imports(module, sources):
    """The project's modules that this one names in an import, wherever that stands."""
    found = set()
    for node in ast.walk(ast.parse(sources[module])):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            for name in (f"{origin}.{alias.name}" for alias in node.names):
                found.add(name if name in sources or f"{name}.__init__" in sources else origin)
    return {file for name in found for file in (name, f"{name}.__init__") if file in sources}


def modules_of(package, sources):
    modules = {module for module in sources if f"{module}.".startswith(f"{package}.")}
    assert modules, f"{package} has no modules"
    return modules


def cycle_in(package, sources):
    """Modules of the package that import one another in a ring of any length, or an empty set."""
    modules = modules_of(package, sources)
    try:
        TopologicalSorter({module: imports(module, sources) & modules for module in modules}).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


def reached_from(package, sources):
    """Every module that the package imports, directly or through others."""
    reached, waiting = set(), modules_of(package, sources)
    while waiting:
        reached |= waiting
        waiting = {name for module in waiting for name in imports(module, sources)} - reached
    return reached


def planted(module, line):
    return SOURCES | {module: f"{SOURCES[module]}\n{line}\n"}


@pytest.mark.parametrize("package", [*GAME_PACKAGES, HOST_GAMES, RECORDS])
def test_no_modules_import_each_other(package):
    assert cycle_in(package, SOURCES) == set()


@pytest.mark.parametrize(
    "line",
    [
        "from . import picture",
        "from .dealer import GameDealer",
        "if TYPE_CHECKING:\n    from .picture import draw",
        "def late():\n    import pyramid_host._games.sasquatch.picture",
    ],
)
def test_a_planted_cycle_is_caught(line):
    module = f"{HOST_GAMES}.sasquatch.snapshot"
    assert module in cycle_in(f"{HOST_GAMES}.sasquatch", planted(module, line))


def test_the_records_import_the_games_and_never_the_other_way():
    assert reached_from(RECORDS, SOURCES) & modules_of(HOST_GAMES, SOURCES)
    assert not reached_from(HOST_GAMES, SOURCES) & modules_of(RECORDS, SOURCES)


def test_a_planted_import_of_the_records_is_caught_through_another_module():
    sources = planted("pyramid_host._text.tomlfile", "from .._records import header")
    assert f"{RECORDS}.header" in reached_from(HOST_GAMES, sources)
