"""The one lock under which every writer reads and writes a library, and changes that are all or nothing.

The old contents are noted before a change's first write, and the note is deleted after its last. Whoever
takes the lock and finds a note puts the files back, since the note's writer was killed.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from .._system.files import write_atomically

if TYPE_CHECKING:
    from filelock import BaseFileLock

PRIVATE_FOLDER = ".sync"

_ANY_BYTES = "latin-1"  # gives every byte a character, so a file in any encoding fits in JSON
_LOCKS: dict[Path, "BaseFileLock"] = {}  # one for each folder, so that a thread can take it again


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps out other threads and programs. A folder that does not exist has nothing to guard."""
    from filelock import FileLock

    if not folder.exists():
        yield
        return
    private = folder / PRIVATE_FOLDER
    private.mkdir(exist_ok=True)
    path = private.resolve() / "change.lock"
    with (lock := _LOCKS.setdefault(path, FileLock(path))):
        if lock.lock_counter == 1:
            _put_back(folder)
        yield


@contextmanager
def all_or_nothing(folder: Path, texts: Mapping[Path, str]) -> Iterator[None]:
    """The block, which holds the lock, is to write these texts to these files in `folder`."""
    if len(texts) < 2:  # one write is atomic by itself
        yield
        return
    entries = {
        path.name: (path.read_bytes().decode(_ANY_BYTES) if path.exists() else "", _hash(text.encode()))
        for path, text in texts.items()
    }
    try:
        write_atomically(_note_in(folder), json.dumps(entries))
        yield
        _note_in(folder).unlink()
    finally:
        with suppress(OSError):  # the note then stays, for the next reading of the library
            _put_back(folder)


def roll_back_unfinished(folder: Path) -> None:
    """Waits for a change that is still under way."""
    with suppress(OSError):  # a library that cannot be written can still be read
        if _note_in(folder).exists():
            with locked(folder):
                pass


def _put_back(folder: Path) -> None:
    note = _note_in(folder)
    try:
        entries = json.loads(note.read_bytes())
        written = {Path(name).name: (old.encode(_ANY_BYTES), new) for name, (old, new) in entries.items()}
    except FileNotFoundError:
        return
    except (ValueError, TypeError, AttributeError):
        written = {}
    for name, (old, new) in written.items():
        path = folder / name
        if path.is_file() and _hash(path.read_bytes()) == new:  # one that was edited since is left alone
            if old:
                write_atomically(path, old)
            else:
                path.unlink()
    note.unlink(missing_ok=True)


def _note_in(folder: Path) -> Path:
    return folder / PRIVATE_FOLDER / "unfinished-change"


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
