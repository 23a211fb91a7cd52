"""Answers one request from the host. Every request is safe to repeat, and none names a path."""

import binascii
import errno
import gc
import os
import struct
import sys

import machine

from pyramid_rules.compat import const

from .. import boards, modules
from ..storage import saves, shelves
from .protocol import MOST_READ_BYTES, MOST_SEALED_BYTES, PROTOCOL, VERSION, checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device

_FILE_VERBS = const(b"hello state health list read put keep clear")
_GAME_VERBS = const(b"begin again resume name push dice")
UPLOAD = "saves/upload"
_SEALED = const(b"roster synced sets settings")  # the files that the host may replace
_HIGHEST_NUMBER = const(0xFFFFFF)
_MOST_UPLOAD_BYTES = const(32768)
_PIECE_BYTES = const(192)  # a multiple of three, so that base64 pieces join up


def answer(device: "Device", line: bytes) -> None:
    """A line that fails its checksum gets no reply, so garbage does nothing."""
    words = line[2:].split(b" ")
    if len(words) < 3 or line[-8:] != checksum(binascii.crc32(line[:-8])):
        return
    changes_game = words[1] in _GAME_VERBS.split()
    if changes_game and words[1] != b"name" and device.panel.screen is not device.switcher.loading:
        if words[2] == b"%d" % device.store.current_number():  # or else it must not disturb the next game
            device.switcher.show_loading(lambda: answer(device, line))  # it needs the screen's room
            if words[1] == b"push":  # and the old game's, since it replays a whole journal
                device.switcher.start_over()
            return
    status, pieces = b"ok", []
    try:
        if changes_game:
            status = modules.load("link.games").carry_out(device, words[1], words[2:-1])
        elif words[1] not in _FILE_VERBS.split():
            status = b"unknown"
        elif words[1] == b"read":
            pieces = _read(words[2:-1])
        else:
            pieces = [_carry_out(device, words[1], words[2:-1])]
    except (ValueError, IndexError, OverflowError):
        status = b"bad"
    except MemoryError:
        status = b"memory"
    except OSError as error:
        code = error.args[0]
        status = b"missing" if code == errno.ENOENT else b"full" if code == saves.NO_SPACE else b"flash"
    _reply(b"#=" + words[0] + b" " + status + b" ", pieces)


def _reply(head: bytes, pieces: list[bytes]) -> None:
    write = sys.stdout.buffer.write
    write(head)
    crc = binascii.crc32(head)
    for piece in pieces:
        piece = binascii.b2a_base64(piece)[:-1]
        write(piece)
        crc = binascii.crc32(piece, crc)
    write(b" " + checksum(binascii.crc32(b" ", crc)) + b"\n")


def _carry_out(device: "Device", verb: bytes, words: list[bytes]) -> bytes:
    if verb == b"hello":
        runtime = ".".join(str(part) for part in sys.implementation.version[:3])
        chip, board = binascii.hexlify(machine.unique_id()).decode(), boards.recorded().split(".")[1]
        return ("%d %s %s %s %s" % (PROTOCOL, VERSION, runtime, chip, board)).encode()
    if verb == b"state":
        store = device.store
        store.counter = shelves.counter_past_all(store.counter)
        return store.epoch + _packed([store.counter] + store.recent_numbers())
    if verb == b"health":
        gc.collect()
        disk = os.statvfs(saves.FOLDER)
        return _packed([gc.mem_free(), disk[3] * disk[0], disk[2] * disk[0]])
    if verb == b"list":
        return _packed(shelves.stored_from(_number(words[0])))
    if verb == b"put":
        _put(_number(words[0]), binascii.a2b_base64(words[1]))
    elif verb == b"keep":
        _keep(words[0], words[1])
        if words[0] == b"settings":
            device.store.load_settings()
            device.apply_settings()
    else:
        os.remove(saves.CRASH)
    return b""


def _number(word: bytes) -> int:
    if not word.isdigit() or int(word.decode()) > _HIGHEST_NUMBER:
        raise ValueError
    return int(word.decode())


def _packed(numbers: list[int]) -> bytes:
    return struct.pack("<%dI" % len(numbers), *numbers)


def _path(what: bytes) -> str:
    return "%s/%s" % (saves.FOLDER, what.decode())


def _read(words: list[bytes]) -> list[bytes]:
    """In pieces, since in mid-game the heap may have no large block."""
    what, offset, count = words[0], _number(words[1]), _number(words[2])
    if what in _SEALED.split() or what == b"crash":
        path = _path(what)
        start, size = 0, saves.size(path)
    else:
        path, start, size = shelves.locate(_number(what))
    offset = min(offset, size)
    with open(path, "rb") as file:
        file.seek(start + offset)
        count = min(count, size - offset, MOST_READ_BYTES)
        pieces = [_packed([size]) + file.read(min(count, _PIECE_BYTES - 4))]
        for at in range(_PIECE_BYTES - 4, count, _PIECE_BYTES):
            pieces.append(file.read(min(count - at, _PIECE_BYTES)))
    return pieces


def _put(offset: int, data: bytes) -> None:
    size = saves.size(UPLOAD) if offset else 0
    if offset and size == offset + len(data):
        return  # a repeat, whose first reply was lost
    if size != offset or size + len(data) > _MOST_UPLOAD_BYTES:
        raise ValueError
    with open(UPLOAD, "ab" if offset else "wb") as file:
        file.write(data)


def upload_size(expected_crc: bytes) -> int:
    """Raises ValueError if the upload is not the one meant."""
    crc = size = 0
    with open(UPLOAD, "rb") as file:
        while piece := file.read(_PIECE_BYTES):
            crc = binascii.crc32(piece, crc)
            size += len(piece)
    if checksum(crc) != expected_crc:
        raise ValueError
    return size


def _keep(what: bytes, expected_crc: bytes) -> None:
    """Move the upload into place, which littlefs does atomically."""
    if upload_size(expected_crc) > MOST_SEALED_BYTES or what not in _SEALED.split():
        raise ValueError
    os.rename(UPLOAD, _path(what))
