"""Tells the owner how flashing is going, and asks before anything is erased."""

from collections.abc import Callable, Iterator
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
