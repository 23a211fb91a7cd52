"""Joins JavaScript modules into one script for a saved page, since iOS 15 has no import maps."""

import json
import posixpath
import re
from typing import NamedTuple

from .sources import source

_IMPORT = re.compile(r'^import \{([^}]*)\} from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
_NOT_JOINABLE = re.compile(r"^(?:import|export)\b.*|</script|<!--", re.MULTILINE | re.IGNORECASE)


class Program(NamedTuple):
    entry: str  # a module's path in the package
    data: object  # which it finds as JSON in the element with the id "data"

    def scripts(self) -> list[tuple[dict[str, str], str]]:
        """Each script element's attributes and text."""
        modules: dict[str, str] = {}
        _add(self.entry, modules)
        return [
            ({"type": "application/json", "id": "data"}, _inert_json(self.data)),
            ({"type": "module"}, "\n".join(["const modules = {};", *modules.values()])),
        ]


def _inert_json(value: object) -> str:
    """With no "<" in it, nothing can end its element or open a comment."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _add(path: str, modules: dict[str, str]) -> None:
    """Adds a module after all that it imports, as a function that returns its exports."""

    def taken(found: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
        if imported not in modules:
            _add(imported, modules)
        return f'const {{{found[1].replace(" as ", ": ")}}} = modules["{imported}"];'

    text = _IMPORT.sub(taken, source(path))
    exports = ", ".join(name for _, name in _EXPORT.findall(text))
    text = _EXPORT.sub(r"\1", text)
    if left := _NOT_JOINABLE.search(text):
        raise ValueError(f"{path}: a saved page cannot hold {left[0]!r}")
    modules[path] = f'modules["{path}"] = (() => {{\n{text}return {{ {exports} }};\n}})();'
