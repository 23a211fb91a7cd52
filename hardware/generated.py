"""The committed files that are made from this package, and whether they are up to date.

Rendered bytes differ between machines, so a drawing carries a digest of its inputs and that is compared.
"""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from pyramid_device.ui.keys import ROW_KEYS
from pyramid_device.ui.lights import MATRIX_HEIGHT, MATRIX_WIDTH, PIP_FACES, PIPS_PER_FACE

from . import circuit, printing, tables, wiring
from .board import layout
from .case import plan, sizes
from .case.prints import PRINTS
from .netlist import Sheet

ROOT = Path(__file__).parent.parent
GUIDE = Path("docs/builders/building.md")
BOARD = Path("hardware/board/files/dice-pyramid.kicad_pcb")
GERBERS = BOARD.with_name("dice-pyramid-gerbers.zip")
BOARD_PICTURES = {Path(f"docs/images/board-{side}.png"): side for side in ("top", "bottom")}
DIAGRAMS = {
    Path("docs/images/wiring-first-try.svg"): (circuit.first_try, Sheet.BOARD),
    Path("docs/images/wiring-perfboard.svg"): (circuit.smallest, Sheet.BOARD),
    Path("docs/images/wiring-pips.svg"): (circuit.smallest, Sheet.PIPS),
    Path("docs/images/wiring-leads.svg"): (circuit.full, Sheet.LEADS),
}
CASE_VIEWS = ("full", "small", "inside", "pyramid_apart", "pyramid_cut", "panel_apart", "pad_apart")


def harness(path: Path) -> str:
    make, sheet = DIAGRAMS[path]
    return wiring.harness(make(), sheet)


def view_path(view: str) -> Path:
    return Path(f"docs/images/case-{view.replace('_', '-')}.png")


def stamp(inputs: str) -> str:
    return "made by `make hardware` from " + hashlib.sha256(inputs.encode()).hexdigest()[:24]


def _text(root: Path, *paths: Path | str) -> str:
    return "".join((root / path).read_text(encoding="utf-8") for path in paths if (root / path).exists())


def _case_stamp(root: Path, extra: str = "") -> str:
    paths = sorted((root / "hardware" / "case").glob("*.py"), key=lambda path: path.name)
    counts = (MATRIX_WIDTH, MATRIX_HEIGHT, PIP_FACES, PIPS_PER_FACE, ROW_KEYS)
    return stamp(repr(counts) + _text(root, *paths) + extra)


def _board_stamp(root: Path) -> str:
    """Of the case's sizes it takes only those that the board has, so measuring a module needs no KiCad."""
    wired = circuit.full()
    parts = [(part.component.name, part.value, *part[1:]) for part in layout.parts(wired)]
    outline = (plan.BOARD, plan.BOARD_SIZE, plan.BOARD_CORNER, plan.BOARD_POSTS, plan.BOARD_HOLE)
    devkit = (sizes.DEVKIT, sizes.DEVKIT_ROW_SPACING, sizes.DEVKIT_FIRST_PIN, sizes.DEVKIT_ANTENNA)
    code = (f"hardware/board/{name}.py" for name in ("draw", "footprints", "layout", "router", "rules"))
    return stamp(repr((parts, layout.nets(wired), outline, devkit)) + _text(root, *code))


def _stamps(root: Path) -> Iterator[tuple[Path, str]]:
    for path in DIAGRAMS:
        yield path, stamp(harness(path))
    yield BOARD, _board_stamp(root)
    plotted = stamp(_text(root, BOARD, "hardware/board/survey.py"))
    yield GERBERS, plotted
    for path in BOARD_PICTURES:
        yield path, stamp(plotted + _text(root, "hardware/board/gerbers.py"))
    for view in CASE_VIEWS:
        yield view_path(view), _case_stamp(root)
    yield printing.FIGURES, _case_stamp(root, printing.SETTINGS)


def guide_with_tables(root: Path) -> str:
    guide = _text(root, GUIDE)
    for name, table in tables.tables(printing.costs(root)).items():
        found = re.search(rf"<!-- generated: {name} -->\n(.*?)<!-- end -->", guide, re.DOTALL)
        if not found:
            raise ValueError(f"{GUIDE} has lost its marks for the table '{name}'")
        guide = f"{guide[: found.start(1)]}\n{table}\n\n{guide[found.end(1) :]}"
    return guide


def stale(root: Path) -> Iterator[tuple[Path, str]]:
    """Each file with the stamp that it lacks. Later stamps follow from files remade in between."""
    for path, wanted in _stamps(root):
        if not (root / path).exists() or wanted.encode() not in (root / path).read_bytes():
            yield path, wanted
    is_timed = (root / printing.FIGURES).exists() and printing.costs(root).keys() >= {
        item.name for item in PRINTS
    }
    if not is_timed or _text(root, GUIDE) != guide_with_tables(root):
        yield GUIDE, ""
