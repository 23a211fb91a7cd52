"""Small phrases for messages and listings."""

import re
from collections.abc import Sequence

from .._system.streams import COMMANDING

_UNPRINTABLE = re.compile(rf"[\t\n\r{COMMANDING}]")


def counted(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith("ch") else "s"
    return f"{count:,} {noun}{ending}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def printable(text: str) -> str:
    """Replace every control character, tabs and line ends too, for text that must keep to one line."""
    return _UNPRINTABLE.sub("?", text)


def escape(text: str) -> str:
    """Text as `rich` markup that shows it exactly, whatever comes next.

    `rich` halves backslashes only before a tag, so its own `escape` shows some doubled and drops others.
    """
    return re.sub(r"(\\+)|\[", lambda match: f"{match[1] * 2}[none][/]" if match[1] else r"\[", text)


def error_message(error: Exception) -> str:
    """A failed file operation is given as its file and its cause, without Python's error number."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
