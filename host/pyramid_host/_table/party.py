"""The people at the table, and the seat that each has in each game. It outlives the command.

A secret is for the person who made it, or to whom the host handed its seat. So each place lists the secrets
that its person may see, and is lost as soon as its seat holds any other. A stale or missing list of
places, as when another command has followed the same game, can then give nothing away.
"""

import time
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import zip_longest
from typing import Any

from .game import FollowedGame
from .messages import Refused
from .names import name_key

MOST_PEOPLE = 20
NIGHT_GAP_S = 8 * 3600  # with nothing happening, after which it is another night

_MOST_GAMES = 32  # whose seats are remembered, which is more than the device can go back to
_MOST_AWAY = 64  # whose phones are remembered from earlier nights
_ACTIVE_STEP_S = 600  # so that a move seldom has anything to save


@dataclass(eq=False)
class Person:
    id: str
    phone: str | None  # a digest of its cookie
    name: str = ""
    joined: bool = False  # by name. One who only took a seat has its name, and goes when they leave it


@dataclass
class _Place:
    person: str
    secrets: list[str] = field(default_factory=list)


class Party:
    """`on_change` is called when there may be something new to save."""

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.members: list[Person] = []  # in the next game's order
        self.host: Person | None = None
        self.tonight: list[str] = []  # the ids of the games that have ended
        self.removed: list[str] = []  # since this game began, by their names' keys
        self.reordered = False  # likewise
        self._active = 0
        self._count = 0  # of all the people so far, so that no id comes twice
        self._people: dict[str, Person] = {}  # by id, with those who are away
        self._games: dict[str, dict[int, _Place]] = {}  # by id, the latest last, and then by seat
        self._names: list[str] | None = None  # the latest game's

    @classmethod
    def from_json(cls, saved: Any) -> "Party":
        """Raises LookupError, TypeError, ValueError or AttributeError if it is damaged."""
        party = cls()
        people = party._people
        for each in saved["people"]:
            phone = str(each["phone"]) if each["phone"] else None
            people[each["id"]] = Person(str(each["id"]), phone, str(each["name"]), bool(each["joined"]))
        for game_id, places in saved["games"].items():
            party._games[game_id] = {
                int(seat): _Place(people[place["person"]].id, list(map(str, place["secrets"])))
                for seat, place in places.items()
            }
        party.members, party.host = [people[each] for each in saved["members"]], people.get(saved["host"])
        party.tonight, party.removed = list(map(str, saved["tonight"])), list(map(str, saved["removed"]))
        party.reordered, party._active = bool(saved["reordered"]), int(saved["active"])
        party._count = int(saved["count"])
        return party

    def as_json(self) -> dict[str, object]:
        return {
            "people": [asdict(person) for person in self._people.values()],
            "games": {
                game_id: {str(seat): asdict(place) for seat, place in places.items()}
                for game_id, places in self._games.items()
            },
            "members": [person.id for person in self.members],
            "host": self.host and self.host.id,
            "tonight": self.tonight,
            "removed": self.removed,
            "reordered": self.reordered,
            "active": self._active,
            "count": self._count,
        }

    # Who is in it

    def member(self, person_id: str) -> Person:
        for person in self.members:
            if person.id == person_id:
                return person
        raise Refused("That person is not in the party.")

    def member_on(self, phone: str | None) -> Person | None:
        return next((person for person in self.members if phone and person.phone == phone), None)

    def named(self, name: str) -> Person | None:
        return next((person for person in self.members if name_key(person.name) == name_key(name)), None)

    def check_name(self, name: str, person: Person | None) -> None:
        if self.named(name) not in (None, person):
            raise Refused(f"Someone here is called {name} already.")

    def check_may_join(self, phone: str | None, name: str) -> None:
        """A phone may take the name of someone who was added with none."""
        me, twin = self.member_on(phone), self.named(name)
        if not (phone and twin and twin.phone is None):
            self.check_name(name, me)
        if not (me or twin) and len(self.members) >= MOST_PEOPLE:
            raise Refused(f"The party is full: it holds {MOST_PEOPLE} people.")

    def join(self, phone: str | None, name: str) -> Person:
        self.check_may_join(phone, name)
        person, twin = self._person_on(phone), self.named(name)
        if twin and twin is not person:
            self._replace(twin, person)
        elif person not in self.members:
            self.members.append(person)
        person.name, person.joined = name, True
        if phone and not self.host:
            self.host = person
        self.changed()
        return person

    def become(self, game: FollowedGame | None, phone: str, old: Person) -> None:
        """Another phone takes a person's place, and their seat with its secrets."""
        seat = self.seat_held(game, old) if game else None
        if game:
            self._check_may_leave(game, phone)
        person = self._person_on(phone)
        self._replace(old, person)
        if game and seat is not None:
            self._seat(game, person, seat)
        self.changed()

    def remove(self, game: FollowedGame | None, person: Person) -> None:
        seat = self.seat_held(game, person) if game else None
        self.removed.append(name_key(game.names[seat] if game and seat is not None else person.name))
        del self.removed[:-MOST_PEOPLE]
        self._dismiss(person)
        self._games = {key: _without(places, person) for key, places in self._games.items()}
        self.changed()

    def reorder(self, people: Sequence[str]) -> None:
        if sorted(people) != sorted(person.id for person in self.members):
            raise Refused("The party has changed. Look again.")
        self.members, self.reordered = list(map(self.member, people)), True
        self.changed()

    def keep_time(self, here: Container[str | None]) -> bool:
        """Call it whenever something happens. Returns whether that began another night."""
        now = int(time.time())
        if abs(now - self._active) < _ACTIVE_STEP_S:
            return False
        is_new = self._active > 0 and now - self._active > NIGHT_GAP_S
        self._active = now
        if is_new:
            self.members = [person for person in self.members if person.phone and person.phone in here]
            self.tonight = []
            self._keep_a_host()
        self.changed()
        return is_new

    def welcome(self, game: FollowedGame | None, phone: str) -> None:
        """A phone from an earlier night is back in, if its name is still free."""
        person = next((each for each in self._people.values() if each.phone == phone and each.joined), None)
        if person and not self.named(person.name) and len(self.members) < MOST_PEOPLE:
            self.join(phone, person.name)
            if game:
                self.seat_by_name(game, person)

    # Who sits where

    def holder(self, game: FollowedGame, seat: int) -> Person | None:
        """Even while a bot plays for them."""
        place = self._places(game).get(seat)
        return self._people[place.person] if place else None

    def seat_held(self, game: FollowedGame, person: Person) -> int | None:
        return next((seat for seat in range(len(game.names)) if self.holder(game, seat) is person), None)

    def phone_at(self, game: FollowedGame, seat: int) -> str | None:
        person = self.holder(game, seat)
        return person.phone if person and not game.is_bot(seat) else None

    def seat_of(self, game: FollowedGame, phone: str | None) -> int | None:
        return next(
            (seat for seat in range(len(game.names)) if phone and self.phone_at(game, seat) == phone), None
        )

    def follow(self, game: FollowedGame, mover: str | None = None) -> None:
        """Call it at each change in the game, before anyone sees it. `mover` is the phone that made it."""
        if not game.names:
            return
        before = game.names if self._names is None else self._names
        if game.id != next(reversed(self._games), None):
            before, self.removed, self.reordered = [], [], False
        places = self._games[game.id] = self._games.pop(game.id, {})
        self._names = game.names
        for seat in list(places):
            if seat not in range(len(game.names)) or not self._keeps_place(game, seat, mover):
                del places[seat]
        for seat, name in enumerate(game.names):
            if before[seat : seat + 1] != [name]:
                holder, named = self.holder(game, seat), self.named(name)
                if holder and not named and seat < len(before):
                    holder.name = name
                elif named:
                    self.seat_by_name(game, named)
        self.changed()

    def seat_by_name(self, game: FollowedGame, person: Person) -> None:
        """If there is such a seat, and it is free and has no secrets."""
        seat = game.seat_named(person.name)
        if seat is not None and self.seat_held(game, person) is None and self.is_free(game, seat):
            self._seat(game, person, seat)
            self.changed()

    def is_free(self, game: FollowedGame, seat: int) -> bool:
        return not (game.is_bot(seat) or self.phone_at(game, seat) or game.has_secrets(seat))

    def check_may_take(self, game: FollowedGame, phone: str | None, seat: int) -> None:
        """Refuses what even the host could not allow."""
        game.check_seat(seat)
        if game.is_bot(seat):
            raise Refused("A bot has that seat.")
        self._check_may_leave(game, phone)

    def sit(self, game: FollowedGame, phone: str, seat: int) -> None:
        if self.seat_of(game, phone) == seat:
            return
        self.check_may_take(game, phone, seat)
        if self.phone_at(game, seat):
            raise Refused("That seat is taken. If it is yours, ask the host for it.")
        if game.has_secrets(seat):
            raise Refused("That seat holds secret cards. If it is yours, ask the host for it.")
        self.hand_over(game, phone, seat, allowed=False)

    def hand_over(self, game: FollowedGame, phone: str, seat: int, allowed: bool = True) -> None:
        """With its secrets, and whoever has it now. A phone that has not joined gets its name too."""
        self.check_may_take(game, phone, seat)
        person = self._person_on(phone)
        if not (person.joined and person in self.members):
            self._dismiss(person)
            person.name = game.names[seat]
            if (twin := self.named(person.name)) and (allowed or twin.phone is None):
                self._replace(twin, person)
            elif not twin and len(self.members) < MOST_PEOPLE:
                self.members.append(person)
        self.give(game, person, seat)

    def give(self, game: FollowedGame, person: Person, seat: int) -> None:
        self._seat(game, person, seat)
        self.changed()

    def leave(self, game: FollowedGame, phone: str) -> None:
        self._check_may_leave(game, phone)
        if (seat := self.seat_of(game, phone)) is not None:
            self.free(game, seat)

    def free(self, game: FollowedGame, seat: int) -> None:
        game.check_seat(seat)
        self._vacate(game, seat)
        self.changed()

    def changed(self) -> None:
        self._games = dict(list(self._games.items())[-_MOST_GAMES:])
        away = [each for each in self._people.values() if each.joined and each not in self.members]
        kept = {person.id for person in (*self.members, *away[-_MOST_AWAY:])}
        kept |= {place.person for places in self._games.values() for place in places.values()}
        self._people = {key: person for key, person in self._people.items() if key in kept}
        self.on_change()

    def _person_on(self, phone: str | None) -> Person:
        person = next((each for each in self._people.values() if phone and each.phone == phone), None)
        if person is None:
            self._count += 1
            person = self._people[f"p{self._count}"] = Person(f"p{self._count}", phone)
        return person

    def _replace(self, old: Person, new: Person) -> None:
        if new in self.members:
            self.members.remove(new)
        self.members[self.members.index(old)] = new
        new.name, new.joined, old.joined = old.name, old.joined, False
        if self.host is old:
            self.host = new

    def _dismiss(self, person: Person) -> None:
        person.joined = False
        if person in self.members:
            self.members.remove(person)
            self._keep_a_host()

    def _keep_a_host(self) -> None:
        if self.host and self.host not in self.members:
            self.host = next((each for each in self.members if each.joined and each.phone), None)

    def _keeps_place(self, game: FollowedGame, seat: int, mover: str | None) -> bool:
        """A place that is lent to a bot shows nothing, so it may stay."""
        place = self._places(game)[seat]
        phone = self.phone_at(game, seat)
        unknown = _secrets(game, seat) - set(place.secrets) if phone else set()
        if phone == mover:
            place.secrets += sorted(unknown)
        return phone == mover or not unknown

    def _check_may_leave(self, game: FollowedGame, phone: str | None) -> None:
        seat = self.seat_of(game, phone)
        if seat is not None and game.has_secrets(seat):
            raise Refused(f"{game.names[seat]}'s seat holds secret cards, so only the host can free it.")

    def _seat(self, game: FollowedGame, person: Person, seat: int) -> None:
        if self.holder(game, seat) is not person:
            self._vacate(game, seat)
        known = [] if game.is_bot(seat) else sorted(_secrets(game, seat))
        self._games[game.id] = _without(self._places(game), person) | {seat: _Place(person.id, known)}

    def _vacate(self, game: FollowedGame, seat: int) -> None:
        if holder := self.holder(game, seat):
            del self._places(game)[seat]
            if not holder.joined:
                self._dismiss(holder)

    def _places(self, game: FollowedGame) -> dict[int, _Place]:
        return self._games.get(game.id, {})


def _without(places: dict[int, _Place], person: Person) -> dict[int, _Place]:
    return {seat: place for seat, place in places.items() if place.person != person.id}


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
