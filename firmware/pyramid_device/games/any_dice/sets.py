"""The sets that the device knows, packed: those last used, the owner's, and those that it ships with."""

from pyramid_rules.any_dice import Rules
from pyramid_rules.any_dice.dice_set import PART, set_move
from pyramid_rules.compat import const
from pyramid_rules.game import KIND_BITS

from ...storage import saves
from .describe import opening, packed, sets_in, shipped_bags
from .words import USUAL_PAIR, USUAL_SIDES

_OWN = const("saves/sets")
_USED = const("saves/used")
_MOST_USED = const(4)


def usual(key: int) -> bytes:
    return packed([set_move(2 if key == USUAL_PAIR else 1, USUAL_SIDES[key])])


def others() -> list[bytes]:
    return sets_in(saves.read_sealed(_OWN)) + shipped_bags()


def last_used() -> list[bytes]:
    return sets_in(saves.read_sealed(_USED))[:_MOST_USED]


def remember(chosen: bytes) -> None:
    latest = [chosen] + [each for each in last_used() if each != chosen]
    saves.write_if_room(_USED, b"".join(latest[:_MOST_USED]))


def in_use(rules: Rules) -> bytes:
    if not rules.described():
        return packed([rules.chosen()])
    parts = [PART | rules.part(at) << KIND_BITS for at in range(rules.part_count())]
    return packed([opening(rules.most_rolls(), rules.handful(), rules.count())] + parts + [rules.chosen()])
