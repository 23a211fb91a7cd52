"""What the table screen says of each action in Camping with Sasquatch."""

from pyramid_rules.game import KIND_MASK
from pyramid_rules.sasquatch import rules as core

from .snapshot import GameSnapshot
from .wording import TICKS_PER_MS, UNITS, milliseconds, tally_text

LONGEST_SILENCE_S = 5.5  # the device answers nothing during a slap race


def tell(move: int, before: GameSnapshot, after: GameSnapshot) -> tuple[str | None, str] | None:
    player, number = before.players[core.seat_of(move)], core.number_of(move)
    match verb := move & KIND_MASK:
        case core.RACE:
            return player, "played a Sasquatch"
        case core.SLAP:
            return player, f"slapped in {milliseconds(number / TICKS_PER_MS)}" if number else "slapped"
        case core.TAKE:
            return player, "took the pile"
        case core.OUT:
            return player, "went out"
        case core.END:
            return None, "The deck ran out"
        case core.SETS | core.HAND:
            tally = tally_text(UNITS[verb], core.count_of(number), core.sasquatches_of(number))
            return player, f"{'collected' if verb == core.SETS else 'still held'} {tally}"
    return None
