"""Compiles the firmware, the fake board and the site's own Python into one read-only file system."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path, PurePosixPath

from mpremote.romfs import VfsRomWriter

from .._flash.build import MAIN, compile_source
from .._flash.constants import inline_constants
from .._simulator.installing import set_up_files
from .._system.firmware import firmware_sources

_HOST = Path(__file__).parents[1]
_FOLDERS = ("_simulator/fake_board", "_site/browser")
_VIPER_DECORATOR = re.compile(r"^[ \t]*@micropython\.viper\b.*$", re.MULTILINE)


def without_viper(source: str) -> str:
    """The WebAssembly build cannot make machine code."""
    return _VIPER_DECORATOR.sub("", source)


def bundle() -> bytes:
    paths = {name: path for name, path in firmware_sources().items() if name != MAIN}
    for folder in _FOLDERS:
        paths |= {path.relative_to(_HOST.parent).as_posix(): path for path in (_HOST / folder).rglob("*.py")}
    sources = inline_constants({name: without_viper(path.read_text("utf-8")) for name, path in paths.items()})
    with ThreadPoolExecutor() as pool:
        compiled = pool.map(partial(compile_source, line_numbers=True), sources.values(), sources)
        files = {
            PurePosixPath(name).with_suffix(".mpy"): code
            for name, code in zip(sources, compiled, strict=True)
        }
    for name, content in set_up_files().items():
        if folder := name.partition("/")[2]:
            files[PurePosixPath("touch_board", folder)] = content
    writer = VfsRomWriter()
    _write_folder(writer, {path.parts: content for path, content in files.items()})
    return bytes(writer.finalise())


def _write_folder(writer: VfsRomWriter, files: dict[tuple[str, ...], bytes]) -> None:
    for name in sorted({parts[0] for parts in files}):
        if (name,) in files:
            writer.mkfile(name, files[name,])
        else:
            writer.opendir(name)
            _write_folder(
                writer, {parts[1:]: content for parts, content in files.items() if parts[0] == name}
            )
            writer.closedir()
