"""The messages that change which game is played, and with which dice."""

import time
from collections.abc import Callable

from pyramid_device.storage.journal import Header
from pyramid_rules.catalog import EASY_BOTS

from .._games import GameKind
from .._library.journals import UnreadableJournal, decode
from .._library.names import is_unnamed
from .._link.follow import Copy
from .._link.remote import Remote
from .._records.header import read_game, read_level
from .._system.errors import DeviceError
from .._text.words import Words
from .catalog import Seat, catalog, header_of, options_of, why_not
from .game import FollowedGame
from .messages import NONSENSE, Handler, Message, Refused, State, Who
from .names import name_key
from .party import Party
from .pyramid import Pyramid
from .results import Results

DOUBLE_TAP_S = 3.0  # within which the same request, with nothing played between, is one

_JUST_BEGUN = "A game has just begun. Look again."


class Lobby:
    def __init__(self, party: Party, pyramid: Pyramid, results: Results) -> None:
        self.is_open = False
        self.lesson: str | None = None  # the game whose rules the table screen shows
        self._party = party
        self._pyramid = pyramid
        self._results = results
        self._chosen: str | None = None  # the id of the game that the host last asked for
        self._last: tuple[object, str, float] = None, "", 0  # that request, its version, and when
        self.handlers = {
            "begin": Handler(Who.HOST, self._begin),
            "again": Handler(Who.HOST, self._again),
            "continue": Handler(Who.HOST, self._continue),
            "dice": Handler(Who.HOST, self._choose_dice),
            "lobby": Handler(Who.HOST, self._show),
            "lesson": Handler(Who.HOST, self._teach),
        }

    def state(self, is_host: bool) -> State:
        game = self._pyramid.game
        sets = game.actions.dice_sets(self._results.own_sets) if game and is_host else []
        return {
            "stage": self._stage(),
            "lesson": self.lesson,
            "catalog": catalog(len(self._party.members)),
            "dice_sets": [{"label": each, "set": each} for each in sets],
        }

    def _stage(self) -> str:
        """A pyramid always has a game in hand, but dice that nobody has rolled or asked for are none."""
        game = self._pyramid.game
        if self.is_open or game is None:
            return "lobby"
        if game.record.first_level.dice_only and not game.copy.mark.entries and game.id != self._chosen:
            return "lobby"
        return "over" if game.rules.over() else "playing"

    async def _show(self, message: Message) -> None:
        self.is_open, self.lesson = message.get("open", bool), None

    async def _teach(self, message: Message) -> None:
        self.lesson = read_game(Words([message.get("game", str)])).slug if message.has("game") else None

    async def _begin(self, message: Message) -> None:
        kind = read_game(Words([message.get("game", str)]))
        level = len(kind.levels) - 1
        if message.has("level"):
            level = read_level(kind, Words([message.get("level", str)]))
        people, bots = self._party.members, message.get("bots", int, 0)
        if message.has("players"):
            people = list(map(self._party.member, message.list_of("players", str)))
        if bots < 0 or len(set(people)) < len(people):
            raise Refused(NONSENSE)
        if reason := why_not(kind, kind.levels[level], len(people), bots):
            raise Refused(reason)
        seats = [Seat(person.name) for person in people if kind.levels[level].most_seats]
        options = options_of(kind, level, message.get("rules", dict, {}))
        header = header_of(
            kind, level, options, seats + [Seat("", True)] * bots, message.get("easy", bool, False)
        )
        dice = self._read_set(kind, message) if message.has("set") else b""
        await self._change_game(message, _beginning(header, dice))

    async def _again(self, message: Message) -> None:
        game = self._pyramid.known_game()
        seats, record = self._rematch_seats(game), game.record
        if seats == [Seat(name, game.is_bot(seat)) for seat, name in enumerate(game.names)] and (
            len(seats) >= record.seats
        ):
            return await self._change_game(message, Remote.again)
        header = header_of(game.kind, record.level, record.options, seats, bool(game.header.bots & EASY_BOTS))
        await self._change_game(message, _beginning(header, game.actions.set_in_use()))

    def _rematch_seats(self, game: FollowedGame) -> list[Seat]:
        """Newcomers follow the people who played, while there is room, and bots make way for them."""
        party, most = self._party, game.record.first_level.most_seats
        seats = []
        for seat, name in enumerate(game.record.names):  # which a drop to a simpler level keeps
            holder, bot = party.holder(game, seat), game.is_bot(seat)
            if holder in party.members and holder:
                seats.append(Seat(holder.name))
            elif bot:
                seats.append(Seat(name if is_unnamed(name) and not party.named(name) else "", True))
            elif name_key(name) not in party.removed:
                seats.append(Seat(name))
        seats = list({name_key(seat.name) or at: seat for at, seat in enumerate(seats)}.values())
        seated = {name_key(seat.name) for seat in seats}
        people, bots = [seat for seat in seats if not seat.bot], [seat for seat in seats if seat.bot]
        late = [Seat(person.name) for person in party.members if name_key(person.name) not in seated]
        if not (late or party.reordered):
            return seats
        people = (people + late)[:most]
        if party.reordered:
            order = [person.name for person in party.members]
            people.sort(key=lambda seat: order.index(seat.name) if seat.name in order else len(order))
        return (people + bots)[:most]

    async def _continue(self, message: Message) -> None:
        game_id = message.get("id", str)
        number = self._results.journal_number(game_id)

        def resume(remote: Remote, current: int) -> None:
            if _id_of(remote.read(number)) != game_id:
                raise DeviceError("the pyramid no longer has that game; 'pyramid push' can put it back")
            remote.resume(current, number)

        await self._change_game(message, resume)

    async def _change_game(self, message: Message, job: Callable[[Remote, int], None]) -> None:
        pyramid = self._pyramid
        if message.has("version"):
            pyramid.game_at(message.get("version", str))
        asked, version, at = self._last
        repeats = (asked, version) == (message.data, pyramid.version) and time.monotonic() - at < DOUBLE_TAP_S
        if repeats or (message.game_id and message.game_id != pyramid.known_game().id):
            raise Refused(_JUST_BEGUN)
        await pyramid.command(job)
        self._chosen, self.is_open = pyramid.known_game().id, False
        self._last = message.data, pyramid.version, time.monotonic()

    def _read_set(self, kind: GameKind, message: Message) -> bytes:
        return kind.actions.read_set(message.get("set", str), self._results.own_sets)

    async def _choose_dice(self, message: Message) -> None:
        game = self._pyramid.game_at(message.get("version", str))
        dice = self._read_set(game.kind, message)
        if game.rules.over():
            raise Refused("The game is over.")
        await self._pyramid.command(lambda remote, _: remote.dice(*game.copy.mark[:2], "set", dice))


def _beginning(header: Header, dice: bytes) -> Callable[[Remote, int], None]:
    def begin(remote: Remote, current: int) -> None:
        remote.begin(current, header)
        if dice:
            number = remote.state().current
            copy = Copy.of(remote.read(number) or b"")  # dice with no players go on where they were
            remote.dice(number, copy.mark.entries if copy else 0, "set", dice)

    return begin


def _id_of(journal: bytes | None) -> str | None:
    try:
        return decode(journal or b"").id
    except UnreadableJournal:
        return None
