"""Takes off what people add to a line from habit: a list's number, a colon and a full stop."""

import re

from .words import STOPS, Quoted

_MARKER = re.compile(r"(?:\(?[0-9]{1,6}[.):]?|[-*>\u2022\u2013\u2014])\Z|[0-9]{1,6}[.)](?=[^\W\d])")
_PAUSES = (":", "-", "\u2013", "\u2014")


def is_fence(words: list[str]) -> bool:
    """Whether this is the line that a chat or a web page puts above and below a file's text."""
    return len(words) == 1 and words[0].startswith("```")


def without_marker(words: list[str]) -> list[str]:
    """As in `1. Ana roll red 2` or `- tap ok`."""
    marker = None if isinstance(words[0], Quoted) else _MARKER.match(words[0])
    if not marker:
        return words
    return [*filter(None, [words[0][marker.end() :]]), *words[1:]] or words


def without_colon(words: list[str]) -> list[str]:
    """As in `game: camel-up` or `Ana:roll red 2`."""
    if isinstance(words[0], Quoted):
        return [words[0], *filter(None, (word.removeprefix(":") for word in words[1:2])), *words[2:]]
    first, _, glued = words[0].partition(":")
    if not first:
        return words
    return [first, *without_pause([*filter(None, [glued]), *words[1:]])]


def without_pause(words: list[str]) -> list[str]:
    """For the words after a line's first, as in `Ana - roll red 2`."""
    return words[1:] if len(words) > 1 and words[0] in _PAUSES and not isinstance(words[0], Quoted) else words


def without_stop(words: list[str]) -> list[str]:
    if isinstance(words[-1], Quoted):
        return words
    return [*words[:-1], *filter(None, [words[-1].rstrip(STOPS)])] or words
