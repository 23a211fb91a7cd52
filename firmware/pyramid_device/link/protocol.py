"""What both ends of the link must agree on."""

import binascii
import struct

from pyramid_rules.compat import const

PROTOCOL = const(2)
VERSION = "0.3.0"  # of the whole package: pyproject.toml reads it here

MOST_READ_BYTES = const(1536)  # 0.18 s on the wire, during which keys are latched but not acted on
MOST_SEALED_BYTES = const(4096)  # the roster and the sync marks are read into RAM whole
MOST_ROSTER_NAMES = const(30)  # a longer menu would not fit in RAM


def checksum(crc: int) -> bytes:
    return binascii.hexlify(struct.pack(">I", crc))
