"""The circuit of each build, made from the firmware's pin map. The circuit board is made from `full`."""

from pyramid_device.boards.devkit import pins
from pyramid_device.ui.keys import BACK, CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS
from pyramid_device.ui.lights import MATRIX_HEIGHT, MATRIX_WIDTH, PIP_COUNT

from . import articles
from .netlist import BOARD, ENABLE, GND, V3, V5, Article, Circuit, Component, Mount, Pin, Sheet, Signal, gpio

PANEL_SIDE = MATRIX_HEIGHT
PANELS = MATRIX_WIDTH // PANEL_SIDE
FACES = ("front", "right", "back", "left")

# Pins that the chip may drive while it boots: a closed switch there must not be a short circuit.
DRIVEN_AT_BOOT = frozenset({0, 5, 14, 15})
GUARD_OHMS = 1000
BUS_OHMS = 3300
RESET_FARADS = 2.2e-6

# The DevKit V1's two headers from the antenna down to the USB socket, component side up.
# Source: wokwi/wokwi-boards, boards/esp32-devkit-v1/board.json.
# That has the unused VP and VN the other way round; most other pinouts have them like this.
HEADERS = {
    "left": "EN VP VN D34 D35 D32 D33 D25 D26 D27 D14 D12 D13 GND VIN".split(),
    "right": "D23 D22 TX0 RX0 D21 D19 D18 D5 TX2 RX2 D4 D2 D15 GND 3V3".split(),
}
_OTHER_MARKINGS = {1: "TX0", 3: "RX0", 16: "RX2", 17: "TX2", 36: "VP", 39: "VN"}

_SHIFTER_PINS = ("NC", "A", "GND", "Y", "VCC")
_LED_PINS = ("5V", "DIN", "GND", "5V out", "DOUT", "GND out")
_LEADED = {
    articles.SHIFTER: articles.SHIFTER_ON_ADAPTER,
    articles.BULK: articles.LEADED_BULK,
    articles.BYPASS: articles.LEADED_BYPASS,
    articles.RESET_DELAY: articles.LEADED_RESET_DELAY,
}


def marking(number: int) -> str:
    """What the DevKit prints beside a GPIO."""
    return _OTHER_MARKINGS.get(number, f"D{number}")


def header_pin(label: str) -> Pin:
    """The DevKit's pin that has this marking."""
    return next((gpio(number) for number in range(40) if marking(number) == label), Pin(BOARD, label))


def first_try() -> Circuit:
    """On a breadboard. No shifter plugs into one, so the LEDs get their data at 3.3 V."""
    circuit = _with_devkit(Mount.HAND)
    button = circuit.add("SW_CAP", articles.BUTTON, "Capstone", "1", "2")
    strip = circuit.add("LED1", articles.WIRED_STRIP, f"{PIP_COUNT} LEDs", *_LED_PINS)
    circuit.signals.append(Signal("LED data", pins.LED_PIN, strip["DIN"]))
    circuit.join(_listen(circuit, button, pins.KEY_PINS[CAPSTONE]), button["1"], "GY")
    circuit.join(GND, button["2"], "BK")
    _feed(circuit, V5, _through(circuit, gpio(pins.LED_PIN), 330), GND, strip)
    return circuit


def smallest() -> Circuit:
    """The pyramid alone, wired by hand on perfboard."""
    circuit = _with_devkit(Mount.HAND)
    data = _wire_support(circuit)
    capstone = circuit.add("SW_CAP", articles.SWITCH, "Capstone", "1", "2")
    circuit.join(_listen(circuit, capstone, pins.KEY_PINS[CAPSTONE]), capstone["1"], "GY")
    circuit.join(GND, capstone["2"], "BK")
    strips = _wire_pips(circuit)
    _feed(circuit, V5, data, GND, strips[0])
    return circuit


def full() -> Circuit:
    circuit = _with_devkit(Mount.FACTORY)
    data = _wire_support(circuit)
    _wire_controls(circuit)
    sockets = _wire_row(circuit)
    _wire_matrix(circuit, _wire_pyramid(circuit, data))
    _wire_oled(circuit)
    _wire_pads(circuit, sockets)
    return circuit


def _with_devkit(small_parts: Mount) -> Circuit:
    circuit = Circuit(small_parts=small_parts)
    names = [pin.name for pin in (*map(gpio, range(40)), GND, V5, V3, ENABLE)]
    circuit.add(BOARD, articles.DEVKIT, "ESP32 DevKit V1", *names, mount=Mount.HAND)
    return circuit


def _small_part(
    circuit: Circuit, name: str, article: Article, label: str, *legs: str, farads: float = 0.0
) -> Component:
    if circuit.small_parts is Mount.HAND:
        article = _LEADED[article]
    return circuit.add(name, article, label, *legs, mount=circuit.small_parts, farads=farads)


def _wire_support(circuit: Circuit) -> Pin:
    """The level shifter and the capacitors. Returns where the LED data comes out, lifted to VIN."""
    shifter = _small_part(circuit, "U2", articles.SHIFTER, "74LV1T34", *_SHIFTER_PINS)
    circuit.signals.append(Signal("LED data", pins.LED_PIN, shifter["A"]))
    circuit.join(gpio(pins.LED_PIN), shifter["A"])
    # The GPIO floats until the firmware runs, and noise on it would light the LEDs with no limiter.
    circuit.join(_through(circuit, gpio(pins.LED_PIN), 10_000), GND)
    circuit.join(shifter["VCC"], V5)
    circuit.join(shifter["GND"], GND)
    for name, article, farads, legs, pin in (
        ("C1", articles.BULK, 470e-6, "+-", V5),
        ("C2", articles.BYPASS, 100e-9, "12", V5),
        ("C3", articles.RESET_DELAY, RESET_FARADS, "12", ENABLE),
    ):
        label = f"{farads * 1e6:g} µF" if farads >= 1e-6 else f"{farads * 1e9:g} nF"
        capacitor = _small_part(circuit, name, article, label, *legs, farads=farads)
        circuit.join(pin, capacitor[legs[0]])
        circuit.join(capacitor[legs[1]], GND)
    return _through(circuit, shifter["Y"], 330)


def _wire_controls(circuit: Circuit) -> None:
    piezo = circuit.add("BZ1", articles.PIEZO, "Piezo", "1", "2", mount=Mount.HAND)
    circuit.signals.append(Signal("Piezo", pins.PIEZO_PIN, piezo["1"]))
    circuit.join(_through(circuit, gpio(pins.PIEZO_PIN), 330), piezo["1"])
    circuit.join(piezo["2"], GND)

    menu = (("Left", LEFT), ("Right", RIGHT), ("OK", OK), ("Back", BACK))
    for label, key in menu:
        _wire_switch(circuit, f"SW{key + 1}", articles.SWITCH, label, pins.KEY_PINS[key])
    _wire_switch(circuit, f"SW{CAPSTONE + 1}", articles.SHAKE, "Shake", pins.SHAKE_PIN)


def _wire_row(circuit: Circuit) -> list[Component]:
    """Returns the pads' sockets."""
    sockets = []
    for seat, number in enumerate(pins.KEY_PINS[:ROW_KEYS], 1):
        line = _wire_switch(circuit, f"SW{seat}", articles.SWITCH, f"Key {seat}", number, corded=True)
        # The chip's own 45 kΩ is too weak to hold two metres of cord quiet.
        circuit.join(_through(circuit, line, 10_000), V3)
        socket = _small_part(circuit, f"J{seat}", articles.SOCKET, f"Pad {seat}", "tip", "ring", "sleeve")
        circuit.join(line, socket["tip"])
        circuit.join(GND, socket["sleeve"])
        sockets.append(socket)
    return sockets


def _wire_pyramid(circuit: Circuit, data: Pin) -> Pin:
    """Returns where the data comes back from the last pip."""
    plug = _connector(circuit, "J9", "Pyramid", {"5V": V5, "DIN": data, "GND": GND}, "DOUT", "CAP", "GND2")
    capstone = circuit.add("SW_CAP", articles.SWITCH, "Capstone", "1", "2")
    circuit.join(_listen(circuit, capstone, pins.KEY_PINS[CAPSTONE]), plug["CAP"])
    circuit.join(GND, plug["GND2"])
    strips = _wire_pips(circuit)
    circuit.sheet = Sheet.LEADS
    _feed(circuit, plug["5V"], plug["DIN"], plug["GND"], strips[0], is_lead=True)
    circuit.join(plug["DOUT"], strips[-1]["DOUT"], "BU", is_lead=True)
    circuit.join(plug["CAP"], capstone["1"], "GY", is_lead=True)
    circuit.join(plug["GND2"], capstone["2"], "BK", is_lead=True)
    return plug["DOUT"]


def _wire_pips(circuit: Circuit) -> list[Component]:
    circuit.sheet = Sheet.PIPS
    strips = [
        circuit.add(f"LED{index + 1}", articles.STRIP, f"Pips, {face}", *_LED_PINS)
        for index, face in enumerate(FACES)
    ]
    _chain(circuit, strips)
    return strips


def _wire_matrix(circuit: Circuit, data: Pin) -> None:
    plug = _connector(circuit, "J10", "Matrix", {"5V": V5, "DIN": data, "GND": GND})
    circuit.sheet = Sheet.LEADS
    panels = [
        circuit.add(f"LED{len(FACES) + index + 1}", articles.MATRIX, "8x8 panel", *_LED_PINS)
        for index in range(PANELS)
    ]
    _feed(circuit, plug["5V"], plug["DIN"], plug["GND"], panels[0], is_lead=True)
    _chain(circuit, panels)


def _wire_oled(circuit: Circuit) -> None:
    bus = {"SDA": pins.SDA_PIN, "SCL": pins.SCL_PIN}
    # On 3.3 V, because some modules pull the bus up to their own supply.
    plug = _connector(
        circuit, "J11", "OLED", {"GND": GND, "3V3": V3} | {name: gpio(number) for name, number in bus.items()}
    )
    for number in bus.values():
        circuit.join(_through(circuit, gpio(number), BUS_OHMS), V3)
    circuit.sheet = Sheet.LEADS
    oled = circuit.add("OLED", articles.OLED, "Pin order varies", "GND", "VCC", "SDA", "SCL")
    circuit.signals += [Signal(f"OLED {name}", number, oled[name]) for name, number in bus.items()]
    for near, far, colour in zip(plug.pins, oled.pins, ("BK", "RD", "WH", "GN"), strict=True):
        circuit.join(plug[near], oled[far], colour, is_lead=True)


def _wire_pads(circuit: Circuit, sockets: list[Component]) -> None:
    circuit.sheet = Sheet.PADS
    for seat, socket in enumerate(sockets, 1):
        pad = circuit.add(f"PJ{seat}", articles.PAD_SOCKET, f"Pad {seat} socket", "tip", "sleeve")
        switch = circuit.add(f"PSW{seat}", articles.SWITCH, f"Pad {seat}", "1", "2")
        for contact, leg, colour in (("tip", "1", "WH"), ("sleeve", "2", "BK")):
            circuit.join(socket[contact], pad[contact], colour, is_lead=True)
            circuit.join(pad[contact], switch[leg], colour)


def _connector(circuit: Circuit, name: str, label: str, joined: dict[str, Pin], *others: str) -> Component:
    """Each has a different number of pins, so that the leads are not mixed up."""
    circuit.sheet = Sheet.BOARD
    legs = (*joined, *others)
    plug = _small_part(circuit, name, articles.connector(len(legs)), label, *legs)
    for leg, pin in joined.items():
        circuit.join(pin, plug[leg])
    return plug


def _wire_switch(
    circuit: Circuit, name: str, article: Article, label: str, number: int, corded: bool = False
) -> Pin:
    """A switch on the circuit board. Returns its line, beyond any resistor."""
    switch = circuit.add(name, article, label, "1", "2", mount=Mount.HAND)
    line = _listen(circuit, switch, number, corded)
    circuit.join(line, switch["1"])
    circuit.join(switch["2"], GND)
    return line


def _listen(circuit: Circuit, switch: Component, number: int, corded: bool = False) -> Pin:
    """A cord brings static from people's hands, so it gets the same resistor as a pin driven at boot."""
    circuit.signals.append(Signal(switch.label, number, switch["1"], is_input=True))
    if corded or number in DRIVEN_AT_BOOT:
        return _through(circuit, gpio(number), GUARD_OHMS)
    return gpio(number)


def _through(circuit: Circuit, start: Pin, ohms: int) -> Pin:
    """Hang the next resistor on a pin, and return its free end."""
    count = sum(name[0] == "R" and name[1:].isdigit() for name in circuit.components)
    mount = circuit.small_parts
    article = articles.resistor(ohms, leaded=mount is Mount.HAND)
    resistor = circuit.add(
        f"R{count + 1}", article, articles.ohms_text(ohms), "1", "2", mount=mount, ohms=ohms
    )
    circuit.join(start, resistor["1"])
    return resistor["2"]


def _feed(
    circuit: Circuit, supply: Pin, data: Pin, ground: Pin, leds: Component, is_lead: bool = False
) -> None:
    for pin, leg, colour in ((supply, "5V", "RD"), (data, "DIN", "GN"), (ground, "GND", "BK")):
        circuit.join(pin, leds[leg], colour, is_lead)


def _chain(circuit: Circuit, modules: list[Component]) -> None:
    for before, after in zip(modules, modules[1:], strict=False):
        _feed(circuit, before["5V out"], before["DOUT"], before["GND out"], after)
