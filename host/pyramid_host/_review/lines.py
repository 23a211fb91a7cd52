"""Reads a record, and notes the line of the file that each move came from."""

from pathlib import Path
from typing import Any

from .._errors import InputError, LineError
from .._games.notation import Notation
from .._records.reader import _Reader
from .._records.record import Record
from .._textfile import read_text


class _NumberingReader(_Reader):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[int] = []

    def _read_body(self, record: Record, table: Notation[Any]) -> None:
        for number, words in list(self._body):
            self._body = [(number, words)]
            super()._read_body(record, table)
            self.lines += [number] * (len(record.moves) - len(self.lines))


def read_with_lines(path: Path) -> tuple[Record, list[int]]:
    text, reader = read_text(path), _NumberingReader()
    try:
        return reader.read(text)[0], reader.lines
    except InputError as error:
        raise InputError(f"{path}: {LineError(reader.line, str(error))}") from None
