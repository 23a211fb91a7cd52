"""The owner's settings: one byte each, stored by position, so new ones are only ever added at the end."""

from pyramid_rules.compat import const

BRIGHTNESS = const(0)  # 0 to 4
SOUND = const(1)  # 0 off, 1 quiet, 2 loud
TUMBLE = const(2)  # 0 short, 1 normal, 2 long
LAYOUT = const(3)  # how the matrix is wired; see layout.py
COLOUR_ORDER = const(4)  # an index into layout.COLOUR_ORDERS
OLED_OFFSET = const(5)  # columns to skip: 0 for an SSD1306, 2 for an SH1106
COLOUR_BLIND = const(6)  # 1 gives rhythms to the colours that are easily confused

DEFAULTS = b"\x02\x02\x01\x00\x00\x00\x00"
HIGHEST = b"\x04\x02\x02\x1f\x05\x02\x01"
