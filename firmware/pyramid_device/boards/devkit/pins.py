"""The one pin map. The simulator, the wiring diagram and the electrical tests all read it."""

from pyramid_rules.compat import const

# By key. Every switch closes to ground against the chip's own pull-up, so a part left out reads as released.
# The row lies below GPIO 32, where one register read samples all eight slap keys at one instant.
KEY_PINS = const((4, 16, 17, 18, 19, 23, 25, 26, 14, 5, 33, 27, 32))
SHAKE_PIN = const(15)
LED_PIN = const(13)
PIEZO_PIN = const(2)
SDA_PIN = const(21)
SCL_PIN = const(22)

LED_COUNT = const(140)  # one chain: the pips first, so that the smallest build is a prefix of the full one
OLED_ADDRESS = const(0x3C)  # or the next, as a jumper on the module says
