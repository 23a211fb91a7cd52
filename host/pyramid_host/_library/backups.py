"""What each pyramid held beside its games when it was last synced: the roster, the sets and the settings.

Each pyramid has its own entry, and an erased one counts as another, so a blank one wipes nothing.
"""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pyramid_device.storage import settings
from pyramid_device.storage.journal import seal, unseal

from .._link.remote import Remote
from .._system.errors import InputError
from .._system.files import write_atomically
from .locking import locked
from .names import read_name_lines

FILE_NAME = "pyramids.json"

# The owner's tastes. Any other setting describes one unit's wiring or screen, and would spoil another's.
CARRIED_SETTINGS = {
    "brightness": settings.BRIGHTNESS,
    "sound": settings.SOUND,
    "tumble": settings.TUMBLE,
    "colour-blind": settings.COLOUR_BLIND,
}


@dataclass
class Backup:
    device_id: str
    epoch: str
    roster: list[str] = field(default_factory=list)
    sets: str = ""  # in hex, as the device packs them
    settings: dict[str, int] = field(default_factory=dict)  # those that are not at their defaults
    games: list[str] = field(default_factory=list)  # the current one's id, and the one's before it
    replaced: bool = False  # another pyramid has been given all this

    @property
    def name(self) -> str:
        """As its games' ids begin."""
        return self.device_id[-6:]

    def is_of(self, device_id: str, epoch: str) -> bool:
        return (self.device_id, self.epoch) == (device_id, epoch)


def load_backups(folder: Path) -> list[Backup]:
    """The pyramid that was in use last comes first."""
    path = folder / FILE_NAME
    try:
        return [_checked(entry) for entry in json.loads(path.read_bytes())["pyramids"]]
    except FileNotFoundError:
        return []
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        raise InputError(f"{path} is damaged; put back a copy, or delete it and sync again") from None


def _checked(entry: dict[str, Any]) -> Backup:
    return Backup(
        str(entry["device_id"]),
        str(entry["epoch"]),
        list(map(str, entry["roster"])),
        bytes.fromhex(entry["sets"]).hex(),
        _chosen({name: int(value) for name, value in entry["settings"].items()}),
        list(map(str, entry["games"])),
        bool(entry["replaced"]),
    )


def save_backups(folder: Path, backups: list[Backup]) -> None:
    write_atomically(
        folder / FILE_NAME, json.dumps({"pyramids": list(map(asdict, backups))}, indent=1) + "\n"
    )


def back_up(remote: Remote, device_id: str, epoch: str, games: list[str], folder: Path) -> None:
    """A file that the device has lost, or that is damaged there, leaves what was kept of it."""
    roster, sets, stored = (read_sealed(remote, what) for what in ("roster", "sets", "settings"))
    with locked(folder):
        backups = load_backups(folder)
        old = next((each for each in backups if each.is_of(device_id, epoch)), Backup(device_id, epoch))
        new = replace(
            old,
            roster=old.roster if roster is None else [name.full for name in read_name_lines(roster)],
            sets=old.sets if sets is None else sets.hex(),
            settings=old.settings if stored is None else chosen_settings(stored),
            games=games or old.games,
        )
        if new != old:
            # What a lost pyramid brings when it turns up is old news, so it stays behind its replacement.
            place = backups.index(old) if old.replaced else 0
            backups = [each for each in backups if each is not old]
            backups.insert(place, replace(new, replaced=False))
            save_backups(folder, backups)


def read_sealed(remote: Remote, what: str) -> bytes | None:
    """None if the file is missing or damaged, which an emptied one is not."""
    data = remote.read(what) or b""
    return body if seal(body := unseal(data)) == data else None


def chosen_settings(stored: bytes) -> dict[str, int]:
    return _chosen({name: stored[at] for name, at in CARRIED_SETTINGS.items() if at < len(stored)})


def _chosen(values: dict[str, int]) -> dict[str, int]:
    return {
        name: values[name]
        for name, at in CARRIED_SETTINGS.items()
        if 0 <= values.get(name, -1) <= settings.HIGHEST[at] and values[name] != settings.DEFAULTS[at]
    }
