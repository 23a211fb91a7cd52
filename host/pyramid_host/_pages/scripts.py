"""Puts the package's JavaScript modules into a saved page, unchanged but for the names that they import."""

import json
import posixpath
import re
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import quote

_IMPORT = re.compile(r'^((?:import|export)\b[^;()]*?")(\.\.?/[^"]+)(?=";)', re.MULTILINE)
_PLAIN_IN_A_URL = " !$&'()*+,/:;=@[]^`{|}"


class Program(NamedTuple):
    entry: str  # a module's path in the package
    data: object  # which it finds as JSON in the element with the id "data"

    def scripts(self) -> list[tuple[dict[str, str], str]]:
        """Each script element's attributes and text."""
        return [
            ({"type": "application/json", "id": "data"}, _inert_json(self.data)),
            ({"type": "importmap"}, _inert_json({"imports": _modules(self.entry)})),
            ({"type": "module"}, f'import "{self.entry}";'),
        ]


def _inert_json(value: object) -> str:
    """With no "<" in it, nothing can end its element or open a comment."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _modules(entry: str) -> dict[str, str]:
    """The entry and all that it imports, each as a data URL under its path."""
    urls: dict[str, str] = {}
    wanted = [entry]
    while wanted:
        if (path := wanted.pop()) not in urls:
            source, imported = _with_bare_imports(path)
            urls[path] = f"data:text/javascript;charset=utf-8,{quote(source, safe=_PLAIN_IN_A_URL)}"
            wanted += imported
    return urls


def _with_bare_imports(path: str) -> tuple[str, list[str]]:
    """A data URL has no folder, so a relative import must become a name in the import map."""
    imported = []

    def bare(found: re.Match[str]) -> str:
        imported.append(posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2])))
        return found[1] + imported[-1]

    return _IMPORT.sub(bare, files("pyramid_host").joinpath(path).read_text(encoding="utf-8")), imported
