"""Which bots' files a saved game may run. A record can come from anyone, so its word is not enough."""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from .._system.errors import InputError
from .own_bots import is_file


def state_folder() -> Path:
    from platformdirs import user_state_path

    return user_state_path("dice-pyramid", appauthor=False)


def full_path(bot: str) -> str:
    return os.path.abspath(os.path.expanduser(bot)) if is_file(bot) else bot


def remember(bots: Sequence[str]) -> None:
    for bot in filter(is_file, bots):
        with suppress(OSError):  # resuming then asks for --bots
            _mark(bot).parent.mkdir(parents=True, exist_ok=True)
            _mark(bot).touch()


def allowed(saved: str, named: Sequence[str]) -> str:
    """The file to run for a saved seat: one of that name in `--bots`, or else one that was played before."""
    if not is_file(saved) or saved in map(full_path, named):
        return saved
    alike = {bot for bot in named if Path(bot).name == Path(saved).name}
    if len(alike) == 1 and not (os.path.isfile(saved) and _mark(saved).exists()):
        return alike.pop()
    if not os.path.isfile(saved):
        raise InputError(f"its bot {saved} is gone; give the file's new place with --bots")
    if not _mark(saved).exists():
        raise InputError(
            f"its bot is a program new to this computer; to run it, add --bots {shlex.quote(saved)}"
        )
    return saved


def _mark(bot: str) -> Path:
    return state_folder() / "bots" / sha256(os.fsencode(full_path(bot))).hexdigest()
