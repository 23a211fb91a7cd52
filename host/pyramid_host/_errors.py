"""Failures that the command line reports in one line."""


class PyramidError(Exception):
    """The base of the errors that this package raises on purpose."""


class InputError(PyramidError):
    """A file, argument or answer is wrong. The command exits with 2."""


class DeviceError(PyramidError):
    """The board, its port or a download failed. The command exits with 1."""
