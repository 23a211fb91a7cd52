"""Bikepacking's choices as plain values, for users' programs. docs/own-bots.md lists them."""

from .choices import Choice
from .dealer import GameDealer


def describe(dealer: GameDealer, choice: Choice) -> tuple[str, dict[str, object]]:
    return dealer.decision.topic.name.lower(), {
        "declines": choice.declines,
        "square": choice.path[-1] if choice.path else None,
        "card": choice.card.name if choice.card else None,
        "player": choice.other.name if choice.other else None,
        "gives": [card.name for card in choice.terms.gives],
        "gets": [card.name for card in choice.terms.gets],
    }
