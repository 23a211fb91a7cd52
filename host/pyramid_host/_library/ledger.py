"""What a library has already taken from one device, so that a sync asks only for the rest."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from .._system.files import write_atomically


class SeenJournal(NamedTuple):
    id: str  # empty if the journal gave no record
    size: int
    tail: str  # the journal's last bytes in hex; they end in a CRC that depends on the whole journal


@dataclass
class Ledger:
    path: Path
    counter: int = 0  # the device's counter at the last complete sync
    to_check: set[int] = field(default_factory=set)  # journals that could still change, or were not stored
    seen: dict[int, SeenJournal] = field(default_factory=dict)
    # By id, a digest of each record's moves when they were last held against its journal.
    compared: dict[str, str | None] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> Self:
        """A missing or damaged ledger only makes the next sync read everything."""
        try:
            stored = json.loads(path.read_bytes())
            seen = {
                int(number): SeenJournal(str(game_id), int(size), str(tail))
                for number, (game_id, size, tail) in stored["seen"].items()
            }
            compared = dict(stored.get("compared", {}))
            return cls(path, int(stored["counter"]), set(map(int, stored["open"])), seen, compared)
        except (OSError, ValueError, TypeError, LookupError, AttributeError):
            return cls(path)

    def save(self) -> None:
        stored = {"counter": self.counter, "open": sorted(self.to_check), "seen": self.seen}
        write_atomically(self.path, json.dumps(stored | {"compared": self.compared}))
