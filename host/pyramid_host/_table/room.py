"""What everyone at the table sees and may do. All of it runs on the event loop, and none knows of HTTP."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from .._follow.archiver import Keeper
from .._follow.follower import FLASH_IT, UNANSWERED, Follower, Opener, Sighting
from .._games.offer import Number, Offer
from .._library.journals import UnreadableJournal
from .._library.library import Library
from .._pages.colours import seat_colour
from .._system.errors import DeviceError
from .._text.phrases import printable
from .game import FollowedGame
from .party import Refused, Seats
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
    phone: str | None = None  # its cookie
    is_host: bool = False  # the big screen on this computer


class Room:
    """It leaves the device alone until `open`. `on_change` is called whenever a viewer's state may differ."""

    def __init__(self, opener: Opener, library: Library, warn: Callable[[str], None]) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.join_url: str | None = None
        self.game: FollowedGame | None = None
        self.met = asyncio.Event()  # set once the device has been heard, or missed
        self._warn = warn
        self._follower = Follower(opener, self._hand_over)
        self._keeper = Keeper(library, self._follower, warn)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._sighting = Sighting()
        self._closing = False
        self._unreadable = ""
        self._seats = Seats()
        self._history = ""  # changes when a journal is replaced, so that no version comes twice
        self._odds: tuple[str, object] = "", None  # the question, and its answer
        self._solving: asyncio.Task[None] | None = None
        self._moving = asyncio.Lock()
        self._reviewer = Reviewer()

    def open(self) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._keeper.start()
            self._follower.start()

    async def close(self) -> None:
        self._closing = True
        self._reviewer.stop()
        await asyncio.to_thread(self._follower.close)
        await asyncio.to_thread(self._keeper.close)
        if self._solving:
            self._solving.cancel()

    @property
    def trouble(self) -> str:
        """Why the port is lost, if it is."""
        return self._sighting.trouble

    # What viewers see

    def state(self, viewer: Viewer) -> dict[str, object]:
        game = self.game
        seat = self._seats.seat_of(game, viewer.phone) if game else None
        question, odds = self._odds
        return (game.seen_by(seat) if game else _NO_GAME) | {
            "connected": self._connected(),
            "notice": self._notice(viewer) or (game.reminder(seat) if game and seat is not None else ""),
            "seats": self._seat_list(game) if game else [],
            "odds": odds if question == self._odds_question() else None,
            "join": {"url": self.join_url} if viewer.is_host and self.join_url else None,
            "review": REVIEW_URL if game and game.rules.over() else None,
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
        return self._sighting.device_id is not None and self._sighting.silent_s <= allowed_s

    def _notice(self, viewer: Viewer) -> str:
        trouble = self.trouble
        if self._connected():
            return self._unreadable or (FLASH_IT if self._sighting.read_only else "")
        return f"{trouble[0].upper()}{trouble[1:]}." if trouble and viewer.is_host else ""

    def _seat_list(self, game: FollowedGame) -> list[dict[str, object]]:
        return [
            {
                "name": name,
                "colour": seat_colour(seat),
                "bot": game.is_bot(seat),
                "taken": self._seats.is_taken(game, seat),
            }
            for seat, name in enumerate(game.names)
        ]

    def _choices(self, seat: int | None) -> dict[str, Offer]:
        """By id, which names the seat too, since a phone may have changed seats in the same version."""
        if self.game is None or seat is None or self._sighting.read_only:
            return {}
        return {f"{seat}-{index}": choice for index, choice in enumerate(self.game.choices(seat))}

    def _version(self) -> str:
        """It has no CRC in it, since trying the few moves that fit one would give a secret card away."""
        return f"{self._history}-{self.game.copy.mark.entries}" if self.game else ""

    # What viewers do. Each raises Refused.

    def sit(self, viewer: Viewer, seat: int) -> None:
        self._seats.sit(self._game(), _phone_of(viewer), seat)
        self.on_change()

    def leave(self, viewer: Viewer) -> None:
        self._seats.leave(self._game(), _phone_of(viewer))
        self.on_change()

    def free(self, viewer: Viewer, seat: int) -> None:
        if not viewer.is_host:
            raise Refused("Only the big screen can free a seat.")
        self._seats.free(self._game(), seat)
        self.on_change()

    async def move(self, viewer: Viewer, choice_id: str, version: str, number: int | None) -> None:
        async with self._moving:  # so that the second tap of two finds the game moved on
            game = self._game()
            move = self._chosen_move(viewer, choice_id, version, number)
            try:
                reply = await asyncio.shield(asyncio.wrap_future(self._follower.move(game.copy.mark, move)))
            except DeviceError:
                raise Refused("The pyramid went out of touch. See whether the move was made.") from None
            if reply.status != "ok" and not (reply is UNANSWERED and self._was_made(game, move)):
                raise Refused(_REFUSALS.get(reply.status, "The pyramid refused that move."))

    def _chosen_move(self, viewer: Viewer, choice_id: str, version: str, number: int | None) -> int | None:
        seat = self._seats.seat_of(self._game(), viewer.phone)
        if seat is None:
            raise Refused("Take a seat first.")
        if not self._connected():
            raise Refused(_OUT_OF_TOUCH)
        if self._sighting.read_only:
            raise Refused(FLASH_IT)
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

    def _was_made(self, before: FollowedGame, move: int | None) -> bool:
        """For a move whose answer was lost."""
        after = self._game()
        made = after.record.moves[len(before.record.moves) :][:1] if after.id == before.id else []
        return any(after.rules.is_roll(each) if move is None else each == move for each in made)

    def _game(self) -> FollowedGame:
        if self.game is None:
            raise Refused("No game is known yet.")
        return self.game

    # What the follower sees

    def _hand_over(self, sighting: Sighting) -> None:
        self._keeper.note(sighting)
        assert self._loop
        with suppress(RuntimeError):  # the loop has ended
            self._loop.call_soon_threadsafe(self._see, sighting)

    def _see(self, sighting: Sighting) -> None:
        before, self._sighting = self._sighting, sighting
        if sighting.copy and sighting.copy != before.copy:
            if not (before.copy and sighting.copy.data.startswith(before.copy.data)):
                self._history = secrets.token_hex(6)
            try:
                self.game, self._unreadable = FollowedGame(sighting.copy), ""
            except UnreadableJournal as reason:
                self.game, self._unreadable = None, f"This game cannot be shown, since {reason}."
            if self._solving is None or self._solving.done():
                self._solving = asyncio.create_task(self._solve())
        if before.device_id and not (sighting.device_id or self._closing):
            self._warn(printable(f"out of touch, and trying again: {sighting.trouble}"))
        if sighting.device_id or sighting.trouble:
            self.met.set()
        self.on_change()

    def _odds_question(self) -> str | None:
        job = self.game.odds_job() if self.game else None
        return job[0] if job else None

    async def _solve(self) -> None:
        await asyncio.sleep(_STATE_FIRST_S)
        while (job := self.game.odds_job() if self.game else None) and job[0] != self._odds[0]:
            self._odds = job[0], await asyncio.to_thread(job[1])
            self.on_change()


def _phone_of(viewer: Viewer) -> str:
    if viewer.phone is None:
        raise Refused("Only a phone can take a seat.")
    return viewer.phone
