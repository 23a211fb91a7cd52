"""Reads a file that a person typed, however their editor saved it."""

import errno
import math
import re
from pathlib import Path

from .._system.errors import InputError

MOST_BYTES = 1_000_000

_NO_SUCH_FILE = (errno.ENOENT, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG, errno.ELOOP)
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_PLAIN = re.compile(r"[^\t-\r -~]")


def decode(data: bytes) -> str:
    """The text, with every line ending in a plain line feed."""
    from charset_normalizer import from_bytes

    # The library's own choice looks for prose, and takes some short files for Chinese. Ours are mostly ASCII.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    best = min(readings, key=lambda reading: len(_NOT_PLAIN.findall(str(reading))), default=None)
    if best is None or "\0" in str(best):
        raise InputError("this is not a plain text file; save it as UTF-8 text")
    text = "".join(map(_legacy_line, data.splitlines(True))) if best.encoding == "cp1252" else str(best)
    return re.sub("\r\r?\n|[\r\x85\u2028\u2029]", "\n", text.removeprefix("\ufeff").rstrip("\x1a"))


def _legacy_line(line: bytes) -> str:
    """An older editor may have added to a UTF-8 file, whose names Windows-1252 would silently garble."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        if error.errno not in _NO_SUCH_FILE:
            raise
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"{path}: the file is over the size limit of {MOST_BYTES:,} bytes")
    return data


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return decode(data)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
