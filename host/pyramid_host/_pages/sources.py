"""The pages' scripts and styles, by their paths in the package."""

from importlib.resources import files

from .._games import GAMES

# Scripts that are no files. Each gathers one export from one file of every game that has it.
GATHERED = {
    "_pages/games.js": ("page.js", "drawGame"),
    "_pages/controls.js": ("controls.js", "controls"),
    "_pages/lessons.js": ("lesson.js", "lesson"),
}


def source(path: str) -> str:
    if path in GATHERED:
        return _gathered(*GATHERED[path])
    return files("pyramid_host").joinpath(path).read_text(encoding="utf-8")


def of_games(name: str) -> dict[str, str]:
    """The path of each game's file of this name, by slug, if it has one."""
    paths = {slug: f"_games/{kind.folder}/{name}" for slug, kind in GAMES.items()}
    return {slug: path for slug, path in paths.items() if files("pyramid_host").joinpath(path).is_file()}


def board_style() -> str:
    """All that board.js needs: what the games share, and then each one's own."""
    return "\n".join(map(source, ["_pages/board.css", *of_games("page.css").values()]))


def _gathered(name: str, export: str) -> str:
    scripts = of_games(name)
    lines = [
        f'import {{ {export} as game{at} }} from "../{path}";' for at, path in enumerate(scripts.values())
    ]
    entries = ", ".join(f'"{slug}": game{at}' for at, slug in enumerate(scripts))
    return "\n".join([*lines, f"export const GAMES = {{ {entries} }};\n"])
