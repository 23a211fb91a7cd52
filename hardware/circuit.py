"""The device's circuit, built from the firmware's pin map."""

from pyramid_device.drivers import pins

from . import articles
from .netlist import BOARD, GND, V3, V5, Circuit, Component, Pin, Sheet, Signal, gpio

PANEL_SIDE = pins.MATRIX_HEIGHT
PANELS = pins.MATRIX_WIDTH // PANEL_SIDE
FACES = ("front", "right", "back", "left")

# Pins that the chip may drive while it boots: a closed switch there must not be a short circuit.
DRIVEN_AT_BOOT = frozenset({0, 5, 14, 15})
GUARD_OHMS = 1000

# The DevKit V1's two headers from the antenna down to the USB socket, component side up.
# Source: wokwi/wokwi-boards, boards/esp32-devkit-v1/board.json.
HEADERS = {
    "left": "EN VN VP D34 D35 D32 D33 D25 D26 D27 D14 D12 D13 GND VIN".split(),
    "right": "D23 D22 TX0 RX0 D21 D19 D18 D5 TX2 RX2 D4 D2 D15 GND 3V3".split(),
}
_OTHER_MARKINGS = {1: "TX0", 3: "RX0", 16: "RX2", 17: "TX2", 36: "VP", 39: "VN"}

_SHIFTER_PINS = tuple("1OE 1A 1Y 2OE 2A 2Y GND 3Y 3A 3OE 4Y 4A 4OE VCC".split())
_LED_PINS = ("5V", "DIN", "GND", "5V out", "DOUT", "GND out")


def marking(number: int) -> str:
    """What the DevKit prints beside a GPIO."""
    return _OTHER_MARKINGS.get(number, f"D{number}")


def build() -> Circuit:
    circuit = Circuit()
    last_pips = _wire_pyramid(circuit)
    circuit.sheet = Sheet.PANEL
    _wire_panel(circuit, last_pips)
    circuit.sheet = Sheet.ROW
    _wire_row(circuit)
    return circuit


def _wire_pyramid(circuit: Circuit) -> Component:
    board_pins = [gpio(number).name for number in range(40)] + [rail.name for rail in (GND, V5, V3)]
    circuit.add(BOARD, articles.DEVKIT, "ESP32 DevKit", *board_pins)
    _wire_key(circuit, "SW_CAP", "Capstone", pins.KEY_PINS[pins.CAPSTONE])
    data = _wire_shifter(circuit)

    bulk = circuit.add("C1", articles.BULK, "470 µF, where the LED wires leave", "+", "-")
    circuit.join(bulk["+"], V5)
    circuit.join(bulk["-"], GND)

    circuit.sheet = Sheet.PIPS
    strips = [
        circuit.add(f"LED{index + 1}", articles.STRIP, f"Pips, {face}", *_LED_PINS)
        for index, face in enumerate(FACES)
    ]
    circuit.join(V5, strips[0]["5V"], "RD")
    circuit.join(data, strips[0]["DIN"], "GN")
    circuit.join(GND, strips[0]["GND"], "BK")
    _chain(circuit, strips)
    return strips[-1]


def _wire_shifter(circuit: Circuit) -> Pin:
    """Lift the LED data to 5 V, and return where it comes out."""
    shifter = circuit.add("U2", articles.SHIFTER, "74AHCT125", *_SHIFTER_PINS)
    circuit.signals.append(Signal("LED data", pins.LED_PIN, shifter["1A"]))
    circuit.join(gpio(pins.LED_PIN), shifter["1A"])
    # The GPIO floats until the firmware runs, and noise on it would light the LEDs with no limiter.
    circuit.join(_through(circuit, gpio(pins.LED_PIN), 10_000), GND)
    circuit.join(shifter["VCC"], V5)
    for name in ("1OE", "2OE", "2A", "GND", "3A", "3OE", "4A", "4OE"):  # no CMOS input may float
        circuit.join(shifter[name], GND)
    bypass = circuit.add("C2", articles.BYPASS, "100 nF, beside U2", "1", "2")
    circuit.join(bypass["1"], V5)
    circuit.join(bypass["2"], GND)
    return _through(circuit, shifter["1Y"], 330)


def _wire_panel(circuit: Circuit, last_pips: Component) -> None:
    panels = [
        circuit.add(f"LED{len(FACES) + index + 1}", articles.MATRIX, "8x8 panel", *_LED_PINS)
        for index in range(PANELS)
    ]
    _chain(circuit, [last_pips, *panels])

    # On 3.3 V, because some modules pull the bus up to their own supply.
    oled = circuit.add("OLED", articles.OLED, "Pin order varies", "VCC", "GND", "SCL", "SDA")
    circuit.join(V3, oled["VCC"], "OG")
    circuit.join(GND, oled["GND"], "BK")
    for name, number, colour in (("SCL", pins.SCL_PIN, "YE"), ("SDA", pins.SDA_PIN, "BU")):
        circuit.signals.append(Signal(f"OLED {name}", number, oled[name]))
        circuit.join(gpio(number), oled[name], colour)

    piezo = circuit.add("BZ1", articles.PIEZO, "Piezo", "1", "2")
    circuit.signals.append(Signal("Piezo", pins.PIEZO_PIN, piezo["1"]))
    circuit.join(_through(circuit, gpio(pins.PIEZO_PIN), 330), piezo["1"])
    circuit.join(piezo["2"], GND)

    for label, key in (("Left", pins.LEFT), ("Right", pins.RIGHT), ("OK", pins.OK), ("Back", pins.BACK)):
        _wire_key(circuit, f"SW_{label.upper()}", label, pins.KEY_PINS[key])

    shake = circuit.add("SW_SHAKE", articles.SHAKE, "Shake switch", "1", "2")
    circuit.signals.append(Signal("Shake", pins.SHAKE_PIN, shake["1"], is_input=True))
    circuit.join(_guarded(circuit, pins.SHAKE_PIN), shake["1"])
    circuit.join(shake["2"], GND)


def _wire_row(circuit: Circuit) -> None:
    for seat, number in enumerate(pins.KEY_PINS[: pins.ROW_KEYS], 1):
        line = _wire_key(circuit, f"SW{seat}", f"Key {seat}", number, corded=True)
        # The chip's own 45 kΩ is too weak to hold two metres of cord quiet.
        circuit.join(_through(circuit, line, 10_000), V3)
        socket = circuit.add(f"J{seat}", articles.SOCKET, f"Socket {seat}", "tip", "sleeve")
        circuit.join(line, socket["tip"], "VT")
        circuit.join(GND, socket["sleeve"])

        pad = circuit.add(f"PJ{seat}", articles.SOCKET, f"Pad {seat} socket", "tip", "sleeve")
        switch = circuit.add(f"PSW{seat}", articles.SWITCH, f"Pad {seat}", "1", "2")
        for contact, leg, colour in (("tip", "1", "WH"), ("sleeve", "2", "BK")):
            circuit.join(socket[contact], pad[contact], colour)
            circuit.join(pad[contact], switch[leg])


def _wire_key(circuit: Circuit, name: str, label: str, number: int, corded: bool = False) -> Pin:
    """Return the key's line on the main board, beyond any resistor."""
    switch = circuit.add(name, articles.SWITCH, label, "1", "2")
    circuit.signals.append(Signal(label, number, switch["1"], is_input=True))
    line = _guarded(circuit, number, corded)
    circuit.join(line, switch["1"], "GY")
    circuit.join(switch["2"], GND)
    return line


def _guarded(circuit: Circuit, number: int, corded: bool = False) -> Pin:
    """A cord brings static from people's hands, so it gets the same resistor as a pin driven at boot."""
    if corded or number in DRIVEN_AT_BOOT:
        return _through(circuit, gpio(number), GUARD_OHMS)
    return gpio(number)


def _through(circuit: Circuit, start: Pin, ohms: int) -> Pin:
    """Hang the next resistor on a pin, and return its free end."""
    count = sum(name[0] == "R" and name[1:].isdigit() for name in circuit.components)
    resistor = circuit.add(
        f"R{count + 1}", articles.resistor(ohms), articles.ohms_text(ohms), "1", "2", ohms=ohms
    )
    circuit.join(start, resistor["1"])
    return resistor["2"]


def _chain(circuit: Circuit, modules: list[Component]) -> None:
    for before, after in zip(modules, modules[1:], strict=False):
        circuit.join(before["5V out"], after["5V"], "RD")
        circuit.join(before["DOUT"], after["DIN"], "GN")
        circuit.join(before["GND out"], after["GND"], "BK")
