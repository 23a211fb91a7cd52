"""The pyramid as the event loop sees it: its game as last heard, and requests that wait for their outcome."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from .._follow.archiver import Archiver
from .._follow.follower import UNANSWERED, DeviceStatus, Follower, Opener
from .._library.journals import UnreadableJournal
from .._library.library import Library
from .._library.names import name_lines, read_name_lines
from .._link.follow import Mark, back_words
from .._link.frames import Reply
from .._link.remote import Remote
from .._system.errors import DeviceError
from .._text.phrases import printable
from .game import FollowedGame
from .messages import MOVED_ON, Refused, sentence

ABANDONED_S = 15.0  # with no press, after which a menu gives way to any phone

_USUAL_SILENCE_S = 2.0  # a change of game restarts the device's interpreter
_BUSY = "The pyramid is busy with a roll or a slap race. Try again."
_REFUSALS = {
    "stale": MOVED_ON,
    "busy": _BUSY,
    UNANSWERED.status: _BUSY,
    "menu": "A menu is open on the pyramid. Close it with Back, or ask the host to, then try again.",
    "keys": "Something was begun on the pyramid's keys. Finish it or press Back, then try again.",
    "bot": "It is a bot's turn.",
}


class Pyramid:
    """It leaves the device alone until `open`.

    `on_game` gets the game before, if there was one, and is called before anyone can see the new one.
    """

    def __init__(
        self,
        opener: Opener,
        library: Library,
        warn: Callable[[str], None],
        on_game: Callable[[FollowedGame, FollowedGame | None], None],
        on_change: Callable[[], None],
    ) -> None:
        self.game: FollowedGame | None = None
        self.status = DeviceStatus()
        self.unreadable = ""
        self.met = asyncio.Event()  # set once the device has been heard, or missed
        self.follower = Follower(opener, self._hear)
        self.archiver = Archiver(library, self.follower, warn, self.changed_elsewhere)
        self._warn = warn
        self._on_game = on_game
        self._on_change = on_change
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closing = False
        self._history = ""  # changes when a journal is replaced, so that no version comes twice

    def open(self) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self.archiver.start()
            self.follower.start()

    async def close(self) -> None:
        self._closing = True
        await asyncio.to_thread(self.follower.close)
        await asyncio.to_thread(self.archiver.close)

    @property
    def connected(self) -> bool:
        allowed_s = max(_USUAL_SILENCE_S, self.game.actions.LONGEST_SILENCE_S if self.game else 0)
        return self.status.device_id is not None and self.status.silent_s <= allowed_s

    @property
    def version(self) -> str:
        """It has no CRC in it, since trying the few moves that fit one would give a secret card away."""
        return f"{self._history}-{self.game.copy.mark.entries}" if self.game else ""

    def known_game(self) -> FollowedGame:
        if self.game is None:
            raise Refused("No game is known yet.")
        return self.game

    def game_at(self, version: str) -> FollowedGame:
        game = self.known_game()
        self._check_connected()
        if version != self.version:
            raise Refused(MOVED_ON)
        return game

    async def act(self, game: FollowedGame, words: Callable[[Mark], str], insist: bool = False) -> Reply:
        """A move, a fix or an undo. An open menu is closed for it if it may `insist`, or nobody uses that."""
        mark = game.copy.mark
        reply = await self._reply(self.follower.act(words(mark)))
        if reply.status in ("menu", "keys") and (insist or self.follower.quiet_s >= ABANDONED_S):
            await self._reply(self.follower.act(back_words(mark)))
            reply = await self._reply(self.follower.act(words(mark)))
        return reply

    async def command(self, job: Callable[[Remote, int], None]) -> None:
        """The job gets the current journal's number. This returns once the game shows what came of it."""
        self._check_connected()
        number = self.status.copy.mark.number if self.status.copy else 0
        await self._reply(self.follower.run(lambda remote: job(remote, number)))

    async def name(self, game: FollowedGame, seat: int, name: str, bot: bool) -> FollowedGame:
        """Returns the game as it then stands."""
        others = [each.panel for at, each in enumerate(read_name_lines(game.header.names)) if at != seat]
        (line,) = name_lines([name], reserved=others)
        await self.command(lambda remote, _: remote.name(game.copy.mark.number, seat, line, bot))
        if (after := self.known_game()).id != game.id:
            raise Refused(MOVED_ON)
        return after

    def changed_elsewhere(self) -> None:
        """For any thread."""
        self._on_loop(self._on_change)

    def _check_connected(self) -> None:
        if not self.connected:
            raise Refused("The pyramid is out of touch. Try again when it is back.")

    async def _reply(self, request: "Future[Reply]") -> Reply:
        try:
            return await asyncio.shield(asyncio.wrap_future(request))
        except DeviceError as error:
            raise Refused(sentence(error)) from None

    def _hear(self, status: DeviceStatus) -> None:
        self.archiver.note(status)
        self._on_loop(partial(self._see, status))

    def _on_loop(self, call: Callable[[], None]) -> None:
        assert self._loop
        with suppress(RuntimeError):  # the loop has ended
            self._loop.call_soon_threadsafe(call)

    def _see(self, status: DeviceStatus) -> None:
        before, self.status = self.status, status
        if status.copy and status.copy != before.copy:
            if not (before.copy and status.copy.data.startswith(before.copy.data)):
                self._history = secrets.token_hex(6)
            try:
                last, self.game, self.unreadable = self.game, FollowedGame(status.copy), ""
            except UnreadableJournal as reason:
                self.game, self.unreadable = None, f"This game cannot be shown, since {reason}."
            else:
                self._on_game(self.game, last)
        if before.device_id and not (status.device_id or self._closing):
            self._warn(printable(f"out of touch, and trying again: {status.trouble}"))
        if status.device_id or status.trouble:
            self.met.set()
        self._on_change()


def check_reply(reply: Reply) -> None:
    if reply.status != "ok":
        raise Refused(_REFUSALS.get(reply.status, "The pyramid refused that."))
