"""Small phrases for messages and listings."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith("ch") else "s"
    return f"{count:,} {noun}{ending}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def printable(text: str) -> str:
    """Replace control characters, so that a file's name or a device's text cannot command the terminal."""
    return "".join("?" if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text)


def error_message(error: Exception) -> str:
    """A failed file operation is given as its file and its cause, without Python's error number."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
