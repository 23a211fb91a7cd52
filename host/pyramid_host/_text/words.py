"""A typed line as words and names, and errors that suggest what was meant."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from .._system.errors import InputError

MOST_LETTERS = 1000  # in a word or a name

APOSTROPHES = "'\u2018\u2019"
STOPS = ".!;\u3002"
QUOTES = '"\u201c\u201d\u201e\u201f\u00ab\u00bb'
# Spaces of no width, and the direction marks that phones put around pasted words.
_INVISIBLE = "\ufeff\u180e\u200b\u2060\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
_BREAKS = rf"\s#{QUOTES}{_INVISIBLE}"
_TOKEN = re.compile(rf"[{QUOTES}]((?:\\.|[^{QUOTES}])*)([{QUOTES}]?)|#.*|([^{_BREAKS}]+)")
_ALIKE = str.maketrans(
    {
        **dict.fromkeys(_INVISIBLE, " "),
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
        **dict.fromkeys("\u2018\u2019", "'"),
        "\u0131": "i",  # a dotless i comes back from capitals with a dot
    }
)


@lru_cache(maxsize=1024)  # a library repeats the same few words
def fold(word: str) -> str:
    """The form in which words and names are compared."""
    # Normalising is quadratic in a run of accents, and a longer word is no name and no keyword.
    if not word.isascii() and len(word) <= MOST_LETTERS:
        word = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", word).casefold())
        word = word.translate(_ALIKE).replace("i\u0307", "i")
    return " ".join(word.lower().split())


def check_length(text: str, what: str) -> None:
    if len(text) > MOST_LETTERS:
        raise InputError(
            f"the {what} '{shown(text[:12])}...' is over the limit of {MOST_LETTERS:,} characters"
        )


class Quoted(str):
    """A word that stood in quotes, and so is meant exactly as it is."""


def tokens(line: str) -> list[str]:
    """The words before any comment, with their commas."""
    words: list[str] = []
    for match in _TOKEN.finditer(line):
        quoted, closing, bare = match.groups()
        if quoted is not None and not closing:
            raise InputError("a quote is opened and never closed")
        if quoted is not None:
            words.append(Quoted(re.sub(rf"\\([\\{QUOTES}])", r"\1", quoted)))
        elif bare:
            words.append(bare)
    check_length(max(words, key=len, default=""), "word")
    return words


def split(line: str) -> list[str]:
    """The words of a line. A comma after one is only a separator, as in `roll red, 2`."""
    if line.isascii() and '"' not in line and "," not in line and len(line) <= MOST_LETTERS:
        return line.partition("#")[0].split()
    words = (token if isinstance(token, Quoted) else token.rstrip(",") for token in tokens(line))
    return [word for word in words if word or isinstance(word, Quoted)]


def quote(name: str) -> str:
    """A name as one word of a record."""
    return in_quotes(name) if re.search(f"[{_BREAKS}]|,$", name) else name


def in_quotes(text: str) -> str:
    return '"' + re.sub(rf"([\\{QUOTES}])", r"\\\1", text) + '"'


def tidy_text(text: str, what: str, most_letters: int) -> str:
    """As it looks, however it was saved."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not fold(text):
        raise InputError(f"a {what} cannot be empty")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise InputError(f"the {what} '{shown(text)}' holds a control character")
    if len(text) > most_letters:
        raise InputError(f"the {what} '{shown(text)}' is over the limit of {most_letters} letters")
    return text


def add_name(names: list[str], name: str) -> None:
    """Append a player's name, unless it is empty, unprintable or already taken."""
    check_length(name, "name")
    if not fold(name):
        raise InputError("a player's name cannot be empty")
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name.replace("\t", " ")):
        raise InputError(f"the name '{shown(name)}' holds a control character")
    if fold(name) in map(fold, names):
        raise InputError(f"two players are named '{shown(name)}'")
    names.append(" ".join(unicodedata.normalize("NFC", name).split()))  # as it looks, however it was saved


def leading_name(words: Sequence[str], names: Sequence[str]) -> tuple[int, int]:
    """Which name the words begin with, quotes and punctuation aside, and how many words it takes, or 0."""
    fits = [
        (index, count)
        for index, name in enumerate(names)
        for count in {1, len(name.split())}
        if count <= len(words) and _bare(name) == _bare(" ".join(words[:count])) != ""
    ]
    most = max((count for _, count in fits), default=0)
    longest = [fit for fit in fits if fit[1] == most]
    return longest[0] if len(longest) == 1 else (0, 0)


def _bare(name: str) -> str:
    return fold(name).strip(f"':{STOPS}")


def unknown(what: str, word: str, known: Iterable[str], also: Iterable[str] = ()) -> InputError:
    """An error that suggests the closest of `known` and `also`, or else lists `known`."""
    options = list(known)
    spelt = {fold(option[:40]): option for option in (*also, *options)}
    close = difflib.get_close_matches(fold(word[:40]), spelt, n=1)
    hint = f"did you mean '{spelt[close[0]]}'?" if close else f"expected one of: {', '.join(options)}"
    return InputError(f"unknown {what} '{shown(word)}'" + (f"; {hint}" if close or options else ""))


def shown(word: str) -> str:
    """A typed word, made short and safe enough for a message."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in word[:40])


class Words:
    """A cursor over a line's words. Each reader raises InputError, naming what it expected."""

    def __init__(self, words: Sequence[str]) -> None:
        self._left = list(reversed(words))

    def __bool__(self) -> bool:
        return bool(self._left)

    def peek(self) -> str:
        """The next word folded, or nothing at the end of the line."""
        return fold(self._left[-1]) if self._left else ""

    def take(self, what: str) -> str:
        if not self._left:
            raise InputError(f"the line ends where the {what} should be")
        return self._left.pop()

    def rest(self) -> list[str]:
        words, self._left = self._left[::-1], []
        return words

    def choice(self, what: str, options: Sequence[str]) -> int:
        word = self.take(what)
        folded = fold(word)
        if folded in options:
            return options.index(folded)
        for index, option in enumerate(options):
            if fold(option) == folded:
                return index
        raise unknown(what, word, options)

    def name(self, what: str, names: Sequence[str]) -> int:
        """Like `choice`, but a name with spaces needs no quotes."""
        if self._left and self._left[-1] in names:
            return names.index(self._left.pop())
        if self.peek() not in map(fold, names):
            index, count = leading_name(self._left[: -MOST_LETTERS - 1 : -1], names)
            if count:
                del self._left[-count:]
                return index
        return self.choice(what, names)

    def skip(self, *fillers: str) -> None:
        if self.peek() in fillers:
            self._left.pop()

    def number(self, what: str, lowest: int, highest: int, rule: str = "") -> int:
        word = fold(self.take(what))
        if "," in word and re.fullmatch(r"[0-9](,[0-9])+", word):  # dice, as in 2,1,3
            word, *others = word.split(",")
            self._left += reversed(others)
        if not re.fullmatch(r"[-+]?[0-9]{1,12}", word) or not lowest <= int(word) <= highest:
            cited = f" ({rule})" if rule else ""
            raise InputError(
                f"the {what} must be a number from {lowest} to {highest}, not '{shown(word)}'{cited}"
            )
        return int(word)

    def finish(self) -> None:
        if self._left:
            raise InputError(f"unexpected '{shown(self._left[-1])}' at the end of the line")
