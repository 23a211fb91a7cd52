"""Brings a typed line to the form in which the program writes it. A line in that form is never changed."""

from collections.abc import Collection, Sequence

from .._text.punctuation import without_colon, without_marker, without_pause, without_stop
from .._text.words import STOPS, fold, leading_name
from .header import LIST_KEYWORDS


class Tidier:
    """A player may be called `1.` or `Ana:`, so what is punctuation depends on who plays."""

    def __init__(
        self, names: Sequence[str], seat_verbs: Collection[str], other_verbs: Collection[str]
    ) -> None:
        self.names = list(names)
        self.folded_names = [fold(name) for name in names]
        self._seat_verbs = seat_verbs
        self._other_verbs = other_verbs  # those that begin a line

    def beginning(self, words: list[str]) -> list[str]:
        """The line with a keyword, a verb or a whole name as its first word, if it has one."""
        if len(words) > 1 and words[0] in self.names and words[1] in self._seat_verbs:
            return words  # most lines, and a library has many
        first = fold(words[0])
        is_name = first in self.folded_names
        if first in LIST_KEYWORDS or (is_name and self._is_action(words[1:2])):
            return words
        if first in self._other_verbs:
            return [words[0], *without_pause(words[1:])]
        unmarked = without_marker(words)
        for reading in (words, unmarked, without_colon(unmarked)):
            seat, count = leading_name(reading, self.names)
            if count and self._is_action(action := without_pause(reading[count:])):
                return [self.names[seat], *action]
        if is_name:
            return words
        plain = without_colon(unmarked)
        seat, count = leading_name(plain, self.names)
        if count and fold(plain[0]) not in self._other_verbs:
            return [self.names[seat], *plain[count:]]
        return plain

    def ending(self, words: list[str]) -> list[str]:
        if words[-1][-1:] in STOPS and fold(words[-1]) not in self.folded_names:
            return without_stop(words)
        return words

    def _is_action(self, words: list[str]) -> bool:
        return bool(words) and fold(words[0]).rstrip(STOPS) in self._seat_verbs
