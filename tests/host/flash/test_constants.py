"""Inlining constants changes no result and no line number. The rigs play the inlined firmware."""

import ast
import json

from pyramid_host._flash.constants import inline_constants
from tests.support.micropython import firmware_sources

SOURCES = {
    "compat.py": "def const(value):\n    return value\n",
    "parts/__init__.py": "from compat import const\nSIDES = const(6)\n",
    "parts/sizes.py": """
from compat import const
from . import SIDES as SIDES
LOW = const(-2)
HIGH = SIDES * 2 + LOW  # no const
LABEL = const(b"\\xc3\\xa9")
count = 1
""",
    "main.py": """
import json
from parts import sizes
from parts.sizes import (
    HIGH as TOP,
    LABEL,
    LOW,
    SIDES,
)
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

class Die:
    SIDES = SIDES + 1

def late():
    from parts.sizes import HIGH
    return HIGH

sizes.count += 1
print(json.dumps(["é", LOW**2, 3 - LOW, TOP, sizes.HIGH, Die.SIDES, late(), list(LABEL), sizes.count]))
print(json.dumps(sorted(name for name in dir(sizes) + dir() if name.isupper() or name == "const")))
""",
}


def run(micropython, sources):
    return [json.loads(line) for line in micropython.run(sources["main.py"], files=sources).splitlines()]


def test_results_are_the_same_and_the_names_are_gone(unix_micropython):
    results, names = run(unix_micropython, SOURCES)
    assert results == ["é", 4, 5, 10, 10, 7, 10, [0xC3, 0xA9], 2] and "SIDES" in names
    assert run(unix_micropython, inline_constants(SOURCES)) == [results, ["LABEL", "LABEL"]]


def test_every_function_of_the_firmware_keeps_its_lines():
    def lines(source):
        functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
        return [(function.name, [statement.lineno for statement in function.body]) for function in functions]

    sources = firmware_sources()
    inlined = inline_constants(sources)
    assert inlined != sources
    assert {path: lines(text) for path, text in inlined.items()} == {
        path: lines(text) for path, text in sources.items()
    }


def test_the_firmware_never_gives_a_constants_name_another_value():
    """Inlining would keep the first."""
    for path, source in firmware_sources().items():
        tree = ast.parse(source)
        in_classes = {
            id(each) for node in ast.walk(tree) if isinstance(node, ast.ClassDef) for each in node.body
        }
        stored = [
            ast.unparse(target)
            for node in ast.walk(tree)
            if isinstance(node, ast.Assign | ast.AugAssign | ast.For) and id(node) not in in_classes
            for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
            if isinstance(target, ast.Name | ast.Attribute) and ast.unparse(target).split(".")[-1].isupper()
        ]
        assert len(stored) == len(set(stored)) and not [name for name in stored if "." in name], path
