"""Camel Up on the panel, and what its screens share."""

from pyramid_rules.compat import const

NAMES = const((b"RED", b"GREEN", b"BLUE", b"YELLOW", b"PURPLE", b"BLACK", b"WHITE"))
DIE_COLOURS = b"\x01\x02\x03\x04\x05\x07"  # the grey die is lit white

# The row keys after the five racers'. Each begins an entry, which takes another press.
TILE_KEY = const(5)
CARD_KEY = const(6)
PARTNER_KEY = const(7)

REAL_DIE = const(8)  # plus the colour shown: the entry that waits for a real die's number
