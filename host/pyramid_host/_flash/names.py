"""Gives arguments and private variables short names, which many of them share.

The board keeps every name that it has read until its next restart. Functions and classes keep theirs, for
crash reports. So a private variable must never be named in a string, as for `getattr`.
"""

import ast
import builtins
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from .edits import Edit, edited

_Named = ast.Name | ast.Attribute | ast.arg


def shorten_names(sources: Mapping[str, str]) -> dict[str, str]:
    trees = {path: ast.parse(source, path) for path, source in sources.items()}
    nodes = {path: list(ast.walk(tree)) for path, tree in trees.items()}
    kept = {"self", *dir(builtins)}
    for module in nodes.values():
        kept.update(*map(_names_to_keep, module))
    private = _private_names(nodes, kept)
    shortened = {}
    for path, tree in trees.items():
        edits = [*_renamed(nodes[path], private), *_arguments(tree, kept | private.keys())]
        shortened[path] = edited(sources[path], edits)
    return shortened


def _names_to_keep(node: ast.AST) -> Iterable[str]:
    match node:
        case ast.keyword(str(name)):
            return [name]
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.ExceptHandler(_, str(name)) if name[0] == "_":
            return [name]
        case ast.alias(name, other) if (other or name)[0] == "_" or name[0] == "_":
            return [name, other or name]
        case ast.Global(names) | ast.Nonlocal(names):
            return names
    return []


def _private_names(nodes: Mapping[str, list[ast.AST]], kept: set[str]) -> dict[str, str]:
    """Two names differ if they meet in a module, or if one is in a module whose classes others extend."""
    used = {
        path: {name for name in _names(module) if name[0] == "_" and name[-1] != "_"} - kept
        for path, module in nodes.items()
    }
    classes = {
        path: [node for node in module if isinstance(node, ast.ClassDef)] for path, module in nodes.items()
    }
    extended = set()
    for own in classes.values():
        extended |= _names(base for each in own for base in each.bases) - {each.name for each in own}
    inherited = {
        name for path in nodes for each in classes[path] if each.name in extended for name in used[path]
    }
    short: dict[str, str] = {}
    for name in sorted(set().union(*used.values())):
        met = [names for names in used.values() if name in names or name in inherited]
        taken = {short.get(other) for other in inherited.union(*met)}
        short[name] = next(new for number in count() if (new := f"_{number}") not in taken)
    return short


def _arguments(tree: ast.Module, kept: set[str]) -> Iterator[Edit]:
    """Each outermost function is renamed as a whole, with any functions within it."""
    functions, outer = [], set()
    waiting: list[ast.AST] = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.FunctionDef):
            functions.append(node)
            outer.add(node.name)
        else:
            outer |= _names([node]) | _bound_otherwise([node])
            waiting += ast.iter_child_nodes(node)
    for function in functions:
        nodes = [node for node in ast.walk(function) if not isinstance(node, ast.Attribute)]
        arguments = [each.arg for each in nodes if isinstance(each, ast.arg)]
        fixed = kept | outer | _bound_otherwise(nodes)
        names = [name for name in dict.fromkeys(arguments) if name not in fixed]
        yield from _renamed(nodes, {name: f"a{number}_" for number, name in enumerate(names)})


def _bound_otherwise(nodes: Iterable[ast.AST]) -> set[str]:
    """The names given by imports, definitions and `except`."""
    return {name for node in nodes if (name := getattr(node, "asname", None) or getattr(node, "name", None))}


def _name(node: _Named) -> str:
    return (
        node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else node.arg
    )


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    return {_name(node) for node in nodes if isinstance(node, _Named)}


def _renamed(nodes: Iterable[ast.AST], new_names: Mapping[str, str]) -> Iterator[Edit]:
    for node in nodes:
        if isinstance(node, _Named) and (name := _name(node)) in new_names:
            line, column = node.lineno, node.col_offset
            if isinstance(node, ast.Attribute):
                line, column = node.end_lineno or line, (node.end_col_offset or 0) - len(name)
            place = ast.Name(
                name, lineno=line, end_lineno=line, col_offset=column, end_col_offset=column + len(name)
            )
            yield Edit(place, new_names[name])
