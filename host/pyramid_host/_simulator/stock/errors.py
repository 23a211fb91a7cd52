"""Errors as MicroPython raises them."""

ERRNO = {
    "EPERM": 1,
    "ENOENT": 2,
    "EIO": 5,
    "EBADF": 9,
    "EAGAIN": 11,
    "ENOMEM": 12,
    "EACCES": 13,
    "EEXIST": 17,
    "ENODEV": 19,
    "EISDIR": 21,
    "EINVAL": 22,
    "ETIMEDOUT": 116,
}


def os_error(code: int) -> OSError:
    """A plain OSError with the code as its one argument: the board has no subclasses of it."""
    error = OSError(code)
    error.errno = code
    return error
