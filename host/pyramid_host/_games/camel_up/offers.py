"""Camel Up's choices as plain values, for users' programs. docs/own-bots.md lists them."""

from pyramid_rules.camel_up.rules import CARD, PARTNER, TICKET, TILE, move_number, move_who
from pyramid_rules.game import KIND_MASK

from .analysis.hints import spelling
from .dealer import GameDealer
from .position import COLOURS, PILES


def describe(dealer: GameDealer, choice: int) -> tuple[str, dict[str, object]]:
    kind, who, number = choice & KIND_MASK, move_who(choice), move_number(choice)
    if kind == TICKET:
        return "ticket", {"colour": COLOURS[who], "value": dealer.rules.ticket(who)}
    if kind == TILE:
        return "tile", {"space": number, "cheers": bool(who)}
    if kind == CARD:
        return PILES[number], {"colour": COLOURS[who]}
    return ("partner", {"player": dealer.names[who]}) if kind == PARTNER else ("roll", {})


def spell(dealer: GameDealer, choice: int) -> str:
    return spelling(dealer.rules, dealer.names, choice)
