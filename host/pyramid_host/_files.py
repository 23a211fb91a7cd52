"""Writes that an interruption or a power cut cannot leave half done."""

import os
import secrets
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path


def write_atomically(path: Path, content: str | bytes) -> None:
    target = Path(os.path.realpath(path))  # write through a symbolic link instead of replacing it
    partial = target.with_name(f".{secrets.token_hex(6)}.partial")
    try:
        with partial.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file, or a filesystem without permissions
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


def keep_copy(path: Path) -> Path:
    """Copy a file that is about to be replaced to `NAME.earlier-N`, which the library does not read."""
    names = (path.with_name(f"{path.name}.earlier-{number}") for number in count(1))
    copy = next(name for name in names if not name.exists())
    write_atomically(copy, path.read_bytes())
    return copy
