"""The current budget that the LED limiter enforces and the parts list shows."""

from pyramid_rules.compat import const

from .pins import LED_COUNT

USB_MA = const(500)
# Estimates: 80 for the ESP32 with its radio off and the piezo, and 120 for the OLED with every pixel lit.
BOARD_MA = const(200)
DARK_LED_MA = const(1)
CHANNEL_MA = const(20)  # one colour of one LED at 255

# The most that all the bytes of one frame may add up to.
FRAME_SUM_LIMIT = (USB_MA - BOARD_MA - LED_COUNT * DARK_LED_MA) * 255 // CHANNEL_MA
