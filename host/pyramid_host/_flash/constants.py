"""Writes the firmware's integer constants into the code that uses them, before it is compiled.

MicroPython does that only within a module, and forgets only a constant whose name begins with `_`. Every
other one costs the board its name, and an entry in each module that imports it. A constant is a module's
name in capitals that is given an integer, with or without `const`. Every line keeps its number.
"""

import ast
from collections.abc import Iterator, Mapping

from .edits import Edit, edited, module_name, origin


def inline_constants(sources: Mapping[str, str]) -> dict[str, str]:
    """The new text of each file, by its path on the board. It runs on MicroPython only."""
    modules: dict[str, _Module] = {}
    by_path = {}
    for path, source in sources.items():
        by_path[path] = modules[module_name(path)] = _Module(path, source, modules)
    return {path: edited(sources[path], module.edits()) for path, module in by_path.items()}


class _Module:
    def __init__(self, path: str, source: str, modules: Mapping[str, "_Module"]) -> None:
        self._tree = ast.parse(source, path)
        self._modules = modules
        self._values: dict[str, int | None] = {}
        self._defined: dict[str, ast.expr] = {}
        self._imported: dict[str, tuple[str, str]] = {}  # each name's module, and its name there
        for statement in self._tree.body:
            match statement:
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value]) | value) if (
                    name.isupper()
                ):
                    self._defined[name] = value
        for node in ast.walk(self._tree):
            if isinstance(node, ast.ImportFrom):
                module = origin(node, path)
                self._imported |= {alias.asname or alias.name: (module, alias.name) for alias in node.names}

    def value(self, name: str) -> int | None:
        """None unless the name stands for an integer constant here."""
        if name in self._imported:
            return self._value_in(*self._imported[name])
        if name in self._defined and name not in self._values:
            given = self._defined[name]
            known = {node.id: self.value(node.id) for node in ast.walk(given) if isinstance(node, ast.Name)}
            value = None if None in known.values() else eval(ast.unparse(given), {}, known)
            self._values[name] = value if isinstance(value, int) else None
        return self._values.get(name)

    def _value_in(self, module: str, name: str) -> int | None:
        return self._modules[module].value(name) if module in self._modules else None

    def edits(self, node: ast.AST | None = None) -> Iterator[Edit]:
        match node:
            case ast.Assign([ast.Name(name)]) if self.value(name) is not None and node in self._tree.body:
                yield Edit(node, "")
            case ast.ImportFrom(module, names, level):
                kept = [alias for alias in names if self._is_needed(alias.asname or alias.name)]
                yield Edit(node, ast.unparse(ast.ImportFrom(module, kept, level)) if kept else "pass")
            case ast.Name(name, ast.Load()) if self.value(name) is not None:
                yield Edit(node, f"({self.value(name)})")
            case ast.Attribute(ast.Name(owner), name) if owner in self._imported:
                value = self._value_in(".".join(self._imported[owner]), name)
                yield from () if value is None else [Edit(node, f"({value})")]
            case _:
                for child in ast.iter_child_nodes(node or self._tree):
                    yield from self.edits(child)

    def _is_needed(self, imported: str) -> bool:
        """MicroPython's compiler knows `const` by its spelling."""
        return imported != "const" and self.value(imported) is None
