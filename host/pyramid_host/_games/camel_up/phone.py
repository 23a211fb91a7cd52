"""What a seat may do from its phone in Camel Up."""

from collections.abc import Iterator, Sequence

from pyramid_rules.camel_up import bets
from pyramid_rules.camel_up import rules as core
from pyramid_rules.camel_up.rules import Rules, move_number, move_who
from pyramid_rules.game import KIND_MASK

from ..._text.phrases import counted
from ..choice import ROLL, Choice
from .position import COLOURS, PILES
from .snapshot import FinishCard, take


def choices(rules: Rules, names: Sequence[str], seat: int) -> Iterator[Choice]:
    if rules.phase() == core.REVEALING:
        asked = next(card for card in take(rules, names, None).finish_cards if card.paid is None)
        if asked.owner != names[seat]:
            return
    elif rules.turn() != seat:
        return
    elif rules.phase() == core.SETTING:
        yield Choice("roll", "Roll for the start", None)
    else:
        yield ROLL
    moves = [0] * rules.MOST_LEGAL
    for move in sorted(moves[: rules.legal(moves)], key=lambda move: (move & KIND_MASK, move_number(move))):
        if choice := _choice(rules, names, move):
            yield choice


def _choice(rules: Rules, names: Sequence[str], move: int) -> Choice | None:
    who, number = move_who(move), move_number(move)
    match move & KIND_MASK:
        case core.TICKET:
            colour, value = COLOURS[who], rules.ticket(who)
            return Choice(
                "ticket", f"Take the {colour} {value} ticket", move, {"colour": colour, "value": value}
            )
        case core.TILE:
            label = f"{'Cheer' if who else 'Boo'} on space {number}"
            return Choice("tile", label, move, {"space": number, "side": "-+"[who]})
        case core.CARD if who != bets.FACE_DOWN:
            colour, pile = COLOURS[who], PILES[number]
            return Choice("card", f"Lay {colour} on the {pile} pile", move, {"colour": colour, "pile": pile})
        case core.PARTNER:
            return Choice("partner", f"Partner with {names[who]}", move, {"player": names[who]})
        case core.REVEAL:
            return Choice("reveal", f"My card is {COLOURS[who]}", move, {"colour": COLOURS[who]})
    return None


def has_secrets(rules: Rules, names: Sequence[str], seat: int) -> bool:
    return any(card.colour for card in _face_down(rules, names, seat))


def reminder(rules: Rules, names: Sequence[str], seat: int) -> str:
    """The pyramid is not told a cardboard card's colour, so only its player can keep from laying it twice."""
    by_hand = sum(card.colour is None for card in _face_down(rules, names, seat))
    if not by_hand or rules.phase() != core.RACING or not rules.cards_left(seat):
        return ""
    return f"You laid {counted(by_hand, 'finish card')} by hand. Don't lay the same colour here."


def _face_down(rules: Rules, names: Sequence[str], seat: int) -> list[FinishCard]:
    cards = take(rules, names, seat).finish_cards
    return [card for card in cards if card.owner == names[seat] and card.paid is None]
