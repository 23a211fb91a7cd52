"""What everyone at the table sees and may do. All of it runs on the event loop, and none knows of HTTP."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext

from .._follow.follower import Opener
from .._library.library import Library
from .._system.errors import InputError
from .asking import Asking
from .game import FollowedGame
from .lobby import Lobby
from .messages import NONSENSE, Handler, Message, Refused, State, Viewer, Who, sentence
from .party import Party
from .people import People
from .play import Play
from .pyramid import Pyramid
from .results import Results
from .reviewer import Reviewer

REVIEW_URL = "/review"

_STATE_FIRST_S = 0.02  # the solver competes for the interpreter, so it waits until the state is sent
_LOOK_S = 1.0  # between looks at a menu that holds up a bot
_NO_GAME: State = {
    **dict.fromkeys(("game", "turn", "id", "title", "level", "table")),
    **{"over": False, "scores": {}, "winners": [], "moves": 0, "story": []},
}


class Room:
    """It leaves the device alone until `open`. `on_change` is called whenever a viewer's state may differ."""

    def __init__(self, opener: Opener, library: Library, party: Party, warn: Callable[[str], None]) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.asking = Asking(self._changed)
        self.pyramid = pyramid = Pyramid(opener, library, warn, self._follow, self._changed)
        self._party = party
        self._people = People(party, pyramid, self.asking, self._changed)
        self._play = Play(party, self._people, pyramid, self.asking)
        self._results = Results(library, party, pyramid, self._changed)
        self._lobby = Lobby(party, pyramid, self._results)
        self._reviewer = Reviewer(pyramid.changed_elsewhere)
        self._odds: tuple[str, object] = "", None  # the question, and its answer
        self._solving: asyncio.Task[None] | None = None
        self._watching: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()  # so that the second tap of two finds the game moved on
        self._handlers = {
            "answer": Handler(Who.HOST, self._answer),
            "review": Handler(Who.ANYONE, self._start_review, turn=False),
        }
        for part in (self._people, self._play, self._results, self._lobby):
            self._handlers |= part.handlers

    def open(self) -> None:
        self.pyramid.open()
        self._watching = self._watching or asyncio.create_task(self._watch_panel())

    async def close(self) -> None:
        self._reviewer.stop()
        await self.pyramid.close()
        await self._results.close()
        for task in filter(None, (self._solving, self._watching)):
            task.cancel()

    # What viewers see

    def state(self, viewer: Viewer) -> State:
        game = self.pyramid.game
        seat = self._party.seat_of(game, viewer.phone) if game else None
        ended = game.record if game and game.rules.over() else None
        question, odds = self._odds
        job = game.actions.odds_job() if game else None
        asked = self.asking.of(viewer.phone)
        return {
            **(game.seen_by(seat) if game else _NO_GAME),
            **self._people.state(viewer),
            **self._play.state(viewer),
            **self._lobby.state(self._people.is_host(viewer)),
            **self._results.state(),
            "connected": self.pyramid.connected,
            "notice": self._notice(viewer)
            or (game.actions.notice(seat) if game and seat is not None else ""),
            "odds": odds if job and job[0] == question else None,
            "review": REVIEW_URL if ended else None,
            "review_percent": self._reviewer.percent(ended) if ended else None,
            "own_review": self._reviewer.own(ended, seat) if ended and seat is not None else None,
            "asking": self.asking.shown(),
            "asked": {"code": asked.code, "declined": asked.declined} if asked else None,
            "version": self.pyramid.version,
        }

    async def review(self) -> bytes | None:
        """The page, if the game is over."""
        game = self.pyramid.game
        return await self._reviewer.page(game.record) if game and game.rules.over() else None

    def _notice(self, viewer: Viewer) -> str:
        pyramid = self.pyramid
        if not pyramid.connected:
            return sentence(pyramid.status.trouble) if pyramid.status.trouble and viewer.is_screen else ""
        if pyramid.unreadable or not pyramid.archiver.problem or viewer.phone:
            return pyramid.unreadable
        return "The library is not up to date, but the pyramid keeps its games. The terminal says why."

    # What viewers do

    def count_page(self, viewer: Viewer, change: int) -> None:
        """A page has opened (1) or gone (-1)."""
        here = self._people.here
        was_here = viewer.phone in here
        is_another_night = self._keep_time()
        here += Counter({viewer.phone: change})  # which drops those with none
        if viewer.phone and change > 0:
            self._party.welcome(self.pyramid.game, viewer.phone)
        if is_another_night or was_here != (viewer.phone in here):
            self._changed()

    async def obey(self, viewer: Viewer, data: object) -> State:
        """Carries out a page's message and returns more for its answer, or raises Refused."""
        if not (isinstance(data, dict) and (handler := self._handlers.get(str(data.get("type"))))):
            raise Refused(NONSENSE)
        game_id = self.pyramid.game.id if self.pyramid.game else None
        async with self._turn if handler.turn else nullcontext():
            self._keep_time()
            message = Message(viewer, self._people.is_host(viewer), data, game_id)
            if handler.who is Who.HOST:
                message.check_host()
            try:
                return await handler.do(message) or {}
            except InputError as error:
                raise Refused(sentence(error)) from None
            finally:
                self._changed()

    async def _answer(self, message: Message) -> None:
        await self.asking.answer(message.get("allow", bool), message.data.get("code"), message.viewer.phone)

    async def _start_review(self, message: Message) -> None:
        game = self.pyramid.known_game()
        if not game.rules.over():
            raise Refused("A game has a review once it is over.")
        self._reviewer.start(game.record)

    # What happens by itself

    def _changed(self) -> None:
        self._people.watch_host()
        self._results.keep_up()
        self.on_change()

    def _keep_time(self) -> bool:
        is_another_night = self._party.keep_time(self._people.here)
        self._lobby.is_open |= is_another_night
        return is_another_night

    def _follow(self, game: FollowedGame, last: FollowedGame | None) -> None:
        self._keep_time()
        self._party.follow(game, self._play.mover_of(game))
        self.asking.clear_players(only_fleeting=last is not None and last.id == game.id)
        if last and (last.id, last.record.moves) != (game.id, game.record.moves):
            self._lobby.is_open, self._lobby.lesson = False, None
            if last.id == game.id and game.rules.over() and game.id not in self._party.tonight:
                self._party.tonight.append(game.id)
                self._party.changed()
        if self._solving is None or self._solving.done():
            self._solving = asyncio.create_task(self._solve())

    async def _solve(self) -> None:
        await asyncio.sleep(_STATE_FIRST_S)
        while (game := self.pyramid.game) and (job := game.actions.odds_job()) and job[0] != self._odds[0]:
            self._odds = job[0], await asyncio.to_thread(job[1])
            self.on_change()

    async def _watch_panel(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_S)
            async with self._turn:
                await self._play.free_bots()
