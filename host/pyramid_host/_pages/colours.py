"""The seats' colours as a screen shows them. A test holds them to the panel's, whose driver needs a board."""

_SEAT_COLOURS = (
    "#ff5000", "#00dcdc", "#ff3078", "#90ff00", "#ffffff",
    "#ff0000", "#0028ff", "#ffc800", "#00ff00", "#a000ff",
)  # fmt: skip


def seat_colour(seat: int) -> str:
    return _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]
