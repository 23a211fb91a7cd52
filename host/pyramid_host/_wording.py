"""Small phrases for messages and listings."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith("ch") else "s"
    return f"{count:,} {noun}{ending}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def printable(text: str) -> str:
    """Text from a file's name or a device, with nothing in it that a terminal would obey."""
    return "".join("?" if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text)


def trouble(error: Exception) -> str:
    """An error in words: for a failed file operation, the file and the cause without Python's number."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
