"""Answers one request from the host. Every request is safe to repeat, and none names a path."""

import binascii
import errno
import gc
import os
import struct
import sys

import machine

from pyramid_rules.compat import const

from ..storage import journal, saves, shelves
from .protocol import MOST_READ_BYTES, MOST_SEALED_BYTES, PROTOCOL, VERSION, checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..device import Device

_UPLOAD = const("saves/upload")
_HIGHEST_NUMBER = const(0xFFFFFF)
_MOST_UPLOAD_BYTES = const(32768)
_PIECE_BYTES = const(192)  # a multiple of three, so that base64 pieces join up


class Refusal(Exception):
    """Its argument is the word that the host gets in place of `ok`."""


def answer(device: "Device", line: bytes) -> None:
    """A line that fails its checksum gets no reply, so garbage does nothing."""
    words = line[2:].split(b" ")
    if len(words) < 3 or line[-8:] != checksum(binascii.crc32(line[:-8])):
        return
    if words[1:3] == [b"keep", b"game"] and device.panel.screen is not device.switcher.loading:
        device.switcher.put_off(lambda: answer(device, line))  # it needs the room that the screen takes
        return
    status, payload = b"ok", b""
    try:
        payload = _carry_out(device, words[1], words[2:-1])
    except Refusal as refusal:
        status = refusal.args[0]
    except (ValueError, IndexError, OverflowError):
        status = b"bad"
    except MemoryError:
        status = b"memory"
    except OSError as error:
        code = error.args[0]
        status = b"missing" if code == errno.ENOENT else b"full" if code == saves.NO_SPACE else b"flash"
    _reply(b"#=" + words[0] + b" " + status + b" ", payload)


def _reply(head: bytes, payload: bytes) -> None:
    write = sys.stdout.buffer.write
    write(head)
    crc = binascii.crc32(head)
    for at in range(0, len(payload), _PIECE_BYTES):
        piece = binascii.b2a_base64(payload[at : at + _PIECE_BYTES])[:-1]
        write(piece)
        crc = binascii.crc32(piece, crc)
    write(b" " + checksum(binascii.crc32(b" ", crc)) + b"\n")


def _carry_out(device: "Device", verb: bytes, words: list[bytes]) -> bytes:
    if verb == b"hello":
        runtime = ".".join(str(part) for part in sys.implementation.version[:3])
        return ("%d %s %s " % (PROTOCOL, VERSION, runtime)).encode() + binascii.hexlify(machine.unique_id())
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
    if verb == b"read":
        return _read(words[0], _number(words[1]), _number(words[2]))
    if verb == b"put":
        _put(_number(words[0]), binascii.a2b_base64(words[1]))
    elif verb == b"keep":
        _keep(device, words[0], words[1])
    elif verb == b"clear":
        os.remove(saves.CRASH)
    else:
        raise Refusal(b"unknown")
    return b""


def _number(word: bytes) -> int:
    if not word.isdigit() or int(word.decode()) > _HIGHEST_NUMBER:
        raise ValueError
    return int(word.decode())


def _packed(numbers: list[int]) -> bytes:
    return struct.pack("<%dI" % len(numbers), *numbers)


def _read(what: bytes, offset: int, count: int) -> bytes:
    if what in (b"roster", b"crash", b"synced"):
        path = saves.ROSTER if what == b"roster" else saves.CRASH if what == b"crash" else saves.SYNCED
        start, size = 0, saves.size(path)
    else:
        path, start, size = shelves.locate(_number(what))
    offset = min(offset, size)
    with open(path, "rb") as file:
        file.seek(start + offset)
        data: bytes = file.read(min(count, size - offset, MOST_READ_BYTES))
    return _packed([size]) + data


def _put(offset: int, data: bytes) -> None:
    size = saves.size(_UPLOAD) if offset else 0
    if offset and size == offset + len(data):
        return  # a repeat, whose first reply was lost
    if size != offset or size + len(data) > _MOST_UPLOAD_BYTES:
        raise ValueError
    with open(_UPLOAD, "ab" if offset else "wb") as file:
        file.write(data)


def _keep(device: "Device", what: bytes, expected: bytes) -> None:
    """Move the upload into place, which littlefs does atomically."""
    crc = size = 0
    with open(_UPLOAD, "rb") as file:
        while piece := file.read(_PIECE_BYTES):
            crc = binascii.crc32(piece, crc)
            size += len(piece)
    if checksum(crc) != expected:
        raise ValueError
    if what == b"game":
        _keep_game(device)
    elif what in (b"roster", b"synced") and size <= MOST_SEALED_BYTES:
        os.rename(_UPLOAD, saves.ROSTER if what == b"roster" else saves.SYNCED)
    else:
        raise ValueError


def _keep_game(device: "Device") -> None:
    from ..storage.state import in_catalog  # only here, since a sync must take little memory

    store = device.store
    with open(_UPLOAD, "rb") as file:
        header = journal.read_header(file)
    number = header.number
    if not in_catalog(header):
        raise ValueError
    if not store.make_room():
        os.remove(_UPLOAD)
        raise Refusal(b"full")
    if number != store.next_number(header):  # only now, since making room may move the counter
        raise Refusal(b"stale")
    os.rename(_UPLOAD, saves.journal_path(number))
    device.idle.wake()
    if not device.switcher.resume(number, header.game):  # the loading screen brings back the game before
        os.remove(saves.journal_path(number))
        raise ValueError
    device.panel.notice(b"Game received")
