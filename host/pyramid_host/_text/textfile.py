"""Reads a file that a person typed, however their editor saved it."""

import codecs
import errno
import re
from pathlib import Path

from .._system.errors import InputError

MOST_BYTES = 1_000_000

_NO_SUCH_FILE = (errno.ENOENT, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG, errno.ELOOP)
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) * 8 > len(data):  # UTF-16 with no mark: the zeros are the high bytes of Latin letters
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return None


def _decode_line(line: bytes) -> str:
    """Each line may have its own encoding, since a second editor may have added to the file."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252")


def decode(data: bytes) -> str:
    """The text, with every line ending in a plain line feed."""
    encoding = _wide_encoding(data)
    try:
        if encoding:
            text = data.decode(encoding)
        else:
            text = "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError("this is not a plain text file; save it as UTF-8 text")
    return re.sub("\r\r?\n|[\r\x85\u2028\u2029]", "\n", text.rstrip("\x1a"))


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
