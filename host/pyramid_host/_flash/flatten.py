"""Takes the firmware's modules out of their packages, and rewrites the imports to match.

In a package, a module costs the board five names: its full name, its path, its last part, its source's name
and each way that an import spells it. A flat one costs two short ones. A package's own file becomes a module
like any other, so it runs only if something is imported from it.
"""

import ast
from collections.abc import Collection, Iterator, Mapping

from pyramid_device.modules import flat_name

from .._system.errors import DeviceError
from .edits import Edit, edited, module_name, origin


def flatten(sources: Mapping[str, str]) -> dict[str, str]:
    """From the text of each file by its path, to its new text by its flat name."""
    modules = set(map(module_name, sources))
    if len(set(map(flat_name, modules))) < len(modules):
        raise DeviceError("two of the firmware's modules have the same flat name; rename the newer one")
    return {
        flat_name(module_name(path)): edited(source, _edits(path, source, modules))
        for path, source in sources.items()
    }


def _edits(path: str, source: str, modules: Collection[str]) -> Iterator[Edit]:
    nodes = list(ast.walk(ast.parse(source, path)))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}  # unlike a module of inlined constants
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and (module := origin(node, path)) in modules:
            imports = [
                f"import {flat_name(f'{module}.{alias.name}')} as {alias.asname or alias.name}"
                for alias in node.names
                if f"{module}.{alias.name}" in modules and (alias.asname or alias.name) in used
            ]
            if members := [alias for alias in node.names if f"{module}.{alias.name}" not in modules]:
                imports.append(ast.unparse(ast.ImportFrom(flat_name(module), members, 0)))
            yield Edit(node, "; ".join(imports) or "pass")
