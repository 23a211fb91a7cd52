"""What a library remembers that no record can say: who was renamed, and what BG Stats is told."""

import json
import secrets
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import NamedTuple, Self

from .._system.errors import InputError
from .._system.files import write_atomically
from .._text.words import fold

FILE_NAME = "library.json"

_KNOWN_BGG_IDS = {"camel up": 260605}


class ExportedPlay(NamedTuple):
    """A game with no id of its own is known again by any two of `moves`, `file` and `header`."""

    key: str  # what its uuid is made from
    moves: str
    file: str
    header: str  # a digest of its title, date and players, or its id once it has one


@dataclass
class Memory:
    """Names that are keys here are folded."""

    path: Path
    renames: dict[str, str] = field(default_factory=dict)  # from the name that a device may still use
    players: dict[str, str] = field(default_factory=dict)  # what a uuid is made from, if not the name
    lowest_wins: dict[str, bool] = field(default_factory=dict)  # of the game that has a title's plain uuid
    plays: list[ExportedPlay] = field(default_factory=list)
    location: str = ""  # where the club plays
    bgg_ids: dict[str, int] = field(default_factory=dict)  # BoardGameGeek's, by title

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / FILE_NAME
        try:
            stored = json.loads(path.read_bytes())
            return cls(
                path,
                {name: str(new) for name, new in stored.get("renames", {}).items()},
                {name: str(key) for name, key in stored.get("players", {}).items()},
                dict(stored.get("lowest_wins", {})),
                [ExportedPlay(*map(str, play)) for play in stored.get("plays", [])],
                str(stored.get("location", "")),
                {title: int(number) for title, number in stored.get("bgg_ids", {}).items()},
            )
        except FileNotFoundError:
            return cls(path)
        except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
            raise InputError(
                f"{path} is damaged; put back a copy, or delete it to forget past renames and exports"
            ) from None

    def text(self) -> str:
        stored = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "path"}
        return json.dumps(stored, indent=1) + "\n"

    def save(self) -> None:
        write_atomically(self.path, self.text())

    def bgg_id(self, title: str) -> int:
        """0 if it is not known."""
        return self.bgg_ids.get(fold(title), _KNOWN_BGG_IDS.get(fold(title), 0))

    def player_key(self, name: str) -> str:
        return self.players.get(fold(name), fold(name))

    def note_rename(self, old: str, new: str, merges: bool) -> None:
        """If it `merges` two people, the one with the new name keeps their uuid."""
        self.renames = {name: new if fold(to) == fold(old) else to for name, to in self.renames.items()}
        self.renames.setdefault(fold(old), new)
        if fold(old) == fold(new):
            return
        if not merges:
            self.players[fold(new)] = self.player_key(old)
        self.players[fold(old)] = secrets.token_hex()  # whoever takes the old name next is someone else

    def renamed(self, names: Sequence[str], kept: Collection[str]) -> list[str]:
        """Two who sit in one game are two people, so neither takes the other's name."""
        wanted = [name if name in kept else self.renames.get(fold(name), name) for name in names]
        seated = Counter(map(fold, wanted))
        return [new if seated[fold(new)] == 1 else old for old, new in zip(names, wanted, strict=True)]
