"""Tells the owner how flashing is going, and asks what only the owner knows."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from rich.progress import Progress

from .._system.console import Console


class Report:
    def __init__(self) -> None:
        self._console = Console(markup=False, soft_wrap=True)

    def say(self, line: str) -> None:
        self._console.print(line)

    def ask(self, question: str) -> bool:
        try:
            return self._console.input(f"{question} [y/N] ", markup=False).strip().lower() in ("y", "yes")
        except EOFError:
            self._console.print()
            return False

    def choose(self, question: str, choices: Mapping[str, str]) -> str | None:
        """The name of a choice, given by that or by its number. None if the input ends first."""
        self.say(question)
        answers = {name: name for name in choices}
        for number, (name, meaning) in enumerate(choices.items(), 1):
            self.say(f"  {number}  {name}: {meaning}")
            answers[str(number)] = name
        try:
            while True:
                typed = self._console.input(f"Type its number [1-{len(choices)}] ", markup=False)
                if chosen := answers.get(typed.strip().lower()):
                    return chosen
        except EOFError:
            self._console.print()
            return None

    @contextmanager
    def bar(self, title: str) -> Iterator[Callable[[float], None]]:
        """Yields a function that takes the share done, from 0 to 1."""
        if not self._console.is_interactive:  # there, a bar is printed only when it ends
            self.say(title)
            yield lambda share: None
            return
        with Progress(console=self._console, redirect_stdout=False, redirect_stderr=False) as progress:
            task = progress.add_task(title, total=1)
            yield lambda share: progress.update(task, completed=share)
