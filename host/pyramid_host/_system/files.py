"""Writes that an interruption or a power cut cannot leave half done."""

import os
import re
import secrets
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

_PARTIAL_NAME = re.compile(r"\.[0-9a-f]{12}\.partial")


def write_atomically(path: Path, content: str | bytes) -> None:
    target = Path(os.path.realpath(path))  # write through a symbolic link instead of replacing it
    data = content.encode() if isinstance(content, str) else content
    try:
        try:
            _replace(target, data)
        except FileNotFoundError:  # another process may have swept the partial file away
            _replace(target, data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace(target: Path, data: bytes) -> None:
    partial = target.with_name(f".{secrets.token_hex(6)}.partial")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file, or a filesystem without permissions
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        with suppress(OSError):  # a read-only disk refuses this even if there is no such file
            partial.unlink()


def sweep_partial_files(folder: Path) -> None:
    """Remove what a process left behind by being killed in mid-write."""
    with suppress(OSError):
        for name in filter(_PARTIAL_NAME.fullmatch, os.listdir(folder)):
            (folder / name).unlink(missing_ok=True)


def keep_copy(path: Path) -> Path:
    """Copy a file that is about to be replaced to `NAME.earlier-N`, which the library does not read."""
    names = (path.with_name(f"{path.name}.earlier-{number}") for number in count(1))
    copy = next(name for name in names if not name.exists())
    write_atomically(copy, path.read_bytes())
    return copy
