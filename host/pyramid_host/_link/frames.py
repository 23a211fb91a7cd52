"""Builds request lines and parses reply lines."""

import base64
import binascii
import re
from typing import NamedTuple

from pyramid_device.link.protocol import checksum

REQUEST_MARK = b"#?"  # if it reaches a Python prompt, the line is only a comment
REPLY_MARK = b"#="
_REPLY = re.compile(rb"(#=([0-9a-f]{1,8}) ([a-z]{1,16}) ([A-Za-z0-9+/=]*) )([0-9a-f]{8})")


class Reply(NamedTuple):
    tag: bytes
    status: str
    payload: bytes


def crc_word(data: bytes) -> str:
    return checksum(binascii.crc32(data)).decode()


def request_line(tag: bytes, words: str) -> bytes:
    body = REQUEST_MARK + tag + b" " + words.encode("ascii") + b" "
    return body + crc_word(body).encode() + b"\n"


def parse_reply(line: bytes) -> Reply | None:
    """Find a reply with a correct CRC in a line, whatever noise surrounds it."""
    for match in _REPLY.finditer(line):
        body, tag, status, payload, crc = match.groups()
        if crc_word(body).encode() == crc:
            try:
                return Reply(tag, status.decode(), base64.b64decode(payload, validate=True))
            except binascii.Error:
                continue
    return None
