"""Everything that has to be bought. Prices are rough estimates, not quotes."""

from .netlist import Article

DEVKIT = Article(
    "ESP32 DevKit V1, 30 pins, ESP32-WROOM-32 module", 6.00, "Rows 25.4 mm apart; not WROVER, S2, S3 or C3"
)
STRIP = Article(
    "WS2812B strip, 5 V, 60 LEDs/m, 10 mm wide: piece of 3 LEDs", 0.40, "Uncoated (IP30), not RGBW"
)
MATRIX = Article(
    "WS2812B 8x8 rigid panel, 65 mm square (CJMCU-64)", 4.00, "Two alike; not the flexible 80 mm kind"
)
OLED = Article(
    "2.42 inch 128x64 I2C OLED, 4 pins (SSD1309)", 12.00, "At most 72 x 44 mm; not the 7-pin SPI kind"
)
SWITCH = Article("MX-style key switch, 3 or 5 pins", 0.35, "Any feel, but the same in every slap pad")
PIEZO = Article("Passive piezo sounder, 12 mm (TDK PS1240P02BT)", 0.70, "Not an active buzzer")
SHAKE = Article(
    "Spring vibration switch (SW-18010P)", 0.30, "Optional; not a tilt switch, which rests closed"
)
PAD_SOCKET = Article(
    "3.5 mm mono socket, 6 mm bush, with nut (PJ-301M)", 0.40, "Leave its switch contact free"
)

# The circuit board's small parts.
SHIFTER = Article(
    "Level shifter, SOT-23-5", 0.40, part_number="SN74LV1T34DBVR", lcsc="C100024", volts=(1.65, 5.5)
)
BULK = Article(
    "Electrolytic capacitor, 470 µF, 10 V, SMD 8 x 10 mm", 0.30, part_number="EEE-FK1A471P", lcsc="C178530"
)
BYPASS = Article(
    "Ceramic capacitor, 100 nF, 16 V or more, X7R, 0805", 0.02, part_number="CC0805KRX7R9BB104", lcsc="C49678"
)
RESET_DELAY = Article(
    "Ceramic capacitor, 2.2 µF, 16 V or more, X5R or X7R, 0805",
    0.03,
    part_number="CL21A225KBQNNNE",
    lcsc="C377773",
)
SOCKET = Article("3.5 mm stereo socket, SMD", 0.90, part_number="SJ-3523-SMT-TR")
_RESISTORS = {
    330: ("0805W8F3300T5E", "C17630"),
    1000: ("0805W8F1001T5E", "C17513"),
    3300: ("0805W8F3301T5E", "C26010"),
    10_000: ("0805W8F1002T5E", "C17414"),
}
_CONNECTORS = {3: "C265101", 4: "C265102", 6: "C265405"}

# The same for perfboard.
SHIFTER_ON_ADAPTER = Article(
    "Level shifter (SN74LV1T34DBVR), with a SOT-23 adapter and its pins",
    1.00,
    "The adapter brings its legs to 2.54 mm",
    volts=SHIFTER.volts,
)
LEADED_BULK = Article(
    "Electrolytic capacitor, 470 µF, 10 V or more, with leads", 0.30, "At most 8 mm wide and 16 mm tall"
)
LEADED_BYPASS = Article("Ceramic capacitor, 100 nF, with leads", 0.05)
LEADED_RESET_DELAY = Article("Ceramic capacitor, 2.2 µF, with leads", 0.10)

# The first try.
BREADBOARD = Article("Breadboard, 400 holes", 2.00)
JUMPER = Article("Jumper wire, pin to pin", 0.05)
BUTTON = Article("Push button, 6 mm, for a breadboard", 0.10)
WIRED_STRIP = Article(
    "WS2812B strip, 5 V, with a lead fitted at its DIN end", 4.00, "Cut it after the twelfth LED"
)

CIRCUIT_BOARD = Article("The circuit board: the smallest order, usually five", 15.00, "Without postage")
ASSEMBLY = Article("The factory's fee for placing the small parts", 25.00, "Or solder them yourself")
PYRAMID_LEAD = Article("JST PH lead, 6 pins to bare ends, 30 cm", 0.50)
MATRIX_LEAD = Article("JST PH lead, 3 pins to bare ends, 20 cm", 0.30)
OLED_LEAD = Article("JST PH lead, 4 pins to single 2.54 mm sockets, 20 cm", 1.50)
CORD = Article("3.5 mm plug-to-plug audio lead, 1 to 2 m", 1.20, "Mono or stereo")
PERFBOARD = Article("Perfboard, 70 x 90 mm, 2.54 mm pitch", 1.00)
HEADER = Article("Female header, 1 x 15, 2.54 mm pitch, 8.5 mm tall", 0.25, "For the DevKit")
WIRE = Article("Stranded wire, 26 AWG, 1 m", 0.25, "Red, black and another colour")
USB_CABLE = Article("USB data cable to fit the DevKit", 2.50, "Some only charge; for USB-C, take A-to-C")
SCREW = Article("Self-tapping pan head screw, 3 x 8 mm", 0.04)
WASHER = Article("Washer, M3, 7 mm", 0.02, "They clamp the perfboard's edges")
FOOT = Article("Stick-on rubber foot, 8 mm, 3 mm tall", 0.05)
FOAM = Article("Foam tape, 3 mm thick: 30 mm square", 0.10, "Behind the OLED")
FILAMENT = Article("PLA or PETG, 10 g", 0.20, "Colours are in the table of printed parts")


def ohms_text(ohms: int) -> str:
    return f"{ohms / 1000:g} kΩ" if ohms >= 1000 else f"{ohms} Ω"


def resistor(ohms: int, leaded: bool = False) -> Article:
    if leaded:
        return Article(f"Resistor, {ohms_text(ohms)}, 0.25 W, with leads", 0.03)
    part_number, lcsc = _RESISTORS.get(ohms, ("", ""))
    return Article(f"Resistor, {ohms_text(ohms)}, 0805", 0.01, part_number=part_number, lcsc=lcsc)


def connector(pins: int) -> Article:
    return Article(
        f"JST PH socket, {pins} pins, SMD, side entry",
        0.50,
        part_number=f"S{pins}B-PH-SM4-TB",
        lcsc=_CONNECTORS.get(pins, ""),
    )
