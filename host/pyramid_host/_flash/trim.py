"""Leaves out of the firmware the objects that the board can do without."""

import ast
from collections.abc import Collection, Iterator, Mapping
from typing import TypeGuard

from pyramid_device.ui.text import SPAN_BITS

from .edits import Edit, edited


def drop_unused(sources: Mapping[str, str], kept: Collection[str] = ()) -> dict[str, str]:
    """Without the functions that nothing in the firmware names, such as those of the rules for the host."""
    modules = {path: list(ast.walk(ast.parse(source, path))) for path, source in sources.items()}
    used = {*kept, *(_name_used(node) for nodes in modules.values() for node in nodes)}
    return {
        path: edited(sources[path], (Edit(node, "pass") for node in nodes if _is_unused(node, used)))
        for path, nodes in modules.items()
    }


def _name_used(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name) | ast.Attribute(_, name) | ast.alias(name) | ast.Constant(str(name)):
            return name
    return None


def _is_unused(node: ast.AST, used: Collection[str | None]) -> TypeGuard[ast.FunctionDef]:
    return isinstance(node, ast.FunctionDef) and not (
        node.name in used or node.name.startswith("__") or node.decorator_list
    )


def drop_spent(source: str) -> str:
    """Make each method marked `@once` put None in its own place. After `del` it would stay in RAM."""
    edits = []
    for node in ast.walk(ast.parse(source)) if "@once" in source else ():
        match node:
            case ast.ImportFrom(module, names, level) if "once" in (alias.name for alias in names):
                kept = [alias for alias in names if alias.name != "once"]
                edits.append(Edit(node, ast.unparse(ast.ImportFrom(module, kept, level)) if kept else "pass"))
            case ast.ClassDef(owner, body=body):
                for method in body:
                    match method:
                        case ast.FunctionDef(name, _, [first, *_], [ast.Name("once")]):
                            edits.append(Edit(first, f"{owner}.{name} = None; {ast.unparse(first)}"))
    return edited(source, edits).replace("    @once\n", "\n")


def join_words(source: str) -> str:
    """Join the words that a module gives to `Text.put`, since an object for each costs 24 bytes."""
    calls = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Attribute(_, "put"), [words]) if all(_choices(words)):
                calls.append(words)
    joined = b""
    for part in sorted(
        {text for each in calls for text in _choices(each)}, key=lambda text: (-len(text), text)
    ):
        joined += b"" if part in joined else part
    return edited(source, (Edit(words, f"{joined!r}, {_span(words, joined)}") for words in calls))


def _choices(words: ast.expr) -> Iterator[bytes]:
    """What an argument can come to, with nothing in place of whatever is not spelt out."""
    match words:
        case ast.IfExp(_, one, other):
            yield from (*_choices(one), *_choices(other))
        case ast.Constant(bytes(text)) if len(text) < 1 << SPAN_BITS:
            yield text
        case _:
            yield b""


def _span(words: ast.expr, joined: bytes) -> str:
    if isinstance(words, ast.IfExp):
        return (
            f"({_span(words.body, joined)} if {ast.unparse(words.test)} else {_span(words.orelse, joined)})"
        )
    (text,) = _choices(words)
    return str(joined.index(text) << SPAN_BITS | len(text))
