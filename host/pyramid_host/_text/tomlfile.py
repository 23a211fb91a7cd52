"""Reads a TOML file that a person typed. Every error names the file and the entry."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .._system.errors import InputError
from .textfile import read_text
from .words import MOST_LETTERS, fold, shown, unknown

_MOST_BARE_LETTERS = 100  # in a key or a number
_MOST_DOTS = 100  # outside strings and comments: `tomllib` is quadratic in the parts of a dotted key
_MOST_LISTED = 1000

# TOML's own strings and comments come first, so that nothing inside them is changed.
# A quote that is never closed takes the rest of its line, or each later one would be searched from again.
_TOKEN = re.compile(
    r"""(?P<kept>"{3}[\s\S]*?"{3,5}|'{3}[\s\S]*?'{3,5}|(?<!\\)"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\#.*)"""
    r"""|["\u201c-\u201f\u00ab](?P<curly>[^"\u201c-\u201f\u00bb\n]*)["\u201c-\u201f\u00bb]"""
    r"""|\u2018(?P<single>[^\n]*?)\u2019(?!\w)"""
    r"""|(?P<unclosed>["\u00ab\u2018].*)"""
    r"""|(?P<flag>\b(?i:true|false)\b)"""
    r"""|(?P<dash>[\u2010-\u2014\u2212])"""
    r"""|(?P<bare>\w+|\.)"""
    r"""|(?m:^```.*)|[^\S\n]|[\ufeff\u200b\u2060]"""
)


def _undo_autocorrect(token: re.Match[str]) -> str:
    """Undo what word processors, phones and chats do to quotes, spaces, minus signs and capitals."""
    match token.lastgroup:
        case "kept" | "unclosed" | "bare":
            return token[0]
        case "curly" | "single":
            return '"' + token[token.lastgroup].replace('"', '\\"') + '"'
        case "flag":
            return token[0].lower()
        case "dash":
            return "-"
    return " "


def _check_limits(path: Path, text: str) -> None:
    dots = 0
    for token in _TOKEN.finditer(text):
        dots += token["bare"] == "."
        if dots > _MOST_DOTS:
            excess = f"the file is over the limit of {_MOST_DOTS} dots outside quotes"
        elif len(token["bare"] or "") > _MOST_BARE_LETTERS:
            excess = f"a key or a number is over the limit of {_MOST_BARE_LETTERS} characters"
        else:
            continue
        line = text.count("\n", 0, token.start()) + 1
        raise InputError(f"{path}: line {line}: {excess}")


def read_toml(path: Path) -> "Entry":
    text = read_text(path)
    _check_limits(path, text)
    try:
        values = tomllib.loads(_TOKEN.sub(_undo_autocorrect, text))
    except RecursionError:
        raise InputError(f"{path}: its lists are nested too deeply") from None
    except ValueError as error:
        # Before Python 3.14, tomllib gives the line only in its message.
        place = re.search(r"line (\d+)", str(error))
        line = ": " + text.split("\n")[int(place[1]) - 1].strip()[:60] if place else ""
        raise InputError(f"{path}: this is not valid TOML: {error}{line}") from None
    return Entry(str(path), values)


class Entry:
    """One table of the file. Keys match in any letter case. A key with no default is required."""

    def __init__(self, where: str, values: dict[str, Any]) -> None:
        self.where = where
        self._values: dict[str, Any] = {}
        for spelt, value in values.items():
            key = re.sub("[- ]", "_", fold(spelt))
            if key in self._values:
                raise self.error(f"'{shown(key)}' is given twice, in different spellings")
            self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def has_text(self, key: str) -> bool:
        """Whether the key holds a text, or a list that begins with one."""
        return any(isinstance(value, str) for value in self._list(key)[:1])

    def error(self, message: object) -> InputError:
        return InputError(f"{self.where}: {message}")

    def only(self, *keys: str) -> None:
        """Refuse any other key, suggesting the nearest. Call it first, so that a typo is named as one."""
        for key in self._values:
            if key not in keys:
                raise self.error(unknown("key", key, keys))

    def text(self, key: str, default: str | None = None) -> str:
        return self._text(key, self._get(key, default)) if key in self or default is None else default

    def number(self, key: str, lowest: int, highest: int, default: int | None = None) -> int:
        return self._number(key, self._get(key, default), lowest, highest)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self._get(key, default)
        if not isinstance(value, bool):
            raise self._wrong_value(key, "true or false, without quotes", value)
        return value

    def keyword(self, key: str, known: Sequence[str], default: str) -> str:
        """One of `known`, among which true and false may stand with or without quotes."""
        word = fold(str(self._get(key, default)))
        if word not in known:
            raise self.error(unknown(f"value for '{key}':", word, known))
        return word

    def labels(self, key: str) -> list[str]:
        """A list of texts and whole numbers, all as text."""
        if wrong := [value for value in self._list(key) if type(value) not in (int, str)]:
            raise self._wrong_value(key, "a list of whole numbers or of words in quotes", wrong[0])
        return [self._text(key, str(value)) for value in self._list(key)]

    def texts(self, key: str) -> list[str]:
        """A list of texts; one alone needs no brackets, and a missing key is an empty list."""
        return [self._text(key, value) for value in self._list(key)]

    def numbers(self, key: str, lowest: int, highest: int) -> list[int]:
        return [self._number(key, value, lowest, highest) for value in self._list(key)]

    def references(self, key: str, what: str, known: Sequence[str]) -> list[str]:
        """Texts that must each be one of `known`, returned as spelt there."""
        spelt = {fold(name): name for name in known}
        for name in self.texts(key):
            if fold(name) not in spelt:
                raise self.error(unknown(f"{what} in '{key}':", name, known))
        return [spelt[fold(name)] for name in self.texts(key)]

    def entries(self, key: str) -> list["Entry"]:
        """The `[[key]]` tables, which errors name by its number and its `name`."""
        entries = []
        for number, values in enumerate(self._list(key), 1):
            if not isinstance(values, dict):
                raise self._wrong_value(key, f"a list of tables, each headed [[{key}]]", values)
            entry = Entry(f"{self.where}: {key} {number}", values)
            name = entry._values.get("name")
            if isinstance(name, str) and name.strip():
                entry.where += f" ({name.strip()[:40]!r})"
            entries.append(entry)
        return entries

    def _get(self, key: str, default: object) -> Any:
        if key not in self and default is None:
            raise self.error(f"'{key}' is missing")
        return self._values.get(key, default)

    def _list(self, key: str) -> list[Any]:
        value = self._values.get(key, [])
        if not isinstance(value, list):
            return [value]
        if len(value) > _MOST_LISTED:
            raise self.error(f"'{key}' has {len(value):,} entries, and the limit is {_MOST_LISTED:,}")
        return value

    def _text(self, key: str, value: object) -> str:
        words = " ".join(value.split()) if isinstance(value, str) else ""
        if not words or re.search("[\0-\x1f\x7f-\x9f]", words):
            raise self._wrong_value(key, "some text in quotes", value)
        if len(words) > MOST_LETTERS:
            raise self.error(f"'{key}' is over the limit of {MOST_LETTERS:,} characters")
        return words

    def _number(self, key: str, value: object, lowest: int, highest: int) -> int:
        if isinstance(value, str) and re.fullmatch(r" *[-+]?[0-9]{1,12} *", value):
            value = int(value)
        if type(value) is not int or not lowest <= value <= highest:
            bare = ", without quotes" if isinstance(value, str) else ""
            raise self._wrong_value(key, f"a whole number from {lowest} to {highest}{bare}", value)
        return value

    def _wrong_value(self, key: str, wanted: str, value: object) -> InputError:
        given = str(value).lower() if isinstance(value, bool) else repr(value)[:40]
        return self.error(f"'{key}' must be {wanted}, not {given}")
