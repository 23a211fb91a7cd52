"""Keeps each open page in step with the room: over a WebSocket, or by plain requests where that fails."""

import asyncio
import hashlib
import json
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from aiohttp import WSCloseCode, WSMsgType, web

from .._table.messages import Refused, Viewer
from .._table.room import Room
from . import access
from .access import PHONE_COOKIE, Access, Allowance, Allowances, give_id

Message = dict[str, object]

_ALIVE_S = 2
_HEARTBEAT_S = 20
_BETWEEN_POLLS_S = 2  # for which a page that polls still counts as open
_TOO_MANY: Message = {"type": "refused", "reason": "Too many taps. Wait a moment."}


class Visitor(NamedTuple):
    viewer: Viewer
    is_local: bool
    is_paired: bool


class Pages:
    """`state` gives what a visitor sees, and `obey` is like the room's."""

    def __init__(
        self,
        room: Room,
        entry: Access,
        state: Callable[[Visitor], Message],
        obey: Callable[[Viewer, object], Awaitable[Message]],
    ) -> None:
        self._room = room
        self._access = entry
        self._state = state
        self._obey = obey
        self._changes: set[asyncio.Event] = set()  # one for each page, so that a slow one only skips states
        self._sockets: set[web.WebSocketResponse] = set()
        self._open: Counter[bool] = Counter()  # by whether they are on this computer
        self._messages = Allowances(access.MESSAGES_A_SECOND, access.MESSAGE_BURST)

    def changed(self) -> None:
        for change in self._changes:
            change.set()

    async def close(self) -> None:
        sockets = (socket for socket in self._sockets if socket.prepared)
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in sockets))

    async def join(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=_HEARTBEAT_S, compress=False, max_msg_size=access.MOST_MESSAGE_BYTES
        )
        visitor = self._visitor(request, socket)
        with self._opened(visitor, linger_s=0) as change, suppress(ConnectionError):
            await socket.prepare(request)
            self._sockets.add(socket)
            try:
                await self._talk(socket, visitor, change)
            finally:
                self._sockets.remove(socket)
        return socket

    async def poll(self, request: web.Request) -> web.Response:
        """The state as soon as its tag differs from `seen`, or else a sign of life."""
        response = web.Response(content_type="application/json")
        visitor = self._visitor(request, response)
        with self._opened(visitor, _BETWEEN_POLLS_S) as change:
            try:
                async with asyncio.timeout(_ALIVE_S):
                    while (message := self._tagged_state(visitor))["tag"] == request.query.get("seen"):
                        await change.wait()
                        change.clear()
            except TimeoutError:
                message = {"type": "alive"}
        response.text = json.dumps([message])
        return response

    async def send(self, request: web.Request) -> web.Response:
        """One message, which gets the state and then its answer."""
        response = web.Response(content_type="application/json")
        visitor = self._visitor(request, response)
        data = await request.read()
        allowed = self._messages.take((request.remote, access.id_in(request, PHONE_COOKIE)))
        self._room.open()
        answer = await self._answer(visitor, data) if allowed else _TOO_MANY
        response.text = json.dumps([self._tagged_state(visitor), answer])
        return response

    def _visitor(self, request: web.Request, response: web.StreamResponse) -> Visitor:
        is_local = self._access.is_local(request)
        if request.query.get("as") == "phone":
            return Visitor(Viewer(give_id(request, response, PHONE_COOKIE)), is_local, False)
        return Visitor(Viewer(is_screen=is_local), is_local, self._access.is_paired(request))

    @contextmanager
    def _opened(self, visitor: Visitor, linger_s: float) -> Iterator[asyncio.Event]:
        if self._open[visitor.is_local] >= access.MOST_PAGES:
            raise web.HTTPServiceUnavailable(text="Too many pages are open.\n")
        change = asyncio.Event()
        self._room.open()
        self._room.count_page(visitor.viewer, 1)
        self._open[visitor.is_local] += 1
        self._changes.add(change)
        try:
            yield change
        finally:
            self._changes.remove(change)
            self._open[visitor.is_local] -= 1
            asyncio.get_running_loop().call_later(linger_s, self._room.count_page, visitor.viewer, -1)

    async def _talk(self, socket: web.WebSocketResponse, visitor: Visitor, change: asyncio.Event) -> None:
        sent = None

        async def send_state() -> None:
            nonlocal sent
            change.clear()
            if (state := self._state(visitor)) != sent:
                sent = state
                await socket.send_json({"type": "state", **state})

        async def send_updates() -> None:
            with suppress(ConnectionError):
                while True:
                    await send_state()
                    await change.wait()

        senders = [asyncio.create_task(each) for each in (send_updates(), _send_signs_of_life(socket))]
        allowance = Allowance(access.MESSAGES_A_SECOND, access.MESSAGE_BURST)
        try:
            async for message in socket:
                if message.type != WSMsgType.TEXT:
                    await socket.close(code=WSCloseCode.UNSUPPORTED_DATA)
                elif not allowance.take():
                    await socket.send_json(_TOO_MANY)
                    await socket.close(code=WSCloseCode.POLICY_VIOLATION)
                else:
                    answer = await self._answer(visitor, message.data)
                    await send_state()  # so that a page is never told "done" under its old choices
                    await socket.send_json(answer)
        finally:
            for sender in senders:
                sender.cancel()

    async def _answer(self, visitor: Visitor, text: str | bytes) -> Message:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = None
        try:
            return {"type": "done", **await self._obey(visitor.viewer, message)}
        except Refused as refusal:
            return {"type": "refused", "reason": str(refusal)}

    def _tagged_state(self, visitor: Visitor) -> Message:
        state = self._state(visitor)
        return {"type": "state", "tag": hashlib.sha256(json.dumps(state).encode()).hexdigest()[:16], **state}


async def _send_signs_of_life(socket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while True:
            await asyncio.sleep(_ALIVE_S)
            await socket.send_json({"type": "alive"})
