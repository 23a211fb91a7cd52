"""A page in one file, to send to the group: its frame, its stylesheet and the elements that fill it.

A page is a tree of elements and never pasted markup, so a name can only ever be text.
"""

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from .._system.errors import InputError
from .._system.files import write_atomically
from .scripts import Program
from .sources import source

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def tag(name: str, /, *children: Element | str, **attributes: str) -> Element:
    """An attribute is spelt `class_` for class, and `aria_label` for aria-label."""
    element = Element(name, {key.rstrip("_").replace("_", "-"): value for key, value in attributes.items()})
    for child in children:
        if not isinstance(child, str):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + child
        else:
            element.text = (element.text or "") + child
    return element


def document(
    title: str, subtitle: str, sections: Iterable[Element], style: str = "", program: Program | None = None
) -> str:
    """`style` is the page's own CSS, which follows the shared stylesheet. No script runs but `program`."""
    scripts = [
        tag("script", text, **attributes) for attributes, text in (program.scripts() if program else ())
    ]
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_policy(scripts)),
        tag("title", title),
        tag("link", rel="icon", href="data:,"),
        tag("style", source("_pages/too_old.css"), source("_pages/page.css"), style),
    )
    header = tag("header", tag("p", "Dice Pyramid", class_="brand"), tag("h1", title), tag("p", subtitle))
    page = tag("html", head, tag("body", header, tag("main", *sections), *scripts), lang="en")
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _policy(scripts: list[Element]) -> str:
    digests = (b64encode(sha256((script.text or "").encode()).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests)
    return f"{_POLICY}; script-src {allowed}" if scripts else _POLICY


def check_path(path: Path) -> None:
    """The ending lets a phone open the page, and keeps a slip from overwriting a record."""
    if path.is_dir():
        raise InputError(f"{path}: this is a folder; name a file in it")
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the page's name must end in .html")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")


def write(path: Path, page: str) -> None:
    write_atomically(path, page.encode(errors="replace"))
