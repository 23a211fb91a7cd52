"""What the table screen says of Camel Up: each action, with no card's colour, and the odds."""

from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import Rules, move_number, move_who
from pyramid_rules.game import KIND_MASK

from .analysis.chances import leg_odds
from .position import COLOURS, PILES, Position, parse_position
from .snapshot import GameSnapshot


def tell(move: int, before: GameSnapshot, after: GameSnapshot) -> tuple[str | None, str] | None:
    who, number = move_who(move), move_number(move)
    player = before.turn
    if before.phase == "setting" and after.phase == "racing":
        return None, "The camels are on the start"
    if roll := after.last_roll:
        return player, f"rolled {roll.face.colour} {roll.face.steps}"
    match move & KIND_MASK:
        case core.TICKET:
            value = next(ticket.value for ticket in before.tickets_left if ticket.colour == COLOURS[who])
            return player, f"took the {COLOURS[who]} {value} ticket"
        case core.TILE:
            return player, f"put a {'cheering' if who else 'booing'} tile on {number}"
        case core.CARD:
            return player, f"laid a card on the {PILES[number]} pile"
        case core.PARTNER:
            return player, f"partnered with {before.players[who]}"
        case core.REVEAL:
            card = next(card for card in before.finish_cards if card.paid is None)
            return card.owner, f"turned up {COLOURS[who]} on the {card.pile} pile"
    return None


def odds_question(rules: Rules) -> str | None:
    """All that the odds depend on, or None if the game shows none now."""
    racing = rules.level() != core.PYRAMID and rules.phase() == core.RACING
    return str(Position.of(rules)) if racing and rules.odds_allowed() else None


def odds(question: str) -> dict[str, dict[str, float]]:
    leg = leg_odds(parse_position(question))
    places = {"first": leg.first, "second": leg.second, "last": leg.last}
    return {place: dict(zip(COLOURS, map(float, row), strict=False)) for place, row in places.items()}
