"""The circuit keeps the electrical rules, and each rule catches a circuit that breaks it."""

import pytest

from hardware import circuit, electrical, parts
from hardware.netlist import GND, V3, V5, Pin, gpio
from pyramid_device.drivers import pins, power
from pyramid_host._simulator import Simulator


def test_the_circuit_has_no_fault():
    assert electrical.faults(circuit.build()) == []


def test_every_pin_of_the_firmware_is_wired():
    single = [value for name, value in vars(pins).items() if name.endswith("_PIN")]
    assert sorted(signal.number for signal in circuit.build().signals) == sorted([*pins.KEY_PINS, *single])


def test_no_signal_is_on_a_pin_with_false_edges_or_another_job():
    """GPIO 34 to 39 have no pull-up, and 39 fires false interrupts. The rest serve boot, USB and flash."""
    used = {signal.number for signal in circuit.build().signals}
    assert used.isdisjoint({0, 1, 3, *range(6, 13), *range(34, 40)})


def test_the_firmware_turns_on_the_pull_up_of_every_input():
    inputs = {signal.number for signal in circuit.build().signals if signal.is_input}
    with Simulator() as sim:
        assert all(sim.board.chip.pull_ups >> number & 1 for number in inputs)


@pytest.mark.parametrize(
    ("name", "number", "fault"),
    [
        ("PIEZO_PIN", pins.LED_PIN, "is used 2 times"),
        ("PIEZO_PIN", 6, "belongs to the flash"),
        ("PIEZO_PIN", 1, "is the USB serial port"),
        ("PIEZO_PIN", 20, "is not on the DevKit's headers"),
        ("PIEZO_PIN", 34, "cannot be an output"),
        ("SHAKE_PIN", 0, "starts the bootloader"),
        ("SHAKE_PIN", 12, "picks the flash voltage"),
        ("SHAKE_PIN", 39, "has no pull-up"),
        ("SDA_PIN", 2, "stops flashing"),
        ("LED_PIN", 15, "pulses at boot"),
        ("KEY_PINS", (35, *pins.KEY_PINS[1:]), "is not in the register that holds the slap keys"),
    ],
)
def test_a_bad_pin_map_is_caught(monkeypatch, name, number, fault):
    monkeypatch.setattr(pins, name, number)
    assert fault in "\n".join(electrical.faults(circuit.build()))


@pytest.mark.parametrize(
    ("cut", "joined", "fault"),
    [
        (Pin("OLED", "VCC"), (Pin("OLED", "VCC"), V5), "OLED SDA: GPIO 21 meets 5 V"),
        (Pin("R8", "2"), (Pin("R8", "2"), V5), "Key 1: GPIO 4 meets 5 V"),
        (None, (Pin("U2", "1Y"), gpio(pins.LED_PIN)), "LED data: GPIO 13 meets 5 V"),
        (Pin("R8", "2"), None, "needs a pull-up of its own"),
        (None, (gpio(4), Pin("SW1", "1")), "Key 1: GPIO 4 needs a resistor in series"),
        (None, (gpio(14), Pin("SW_LEFT", "1")), "Left: GPIO 14 needs a resistor in series"),
        (Pin("SW_OK", "1"), None, "does not reach SW_OK"),
        (Pin("SW_OK", "2"), (Pin("SW_OK", "2"), V3), "does not close to ground"),
        (None, (gpio(27), GND), "is tied to a rail"),
        (Pin("R1", "2"), None, "floats until the firmware runs"),
        (Pin("U2", "3A"), None, "input 3A floats"),
        (Pin("U2", "VCC"), (Pin("U2", "VCC"), V3), "U2 is not on 5 V"),
        (Pin("U2", "1Y"), (gpio(pins.LED_PIN), Pin("R2", "1")), "LED1 does not get its data at 5 V"),
        (None, (V3, V5), "two supply rails are joined"),
    ],
)
def test_bad_wiring_is_caught(cut, joined, fault):
    wired = circuit.build()
    wired.links = [link for link in wired.links if cut not in (link.start, link.end)]
    if joined:
        wired.join(*joined)
    assert fault in "\n".join(electrical.faults(wired))


def test_too_large_a_series_resistor_is_caught(monkeypatch):
    monkeypatch.setattr(circuit, "GUARD_OHMS", 22_000)
    assert "does not read low" in "\n".join(electrical.faults(circuit.build()))


def test_the_budget_fits_the_port_and_the_limiter_keeps_to_it():
    budget = dict(parts.power_budget(pins.LED_COUNT))
    assert power.USB_MA - 1 <= sum(budget.values()) <= power.USB_MA
    with Simulator() as sim:
        sim.device.lights.raw = bytearray(b"\xff" * 3 * pins.LED_COUNT)
        sim.device.panel.redraw()
        sim.wait(50)
        lit_ma = sum(sim.leds.lit) * power.CHANNEL_MA / 255
    allowed_ma = list(budget.values())[-1]
    assert allowed_ma / 2 < lit_ma <= allowed_ma


def test_the_parts_list_has_every_led_and_key():
    lines = {line.article.name.split(",")[0]: line for line in parts.shopping_list(circuit.build())}
    switches, strips, panels = (
        lines["MX-style key switch"],
        lines["WS2812B strip"],
        lines["WS2812B 8x8 rigid panel"],
    )
    assert (switches.small_count, switches.full_count) == (1, len(pins.KEY_PINS) + pins.ROW_KEYS)
    assert 3 * strips.small_count == pins.PIP_COUNT
    assert 3 * strips.full_count + 64 * panels.full_count == pins.LED_COUNT
