"""What everyone at the table sees and may do. All of it runs on the event loop, and none knows of HTTP."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from .._follow.archiver import Archiver
from .._follow.follower import UNANSWERED, DeviceStatus, Follower, Opener
from .._games.offer import Number, Offer
from .._library.journals import UnreadableJournal
from .._library.library import Library
from .._pages.colours import seat_colour
from .._system.errors import DeviceError
from .._text.phrases import printable
from .asking import Asking
from .game import FollowedGame
from .party import Party, Refused
from .reviewer import Reviewer

REVIEW_URL = "/review"

_USUAL_SILENCE_S = 2.0  # a change of game restarts the device's interpreter
_STATE_FIRST_S = 0.02  # the solver competes for the interpreter, so it waits until the state is sent

_OUT_OF_TOUCH = "The pyramid is out of touch. Try again when it is back."
_MOVED_ON = "The game has moved on. Look again."
_BUSY = "The pyramid is busy with a roll or a slap race. Try again."
_REFUSALS = {
    "stale": _MOVED_ON,
    "busy": _BUSY,
    UNANSWERED.status: _BUSY,
    "menu": "A menu is open on the pyramid. Close it with Back, then try again.",
    "keys": "Something was begun on the pyramid's keys. Finish it or press Back, then try again.",
    "bot": "It is a bot's turn.",
}
_NO_GAME: dict[str, object] = {
    **dict.fromkeys(("game", "turn", "id", "title", "level", "table")),
    **{"over": False, "scores": {}, "winners": [], "moves": 0, "story": []},
}


@dataclass(frozen=True)
class Viewer:
    phone: str | None = None  # a digest of its cookie
    is_host: bool = False  # the big screen on this computer


@dataclass(frozen=True)
class _SentMove:
    phone: str
    game: FollowedGame  # as it stood
    move: int | None  # None for a roll

    def is_in(self, after: FollowedGame) -> bool:
        made = after.record.moves[len(self.game.record.moves) :][:1] if after.id == self.game.id else []
        return any(after.rules.is_roll(each) if self.move is None else each == self.move for each in made)


class Room:
    """It leaves the device alone until `open`. `on_change` is called whenever a viewer's state may differ."""

    def __init__(self, opener: Opener, library: Library, party: Party, warn: Callable[[str], None]) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.asking = Asking(self._changed)
        self.game: FollowedGame | None = None
        self.met = asyncio.Event()  # set once the device has been heard, or missed
        self._warn = warn
        self._follower = Follower(opener, self._hear)
        self._archiver = Archiver(library, self._follower, warn, self._changed_elsewhere)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._status = DeviceStatus()
        self._closing = False
        self._unreadable = ""
        self._party = party
        self._pages: Counter[str | None] = Counter()  # how many each phone has open
        self._sent: _SentMove | None = None  # the latest, until the game next changes
        self._awaited: set[int] = set()  # the seats on which the game waits
        self._with_secrets: set[int] = set()
        self._history = ""  # changes when a journal is replaced, so that no version comes twice
        self._odds: tuple[str, object] = "", None  # the question, and its answer
        self._solving: asyncio.Task[None] | None = None
        self._moving = asyncio.Lock()
        self._reviewer = Reviewer(self._changed_elsewhere)

    def open(self) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._archiver.start()
            self._follower.start()

    async def close(self) -> None:
        self._closing = True
        self._reviewer.stop()
        await asyncio.to_thread(self._follower.close)
        await asyncio.to_thread(self._archiver.close)
        if self._solving:
            self._solving.cancel()

    @property
    def trouble(self) -> str:
        """Why the port is lost, if it is."""
        return self._status.trouble

    # What viewers see

    def state(self, viewer: Viewer) -> dict[str, object]:
        game = self.game
        seat = self._party.seat_of(game, viewer.phone) if game else None
        question, odds = self._odds
        asked = self.asking.of(viewer.phone)
        return (game.seen_by(seat) if game else _NO_GAME) | {
            "connected": self._connected(),
            "notice": self._notice(viewer) or (game.reminder(seat) if game and seat is not None else ""),
            "seats": self._seat_list(game) if game else [],
            "odds": odds if question == self._odds_question() else None,
            "review": REVIEW_URL if game and game.rules.over() else None,
            "review_percent": self._reviewer.percent(game.record) if game and game.rules.over() else None,
            "asking": self.asking.shown(),
            "asked": {"code": asked.code, "declined": asked.declined} if asked else None,
            "seat": seat,
            "choices": [{"id": key, **offer.as_json()} for key, offer in self._choices(seat).items()],
            "version": self._version(),
        }

    async def review(self) -> bytes | None:
        """The page, if the game is over."""
        game = self.game
        return await self._reviewer.page(game.record) if game and game.rules.over() else None

    def _connected(self) -> bool:
        allowed_s = max(_USUAL_SILENCE_S, self.game.longest_silence_s if self.game else 0)
        return self._status.device_id is not None and self._status.silent_s <= allowed_s

    def _notice(self, viewer: Viewer) -> str:
        trouble, problem = self.trouble, self._archiver.problem
        if not self._connected():
            return f"{trouble[0].upper()}{trouble[1:]}." if trouble and viewer.is_host else ""
        if self._unreadable or not problem or viewer.phone:
            return self._unreadable
        return "The library is not up to date, but the pyramid keeps its games. The terminal says why."

    def _seat_list(self, game: FollowedGame) -> list[dict[str, object]]:
        people = [self._party.person_at(game, seat) for seat in range(len(game.names))]
        return [
            {
                "name": name,
                "colour": seat_colour(seat),
                "bot": game.is_bot(seat),
                "taken": person is not None,
                "here": person is not None and self._pages[person.phone] > 0,
                "awaited": person is not None and seat in self._awaited,
                "secrets": seat in self._with_secrets,
            }
            for seat, (name, person) in enumerate(zip(game.names, people, strict=True))
        ]

    def _choices(self, seat: int | None) -> dict[str, Offer]:
        """By id, which names the seat too, since a phone may have changed seats in the same version."""
        if self.game is None or seat is None:
            return {}
        return {f"{seat}-{index}": choice for index, choice in enumerate(self.game.choices(seat))}

    def _version(self) -> str:
        """It has no CRC in it, since trying the few moves that fit one would give a secret card away."""
        return f"{self._history}-{self.game.copy.mark.entries}" if self.game else ""

    # What viewers do

    def count_page(self, viewer: Viewer, change: int) -> None:
        """A page has opened (1) or gone (-1)."""
        was_here = viewer.phone in self._pages
        self._pages += Counter({viewer.phone: change})  # which drops those with none
        if was_here != (viewer.phone in self._pages):
            self.on_change()

    async def obey(self, viewer: Viewer, message: object) -> None:
        """Carries out a page's message, or raises Refused."""
        match message:
            case {"type": "sit", "seat": seat} if type(seat) is int:
                self._party.sit(self._game(), _phone_of(viewer), seat)
                self.asking.withdraw(_phone_of(viewer))
            case {"type": "ask", "seat": seat} if type(seat) is int:
                self._ask_for_seat(_phone_of(viewer), seat)
            case {"type": "leave"}:
                self._party.leave(self._game(), _phone_of(viewer))
                self.asking.withdraw(_phone_of(viewer))
            case {"type": "free", "seat": seat} if type(seat) is int:
                check_host(viewer, "free a seat")
                self._party.free(self._game(), seat)
            case {"type": "answer", "allow": bool(allow), **rest}:
                check_host(viewer, "answer")
                self.asking.answer(allow, rest.get("code"))
            case {"type": "review"}:
                if not self._game().rules.over():
                    raise Refused("A game has a review once it is over.")
                self._reviewer.start(self._game().record)
            case {"type": "move", "id": str(choice_id), "version": str(version), **rest}:
                number = rest.get("number")
                await self._move(viewer, choice_id, version, number if type(number) is int else None)
            case _:
                raise Refused("That message makes no sense.")
        self.on_change()

    def _ask_for_seat(self, phone: str, seat: int) -> None:
        game = self._game()
        if self._party.seat_of(game, phone) == seat:
            raise Refused("That seat is yours already.")
        self._party.check_may_take(game, phone, seat)
        name = game.names[seat]
        text = f"A phone asks for the seat of {name}, with any secret cards."
        self.asking.ask(phone, name, text, partial(self._hand_over_seat, phone, seat))

    def _hand_over_seat(self, phone: str, seat: int) -> None:
        self._party.hand_over(self._game(), phone, seat)

    async def _move(self, viewer: Viewer, choice_id: str, version: str, number: int | None) -> None:
        async with self._moving:  # so that the second tap of two finds the game moved on
            game = self._game()
            move = self._chosen_move(viewer, choice_id, version, number)
            self._sent = sent = _SentMove(_phone_of(viewer), game, move)
            try:
                reply = await asyncio.shield(asyncio.wrap_future(self._follower.move(game.copy.mark, move)))
            except DeviceError:
                raise Refused("The pyramid went out of touch. See whether the move was made.") from None
            if reply.status != "ok" and not (reply is UNANSWERED and sent.is_in(self._game())):
                if reply is not UNANSWERED:
                    self._sent = None
                raise Refused(_REFUSALS.get(reply.status, "The pyramid refused that move."))

    def _chosen_move(self, viewer: Viewer, choice_id: str, version: str, number: int | None) -> int | None:
        seat = self._party.seat_of(self._game(), viewer.phone)
        if seat is None:
            raise Refused("Take a seat first.")
        if not self._connected():
            raise Refused(_OUT_OF_TOUCH)
        if version != self._version():
            raise Refused(_MOVED_ON)
        choice = self._choices(seat).get(choice_id)
        if choice is None:
            raise Refused("That is not a move that you can make now.")
        if not isinstance(choice.move, Number):
            return choice.move
        if number is None or not choice.move.lowest <= number <= choice.move.highest:
            raise Refused(f"Give a number from {choice.move.lowest} to {choice.move.highest}.")
        return choice.move.move(number)

    def _game(self) -> FollowedGame:
        if self.game is None:
            raise Refused("No game is known yet.")
        return self.game

    def _changed(self) -> None:
        self.on_change()

    # What the other threads see

    def _hear(self, status: DeviceStatus) -> None:
        self._archiver.note(status)
        self._on_loop(partial(self._see, status))

    def _changed_elsewhere(self) -> None:
        self._on_loop(self._changed)

    def _on_loop(self, call: Callable[[], None]) -> None:
        assert self._loop
        with suppress(RuntimeError):  # the loop has ended
            self._loop.call_soon_threadsafe(call)

    def _see(self, status: DeviceStatus) -> None:
        before, self._status = self._status, status
        if status.copy and status.copy != before.copy:
            if not (before.copy and status.copy.data.startswith(before.copy.data)):
                self._history = secrets.token_hex(6)
                self.asking.clear_players()
            try:
                self._show(FollowedGame(status.copy))
            except UnreadableJournal as reason:
                self.game, self._unreadable = None, f"This game cannot be shown, since {reason}."
            if self._solving is None or self._solving.done():
                self._solving = asyncio.create_task(self._solve())
        if before.device_id and not (status.device_id or self._closing):
            self._warn(printable(f"out of touch, and trying again: {status.trouble}"))
        if status.device_id or status.trouble:
            self.met.set()
        self.on_change()

    def _show(self, game: FollowedGame) -> None:
        sent, self._sent = self._sent, None
        mover = None
        if sent and sent.is_in(game):
            # While the cable was out, another command's phones may have moved for that seat too.
            alone = self._status.played or len(game.record.moves) == len(sent.game.record.moves) + 1
            mover = sent.phone if alone else None
        self._party.follow(game, mover)
        self.game, self._unreadable = game, ""
        seats = range(len(game.names))
        self._with_secrets = set(filter(game.has_secrets, seats))
        self._awaited = set(filter(partial(_is_awaited, game), seats))

    def _odds_question(self) -> str | None:
        job = self.game.odds_job() if self.game else None
        return job[0] if job else None

    async def _solve(self) -> None:
        await asyncio.sleep(_STATE_FIRST_S)
        while (job := self.game.odds_job() if self.game else None) and job[0] != self._odds[0]:
            self._odds = job[0], await asyncio.to_thread(job[1])
            self.on_change()


def check_host(viewer: Viewer, deed: str) -> None:
    if not viewer.is_host:
        raise Refused(f"Only the big screen can {deed}.")


def _is_awaited(game: FollowedGame, seat: int) -> bool:
    """The rules may wait on a seat that has not the turn, as for a card to turn up."""
    has_turn = game.rules.turn() == seat
    return any(has_turn or choice.group == "reveal" for choice in game.choices(seat))


def _phone_of(viewer: Viewer) -> str:
    if viewer.phone is None:
        raise Refused("Only a phone can take a seat.")
    return viewer.phone
