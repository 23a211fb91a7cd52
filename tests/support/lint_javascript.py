"""Runs ESLint and TypeScript's checker on the pages, after installing them and, if need be, Node."""

import sys

from . import tools

if __name__ == "__main__":
    try:
        tools.node_modules()
    except tools.Unavailable as reason:
        sys.exit(str(reason))
    sys.exit(tools.npm("run", "--silent", "lint", quiet=False).returncode)
