"""The serial port as the firmware sees it: `sys.stdin`, `sys.stdout` and `select`."""

from ..chip import CALL_US, Chip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_POLLIN, _POLLOUT = 1, 4
_WAIT_STEP_US = 1000
_LINE_FEED, _RETURN = 10, 13


class Stdio:
    def __init__(self, chip: Chip, is_text: bool) -> None:
        self._chip = chip
        self._uart = chip.board.uart
        self._is_text = is_text
        if is_text:
            self.buffer = Stdio(chip, is_text=False)

    def read(self, count: int) -> bytes | str:
        data = bytearray(count)
        self.readinto(data)
        return data.decode() if self._is_text else bytes(data)

    def readinto(self, buffer: bytearray) -> int:
        """Blocks until every byte has come."""
        self._chip.spend(CALL_US)
        for at in range(len(buffer)):
            while not self._uart.waiting():
                self._chip.sleep(_WAIT_STEP_US)
            byte = self._uart.take()
            buffer[at] = _LINE_FEED if byte == _RETURN and self._is_text else byte
        return len(buffer)

    def write(self, source: bytes | str, first: int | None = None, second: int | None = None) -> int:
        """Takes `(data)`, `(data, count)` or `(data, offset, count)`."""
        self._chip.check_alive()
        data = source.encode() if isinstance(source, str) else source
        start = 0 if second is None else first or 0
        most = first if second is None else second
        count = len(data) - start if most is None else min(most, len(data) - start)
        if self._is_text:
            blocked_us = self._uart.send(bytes(data[start : start + count]).replace(b"\n", b"\r\n"))
        else:
            blocked_us = self._uart.send(data, start, count)
        self._chip.spend(CALL_US + blocked_us)
        return count


class Poll:
    """For one stream, as the board has only the one."""

    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self._uart = chip.board.uart
        self._with_input: tuple[tuple[Stdio, int], ...] = ()
        self._without_input: tuple[tuple[Stdio, int], ...] = ()

    def register(self, stream: object, events: int = _POLLIN | _POLLOUT) -> None:
        if not isinstance(stream, Stdio):
            raise OSError("stream operation not supported")
        self._with_input = ((stream, events),)
        self._without_input = ((stream, _POLLOUT),) if events & _POLLOUT else ()

    def ipoll(self, timeout_ms: int = -1) -> "Iterable[tuple[Stdio, int]]":
        chip = self._chip
        chip.listening = True
        chip.spend(CALL_US)
        end_us = chip.clock.now_us + timeout_ms * 1000
        while True:
            ready = self._with_input if self._uart.waiting() else self._without_input
            if ready or (timeout_ms >= 0 and chip.clock.now_us >= end_us):
                return ready
            chip.sleep(_WAIT_STEP_US)

    def poll(self, timeout_ms: int = -1) -> list[tuple[Stdio, int]]:
        return list(self.ipoll(timeout_ms))


def select_members(chip: Chip, kind: type[Poll] = Poll) -> dict[str, object]:
    return {"poll": lambda: kind(chip), "POLLIN": _POLLIN, "POLLOUT": _POLLOUT}
