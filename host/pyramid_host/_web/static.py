"""The pages' files. A script is served at its path in the package, so that its imports hold."""

from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from aiohttp import web

from .._pages.sources import GATHERED, board_style, of_games, source

CONTENT_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}


def files_in(folder: Traversable) -> dict[str, bytes]:
    return {entry.name: entry.read_bytes() for entry in folder.iterdir() if entry.is_file()}


def send(known: dict[str, bytes], name: str) -> web.Response:
    if name not in known:
        raise web.HTTPNotFound
    content_type = CONTENT_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    return web.Response(body=known[name], headers={"Content-Type": content_type})


class Static:
    """What is under /static/. A script's bare name leads to its path."""

    def __init__(self) -> None:
        self._paths = dict(_scripts())
        self.files = files_in(files("pyramid_host") / "_table" / "page")
        of_each_game = (path for name, _ in GATHERED.values() for path in of_games(name).values())
        self.files |= {
            path: source(path).encode() for path in (*self._paths.values(), *GATHERED, *of_each_game)
        }
        self.files["too_old.css"] = source("_pages/too_old.css").encode()
        self.files["board.css"] = board_style().encode()

    async def send(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name in self._paths:
            raise web.HTTPFound(f"/static/{self._paths[name]}")
        return send(self.files, name)


def _scripts() -> Iterator[tuple[str, str]]:
    """Each one's bare name and its path."""
    yield "games.js", "_pages/games.js"
    for path in of_games("page.js").values():
        yield f"{path.split('/')[1]}.js", path
    for folder in ("_pages", "_table/page"):
        for entry in files("pyramid_host").joinpath(folder).iterdir():
            if entry.name.endswith(".js"):
                yield entry.name, f"{folder}/{entry.name}"
