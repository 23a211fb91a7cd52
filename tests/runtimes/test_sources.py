"""What can be told from the firmware's text: it compiles, needs only the stock image, and imports one way."""

import ast
import builtins
import json

import pytest

from pyramid_host import DeviceError
from pyramid_host._flash.build import compile_source
from tests.support import ROOT
from tests.support.micropython import firmware_sources

SOURCES = firmware_sources()
# Built into the stock ESP32 image. The radio's modules are left out on purpose: Wi-Fi makes LEDs flicker.
PURE_MODULES = {"array", "binascii", "collections", "errno", "heapq", "math", "micropython", "struct", "sys"}
BOARD_MODULES = {"esp", "esp32", "framebuf", "gc", "io", "machine", "os", "select", "time", "vfs"}
MAY_IMPORT = {
    "pyramid_rules": PURE_MODULES | {"pyramid_rules"},
    "pyramid_device": PURE_MODULES | BOARD_MODULES | {"pyramid_rules", "pyramid_device"},
    "main.py": {"pyramid_device"},
}
BUILTIN_TYPES = "int, str, bytes, bytearray, memoryview, list, tuple, dict, set, range, OSError"


def running_nodes(node):
    """Every node that the board executes: not annotations, nor what only the type checker reads."""
    yield node
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        children = node.orelse
    else:
        unread = (getattr(node, "annotation", None), getattr(node, "returns", None))
        children = [child for child in ast.iter_child_nodes(node) if child not in unread]
    for child in children:
        yield from running_nodes(child)


def imported_packages(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")[0]


def forbidden_imports(name, source):
    return set(imported_packages(running_nodes(ast.parse(source)))) - MAY_IMPORT[name.split("/")[0]]


def defined_names(nodes):
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.id if isinstance(node, ast.Name) else node.attr


@pytest.fixture(scope="module")
def only_in_cpython(unix_micropython):
    """Built-in functions, and methods of built-in types, that MicroPython lacks. Its stubs accept them."""
    listing = f"[dir(builtins), [name for kind in ({BUILTIN_TYPES}) for name in dir(kind)]]"
    functions, methods = json.loads(
        unix_micropython.run(f"import builtins, json\nprint(json.dumps({listing}))")
    )
    all_functions, all_methods = eval(listing, {"builtins": builtins})
    unlisted = {"args", "errno", "start", "stop", "step", "itemsize"}  # there, though `dir` does not say so
    missing_methods = set(all_methods) - set(methods) - unlisted
    return set(all_functions) - set(functions), {name for name in missing_methods if name[0] != "_"}


def missing_builtins(sources, only_in_cpython):
    functions, methods = only_in_cpython
    trees = {name: list(running_nodes(ast.parse(source))) for name, source in sources.items()}
    ours = {name for nodes in trees.values() for name in defined_names(nodes)} | {"__package__"}
    return [
        f"{name}:{node.lineno} {ast.unparse(node)}"
        for name, nodes in trees.items()
        for node in nodes
        if (isinstance(node, ast.Name) and node.id in functions - ours)
        or (isinstance(node, ast.Attribute) and node.attr in methods - ours)
    ]


@pytest.mark.parametrize("name", SOURCES)
def test_compiles_for_the_esp32(name):
    assert compile_source(SOURCES[name], name)[:2] == b"M\x06"


def test_syntax_that_micropython_lacks_does_not_compile():
    with pytest.raises(DeviceError, match="SyntaxError"):
        compile_source("match 1:\n    case 1: pass\n", "planted.py")


def test_imports_are_in_the_stock_image_and_point_one_way():
    """So the radio, which would make the LEDs flicker, is never imported."""
    assert {name: bad for name, source in SOURCES.items() if (bad := forbidden_imports(name, source))} == {}


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("pyramid_device/planted.py", "import network"),
        ("pyramid_device/planted.py", "def late():\n    import bluetooth"),
        ("pyramid_device/planted.py", "from typing import cast"),
        ("pyramid_device/planted.py", "from pyramid_host import _cli"),
        ("pyramid_rules/planted.py", "from pyramid_device.boards.devkit.pins import OK"),
        ("pyramid_rules/planted.py", "import time"),
    ],
)
def test_a_planted_import_is_caught(name, line):
    assert forbidden_imports(name, line)


def test_not_even_types_are_imported_the_wrong_way():
    wrong_way = {
        "firmware/pyramid_rules": {"pyramid_device", "pyramid_host", "hardware", "tests"},
        "firmware/pyramid_device": {"pyramid_host", "hardware", "tests"},
        "host": {"hardware", "tests"},
    }
    for folder, packages in wrong_way.items():
        for path in (ROOT / folder).rglob("*.py"):
            nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            assert not packages & set(imported_packages(nodes)), path


def test_uses_no_builtin_that_micropython_lacks(only_in_cpython):
    assert missing_builtins(SOURCES, only_in_cpython) == []


@pytest.mark.parametrize("line", ["x = (5).bit_length()", "b'a'.ljust(3)", "raise FileNotFoundError"])
def test_a_planted_cpython_builtin_is_caught(line, only_in_cpython):
    assert missing_builtins({"planted.py": line}, only_in_cpython)
