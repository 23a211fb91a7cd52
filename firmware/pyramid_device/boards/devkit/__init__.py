"""The pyramid itself: an ESP32 DevKit with switches, a chain of LEDs, an OLED and a piezo."""
