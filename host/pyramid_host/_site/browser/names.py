"""Hands typed names to the firmware, in full and in the eight plain letters that it can show."""

from pyramid_device.link.protocol import MOST_ROSTER_NAMES, MOST_SEALED_BYTES
from pyramid_device.storage import journal, saves
from pyramid_device.storage.match import panel_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PANEL_LETTERS = 8


def _full(line: bytes) -> str:
    return line.split(b"\t")[-1].decode()


def _shortened(plain: str) -> bytes:
    first = plain.split(" ")[0]
    short = first if len(plain) > _PANEL_LETTERS and len(first) > 2 else plain
    return short[:_PANEL_LETTERS].strip().encode() or b"PLAYER"


def _line(full: str, plain: str, taken: list[bytes]) -> bytes | None:
    """The roster's line for this name, which is added if it is new. None if that person has a seat."""
    roster = [line for line in saves.read_sealed(saves.ROSTER).split(b"\n") if line]
    for line in roster:
        if _full(line).lower() == full.lower():
            return None if panel_name(line) in taken else line
    used = taken + [panel_name(line) for line in roster] + journal.DEFAULT_NAMES.split()
    short = wanted = _shortened(plain)
    count = 1
    while short in used:
        count += 1
        short = wanted[: _PANEL_LETTERS - len(str(count))] + str(count).encode()
    roster = roster[1 - MOST_ROSTER_NAMES :] + [short + b"\t" + full.encode()]
    while len(b"\n".join(roster)) + 2 > MOST_SEALED_BYTES:
        del roster[0]
    saves.write_sealed(saves.ROSTER, b"\n".join(roster))
    return roster[-1]


class Names:
    """Made before the firmware starts, so that the menu which it listens in on is never dropped."""

    def __init__(self, load: "Callable[[str], Any]") -> None:
        self._load = load
        seats = load("menus.seats")
        ask_name = seats.ask_name

        def listen_in(
            device: object, title: bytes, first: object, taken: "Any", then: "Any", *rest: object
        ) -> None:
            self._taken, self._then = list(taken), then
            ask_name(device, title, first, taken, then, *rest)

        seats.ask_name = listen_in

    def are_asked(self, device: "Any") -> bool:
        return type(device.panel.screen).__name__ == "Spelling"

    def spell(self, device: "Any", full: str, plain: str) -> bool:
        """Answer the spelling screen. Returns False if that person has a seat already."""
        if self.are_asked(device):
            done = device.panel.screen._done
            if done.__name__ != "spelt":  # it is not a person's name
                done(_shortened(plain))
            elif line := _line(full, plain, self._taken):
                self._then(line)
            else:
                return False
        return True

    def seated(self, device: "Any") -> list[str | None]:
        """The names in the game in hand, with None for a bot."""
        match = device.match
        if not match.rules:
            return []
        with open(saves.journal_path(device.store.current_number()), "rb") as file:
            lines = journal.read_header(file).names.split(b"\n")
        lines += journal.DEFAULT_NAMES.split()[len(lines) :]
        return [None if match.bots >> seat & 1 else _full(lines[seat]) for seat in range(match.rules.seats())]

    def rename(self, device: "Any", names: "list[list[str] | None]") -> bool:
        """Each seat has its new name, in full and plain, or None to stay. False if two would be the same."""
        taken = [device.match.names[seat] for seat, name in enumerate(names) if not name]
        lines = {}
        for seat, name in enumerate(names):
            if name:
                if not (line := _line(name[0], name[1], taken)):
                    return False
                lines[seat] = line
                taken.append(panel_name(line))
        for seat, line in lines.items():
            self._load("commands").name(device, seat, line)
        return True
