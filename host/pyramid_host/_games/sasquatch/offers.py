"""Sasquatch's choices as plain values, for users' programs. docs/own-bots.md lists them."""

from .choices import Act, Choice
from .dealer import GameDealer


def describe(dealer: GameDealer, choice: Choice) -> tuple[str, dict[str, object]]:
    action = choice.act.name.lower()
    if choice.card:
        return action, {"category": choice.card.category, "picture": choice.card.picture}
    return action, {"player": dealer.names[choice.seat]} if choice.act in (Act.GIVE, Act.CATCH) else {}
