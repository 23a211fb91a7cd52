"""The boot banner, and the prompt shown when the firmware stops. It echoes, and runs no code."""

from typing import NoReturn

from ..fake_board.chip import Chip
from ..fake_board.parts.uart import CTRL_C

BOOT_BANNER = b"\r\nrst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\nentry 0x400805a8\r\n"
_GREETING = b"MicroPython, simulated: this prompt runs no code. Ctrl-D restarts the firmware."
_PROMPT = b"\r\n>>> "
_CTRL_D = 4
_POLL_US = 10_000


def run_repl(chip: Chip) -> NoReturn:
    uart = chip.board.uart
    chip.interrupt_character = -1
    uart.send(_GREETING + _PROMPT)
    line_is_empty = True
    while True:
        while not uart.waiting():
            chip.sleep(_POLL_US)
        byte = uart.take()
        if byte == _CTRL_D and line_is_empty:
            uart.send(b"\r\nMPY: soft reboot\r\n")
            chip.halt()
        if byte in (CTRL_C, ord("\r")):
            uart.send(_PROMPT)
            line_is_empty = True
        elif ord(" ") <= byte <= ord("~"):
            uart.send(bytes([byte]))
            line_is_empty = False
