"""The touch board's models refuse what the real parts would garble."""

import json

import pytest

from pyramid_device.boards.cyd import pins
from pyramid_host._simulator import FirmwareFault, Simulator, Wiring
from pyramid_host._simulator.stock import framebuf

_DRAWING = """
pixels = bytearray(2 * 60 * 50)
frame = framebuf.FrameBuffer(pixels, 60, 50, framebuf.RGB565)
frame.fill(0x1234)
for radius in range(24, -1, -1):
    frame.ellipse(22 + radius % 3, 27, radius, radius, 999 * radius, True)
for x, y in ((-3, -5), (55, 45), (30, 3), (70, 9)):
    frame.fill_rect(x, y + 4, 9, 7, 0xABCD)
    palette = framebuf.FrameBuffer(bytearray(b"aabbccdd"), 4, 1, framebuf.RGB565)
    for kind, width, height in ((framebuf.GS2_HMSB, 8, 16), (framebuf.MONO_VLSB, 5, 8)):
        source = framebuf.FrameBuffer(bytearray(range(7, 255, 7)), width, height, kind)
        frame.blit(source, x + width - 5, y, 0x6161, palette)
"""


def test_the_stand_in_for_framebuf_draws_the_same_pixels(unix_micropython):
    names = {"framebuf": framebuf}
    exec(_DRAWING, names)
    assert json.loads(unix_micropython.run(f"import framebuf{_DRAWING}print(list(pixels))")) == list(
        names["pixels"]
    )


@pytest.fixture
def running():
    """Gives a simulator whose firmware's own drivers can be called from here."""
    with Simulator(board="cyd", wiring=Wiring(panel="st7789")) as sim:
        sim.board.chip.spend = lambda *_: None
        yield sim


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (b"cf00c130", "command CF"),
        (b"e00f312b0c0e084ef1370710030e0900", "command E0 with 15 bytes"),
        (b"01 11", "so soon"),
        (b"2a000000f0 2c0000", "not on it"),
        (b"2a00000000 2b00000000 2c00000000", "more pixels"),
        (b"2a00000001 2b00000000 2c0000", "do not fill"),
        (b"3a66 2a00000000 2b00000000 2c0000", "16-bit"),
    ],
)
def test_the_display_refuses(running, words, complaint):
    running.load("pyramid_device.boards.cyd.controller")._send(running.device.display.canvas.wires, words)
    assert complaint in running.board.faults[0]
    running.board.faults.clear()


def test_the_other_controllers_power_setting_swaps_red_and_blue(running):
    running.load("pyramid_device.boards.cyd.controller")._send(running.device.display.canvas.wires, b"c023")
    assert running.lcd.swapped


def test_the_display_cannot_be_read_at_full_speed(running):
    running.load("pyramid_device.boards.cyd.controller")._read(running.device.display.canvas.wires, b"\xdb")
    with pytest.raises(FirmwareFault, match="reading at 40000000 Hz"):
        running.power_off()


def test_the_touchs_irq_is_dead_until_its_converter_is_switched_off(running):
    irq = running.load("machine").Pin(pins.TOUCH_IRQ)
    running.switches.contact(pins.TOUCH_IRQ, True)
    for command, level in ((b"\xd1\0\0", 1), (b"\x80\0\0", 0)):
        running.screen.exchange(command, bytearray(3), 0, 1_000_000, 0)
        assert irq() == level
