"""The standard streams as a command gets them: always open, and unable to command the terminal."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

# Besides the control characters, those that reverse or reorder the rest of a line.
COMMANDING = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
# A carriage return may end a line, or stand at either end of a write, where it redraws a progress line.
_CONTROL = re.compile(rf"[{COMMANDING}]|(?<!\A)\r(?!\n|\Z)")
_MODES = {"stdin": "r", "stdout": "w", "stderr": "w"}  # in the order of their descriptors


def harmless(text: str) -> str:
    """The text with its layout, but with a question mark for every other control character."""
    return _CONTROL.sub("?", text)


class _Guarded:
    """An output stream, or its `buffer` of UTF-8, that writes everything harmlessly."""

    def __init__(self, stream: IO[Any]) -> None:
        # `rich` looks for this name, and writes its own codes there. `Console` guards the text between them.
        self.rich_proxied_file = self._stream = stream

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._stream, name)
        return _Guarded(value) if name == "buffer" else value

    def write(self, data: str | bytes) -> int:
        if isinstance(data, str):
            self._stream.write(harmless(data))
        else:
            self._stream.write(harmless(data.decode(errors="replace")).encode())
        return len(data)

    def writelines(self, lines: Iterator[str | bytes]) -> None:
        for line in lines:
            self.write(line)


@contextmanager
def _replaced(name: str, stream: object) -> Iterator[None]:
    before = getattr(sys, name)
    setattr(sys, name, stream)
    try:
        yield
    finally:
        setattr(sys, name, before)


@contextmanager
def open_streams() -> Iterator[None]:
    """A closed stream acts as the null device, and no letter is an error for a stream's encoding."""
    with ExitStack() as stack:
        for name, mode in _MODES.items():
            stream = getattr(sys, name)
            if stream is None or getattr(stream, "closed", False):
                # This takes the lowest free descriptor, which a record or a serial port would otherwise get.
                null = stack.enter_context(open(os.devnull, mode, encoding="utf-8", errors="replace"))
                stack.enter_context(_replaced(name, null))
            elif isinstance(stream, io.TextIOWrapper) and name != "stderr":
                with suppress(io.UnsupportedOperation):  # input that has been read from keeps its ways
                    stream.reconfigure(errors="replace")
        stack.callback(_flush_or_discard, sys.stdout)
        stack.callback(_flush_or_discard, sys.stderr)
        yield


def _flush_or_discard(stream: IO[str]) -> None:
    """Python would try once more on exit to write what a full disk or a closed pipe refused, and complain."""
    try:
        stream.flush()
    except OSError:
        with open(os.devnull, "wb") as null:
            os.dup2(null.fileno(), stream.fileno())


@contextmanager
def guarded_output() -> Iterator[None]:
    """Whatever is printed meanwhile, such as an id or a file's name, cannot carry an escape code."""
    with _replaced("stdout", _Guarded(sys.stdout)), _replaced("stderr", _Guarded(sys.stderr)):
        yield
