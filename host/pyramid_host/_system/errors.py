"""Failures that the command line reports in one line."""


class PyramidError(Exception):
    """The base of the errors that this package raises on purpose."""


class InputError(PyramidError):
    """A file, argument or answer is wrong. The command exits with 2."""


class LineError(InputError):
    """A line of a record is wrong. `line` counts from 1."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = reason

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


class DeviceError(PyramidError):
    """The board, its port or a download failed. The command exits with 1."""
