"""What the table screen says of each action in Camper Damper."""

from pyramid_rules.camper_damper import rules as core
from pyramid_rules.game import KIND_MASK

from ..._text.phrases import listed
from .cards import KINDS
from .snapshot import GameSnapshot


def tell(move: int, before: GameSnapshot, after: GameSnapshot) -> tuple[str | None, str] | None:
    kind = core.kind_of(move)
    match move & KIND_MASK:
        case core.ROLL:
            return None, "Everyone needs " + listed([f"{each.need} {each.kind}" for each in after.supplies])
        case core.PLACE:
            return before.turn, f"placed a {KINDS[kind]} card"
        case core.DAMPER:
            return before.turn, f"took {before.players[core.seat_of(move)]}'s {KINDS[kind]} with a Damper"
        case core.BUY:
            return before.turn, f"bought the Store's {KINDS[kind]}"
        case core.PASS:
            return before.turn, "passed"
    return None
