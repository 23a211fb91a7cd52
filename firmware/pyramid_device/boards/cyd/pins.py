"""The one pin map, and the display's size. The simulator reads it too."""

from pyramid_rules.compat import const

DISPLAY_SCK = const(14)
DISPLAY_MOSI = const(13)
DISPLAY_MISO = const(12)
DISPLAY_CS = const(15)
DISPLAY_DC = const(2)  # low for a command
BACKLIGHT_PIN = const(21)

TOUCH_SCK = const(25)
TOUCH_MOSI = const(32)
TOUCH_MISO = const(39)
TOUCH_CS = const(33)
TOUCH_IRQ = const(36)  # low while touched

SPEAKER_PIN = const(26)
BOOT_PIN = const(0)
BUTTON_PIN = const(27)  # on the socket CN1, for a real button to ground
LAMP_PINS = const((4, 16, 17))  # red, green and blue, on the back. Low is on

WIDTH = const(240)
HEIGHT = const(320)
