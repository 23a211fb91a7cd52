"""Imports point one way. Within a game and between the host's folders, even those for types do."""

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


# From the bottom up. Each imports only those before it.
HOST_FOLDERS = """_system _text _dice _link _flash _games _records _pages _play _library _review _league
    _follow _table _web _simulator _site _api _cli""".split()


def without_types(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            node.body = [ast.Pass()]
    return ast.unparse(tree)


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


def test_no_modules_import_each_other_as_they_run():
    running = {module: without_types(source) for module, source in SOURCES.items()}
    for package in ("pyramid_rules", "pyramid_device", "pyramid_host"):
        assert cycle_in(package, running) == set()


def upward_imports(sources):
    height = {f"pyramid_host.{folder}": at for at, folder in enumerate(HOST_FOLDERS)}
    return [
        (module, imported)
        for folder in height
        for module in modules_of(folder, sources)
        for imported in imports(module, sources)
        if height.get(".".join(imported.split(".")[:2]), 0) > height[folder]
    ]


def test_the_host_is_all_in_folders_and_none_imports_upward():
    tops = {module.split(".")[1] for module in modules_of("pyramid_host", SOURCES)}
    assert tops == {*HOST_FOLDERS, "__init__", "__main__"}
    assert upward_imports(SOURCES) == []


def test_a_planted_upward_import_is_caught():
    sources = planted("pyramid_host._text.tomlfile", "from .._records import header")
    assert upward_imports(sources) == [("pyramid_host._text.tomlfile", f"{RECORDS}.header")]


def test_only_a_board_imports_a_board():
    for board in {name.split(".")[2] for name in modules_of("pyramid_device.boards", SOURCES)} - {"__init__"}:
        own = modules_of(f"pyramid_device.boards.{board}", SOURCES)
        others = modules_of("pyramid_device", SOURCES) - own
        assert [module for module in others if imports(module, SOURCES) & own] == []
