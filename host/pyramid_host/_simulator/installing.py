"""What `pyramid flash` and a touch board's first run would have left in the flash."""

import struct
from contextlib import suppress
from functools import lru_cache

from littlefs import LittleFSError

from pyramid_device.boards.cyd.fit import FIT_FORMAT, FIT_PATH, INVERTED, USUAL_FIT
from pyramid_device.storage.journal import seal
from pyramid_device.storage.saves import FOLDER

from .._system.firmware import BOARD_RECORD
from .fake_board.parts.lcd import needs_inverting
from .fake_board.wiring import Wiring
from .volume import mounted


def installed(image: bytes, board: str, wiring: Wiring, first_run: bool) -> bytes:
    return _installed(image, board, needs_inverting(wiring.panel), first_run)


def set_up_files(inverted: bool = False) -> dict[str, bytes]:
    """Those of a touch board that is past its first run, by path."""
    return {
        BOARD_RECORD: b"cyd",
        FIT_PATH: seal(struct.pack(FIT_FORMAT, INVERTED * inverted, *USUAL_FIT[1:])),
    }


@lru_cache(maxsize=4)
def _installed(image: bytes, board: str, inverted: bool, first_run: bool) -> bytes:
    volume = mounted(image)
    files = volume.fs
    if board == "cyd":
        files.makedirs(FOLDER, exist_ok=True)
        for path, content in set_up_files(inverted).items():
            if path == BOARD_RECORD or path.removeprefix(f"{FOLDER}/") not in files.listdir(FOLDER):
                with files.open(path, "wb") as file:
                    file.write(content)
    if board != "cyd" or first_run:
        with suppress(FileNotFoundError, LittleFSError):
            files.remove(FIT_PATH if board == "cyd" else BOARD_RECORD)
    volume.release()
    return bytes(volume.buffer)
