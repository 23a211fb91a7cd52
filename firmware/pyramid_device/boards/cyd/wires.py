"""The display's bus."""

from machine import SPI, Pin

from pyramid_rules.compat import const

from .pins import DISPLAY_CS, DISPLAY_DC, DISPLAY_MISO, DISPLAY_MOSI, DISPLAY_SCK

WRITING_HZ = const(40_000_000)


class Wires:
    def __init__(self) -> None:
        self.select = Pin(DISPLAY_CS, Pin.OUT, value=1)
        self.is_data = Pin(DISPLAY_DC, Pin.OUT, value=1)
        self.bus = SPI(1, WRITING_HZ, sck=Pin(DISPLAY_SCK), mosi=Pin(DISPLAY_MOSI), miso=Pin(DISPLAY_MISO))

    def send(self, command: bytes, data: "bytes | bytearray | memoryview") -> None:
        """The display stays selected."""
        self.select(0)
        self.is_data(0)
        self.bus.write(command)
        self.is_data(1)
        if data:
            self.bus.write(data)
