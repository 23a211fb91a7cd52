"""The ROM's bootloader, where the chip stays if BOOT is down at a reset. It answers only a call to sync."""

from typing import NoReturn

from ..fake_board.chip import Chip

_BANNER = (
    b"\r\nrst:0x1 (POWERON_RESET),boot:0x3 (DOWNLOAD_BOOT(UART0/UART1/SDIO_REI_REO_V2))\r\n"
    b"waiting for download\r\n"
)
_SYNC_END = b"\x07\x07\x12\x20" + b"\x55" * 32 + b"\xc0"
_SYNC_REPLY = b"\xc0\x01\x08\x04\x00\x07\x07\x12\x20\x00\x00\x00\x00\xc0"
_POLL_US = 10_000


def run_bootloader(chip: Chip) -> NoReturn:
    uart = chip.board.uart
    uart.send(_BANNER)
    uart.listen(lambda: False)
    chip.listening = True
    heard = b""
    while True:
        while not uart.waiting():
            chip.sleep(_POLL_US)
        heard = (heard + bytes([uart.take()]))[-len(_SYNC_END) :]
        if heard == _SYNC_END:
            uart.send(_SYNC_REPLY * 8)
