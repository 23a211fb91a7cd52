"""What the link may ask of Any dice, beside its actions: to choose a set, which takes several moves."""

from pyramid_rules.any_dice import Rules

from .describe import defines_a_set, sets_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...device import Device


def change_dice(device: "Device", what: bytes, moves: bytes) -> bool:
    if what != b"set" or sets_in(moves) != [moves] or not defines_a_set(moves, Rules()):
        raise ValueError
    return bool(device.switcher.fixer().choice().use(moves))
