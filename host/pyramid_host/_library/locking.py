"""Makes a change to several records all or nothing, even if the program is killed in the middle of it.

The old contents are noted before the first write, and the note is deleted after the last. Whoever finds a
note whose writer has gone puts the records back.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from .._system.files import write_atomically

PRIVATE_FOLDER = ".sync"

_ANY_BYTES = "latin-1"  # gives every byte a character, so a file in any encoding fits in JSON


@contextmanager
def all_or_nothing(folder: Path, texts: Mapping[Path, str]) -> Iterator[None]:
    """The block is to write these texts to these files, which are in `folder`."""
    if len(texts) < 2:  # one write is atomic by itself
        yield
        return
    note = _note_in(folder)
    note.parent.mkdir(exist_ok=True)
    with _lock(note):
        _put_back(folder)
        entries = {
            path.name: (path.read_bytes().decode(_ANY_BYTES), _hash(text.encode()))
            for path, text in texts.items()
        }
        try:
            write_atomically(note, json.dumps(entries))
            yield
            note.unlink()
        finally:
            with suppress(OSError):  # the note then stays, for the next reading of the library
                _put_back(folder)


def roll_back_unfinished(folder: Path) -> None:
    """Waits for a change that is still under way."""
    with suppress(OSError):  # a library that cannot be written can still be read
        if (note := _note_in(folder)).exists():
            with _lock(note):
                _put_back(folder)


def _put_back(folder: Path) -> None:
    note = _note_in(folder)
    try:
        entries = json.loads(note.read_bytes())
        written = {Path(name).name: (old.encode(_ANY_BYTES), new) for name, (old, new) in entries.items()}
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        written = {}
    for name, (old, new) in written.items():
        path = folder / name
        if path.is_file() and _hash(path.read_bytes()) == new:  # one that was edited since is left alone
            write_atomically(path, old)
    note.unlink(missing_ok=True)


def _note_in(folder: Path) -> Path:
    return folder / PRIVATE_FOLDER / "unfinished-change"


def _lock(note: Path) -> AbstractContextManager[object]:
    from filelock import FileLock

    return FileLock(note.with_name("change.lock"))


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
