"""What the table takes from the library, which is read off the event loop, and logging a game in it."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .._library.backups import load_backups
from .._library.export import bgstats_link
from .._library.journals import first_number
from .._library.library import Library, listing_of
from .._library.logbook import log_result
from .._library.results import is_person
from .._library.summary import DEVICE_ID, GameSummary
from .._system.errors import InputError
from .._text.words import fold
from .messages import Handler, Message, Refused, State, Who, checked
from .names import MOST_NAME_LETTERS, name_key
from .party import Party
from .pyramid import Pyramid

_MOST_NAMES = 24
_UNFINISHED_KEYS = ("id", "game", "title", "level", "players", "moves")
_MOST_UNFINISHED = 15  # which the device keeps at hand beside the current game


@dataclass
class _Reading:
    of: object = None  # the moment that it was made for
    names: dict[str, str] = field(default_factory=dict)  # by key, the latest first
    unfinished: dict[int, GameSummary] = field(default_factory=dict)  # by journal, the latest first
    tonight: list[State] = field(default_factory=list)
    league: list[State] = field(default_factory=list)
    bgstats: str | None = None
    own_sets: bytes = b""


class Results:
    def __init__(
        self, library: Library, party: Party, pyramid: Pyramid, on_change: Callable[[], None]
    ) -> None:
        self._library = library
        self._party = party
        self._pyramid = pyramid
        self._on_change = on_change
        self._reading = _Reading()
        self._work: asyncio.Task[None] | None = None
        self.handlers = {"log": Handler(Who.HOST, self._log)}

    @property
    def own_sets(self) -> bytes:
        return self._reading.own_sets

    def keep_up(self) -> None:
        """Call it at any change. It reads the library again only if that could show something new."""
        if self._is_behind() and (self._work is None or self._work.done()):
            self._work = asyncio.create_task(self._catch_up())

    async def close(self) -> None:
        if self._work:
            await self._work

    def state(self) -> State:
        reading, game = self._reading, self._pyramid.game
        taken = {name_key(person.name) for person in self._party.members}
        is_fresh = reading.of == self._moment()
        return {
            "known_names": [name for key, name in reading.names.items() if key not in taken][:_MOST_NAMES],
            "unfinished": [
                {key: value for key, value in each.as_json().items() if key in _UNFINISHED_KEYS}
                for each in reading.unfinished.values()
                if not (game and each.id == game.id)
            ],
            "tonight": reading.tonight,
            "league": reading.league if is_fresh else [],
            "bgstats": reading.bgstats if is_fresh else None,
        }

    def journal_number(self, game_id: str) -> int:
        for number, game in self._reading.unfinished.items():
            if game.id == game_id:
                return number
        raise Refused("That is not one of the unfinished games.")

    def _moment(self) -> object:
        game = self._pyramid.game
        ending = game.copy.mark if game and game.rules.over() else None
        return game and game.id, ending, self._pyramid.status.device_id, *self._party.tonight

    def _is_behind(self) -> bool:
        archiver = self._pyramid.archiver
        is_due = self._reading.of != self._moment() or archiver.synced.is_set()
        return is_due and archiver.is_filed and self._pyramid.status.device_id is not None

    async def _catch_up(self) -> None:
        while self._is_behind():
            self._pyramid.archiver.synced.clear()
            game, moment = self._pyramid.game, self._moment()
            ended = game.id if game and game.rules.over() else None
            asked = self._library, self._pyramid.status.device_id or "", ended, list(self._party.tonight)
            try:
                self._reading = await asyncio.to_thread(_read, *asked)
            except (OSError, InputError):  # the archiver reports a library that cannot be used
                self._reading = _Reading()
            self._reading.of = moment
            self._on_change()

    async def _log(self, message: Message) -> State:
        players = [
            (
                checked(each.get("name"), str),
                None if each.get("score") is None else checked(each["score"], int),
            )
            for each in message.list_of("players", dict)
        ]
        title, winners = message.get("title", str), message.list_of("winners", str)
        lost, lowest = message.get("lost", bool, False), message.get("lowest", bool, False)
        try:
            logged = await asyncio.to_thread(log_result, self._library, title, players, winners, lost, lowest)
        except OSError as error:
            raise Refused(f"The library cannot be written: {error.strerror}.") from None
        self._party.tonight.append(logged.id)
        self._party.changed()
        return {"remarks": logged.remarks}


def _read(library: Library, device_id: str, ended: str | None, tonight: Sequence[str]) -> _Reading:
    listing = listing_of(library)
    games = listing.games
    reading = _Reading(tonight=_standings([game for game in games if game.id in tonight and game.has_result]))
    for game in reversed(games):
        for seat in filter(is_person, game.seats):
            if len(seat.name) <= MOST_NAME_LETTERS:
                reading.names.setdefault(name_key(seat.name), seat.name)
    numbered = (
        (first_number(int(made["number"])), game)
        for game in games
        if (made := DEVICE_ID.fullmatch(game.id)) and device_id.endswith(made["chip"])
        if game.moves and not (game.over or game.dice_only)
    )
    reading.unfinished = dict(sorted(numbered, key=lambda each: -each[0])[:_MOST_UNFINISHED])
    if last := next((game for game in games if game.id == ended and game.has_result), None):
        reading.league, reading.bgstats = _league_moves(games, last), bgstats_link(last, listing)
    for backup in load_backups(library.folder):
        if backup.device_id == device_id:
            reading.own_sets = bytes.fromhex(backup.sets)
    return reading


def _standings(games: Sequence[GameSummary]) -> list[State]:
    spelt = {fold(seat.name): seat.name for game in games for seat in game.seats}
    seats = [seat for game in games for seat in game.seats if not seat.bot]
    played = Counter(fold(seat.name) for seat in seats)
    wins = Counter(fold(seat.name) for seat in seats if seat.won)
    ranked = sorted(played, key=lambda key: (-wins[key], played[key], key))
    return [{"name": spelt[key], "wins": wins[key], "played": played[key]} for key in ranked]


def _league_moves(games: Sequence[GameSummary], last: GameSummary) -> list[State]:
    from .._league.people import FIRST_RATING, rank_people

    def table(counted: Sequence[GameSummary]) -> dict[str, tuple[int, str, int]]:
        rated = [(each.name, each.rating) for each in rank_people(counted) if each.rating is not None]
        return {fold(name): (place, name, rating) for place, (name, rating) in enumerate(rated, 1)}

    players = {fold(seat.name) for seat in last.seats if is_person(seat)}
    before = table([game for game in games if game is not last])
    return [
        {
            "name": name,
            "rating": rating,
            "place": place,
            "change": rating - (before[key][2] if key in before else FIRST_RATING),
            "was": before[key][0] if key in before else None,
        }
        for key, (place, name, rating) in table(games).items()
        if key in players
    ]
