"""The circuit keeps the electrical rules, and each rule catches a circuit that breaks it."""

import dataclasses

import pytest

from hardware import articles, circuit, electrical, parts
from hardware.netlist import ENABLE, GND, V3, V5, Pin, gpio
from pyramid_device.boards.devkit import pins, power
from pyramid_host._simulator import Simulator


@pytest.mark.parametrize("make", [circuit.full, circuit.smallest])
def test_the_circuit_has_no_fault(make):
    assert electrical.faults(make()) == []


def test_the_first_try_lacks_only_what_the_guide_says_it_lacks():
    assert electrical.faults(circuit.first_try()) == [
        "LED1 does not get its data at 5 V",
        "EN needs 1 to 10 µF to ground",
    ]


def test_every_pin_of_the_firmware_is_wired():
    single = [value for name, value in vars(pins).items() if name.endswith("_PIN")]
    assert sorted(signal.number for signal in circuit.full().signals) == sorted([*pins.KEY_PINS, *single])


def test_no_signal_is_on_a_pin_with_false_edges_or_another_job():
    """GPIO 34 to 39 have no pull-up, and 39 fires false interrupts. The rest serve boot, USB and flash."""
    used = {signal.number for signal in circuit.full().signals}
    assert used.isdisjoint({0, 1, 3, *range(6, 13), *range(34, 40)})


def test_the_firmware_turns_on_the_pull_up_of_every_input():
    inputs = {signal.number for signal in circuit.full().signals if signal.is_input}
    with Simulator() as sim:
        assert all(sim.board.chip.is_pulled_up(number) for number in inputs)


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
    assert fault in "\n".join(electrical.faults(circuit.full()))


@pytest.mark.parametrize(
    ("cut", "joined", "fault"),
    [
        (Pin("OLED", "VCC"), (Pin("OLED", "VCC"), V5), "OLED SDA: GPIO 21 meets 5 V"),
        (Pin("R8", "2"), (Pin("R8", "2"), V5), "Key 1: GPIO 4 meets 5 V"),
        (None, (Pin("U2", "Y"), gpio(pins.LED_PIN)), "LED data: GPIO 13 meets 5 V"),
        (Pin("R8", "2"), None, "needs a pull-up of its own"),
        (None, (gpio(4), Pin("SW1", "1")), "Key 1: GPIO 4 needs a resistor in series"),
        (None, (gpio(14), Pin("SW9", "1")), "Left: GPIO 14 needs a resistor in series"),
        (Pin("SW11", "1"), None, "does not reach SW11"),
        (Pin("SW11", "2"), (Pin("SW11", "2"), V3), "does not close to ground"),
        (None, (gpio(27), GND), "is tied to a rail"),
        (Pin("R1", "2"), None, "floats until the firmware runs"),
        (Pin("U2", "A"), None, "input A floats"),
        (Pin("U2", "VCC"), (Pin("U2", "VCC"), V3), "U2 is not on 5 V"),
        (Pin("U2", "Y"), (gpio(pins.LED_PIN), Pin("R2", "1")), "LED1 does not get its data at 5 V"),
        (ENABLE, None, "EN needs 1 to 10 µF"),
        (Pin("R23", "2"), None, "OLED SDA: GPIO 21 rises too slowly"),
        (Pin("J9", "DOUT"), None, "LED5 does not get its data at 5 V"),
        (None, (V3, V5), "two supply rails are joined"),
    ],
)
def test_bad_wiring_is_caught(cut, joined, fault):
    wired = circuit.full()
    wired.links = [link for link in wired.links if cut not in (link.start, link.end)]
    if joined:
        wired.join(*joined)
    assert fault in "\n".join(electrical.faults(wired))


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("GUARD_OHMS", 22_000, "does not read low"),
        ("BUS_OHMS", 10_000, "rises too slowly"),
        ("BUS_OHMS", 1000, "is pulled up harder"),
        ("RESET_FARADS", 100e-9, "EN needs 1 to 10 µF"),
        ("RESET_FARADS", 22e-6, "EN needs 1 to 10 µF"),
    ],
)
def test_a_wrong_value_is_caught(monkeypatch, name, value, fault):
    monkeypatch.setattr(circuit, name, value)
    assert fault in "\n".join(electrical.faults(circuit.full()))


def test_a_shifter_that_needs_four_and_a_half_volts_is_caught(monkeypatch):
    monkeypatch.setattr(articles, "SHIFTER", dataclasses.replace(articles.SHIFTER, volts=(4.5, 5.5)))
    assert electrical.faults(circuit.full()) == ["U2 is not rated for 4.2 to 5.25 V"]


def test_the_budget_fits_the_port_and_the_limiter_keeps_to_it():
    budget = dict(parts.power_budget(pins.LED_COUNT))
    assert power.USB_MA - 1 <= sum(budget.values()) <= power.USB_MA
    with Simulator() as sim:
        sim.device.leds.raw = bytearray(b"\xff" * 3 * pins.LED_COUNT)
        sim.device.panel.redraw()
        sim.wait(50)
        lit_ma = sum(sim.leds.lit) * power.CHANNEL_MA / 255
    allowed_ma = list(budget.values())[-1]
    assert allowed_ma / 2 < lit_ma <= allowed_ma


def test_the_budget_holds_with_every_pixel_of_the_display_lit():
    with Simulator() as sim:
        sim.wait(1000)
        display_ma = 310 * (sim.oled._contrast + 1) / (0xCF + 1)  # the guide's figure, scaled
    assert 80 + display_ma <= power.BOARD_MA
