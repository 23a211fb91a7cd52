"""The names that people type to join."""

import re
import unicodedata

from .._text.words import add_name, fold
from .messages import Refused

MOST_NAME_LETTERS = 40

# These leave no mark of their own, though some scripts and emoji need them.
_FILLERS = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")  # which would turn the rest of a line round


def name_key(name: str) -> str:
    """The same for names that read the same."""
    return fold("".join(each for each in _FILLERS.sub("", name) if unicodedata.category(each) != "Cf"))


def clean_name(typed: str) -> str:
    """Raises Refused or InputError."""
    names: list[str] = []
    if not name_key(typed):
        raise Refused("Type a name.")
    add_name(names, _REORDERING.sub("", typed).strip())
    if len(names[0]) > MOST_NAME_LETTERS:
        raise Refused(f"A name has at most {MOST_NAME_LETTERS} characters.")
    return names[0]
