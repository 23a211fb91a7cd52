"""The keys, as screens know them. A board decides what each one is: a switch, or a button that it draws."""

from pyramid_rules.compat import const

ROW_KEYS = const(8)  # 0 to 7, which people know as 1 to 8
LEFT = const(8)
RIGHT = const(9)
OK = const(10)
BACK = const(11)
CAPSTONE = const(12)
SHAKE = const(13)  # no screen hears it

# How a slap race ends, if not by OK or Back.
TIMED_OUT = const(-1)
ALL_SLAPPED = const(-2)
