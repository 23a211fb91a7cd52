"""Puts the site's files together.

All but the page, its manifest, its icons and its service worker lie in a folder named after their contents.
So one version's page can never be given another's files, whatever a host or a browser has kept.
"""

import base64
import hashlib
import io
import json
import re
import shutil
from pathlib import Path

from anyascii import anyascii
from PIL import Image, ImageDraw

from .bundle import bundle
from .tools import wasm_build

WORKER = "worker.js"

_HOST = Path(__file__).parents[1]
_PAGE = "_simulator/page"
_OWN = "_site/page"
_SHARED = ("_pages/dialogs.js", "_pages/too_old.css")
_UNUSED = (f"{_PAGE}/socket.js", f"{_OWN}/{WORKER}")
_BACKGROUND = "#1c1c1c"
_ICON_SIZES = (180, 192, 512)
_SURROGATES = range(0xD800, 0xE000)
_HANGUL = range(0xAC00, 0xD7A4)  # whose syllables the page takes apart


def site_files() -> dict[str, bytes]:
    """By their paths in the site."""
    paths = [_HOST / name for name in _SHARED]
    for folder in (_PAGE, _OWN):
        paths += [path for path in (_HOST / folder).iterdir() if path.suffix in (".js", ".css", ".svg")]
    assets = {path.relative_to(_HOST).as_posix(): path.read_bytes() for path in sorted(paths)}
    worker = assets[f"{_OWN}/{WORKER}"].decode()
    assets = {name: content for name, content in assets.items() if name not in _UNUSED}
    runtime = wasm_build()
    assets |= {
        "micropython.js": runtime.read_bytes(),  # not every host knows what an .mjs is
        "micropython.wasm": runtime.with_suffix(".wasm").read_bytes(),
        "firmware.bin": bundle(),
        "letters.txt": _letters(),
    }
    return with_version(assets, _page(list(assets)), worker)


def with_version(assets: dict[str, bytes], page: str, worker: str) -> dict[str, bytes]:
    loose = {f"icon-{size}.png": _icon(size) for size in _ICON_SIZES} | {"manifest.json": _manifest()}
    everything = repr((sorted(assets.items()), loose, page, worker)).encode()
    version = "v" + hashlib.sha256(everything).hexdigest()[:12]
    files = {f"{version}/{name}": content for name, content in assets.items()}
    digests = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for name, data in files.items()
    }
    release = json.dumps({"version": version, "files": digests | dict.fromkeys(loose, "")})
    return (
        files
        | loose
        | {
            "index.html": page.replace("VERSION/", f"{version}/").encode(),
            WORKER: _replaced(worker, '{ version: "", files: {} }', release).encode(),
        }
    )


def write(files: dict[str, bytes], folder: Path) -> None:
    """In place of any earlier site there."""
    for earlier in folder.glob("v" + "[0-9a-f]" * 12):
        shutil.rmtree(earlier)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _replaced(text: str, old: str, new: str) -> str:
    if old not in text:
        raise ValueError(f"{old} is missing from the page")
    return text.replace(old, new)


def _page(assets: list[str]) -> str:
    """The simulator's, with the site's parts in place of those that it marks as its own."""
    page = (_HOST / _PAGE / "index.html").read_text("utf-8")
    page = re.sub('="/static/(_pages/)?', '="../../_pages/', page)
    page = re.sub(r'(href|src)="(?=[\w.])', rf'\1="VERSION/{_PAGE}/', page).replace(f"{_PAGE}/../../", "")
    parts = re.split(r"^<!-- (\w+) -->\n", (_HOST / _OWN / "parts.html").read_text("utf-8"), flags=re.M)
    for name, part in zip(parts[1::2], parts[2::2], strict=True):
        own = re.search(rf"<!-- {name} -->.*?<!-- /{name} -->", page, re.S)
        page = _replaced(page, own[0] if own else name, part.strip())
    # Each import would otherwise wait for the script before it.
    ahead = "".join(
        f'  <link rel="modulepreload" href="VERSION/{name}">\n' for name in assets if name.endswith(".js")
    )
    return _replaced(page, "</head>", f"{ahead}</head>")


def _letters() -> bytes:
    """A line for each of the first 65,536 characters, with its nearest in plain letters."""
    plain = ("" if code in _SURROGATES or code in _HANGUL else anyascii(chr(code)) for code in range(0x10000))
    return "\n".join(re.sub(r"[^A-Z0-9'. -]", "", each.upper()) for each in plain).encode()


def _manifest() -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in _ICON_SIZES[1:]
        for purpose in ("any", "maskable")
    ]
    colours = dict.fromkeys(("background_color", "theme_color"), _BACKGROUND)
    names = {"name": "Dice Pyramid", "short_name": "Pyramid"}
    return json.dumps(names | colours | {"start_url": ".", "display": "standalone", "icons": icons}).encode()


def _icon(size: int) -> bytes:
    """The page's icon, clear of the corners that a home screen cuts off."""
    picture = Image.new("RGB", (4 * size, 4 * size), _BACKGROUND)
    pen = ImageDraw.Draw(picture)

    def placed(numbers: str) -> list[float]:
        return [(float(number) + 11) * 4 * size / 54 for number in numbers.split()]

    drawing = (_HOST / _PAGE / "icon.svg").read_text("utf-8")
    for points, colour in re.findall(r'<polygon points="(.*?)" fill="(.*?)"', drawing):
        pen.polygon(placed(points), colour)
    for x, y, radius, colour in re.findall(r'cx="(\d+)" cy="(\d+)" r="(\d+)" fill="(.*?)"', drawing):
        pen.ellipse(
            placed(" ".join(str(int(at) + side * int(radius)) for side in (-1, 1) for at in (x, y))), colour
        )
    file = io.BytesIO()
    picture.reduce(4).quantize(32).save(file, "PNG", optimize=True)
    return file.getvalue()
