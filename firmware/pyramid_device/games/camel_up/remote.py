"""What the link may ask of Camel Up's dice, beside its actions."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...device import Device


def change_dice(device: "Device", what: bytes, _: bytes) -> bool:
    if what != b"start":
        raise ValueError
    return not device.match.play(device.match.rules.roll_start(device.dice))
