"""The people at the table, and the seat that each has in each game. It outlives the command.

A secret is for the person who made it, or to whom the host handed its seat. So each place lists the secrets
that its person may see, and is lost as soon as its seat holds any other. A stale or missing list of
places, as when another command has followed the same game, can then give nothing away.
"""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import zip_longest
from typing import Any

from .game import FollowedGame

_MOST_GAMES = 32  # whose seats are remembered, which is more than the device can go back to


class Refused(Exception):
    """Its text is a sentence for the player."""


@dataclass
class Person:
    id: str
    phone: str  # a digest of its cookie
    name: str = ""  # that of their latest seat, by which they are seated in a new game


@dataclass
class _Place:
    person: str
    secrets: list[str] = field(default_factory=list)


class Party:
    """`on_change` is called when there may be something new to save."""

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._people: dict[str, Person] = {}  # by id
        self._games: dict[str, dict[int, _Place]] = {}  # by id, the latest last, and then by seat

    @classmethod
    def from_json(cls, saved: Any) -> "Party":
        """Raises LookupError, TypeError, ValueError or AttributeError if it is damaged."""
        party = cls()
        for each in saved["people"]:
            party._people[each["id"]] = Person(str(each["id"]), str(each["phone"]), str(each["name"]))
        for game_id, places in saved["games"].items():
            party._games[game_id] = {
                int(seat): _Place(party._people[place["person"]].id, list(map(str, place["secrets"])))
                for seat, place in places.items()
            }
        return party

    def as_json(self) -> dict[str, object]:
        return {
            "people": [asdict(person) for person in self._people.values()],
            "games": {
                game_id: {str(seat): asdict(place) for seat, place in places.items()}
                for game_id, places in self._games.items()
            },
        }

    def person_at(self, game: FollowedGame, seat: int) -> Person | None:
        place = self._places(game).get(seat)
        return self._people[place.person] if place else None

    def seat_of(self, game: FollowedGame, phone: str | None) -> int | None:
        places = self._places(game).items()
        return next((seat for seat, place in places if self._people[place.person].phone == phone), None)

    def follow(self, game: FollowedGame, mover: str | None = None) -> None:
        """Call it at each change in the game, before anyone sees it. `mover` is the phone that made it."""
        if not game.names:
            return
        places = self._games.pop(game.id) if game.id in self._games else self._carried_over(game)
        self._games[game.id] = places
        for seat, place in list(places.items()):
            person = self._people[place.person]
            if seat in range(len(game.names)) and not game.is_bot(seat):
                unknown = _secrets(game, seat) - set(place.secrets)
                if person.phone == mover or not unknown:
                    place.secrets += sorted(unknown)
                    person.name = game.names[seat]
                    continue
            del places[seat]
        self._changed()

    def check_may_take(self, game: FollowedGame, phone: str, seat: int) -> None:
        """Refuses what even the host could not allow."""
        _check_seat(game, seat)
        if game.is_bot(seat):
            raise Refused("A bot has that seat.")
        self._check_may_leave(game, phone)

    def sit(self, game: FollowedGame, phone: str, seat: int) -> None:
        if self.seat_of(game, phone) == seat:
            return
        self.check_may_take(game, phone, seat)
        if self.person_at(game, seat):
            raise Refused("That seat is taken. If it is yours, ask the big screen for it.")
        if game.has_secrets(seat):
            raise Refused("That seat holds secret cards. If it is yours, ask the big screen for it.")
        self.hand_over(game, phone, seat)

    def hand_over(self, game: FollowedGame, phone: str, seat: int) -> None:
        """With its secrets, and whoever has it now."""
        self.check_may_take(game, phone, seat)
        person = next((each for each in self._people.values() if each.phone == phone), None)
        person = person or Person(secrets.token_hex(8), phone)
        person.name = game.names[seat]
        self._people[person.id] = person
        self._unseat(game, phone)
        self._places(game)[seat] = _Place(person.id, sorted(_secrets(game, seat)))
        self._changed()

    def leave(self, game: FollowedGame, phone: str) -> None:
        self._check_may_leave(game, phone)
        self._unseat(game, phone)
        self._changed()

    def free(self, game: FollowedGame, seat: int) -> None:
        _check_seat(game, seat)
        self._places(game).pop(seat, None)
        self._changed()

    def _check_may_leave(self, game: FollowedGame, phone: str) -> None:
        seat = self.seat_of(game, phone)
        if seat is not None and game.has_secrets(seat):
            raise Refused("Your seat holds secret cards, so it can only be freed on the big screen.")

    def _unseat(self, game: FollowedGame, phone: str) -> None:
        if (seat := self.seat_of(game, phone)) is not None:
            del self._places(game)[seat]

    def _places(self, game: FollowedGame) -> dict[int, _Place]:
        return self._games.get(game.id, {})

    def _carried_over(self, game: FollowedGame) -> dict[int, _Place]:
        """Those who were seated in the latest game with any phones get the seats of their names."""
        last = next((places for places in reversed(self._games.values()) if places), {})
        ids = {self._people[place.person].name: place.person for place in last.values()}
        return {seat: _Place(ids[name]) for seat, name in enumerate(game.names) if name in ids}

    def _changed(self) -> None:
        self._games = dict(list(self._games.items())[-_MOST_GAMES:])
        seated = {place.person for places in self._games.values() for place in places.values()}
        self._people = {key: person for key, person in self._people.items() if key in seated}
        self.on_change()


def _check_seat(game: FollowedGame, seat: int) -> None:
    if not 0 <= seat < len(game.names):
        raise Refused("This game has no such seat.")


def _secrets(game: FollowedGame, seat: int) -> set[str]:
    """What the seat's snapshot says where an onlooker's is blank, such as "finish_cards.colour=red"."""
    if not game.has_secrets(seat):
        return set()
    found = _hidden(game.seen_by(seat)["table"], game.seen_by(None)["table"], "")
    return {"some", *(each for each in found if not each.startswith("viewer="))}


def _hidden(own: object, public: object, path: str) -> Iterator[str]:
    if isinstance(own, dict) and isinstance(public, dict):
        for key, value in own.items():
            yield from _hidden(value, public.get(key), f"{path}{key}.")
    elif isinstance(own, list) and isinstance(public, list):
        for value, shown in zip_longest(own, public):
            yield from _hidden(value, shown, path)
    elif own != public and not isinstance(own, list):  # a hand is what is left, so an undo adds to it
        yield f"{path[:-1]}={own}"
