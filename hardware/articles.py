"""Everything that has to be bought. Prices are rough estimates, not quotes."""

from .netlist import Article

DEVKIT = Article("ESP32 DevKit V1, 30 pins, ESP32-WROOM-32 module", 6.00, "Not WROVER, S2, S3 or C3")
SHIFTER = Article(
    "74AHCT125 level shifter, DIP-14 (SN74AHCT125N)", 1.00, "74HCT125 will do; 74HC125 will not"
)
STRIP = Article(
    "WS2812B strip, 5 V, 60 LEDs/m, 10 mm wide: piece of 3 LEDs", 0.40, "Uncoated (IP30), not RGBW"
)
MATRIX = Article(
    "WS2812B 8x8 rigid panel, 65 mm square (CJMCU-64)", 4.00, "Two alike; not the flexible 80 mm kind"
)
OLED = Article("128x64 I2C OLED, 4 pins, 1.3 or 0.96 inch", 4.00, "SSD1306 or SH1106, at address 0x3C")
SWITCH = Article("MX-style key switch, plate mount", 0.35, "Any feel, but the same in every slap pad")
PIEZO = Article("Passive piezo sounder, 12 mm (TDK PS1240P02BT)", 0.70, "Not an active buzzer")
SHAKE = Article(
    "Spring vibration switch (SW-18010P)", 0.30, "Optional; not a tilt switch, which rests closed"
)
SOCKET = Article("3.5 mm mono socket, 6 mm bush, with nut (PJ-301M)", 0.40, "Leave its switch contact free")
BULK = Article("Electrolytic capacitor, 470 µF, 10 V or more", 0.30, "At most 8 mm wide and 16 mm tall")
BYPASS = Article("Ceramic capacitor, 100 nF", 0.05)

CORD = Article("3.5 mm plug-to-plug audio lead, 1 to 2 m", 1.20, "Mono or stereo")
PERFBOARD = Article("Perfboard, 70 x 90 mm, 2.54 mm pitch", 1.00)
HEADER = Article("Female header, 1 x 15, 2.54 mm pitch", 0.25, "For the DevKit")
DIP_SOCKET = Article("DIP-14 socket", 0.15)
WIRE = Article("Stranded wire, 26 AWG, 1 m", 0.25, "Red, black and a few other colours")
USB_CABLE = Article("USB data cable to fit the DevKit", 2.50, "Some cables only charge")
SCREW = Article("Self-tapping pan head screw, 3 x 8 mm", 0.04)
WASHER = Article("Washer, M3, 7 mm", 0.02, "They clamp the main board's edges")
FOOT = Article("Stick-on rubber foot, 8 mm, 3 mm tall", 0.05)
FOAM = Article("Foam tape, 3 mm thick: 20 mm square", 0.10, "Behind the OLED")
FILAMENT = Article("PLA or PETG, 100 g", 2.00, "Colours are in the table of printed parts")


def ohms_text(ohms: int) -> str:
    return f"{ohms // 1000} kΩ" if ohms % 1000 == 0 else f"{ohms} Ω"


def resistor(ohms: int) -> Article:
    return Article(f"Resistor, {ohms_text(ohms)}, 0.25 W", 0.03)
