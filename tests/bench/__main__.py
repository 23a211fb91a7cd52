"""Measures each area, prints the figures beside their targets, and fails if one is missed."""

import argparse
import os
import pkgutil
import platform
import re
import sys
from importlib import import_module
from pathlib import Path

from tests.support import ROOT
from tests.support.tools import Unavailable

from . import Figure, _page

PAGE = ROOT / "docs" / "reference" / "performance.md"


def areas() -> list[str]:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    return [module.name for module in modules if not module.name.startswith(("_", "test_"))]


def machine() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpu_info.read_text()) if cpu_info.exists() else None
    cpu = model[1] if model else platform.machine()
    return f"{cpu} ({os.cpu_count()} cores), {platform.system()}, CPython {platform.python_version()}"


def report(figure: Figure) -> Figure:
    verdict = "MISS" if figure.missed else "ok" if figure.target else ""
    print(f"  {verdict:4} {figure.name:64} {figure.reading:>24}  {figure.target}".rstrip(), flush=True)
    return figure


def main() -> int:
    known = areas()
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"{', '.join(known)} (default: all)")
    parser.add_argument(
        "--write", action="store_true", help="put the figures in docs/reference/performance.md"
    )
    arguments = parser.parse_args()
    if unknown := [area for area in arguments.areas if area not in known]:
        parser.error(f"no area named {unknown[0]}; there are {', '.join(known)}")

    problems = []
    for area in arguments.areas or known:
        print(area, flush=True)
        module = import_module(f"{__package__}.{area}")
        try:
            figures = [report(figure) for figure in module.measure()]
        except Unavailable as reason:
            problems.append(f"not measured: {area}: {reason}")
            continue
        problems += [f"missed: {figure.name}" for figure in figures if figure.missed]
        if arguments.write:
            page = PAGE.read_text("utf-8")
            if not arguments.areas:
                page = _page.with_machine(page, machine())
            text = _page.section(module.__doc__ or area, figures)
            PAGE.write_text(_page.with_section(page, area, text, machine()), "utf-8")
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
