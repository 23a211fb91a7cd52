"""Imports the firmware afresh at each boot, apart from the host's own copy of the same packages."""

import __future__

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any


@cache
def _compiled(path: Path) -> CodeType:
    # MicroPython never evaluates annotations.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(path.read_bytes(), str(path), "exec", flags=flags, dont_inherit=True)
    return code


def _once(constructor: Callable[..., None]) -> Callable[..., None]:
    """The board's build drops such a constructor as it first runs."""
    unspent = [constructor]

    def first_time(*arguments: object) -> None:
        if not unspent:
            raise TypeError(f"{constructor.__qualname__} is marked @once, and has run before")
        unspent.pop()(*arguments)

    return first_time


class Importer:
    def __init__(self, sources: Mapping[str, Path]) -> None:
        self.modules: dict[str, ModuleType] = {}  # the firmware's `sys.modules`, which omits built-in ones
        self.stock: dict[str, ModuleType] = {}
        self.builtins: dict[str, Any] = {"__import__": self._import}
        self._sources = sources

    def run_main(self) -> None:
        exec(_compiled(self._sources["main.py"]), {"__name__": "__main__", "__builtins__": self.builtins})

    def load(self, name: str) -> ModuleType:
        if name in self.stock:
            return self.stock[name]
        if name in self.modules:
            return self.modules[name]
        parent_name, _, leaf = name.rpartition(".")
        parent = self.load(parent_name) if parent_name else None
        stem = name.replace(".", "/")
        package_path = self._sources.get(f"{stem}/__init__.py")
        path = package_path or self._sources.get(f"{stem}.py")
        if path is None:
            raise ImportError(f"no module named '{name}'")
        module = self.modules[name] = ModuleType(name)
        vars(module).update(__builtins__=self.builtins, __file__=f"{stem}.py")
        if package_path:
            vars(module)["__path__"] = stem
        try:
            exec(_compiled(path), vars(module))
        except BaseException:
            self.modules.pop(name, None)
            raise
        if name == "pyramid_rules.compat":
            vars(module)["once"] = _once
        if parent:
            setattr(parent, leaf, module)
        return module

    def _import(
        self,
        name: str,
        namespace: Mapping[str, Any] | None = None,
        _: object = None,
        wanted: Sequence[str] | bool | None = None,
        level: int = 0,
        /,
    ) -> ModuleType:
        if level:
            if namespace is None:
                raise ImportError("can't perform relative import")
            steps_up = level - ("__path__" in namespace)
            package = namespace["__name__"].rsplit(".", steps_up)[0]
            name = f"{package}.{name}" if name else package
        module = self.load(name)
        if wanted is None:
            return self.load(name.partition(".")[0])
        if isinstance(wanted, tuple):  # CPython would otherwise look among the host's modules
            for member in wanted:
                if member != "*" and not hasattr(module, member):
                    setattr(module, member, self.load(f"{name}.{member}"))
        return module
