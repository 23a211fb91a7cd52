"""Shortens the firmware's names, since the board keeps every name that it has read until it restarts.

Arguments and private variables share a few names. Whatever else the firmware defines gets a code, if its name
has a capital or an underscore: plain words are left, as MicroPython's own methods are such. A name that is
given as a string, as for `getattr`, is left too.
"""

import ast
import builtins
import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from string import ascii_letters, digits

from pyramid_device.modules import flat_name

from .._system.firmware import firmware_texts
from .edits import Edit, edited, module_name

# Strings and comments match as a whole, so that no word within them does.
_WORD = re.compile(r'''""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#[^\n]*|\w+''', re.DOTALL)
_CODED_PLACE = re.compile(r'File "([DR][0-9a-f]{5})"(?:, line 1\b)?')
_CODE = re.compile(r"\b[A-Za-z]\d\w\b")


def shorten_names(sources: Mapping[str, str], kept: Collection[str] = ()) -> dict[str, str]:
    """The new text of each flattened module. `kept` are names that code outside the firmware uses."""
    trees = {name: ast.parse(source, name) for name, source in sources.items()}
    modules = [list(ast.walk(tree)) for tree in trees.values()]
    nodes = [node for module in modules for node in module]
    fixed = {"self", *kept, *dir(builtins), *_given_outside(nodes, sources)}
    taken = _names(nodes) | _bound(nodes)
    new = {names[0]: code for code, names in _codes(nodes).items() if len(names) == 1 and code not in taken}
    new |= _shared_names(modules, fixed | _bound(nodes))
    new = {name: short for name, short in new.items() if name not in fixed}
    fixed |= {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
    return {
        name: _WORD.sub(
            lambda word: new.get(word[0], word[0]), edited(source, _arguments(trees[name], fixed))
        )
        for name, source in sources.items()
    }


def in_full(traceback: str) -> str:
    """A board's traceback with the names of the sources. Its line numbers are all 1, so they go."""
    if not _CODED_PLACE.search(traceback):
        return traceback
    sources = firmware_texts()
    paths = {flat_name(module_name(path)): path for path in sources}
    codes = _codes([node for source in sources.values() for node in ast.walk(ast.parse(source))])
    traceback = _CODE.sub(lambda code: " or ".join(codes.get(code[0], [code[0]])), traceback)
    return _CODED_PLACE.sub(lambda place: f'File "{paths.get(place[1], place[1])}"', traceback)


def _codes(nodes: list[ast.AST]) -> dict[str, list[str]]:
    """The names that each code could stand for. A name's code is the same in every version."""
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    defined |= _names(node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)) - {
        name for name in _names(nodes) if name[0] == "_"
    }
    codes = defaultdict(list)
    for name in sorted(defined):
        if len(name) > 4 and re.search("[A-Z_]", name) and not name.startswith("__"):
            number = zlib.crc32(name.encode())
            code = ascii_letters[number % 52] + digits[number // 52 % 10] + ascii_letters[number // 520 % 52]
            codes[code].append(name)
    return codes


def _given_outside(nodes: Iterable[ast.AST], modules: Collection[str]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Constant(str(text)):
                yield text
            case ast.ImportFrom(module, names, 0) if module not in modules:
                yield from (alias.name for alias in names)


def _shared_names(modules: list[list[ast.AST]], fixed: set[str]) -> dict[str, str]:
    """Two private variables differ if they meet in a module, or if others extend a class beside either."""
    used = [
        {name for name in _names(nodes) if name[0] == "_" and name[-1] != "_"} - fixed for nodes in modules
    ]
    classes = [[node for node in nodes if isinstance(node, ast.ClassDef)] for nodes in modules]
    extended: set[str] = set()
    for own in classes:
        bases = [base for each in own for base in each.bases]
        extended |= _names(bases) - _bound(own)
        extended |= {base.attr for base in bases if isinstance(base, ast.Attribute)}  # as in Home(dice.Home)
    inherited: set[str] = set()
    for own, names in zip(classes, used, strict=True):
        if _bound(own) & extended:
            inherited |= names
    short: dict[str, str] = {}
    for name in sorted(inherited.union(*used)):
        met = inherited.union(*(names for names in used if name in names or name in inherited))
        taken = {short.get(other) for other in met}
        short[name] = next(new for number in count() if (new := f"_{number}") not in taken)
    return short


def _arguments(tree: ast.Module, fixed: set[str]) -> Iterator[Edit]:
    """Each outermost function is renamed as a whole, with any functions within it."""
    functions, outside = [], []
    waiting: list[ast.AST] = [tree]
    while waiting:
        outside.append(node := waiting.pop())
        if isinstance(node, ast.FunctionDef):
            functions.append(node)
        else:
            waiting += ast.iter_child_nodes(node)
    fixed = fixed | _names(outside) | _bound(outside)
    for function in functions:
        nodes = list(ast.walk(function))
        bound = _bound(nodes)
        arguments = dict.fromkeys(node.arg for node in nodes if isinstance(node, ast.arg))
        free = [name for name in arguments if name not in fixed and name not in bound]
        for node in nodes:
            if isinstance(node, ast.Name | ast.arg) and (name := _name(node)) in free:
                node.end_lineno, node.end_col_offset = (
                    node.lineno,
                    node.col_offset + len(name),
                )  # no annotation
                yield Edit(node, f"a{free.index(name)}_")


def _name(node: ast.Name | ast.Attribute | ast.arg) -> str:
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else node.arg


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    return {_name(node) for node in nodes if isinstance(node, ast.Name | ast.Attribute | ast.arg)}


def _bound(nodes: Iterable[ast.AST]) -> set[str]:
    """The names given by definitions, imports and `except`."""
    return {name for node in nodes if (name := getattr(node, "asname", None) or getattr(node, "name", None))}
