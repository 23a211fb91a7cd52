"""Camper Damper's choices as plain values, for users' programs. docs/own-bots.md lists them."""

from pyramid_rules.camper_damper import rules as core
from pyramid_rules.game import KIND_MASK

from .cards import KINDS
from .dealer import Borrow, Choice, GameDealer, Keep, Play, PutUnder


def describe(dealer: GameDealer, choice: Choice) -> tuple[str, dict[str, object]]:
    match choice:
        case Play(move) if move & KIND_MASK == core.DAMPER:
            return "damper", {"kind": KINDS[core.kind_of(move)], "player": dealer.names[core.seat_of(move)]}
        case Play(move):
            return "buy" if move & KIND_MASK == core.BUY else "place", {"kind": KINDS[core.kind_of(move)]}
        case PutUnder(card):
            return "pass", {"card": card}
        case Borrow(lender):
            return "borrow", {"player": dealer.names[lender]}
        case Keep(card):
            return "keep", {"card": card}
