"""Everything that a builder needs, as files that take no CAD tools to use."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from . import circuit, parts, printing, tables
from .board import lists
from .generated import GERBERS, GUIDE

KIT = "dice-pyramid-kit.zip"


def zipped(files: Mapping[str, bytes | str], comment: str = "") -> bytes:
    """With no dates, so that the same files give the same archive."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = comment.encode()
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _csv(rows: Iterable[tuple[object, ...]], encoding: str = "ascii") -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(encoding)


def stl_files() -> dict[str, bytes]:
    from .case import assembly, prints, stl

    return {f"{item.name}.stl": stl.encode(assembly.on_bed(item)) for item in prints.PRINTS}


def order_files(root: Path) -> dict[str, bytes]:
    wired = circuit.full()
    return {
        GERBERS.name: (root / GERBERS).read_bytes(),
        "bom.csv": _csv(lists.bill_of_materials(wired)),
        "placement.csv": _csv(lists.placements(wired)),
        # With the mark that makes a spreadsheet read Ω and µ.
        "shopping.csv": _csv(tables.shopping(parts.builds(printing.costs(root))), "utf-8-sig"),
    }


def guide_files(root: Path) -> dict[str, bytes]:
    """In the kit the guide lies beside its pictures and the key card."""
    guide = (root / GUIDE).read_text(encoding="utf-8")
    names = ("key-card.html", *re.findall(r"images/[\w.-]+", guide))
    files = {name: (root / "docs" / name).read_bytes() for name in names}
    return {GUIDE.name: re.sub(r"\.\./(?=images/|key-card)", "", guide).encode(), **files}
