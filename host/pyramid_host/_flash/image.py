"""The MicroPython image: the pinned release, downloaded once and checked, or the owner's own file."""

import hashlib
import http.client
import re
import ssl
import struct
import urllib.request
from dataclasses import dataclass
from pathlib import Path

import truststore
from platformdirs import user_cache_path

from .._system.errors import DeviceError, InputError
from .report import Report

VERSION = "1.29.0"
URL = "https://micropython.org/resources/firmware/ESP32_GENERIC-20260824-v1.29.0.bin"
SHA256 = "e67ad6015a0a504c1fec9aa9bbf589d0432ed28e62546f4f8dd8a147f8bd95f6"
OFFSET = 0x1000
FILESYSTEM_OFFSET = 0x200000

_APP_OFFSET = 0x10000
_MOST_BYTES = FILESYSTEM_OFFSET - OFFSET  # a longer image would overwrite the saved games
_OLDEST_VERSION = (1, 23)  # the first to load the machine code that our mpy-cross writes


@dataclass(frozen=True)
class Image:
    data: bytes
    version: str


def download(report: Report) -> Image:
    path = user_cache_path("dice-pyramid", appauthor=False) / URL.rpartition("/")[2]
    data = path.read_bytes() if path.is_file() else b""
    if not _is_pinned(data):
        data = _fetch(report)
        if not _is_pinned(data):
            raise DeviceError(f"the download from {URL} has the wrong SHA-256, so it was not used; try again")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return Image(data, VERSION)


def _fetch(report: Report) -> bytes:
    data = b""
    # The system's certificates, since Python from python.org has none of its own on a Mac.
    trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with (
            report.bar("Downloading MicroPython") as show,
            urllib.request.urlopen(URL, timeout=30, context=trusted) as reply,
        ):
            while len(data) <= _MOST_BYTES and (chunk := reply.read(65536)):
                data += chunk
                show(len(data) / (len(data) + (reply.length or 0)))
    except (OSError, http.client.HTTPException) as error:
        raise DeviceError(
            f"cannot download {URL} ({error}); fetch it another way and pass it with --image FILE"
        ) from None
    return data


def from_file(path: Path, report: Report) -> Image:
    """The pinned image or, with a warning, another whole MicroPython release for the classic ESP32."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if _is_pinned(data):
        return Image(data, VERSION)
    banner = re.search(rb"MicroPython v(?P<version>(?P<major>\d+)\.(?P<minor>\d+)\.\d+)", data)
    if not banner or len(data) > _MOST_BYTES or not _is_whole(data):
        raise InputError(f"{path}: wrong SHA-256, and not a whole MicroPython image for the ESP32; get {URL}")
    version = banner["version"].decode()
    if (int(banner["major"]), int(banner["minor"])) < _OLDEST_VERSION:
        raise InputError(f"{path}: MicroPython {version} is too old; get {URL}")
    report.say(
        f"Note: {path.name} is MicroPython {version}; its SHA-256 is not the pinned {VERSION} image's."
    )
    return Image(data, version)


def _is_pinned(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == SHA256


def _is_whole(data: bytes) -> bool:
    """Whether the bootloader and the application are for this chip and match their own digests."""
    from esptool import FatalError
    from esptool.bin_image import LoadFirmwareImage

    try:
        parts = [LoadFirmwareImage("esp32", data[start:]) for start in (0, _APP_OFFSET - OFFSET)]
    except (FatalError, struct.error, TypeError):
        return False
    return all(
        part.chip_id == 0 and part.append_digest and part.stored_digest == part.calc_digest for part in parts
    )
