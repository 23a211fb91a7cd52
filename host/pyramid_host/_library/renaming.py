"""Renames one player throughout a library, which also merges two spellings of one name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .._system.errors import InputError
from .._text.phrases import counted, listed
from .._text.words import fold, shown, unknown
from . import changes
from .listing import Listing
from .locking import locked
from .memory import Memory
from .names import check_names, is_unnamed
from .results import is_person
from .summary import GameSummary, Seat

_MOST_NAMED = 5  # games, in a message


@dataclass(frozen=True)
class Renaming:
    old: str  # as the library spelt it
    new: str
    was_a_person: bool  # and so may be on a roster
    games: list[str]  # the ids of those that changed
    files: list[Path]
    merged_with: int  # how many games the new name had already
    kept: list[Path]  # copies of the records whose layout was lost

    def as_json(self) -> dict[str, object]:
        return {
            "old": self.old,
            "new": self.new,
            "games": self.games,
            "files": list(map(str, self.files)),
            "merged_with": self.merged_with,
            "kept": list(map(str, self.kept)),
        }


def rename_player(listing: Listing, old: str, new: str) -> Renaming:
    (old,), (new,) = check_names([old]), check_names([new])
    if is_unnamed(new):
        raise InputError(f"{new} is the device's name for an unnamed seat; for a person, write {new.title()}")
    is_meant = _seats_meant(listing, old)

    def changed(game: GameSummary) -> list[Seat]:
        return [seat for seat in game.seats if is_meant(seat) and seat.name != new]

    def has_namesake(game: GameSummary) -> bool:
        return any(fold(seat.name) == fold(new) and not is_meant(seat) for seat in game.seats)

    first = next(seat for record in listing.records for seat in record.seats if is_meant(seat))
    records = list(filter(changed, listing.records))
    games = list(filter(changed, listing.games))
    spelt = changed(records[0])[0].name if records else first.name
    # A game may have its names from several files, so that none of them shows the clash alone.
    if clashes := list(dict.fromkeys(game.id for game in (*games, *records) if has_namesake(game))):
        more = [f"{len(clashes) - _MOST_NAMED:,} more"] if clashes[_MOST_NAMED:] else []
        raise InputError(
            f"{shown(spelt)} and {shown(new)} both sat in {counted(len(clashes), 'game')} "
            f"({listed([*clashes[:_MOST_NAMED], *more])}), so nothing was renamed; "
            "'pyramid names --game ID NAME...' corrects one game"
        )
    names = {each.path: [new if is_meant(seat) else seat.name for seat in each.seats] for each in records}
    merged_with = sum(map(has_namesake, listing.games))
    memory = Memory.load(listing.folder) if is_person(first) else None
    if memory:
        others = (seat for game in listing.games for seat in game.seats if is_person(seat))
        memory.note_rename(old, new, merges=any(fold(seat.name) == fold(new) for seat in others))
    kept = changes.set_names(listing, names, memory)
    return Renaming(spelt, new, is_person(first), [game.id for game in games], list(names), merged_with, kept)


def end_renames(folder: Path, names: Sequence[str]) -> dict[str, str]:
    """These names mean themselves again in later games. Returns what any of them meant before."""
    if not any(fold(name) in Memory.load(folder).renames for name in names):
        return {}
    with locked(folder):
        memory = Memory.load(folder)
        ended = {name: memory.renames.pop(fold(name), name) for name in names}
        memory.save()
    return {name: meant for name, meant in ended.items() if fold(meant) != fold(name)}


def _seats_meant(listing: Listing, name: str) -> Callable[[Seat], bool]:
    """A person called Fox, the unnamed seat FOX and a bot of that name are three players."""
    seats = [seat for record in listing.records for seat in record.seats]
    kinds = {(seat.bot, seat.named) for seat in seats if fold(seat.name) == fold(name)}
    if not kinds:
        people = sorted({seat.name for seat in seats if is_person(seat)}, key=fold)
        if not people:
            raise InputError(f"no game in {listing.folder} has a player named '{shown(name)}'")
        raise unknown("player", name, people)
    meant = min(kinds, key=lambda kind: (kind[0], kind[1] == is_unnamed(name)))
    return lambda seat: fold(seat.name) == fold(name) and (seat.bot, seat.named) == meant
