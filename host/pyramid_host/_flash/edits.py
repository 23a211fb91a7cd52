"""Changes the text of a source by its syntax tree. Every line keeps its number, for tracebacks."""

import ast
from collections.abc import Iterable
from importlib.util import resolve_name
from typing import NamedTuple


class Edit(NamedTuple):
    node: ast.stmt | ast.expr | ast.arg
    text: str


def edited(source: str, edits: Iterable[Edit]) -> str:
    lines = source.encode().split(b"\n")  # the syntax tree counts columns in bytes
    for node, text in sorted(edits, key=lambda edit: (edit.node.lineno, edit.node.col_offset), reverse=True):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        line = lines[first][: node.col_offset] + text.encode() + lines[last][node.end_col_offset :]
        lines[first : last + 1] = [line] + [b""] * (last - first)
    return b"\n".join(lines).decode()


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def origin(node: ast.ImportFrom, path: str) -> str:
    """The full name of the module that the file at `path` imports from."""
    return resolve_name("." * node.level + (node.module or ""), path.rpartition("/")[0].replace("/", "."))
