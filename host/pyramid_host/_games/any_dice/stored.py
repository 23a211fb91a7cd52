"""An owner's sets as the device stores them."""

from collections.abc import Sequence

from pyramid_device.games.any_dice.describe import defines_a_set, packed, sets_in
from pyramid_device.link.protocol import MOST_SEALED_BYTES
from pyramid_rules.any_dice import Rules

from ..._system.errors import InputError
from .sets import DiceSet, moves_of, set_in

MOST_SETS = 24  # which is five pages of the panel's menu


def block_of(sets: Sequence[DiceSet]) -> bytes:
    if len(sets) > MOST_SETS:
        raise InputError(f"the device holds {MOST_SETS} sets, not {len(sets)}")
    block = b"".join(packed(moves_of(each)) for each in sets)
    if len(block) + 2 > MOST_SEALED_BYTES:
        raise InputError(
            f"together these sets take {len(block):,} bytes of the device's {MOST_SEALED_BYTES:,}"
        )
    return block


def sets_of(block: bytes) -> list[DiceSet]:
    """Like the device, this passes over any that the rules refuse."""
    rules = Rules()
    return [found for each in sets_in(block) if defines_a_set(each, rules) and (found := set_in(rules))]
