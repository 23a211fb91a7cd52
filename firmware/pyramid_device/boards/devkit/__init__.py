"""The pyramid itself: an ESP32 DevKit with switches, a chain of LEDs, an OLED and a piezo."""


def power_on() -> None:
    """LEDs keep their colours through a reset, and could brown out the port."""
    from .leds import Leds  # only here, since the host reads this folder's pin map and has no `machine`
    from .pins import LED_COUNT

    Leds(bytearray(LED_COUNT), bytearray(LED_COUNT)).show(0)
