"""The serial port as the firmware sees it: `sys.stdin`, `sys.stdout`, `print` and `select`."""

from collections.abc import Iterator
from typing import Any

from ...stock.streams import Stream
from ..chip import CALL_US, Chip

_POLLIN, _POLLOUT = 1, 4
_WAIT_STEP_US = 1000


class Stdio(Stream):
    def __init__(self, chip: Chip, is_text: bool) -> None:
        super().__init__(is_text)
        self._chip = chip
        self._uart = chip.board.uart
        if is_text:
            self.buffer = Stdio(chip, is_text=False)

    def _read(self, count: int) -> bytes:
        self._chip.spend(CALL_US)
        data = bytearray()
        while len(data) != count:  # blocks until every byte has come
            if self._uart.waiting():
                data.append(self._uart.take())
            else:
                self._chip.sleep(_WAIT_STEP_US)
        return bytes(data.replace(b"\r", b"\n") if self._is_text else data)

    def _write(self, data: bytes) -> None:
        self._chip.check_alive()
        self._chip.spend(CALL_US + self._uart.send(data.replace(b"\n", b"\r\n") if self._is_text else data))


class Poll:
    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self._uart = chip.board.uart
        self._events: dict[Stdio, int] = {}

    def register(self, stream: object, events: int = _POLLIN | _POLLOUT, /) -> None:
        if not isinstance(stream, Stdio):
            raise OSError("stream operation not supported")
        self._events[stream] = events

    def poll(self, timeout_ms: int = -1, /) -> list[tuple[Stdio, int]]:
        chip = self._chip
        chip.listening = True
        chip.spend(CALL_US)
        end_us = chip.clock.now_us + timeout_ms * 1000
        while True:
            state = _POLLOUT | _POLLIN if self._uart.waiting() else _POLLOUT
            ready = [(stream, events & state) for stream, events in self._events.items() if events & state]
            if ready or (timeout_ms >= 0 and chip.clock.now_us >= end_us):
                return ready
            chip.sleep(_WAIT_STEP_US)

    def ipoll(self, timeout_ms: int = -1, /) -> Iterator[tuple[Stdio, int]]:
        return iter(self.poll(timeout_ms))


class Console:
    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self._stdio = Stdio(chip, is_text=True)

    def print(self, *values: object, sep: str = " ", end: str = "\n", file: Any = None) -> None:
        (file or self._stdio).write(sep.join(map(str, values)) + end)

    def print_exception(self, error: BaseException, file: Any = None, /) -> None:
        self._chip.check_alive()
        (file or self._stdio).write(self._chip.board.note_crash(error))

    def sys_members(self) -> dict[str, object]:
        streams: dict[str, object] = dict.fromkeys(("stdin", "stdout", "stderr"), self._stdio)
        return streams | {"print_exception": self.print_exception}

    def select_members(self) -> dict[str, object]:
        return {"poll": lambda: Poll(self._chip), "POLLIN": _POLLIN, "POLLOUT": _POLLOUT}
