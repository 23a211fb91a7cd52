"""Write the STL files, and whichever of the build guide's drawings and tables are out of date."""

import argparse
import subprocess
import sys
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from . import circuit, electrical, generated, wiring
from .generated import GUIDE, ROOT
from .netlist import Circuit, Sheet

_BUILD = Path("build/hardware")


def _write_stl_files() -> None:
    from .case import assembly, prints, stl

    for item in prints.PRINTS:
        path = _BUILD / f"{item.name}.stl"
        (ROOT / path).write_bytes(stl.encode(assembly.on_bed(item)))
        print(path)


def _write_view(view: str, path: Path) -> None:
    from .case import views

    notes = PngInfo()
    notes.add_text("Comment", generated.case_stamp(ROOT))
    picture: Image.Image = getattr(views, view)()
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, pnginfo=notes, optimize=True)


def _write_diagram(wired: Circuit, sheet: Sheet, path: Path) -> None:
    source = wiring.harness(wired, sheet)
    drawing = wiring.draw(source, ROOT / _BUILD / f"{path.stem}.yml")
    path.write_text(f"{drawing}<!-- {generated.stamp(source)} -->\n", encoding="utf-8")


def _update(wired: Circuit, path: Path) -> None:
    sheets = {generated.wiring_path(sheet): sheet for sheet in Sheet}
    views = {generated.view_path(view): view for view in generated.CASE_VIEWS}
    if path in sheets:
        _write_diagram(wired, sheets[path], ROOT / path)
    elif path in views:
        _write_view(views[path], ROOT / path)
    else:
        guide = generated.guide_with_tables((ROOT / GUIDE).read_text(encoding="utf-8"), wired)
        (ROOT / GUIDE).write_text(guide, encoding="utf-8")
    print(path)


def _run(check: bool) -> list[str]:
    """Returns what is wrong."""
    wired = circuit.build()
    if faults := electrical.faults(wired):
        return faults
    stale = generated.stale(ROOT, wired)
    if check:
        return [f"{path} is out of date: run `make hardware`" for path in stale]
    (ROOT / _BUILD).mkdir(parents=True, exist_ok=True)
    _write_stl_files()
    for path in stale:
        _update(wired, path)
    return []


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m hardware", description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if anything is out of date"
    )
    try:
        problems = _run(parser.parse_args(arguments).check)
    except ModuleNotFoundError as error:
        problems = [f"{error.name} is missing: install the `hardware` extra, as `make hardware` does"]
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        problems = [str(error)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
