"""What a seat may do from its phone in Camper Damper."""

from collections.abc import Iterator, Sequence

from pyramid_rules.camper_damper import rules as core
from pyramid_rules.camper_damper.rules import Rules
from pyramid_rules.game import KIND_MASK

from ..choice import Choice
from .cards import KINDS


def choices(rules: Rules, names: Sequence[str], seat: int) -> Iterator[Choice]:
    if rules.turn() != seat:
        return
    if not rules.rolled():
        yield Choice("roll", "Roll the dice", None)
        return
    moves = [0] * rules.MOST_LEGAL
    for move in moves[: rules.legal(moves)]:
        kind, robbed = KINDS[core.kind_of(move)], names[core.seat_of(move)]
        match move & KIND_MASK:
            case core.PLACE:
                yield Choice("place", f"Place a {kind} card", move, {"kind": kind})
            case core.DAMPER:
                yield Choice("damper", f"Take {robbed}'s {kind}", move, {"kind": kind, "player": robbed})
            case core.BUY:
                yield Choice("buy", f"Buy the Store's {kind}", move, {"kind": kind})
            case core.PASS:
                yield Choice("pass", "Pass", move)
