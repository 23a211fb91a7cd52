"""The sets that the device knows: those last used, the owner's, and those that it ships with."""

from pyramid_rules.any_dice import Rules
from pyramid_rules.any_dice.describe import pack_sets, shipped_bags, unpack_sets
from pyramid_rules.any_dice.dice_set import DESCRIBE, PART, set_move
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_BITS

from ...storage import saves
from .words import USUAL_PAIR, USUAL_SIDES

_OWN = const("saves/sets")
_USED = const("saves/used")
_MOST_USED = const(4)


def usual(key: int) -> list[int]:
    return [set_move(2 if key == USUAL_PAIR else 1, USUAL_SIDES[key])]


def others() -> list[list[int]]:
    return unpack_sets(saves.read_sealed(_OWN)) + shipped_bags()


def last_used() -> list[list[int]]:
    return unpack_sets(saves.read_sealed(_USED))[:_MOST_USED]


def remember(moves: list[int]) -> None:
    before = last_used()
    if before[:1] != [moves]:
        try:
            saves.write_sealed(
                _USED, pack_sets(([moves] + [each for each in before if each != moves])[:_MOST_USED])
            )
        except OSError:  # flash is full, and the journal matters more
            pass


def tried(moves: list[int], rules: Rules) -> bool:
    """Play a set into spare rules. A good checksum does not prove that a file makes sense."""
    rules.start(0, 0, 0)
    return not any(rules.apply(move) for move in moves)


def in_use(rules: Rules) -> list[int]:
    if not rules.described():
        return [rules.chosen()]
    return (
        [DESCRIBE]
        + [PART | rules.part(at) << KIND_BITS for at in range(rules.part_count())]
        + [rules.chosen()]
    )
