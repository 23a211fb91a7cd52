"""The `rich` console for all coloured output."""

from typing import Any

from rich import console
from rich.text import Text

from .streams import harmless


class Console(console.Console):
    """It writes its own escape codes past the guard of `streams.py`, so it guards each string itself."""

    def __init__(self, **options: Any) -> None:
        super().__init__(highlight=False, emoji=False, **options)

    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(harmless(text), **options)
