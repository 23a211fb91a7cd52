"""Tells whether the chip waits in its bootloader, where it stays if BOOT was down at its last reset."""

from .._system.errors import DeviceError

# The bootloader announces itself only once, so a port that is opened later has to ask. This is the SYNC
# command of esptool's serial protocol, repeated since the first only sets the baud rate. It holds no
# control character that MicroPython acts on, and the line feed ends it for a pyramid that is only late.
PROBE = (b"\xc0\x00\x08\x24\x00\x00\x00\x00\x00\x07\x07\x12\x20" + b"\x55" * 32 + b"\xc0") * 3 + b"\n"
_ANSWER = b"\xc0\x01\x08"
_ANNOUNCEMENT = b"waiting for download"
_RESET_BANNER = b"rst:0x"


class InBootloader(DeviceError):
    def __init__(self, port: str) -> None:
        super().__init__(f"the board on {port} is in its bootloader: let go of its BOOT button and replug it")


def is_bootloader(heard: bytes) -> bool:
    since_reset = heard.rpartition(_RESET_BANNER)[2]
    return _ANNOUNCEMENT in since_reset or _ANSWER in since_reset
