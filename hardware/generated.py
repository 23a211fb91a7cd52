"""The committed files that are made from this package, and whether they are up to date.

Rendered bytes differ between machines, so a drawing carries a digest of its inputs and that is compared.
"""

import hashlib
import re
from pathlib import Path

from pyramid_device.drivers import pins

from . import tables, wiring
from .netlist import Circuit, Sheet

ROOT = Path(__file__).parent.parent
GUIDE = Path("docs/building.md")
CASE_VIEWS = ("full", "small", "inside", "pyramid_apart", "pyramid_cut", "panel_apart", "pad_apart")


def wiring_path(sheet: Sheet) -> Path:
    return Path(f"docs/images/wiring-{sheet.value}.svg")


def view_path(view: str) -> Path:
    return Path(f"docs/images/case-{view.replace('_', '-')}.png")


def stamp(inputs: str) -> str:
    return "made by `make hardware` from " + hashlib.sha256(inputs.encode()).hexdigest()[:24]


def case_stamp(root: Path) -> str:
    paths = sorted((root / "hardware" / "case").glob("*.py"), key=lambda path: path.name)
    counts = (pins.MATRIX_WIDTH, pins.MATRIX_HEIGHT, pins.PIP_FACES, pins.PIPS_PER_FACE, pins.ROW_KEYS)
    return stamp(repr(counts) + "".join(path.read_text(encoding="utf-8") for path in paths))


def guide_with_tables(guide: str, circuit: Circuit) -> str:
    for name, table in tables.tables(circuit).items():
        found = re.search(rf"<!-- generated: {name} -->\n(.*?)<!-- end -->", guide, re.DOTALL)
        if not found:
            raise ValueError(f"{GUIDE} has lost its marks for the table '{name}'")
        guide = f"{guide[: found.start(1)]}\n{table}\n\n{guide[found.end(1) :]}"
    return guide


def stale(root: Path, circuit: Circuit) -> list[Path]:
    stamps = {wiring_path(sheet): stamp(wiring.harness(circuit, sheet)) for sheet in Sheet}
    stamps |= dict.fromkeys(map(view_path, CASE_VIEWS), case_stamp(root))
    found = [
        path
        for path, wanted in stamps.items()
        if not (root / path).exists() or wanted.encode() not in (root / path).read_bytes()
    ]
    guide = (root / GUIDE).read_text(encoding="utf-8")
    return found + [GUIDE] * (guide != guide_with_tables(guide, circuit))
