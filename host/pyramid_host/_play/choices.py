"""A dealer's choices as programs get them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .._games.dealer import Dealer


@dataclass(frozen=True)
class Choice:
    label: str  # as `pyramid play` lists it
    action: str
    details: dict[str, Any] = field(hash=False)
    question: str  # what `pyramid play` asks above the list, if anything

    def __str__(self) -> str:
        return self.label


def offered(dealer: Dealer[Any, Any]) -> list[Choice]:
    question = dealer.question()
    choices = []
    for choice in dealer.choices():
        action, details = dealer.describe(choice)
        choices.append(Choice(dealer.label(choice), action, details, question))
    return choices


def find_choice(dealer: Dealer[Any, Any], choices: Sequence[Choice], answer: object) -> int | None:
    """Which of `offered(dealer)` an answer is: the choice itself, its label, or a hint's spelling of it."""
    if isinstance(answer, Choice):
        return choices.index(answer) if answer in choices else None
    if not isinstance(answer, str):
        return None
    words = [choice.label for choice in choices]
    if answer not in words:
        words = [dealer.spelling(choice) for choice in dealer.choices()]
    return words.index(answer) if answer in words else None
