"""The files that `pyramid flash` installs, in hex."""

import inside
from exchange import answer

answer(lambda _: {name: data.hex() for name, data in inside.compile_firmware().items()})
