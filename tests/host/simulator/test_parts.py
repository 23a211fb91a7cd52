"""The display, the LEDs and the piezo, from the bytes that reach them."""

import pytest

from pyramid_device.boards.devkit import layout, pins
from pyramid_device.ui.lights import PIP_COUNT
from pyramid_host._simulator import FirmwareFault, Simulator, Wiring
from pyramid_host._simulator.fake_board.clock import Clock
from pyramid_host._simulator.fake_board.parts.oled import WIDTH, Oled
from pyramid_host._simulator.fake_board.parts.reading import UNREADABLE

UPRIGHT_AND_ON = b"\x00\x8d\x14\xa1\xc8\xaf"
PAGE_3_COLUMN_2 = b"\x80\xb3\x80\x02\x80\x10\x40"
TIMING = (350, 900, 800, 450)


def blank_oled(controller, setup=UPRIGHT_AND_ON):
    oled = Oled(Clock(), controller)
    oled.receive(setup)
    for page in range(8):
        oled.receive(bytes([0x80, 0xB0 + page, 0x80, 0, 0x80, 0x10, 0x40]) + bytes(132))
    return oled


def lit(oled):
    return {divmod(at, WIDTH): byte for at, byte in enumerate(oled.pixels()) if byte}


@pytest.mark.parametrize(("controller", "column"), [("ssd1309", 2), ("ssd1306", 2), ("sh1106", 0)])
def test_the_same_bytes_land_two_columns_apart(controller, column):
    oled = blank_oled(controller)
    oled.receive(PAGE_3_COLUMN_2 + b"\x01")
    assert lit(oled) == {(3, column): 0x01}


def test_without_its_remapping_commands_the_picture_is_upside_down():
    oled = blank_oled("ssd1306", b"\x00\x8d\x14\xaf")
    oled.receive(PAGE_3_COLUMN_2 + b"\x01")
    assert lit(oled) == {(4, 125): 0x80}


@pytest.mark.parametrize(("controller", "shows"), [("ssd1309", True), ("ssd1306", False), ("sh1106", True)])
def test_only_the_ssd1306_needs_its_charge_pump_and_memory_starts_as_noise(controller, shows):
    oled = Oled(Clock(), controller)
    assert not lit(oled)
    oled.receive(b"\x00\xaf")
    assert bool(lit(oled)) == shows


@pytest.mark.parametrize(("controller", "pages"), [("ssd1309", 8), ("ssd1306", 8), ("sh1106", 1)])
def test_only_the_sh1106_cannot_take_a_whole_frame_at_once(controller, pages):
    oled = blank_oled(controller)
    oled.receive(b"\x00\x10\x20\x00\x21\x00\x7f\x22\x00\x07\x40")  # 0x7F moves an SH1106's start line
    oled.receive(b"\x40" + b"\xff" * 1024)
    assert len({page for page, _ in lit(oled)}) == pages


@pytest.mark.parametrize(
    ("commands", "shown"),
    [
        (b"\x41", {(2, 2): 0x80}),  # start line
        (b"\xd3\x08", {(2, 2): 0x01}),  # offset
        (b"\xa8\x0f", {}),  # 16 rows
        (b"\xda\x02", {(6, 2): 0x01}),  # the pin layout of a display of 32 rows
        (b"\xfd\x16", {}),  # locked
        (b"\xfd\x16\xae\xfd\x12", {(3, 2): 0x01}),
    ],
)
def test_a_wrong_set_up_spoils_an_ssd1309s_picture(commands, shown):
    oled = blank_oled("ssd1309")
    oled.receive(b"\x00" + commands)
    oled.receive(PAGE_3_COLUMN_2 + b"\x01")
    assert lit(oled) == shown


def test_an_ssd1309_takes_the_charge_pumps_argument_for_a_column():
    oled = blank_oled("ssd1309")
    oled.receive(b"\x00\xb0\x00\x10\x8d\x14")
    oled.receive(b"\x40\x01")
    assert lit(oled) == {(0, 64): 0x01}


def test_the_software_bus_charges_its_time_and_fails_as_the_real_one_does(boot):
    simulator = boot()
    machine = simulator.load("machine")
    scl, sda = machine.Pin(pins.SCL_PIN), machine.Pin(pins.SDA_PIN)
    bus = machine.SoftI2C(scl, sda)

    def outcome(address=pins.OLED_ADDRESS):
        started_us = simulator.now_us
        try:
            bus.start()
            result = bus.write(bytes([address << 1, 0x40]) + bytes(128))
            bus.stop()
        except OSError as error:
            result = -error.errno
        return result, round((simulator.now_us - started_us) / 1000)

    assert (outcome(), outcome(0x3D), simulator.oled.writes) == ((130, 5), (0, 0), 1)
    simulator.oled.answers = False
    assert (outcome(), simulator.oled.writes) == ((0, 0), 1)  # it stops after the address
    simulator.oled.unplug()
    assert outcome() == (-116, 50)  # its pull-ups went with it
    scl.init(pull=scl.PULL_UP)
    assert outcome() == (130, 5)  # a data line that floats low answers every byte
    sda.init(pull=sda.PULL_UP)
    assert outcome() == (0, 0)
    simulator.oled.jam_bus()
    assert (outcome(), simulator.oled.writes) == ((-116, 50), 1)


def test_the_hardware_bus_never_returns_from_a_nack(boot):
    code = f"""
        import machine, select
        select.poll().ipoll(0)
        bus = machine.I2C(0, scl={pins.SCL_PIN}, sda={pins.SDA_PIN})
        while True:
            bus.writeto({pins.OLED_ADDRESS}, bytes(135))
    """
    simulator = boot(code)
    simulator.oled.unplug()
    with pytest.raises(FirmwareFault, match="spins for ever"):
        simulator.wait(10)
    simulator.oled.mend()
    writes = simulator.oled.writes
    simulator.ctrl_c()
    assert simulator.oled.writes == writes > 0 and not simulator.at_repl


def test_every_character_reads_back_plain_and_highlighted():
    letters = bytes(range(33, 127))
    with Simulator() as simulator:
        text = simulator.device.text
        text.clear()
        text.line(0, 5).put(letters)
        text.invert(1, 2, 3)
        simulator.device.display.notice_changes(0)
        simulator.wait(50)
        assert "".join(simulator.text()) == letters.decode()
        assert simulator.highlights()[:3] == ["", letters[23:26].decode(), ""]


def test_a_display_of_the_other_kind_reads_as_shifted():
    with Simulator() as right, Simulator(wiring=Wiring(display="sh1106")) as shifted:
        assert shifted.text()[7] == UNREADABLE + right.text()[7][1:]


def send(simulator, data, timing=TIMING):
    machine = simulator.load("machine")
    machine.bitstream(machine.Pin(pins.LED_PIN, machine.Pin.OUT), 0, timing, data)


@pytest.mark.parametrize(
    ("wiring", "x", "y", "colour"),
    [
        (Wiring(), 1, 1, (2, 1, 3)),
        (Wiring(layout=layout.SERPENTINE, colour_order="RGB"), 6, 1, (1, 2, 3)),
        (Wiring(layout=layout.RIGHT_FIRST | layout.FLIP_Y, colour_order="BRG"), 9, 6, (2, 3, 1)),
    ],
)
def test_wiring_decides_where_and_in_what_colour_an_led_lights(boot, wiring, x, y, colour):
    simulator = boot(wiring=wiring)
    send(simulator, bytes(3 * (PIP_COUNT + 9)) + b"\x01\x02\x03")
    assert simulator.matrix()[y][x] == colour


def test_leds_keep_their_colours_through_a_reset_but_not_a_power_cut(boot):
    simulator = boot()
    send(simulator, b"\x09\x00\x00")
    simulator.board.reset()
    assert simulator.pips()[0] == (0, 9, 0)
    simulator.cut_power()
    assert simulator.pips()[0] == (0, 0, 0)


@pytest.mark.parametrize(
    ("frames", "timing", "fault"),
    [
        ([b"\xff" * 420], TIMING, "over the limit"),
        ([bytes(3), bytes(3)], TIMING, "frame was lost"),
        ([bytes(3)], (500, 750, 800, 450), "cannot read pulses"),
    ],
)
def test_a_frame_that_real_leds_could_not_take_is_a_fault(boot, frames, timing, fault):
    simulator = boot()
    for frame in frames:
        send(simulator, frame, timing)
    with pytest.raises(FirmwareFault, match=fault):
        simulator.wait(1)


@pytest.mark.parametrize("cause", [None, "key", "flash"])
def test_a_late_interrupt_garbles_a_frame(boot, cause):
    code = "from machine import Pin; Pin(4, Pin.IN, Pin.PULL_UP).irq(id)"
    simulator = boot(code, wiring=Wiring(late_interrupts=True))
    if cause == "key":
        simulator.down(1, after_us=1000)
    elif cause == "flash":
        simulator.load("os").mkdir("written")
    frame = bytes([0, 0, 5] * pins.LED_COUNT)
    send(simulator, frame)
    assert (simulator.leds.lit == frame) == (cause is None)


def test_a_second_write_of_the_duty_masks_interrupts_for_a_period(boot):
    simulator = boot(f"import machine; machine.PWM(machine.Pin({pins.PIEZO_PIN}), freq=250).freq(880)")
    assert simulator.piezo.masked_us == pytest.approx(4000, abs=10)


def test_notes_are_logged_and_end_with_the_power(boot):
    simulator = boot(
        f"from machine import PWM, Pin; PWM(Pin({pins.PIEZO_PIN}), freq=440, duty_u16=9).freq(880)"
    )
    simulator.power_off()
    assert [(note.hertz, note.duty) for note in simulator.piezo.notes] == [(440, 9), (880, 9), (0, 0)]


def test_the_smallest_build_has_only_the_capstone_and_the_pips():
    with Simulator(wiring=Wiring(smallest=True)) as simulator:
        simulator.tap("ok")
        simulator.tap("capstone")
        simulator.wait(1000)
        assert simulator.device.match.count == 1 and any(map(any, simulator.pips()))
        assert not any(simulator.text()) and set(sum(simulator.matrix(), [])) == {(0, 0, 0)}


def test_stuck_and_held_keys_are_closed_at_boot():
    with Simulator(wiring=Wiring(stuck=("3",)), held=["4"]) as simulator:
        assert simulator.device.keys.closed == 0b1100
        simulator.tap(3)
        simulator.up(4)
        simulator.wait(50)
        assert simulator.device.keys.closed == 0b0100
