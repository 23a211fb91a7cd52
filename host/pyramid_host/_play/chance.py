"""A generator whose undone draws come out again, so that nobody can fish for a die or a card."""

from collections.abc import Iterator, MutableSequence
from contextlib import contextmanager
from random import Random
from typing import Any

Draw = tuple[int, int, int]  # the range's start and stop, and the number that came out


class Chance(Random):
    """It gives what `Random` gives, until it is handed draws that are `due`.

    Bots think with the same stream, so after an undo the stream alone would bring other dice.
    """

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.drawn: list[Draw] = []
        self.due: list[Draw] = []
        self._dealing = False

    @contextmanager
    def dealing(self) -> Iterator[None]:
        """What is drawn meanwhile is the game's own luck, and no bot's thinking."""
        self._dealing = True
        try:
            yield
        finally:
            self._dealing = False

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        number = super().randrange(start, stop, step)  # always, so that the same answers give the same game
        if self._dealing:
            span = (0, start) if stop is None else (start, stop)
            if due := next((draw for draw in self.due if draw[:2] == span), None):
                self.due.remove(due)
                number = due[2]
            self.drawn.append((*span, number))
        return number

    # `Random` draws for these three as they do here, but need not go through `randrange`.

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Any) -> Any:
        return seq[self.randrange(len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self.randrange(last + 1)
            x[last], x[other] = x[other], x[last]
