"""The folder that keeps one simulated device between runs: its flash and its chip's id."""

import os
from pathlib import Path

from filelock import FileLock, Timeout
from littlefs import LittleFSError

from .._system.errors import DeviceError, InputError
from .flash import IMAGE_BYTES
from .volume import formatted_image, mounted

ID_BYTES = 6


def _read_or_create(path: Path, initial: bytes) -> bytes:
    if not path.exists():
        unfinished = path.with_suffix(".new")
        unfinished.write_bytes(initial)
        unfinished.replace(path)
    return path.read_bytes()


def _mounts(image: bytes) -> bool:
    try:
        mounted(image).release()
    except LittleFSError:
        return False
    return True


class DataFolder:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except (FileExistsError, NotADirectoryError):
            raise InputError(f"{folder} is not a folder") from None
        self._lock = FileLock(folder / "lock", thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise DeviceError(
                f"another simulator is using {folder}; stop it, or give this one its own --data folder"
            ) from None
        try:
            self._load(folder / "flash.bin", folder / "chip-id.bin")
        except BaseException:
            self._lock.release()
            raise

    def _load(self, flash: Path, chip_id: Path) -> None:
        self.image = _read_or_create(flash, formatted_image())
        if len(self.image) != IMAGE_BYTES or not _mounts(self.image):
            raise InputError(f"{flash} is damaged, or is not a flash image; move it away to start afresh")
        self.chip_id = _read_or_create(chip_id, os.urandom(ID_BYTES))
        if len(self.chip_id) != ID_BYTES:
            raise InputError(f"{chip_id} is damaged; delete it, and the device gets a new id")
        # Unbuffered, so that killing the process is no worse than a power cut.
        self._file = flash.open("r+b", buffering=0)

    def write(self, address: int, data: bytes) -> None:
        self._file.seek(address)
        self._file.write(data)

    def close(self) -> None:
        self._file.close()
        self._lock.release()
