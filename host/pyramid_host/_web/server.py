"""The routes: the table's pages, and under the simulator its own page too."""

import asyncio
import io
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from importlib.resources.abc import Traversable
from typing import Protocol

import segno
from aiohttp import web

from .._table.messages import Refused, Viewer
from .._table.room import REVIEW_URL, Room
from .access import MOST_MESSAGE_BYTES, PAIRING_PATH, PHONE_COOKIE, Access, give_id
from .lan import Lan
from .pages import Message, Pages, Visitor
from .pairing import pairing_page
from .saved import SavedTable
from .serving import handler_args, serve_at, url_of
from .static import CONTENT_TYPES, Static, files_in, send

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",  # or any site could show the QR code as an image
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_WAY_BACK = (
    b'<body><nav style="padding: 0.5em 1em"><a href="%s" style="display: inline-block; padding: 0.7em 0; '
    b'color: inherit; font-weight: 700">&larr; Back to the game</a></nav>'
)
_IDLE_S = 10  # after which a connection with no request is closed, since they are limited
_FIRST_LOOK_S = 3  # for which /api/state waits to hear from the device


class FrontPage(Protocol):
    """A page that takes `/` on this computer, with its files beside it and its socket at `/device`."""

    @property
    def folder(self) -> Traversable: ...
    async def join(self, request: web.Request) -> web.WebSocketResponse: ...
    async def close(self) -> None: ...


class Server:
    def __init__(
        self, room: Room, saved: SavedTable, local: socket.socket, lan: Lan, front: FrontPage | None
    ) -> None:
        self.room = room
        self.lan = lan
        self.url = url_of(local)
        self.table_url = f"{self.url}table" if front else self.url
        self.access = Access(saved)
        self.pages = Pages(room, self.access, self._state, self._obey)
        self._saved = saved
        self._local = local
        self._front = front
        self._static = Static()
        self._front_files = files_in(front.folder) if front else {}
        room.on_change = self.pages.changed
        self._application = web.Application(
            middlewares=[self._admit], handler_args=handler_args(), client_max_size=MOST_MESSAGE_BYTES
        )
        self._application.add_routes(
            [
                web.get("/", self._send_front),
                web.get("/table", self._send_table),
                web.get("/phone", self._send_phone),
                web.get(PAIRING_PATH, self._pair),
                web.get("/static/{name:.+}", self._static.send),
                web.get("/api/state", self._send_state),
                web.get("/qr.svg", self._send_code),
                web.get(REVIEW_URL, self._send_review),
                web.get("/ws", self.pages.join),
                web.get("/api/poll", self.pages.poll),
                web.post("/api/send", self.pages.send),
                web.get("/device", self._join_front),
                web.get("/{name}", self._send_front),
            ]
        )
        self._application.on_response_prepare.append(self._add_headers)
        self._application.on_shutdown.append(self._close_pages)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        runner = web.AppRunner(
            self._application, access_log=None, shutdown_timeout=1, keepalive_timeout=_IDLE_S
        )
        await runner.setup()
        assert runner.server
        local = await serve_at(self._local, runner.server)
        following = asyncio.create_task(self.lan.follow_network(self.pages.changed))
        try:
            await self.lan.start(runner.server)
            yield
        finally:
            following.cancel()
            local.close()
            self.lan.close()
            await self.room.close()
            await runner.cleanup()

    def _state(self, visitor: Visitor) -> Message:
        is_screen, url = visitor.viewer.is_screen, self.lan.join_url
        return self.room.state(visitor.viewer) | {
            "join": {"url": url} if url and (is_screen or visitor.is_paired) else None,
            "network": self.lan.shown() if is_screen else None,
            "may_invite": is_screen and not self.lan.invited,
        }

    async def _obey(self, viewer: Viewer, message: object) -> Message:
        match message:
            case {"type": "invite" | "new-code" | "address"} if not viewer.is_screen:
                raise Refused("Only the big screen can change who is let in.")
            case {"type": "invite", **rest} if isinstance(address := rest.get("address") or "", str):
                await self.lan.open(address)
            case {"type": "new-code"}:
                self._saved.change_code()
                self.room.asking.clear()
                self.lan.hang_up()
            case {"type": "address", "address": str(address)}:
                await self.lan.choose(address)
            case _:
                return await self.room.obey(viewer, message)
        self.pages.changed()
        return {}

    @web.middleware
    async def _admit(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        self.access.admit(request)
        if not (self.lan.reached or self.access.is_local(request)):
            self.lan.reached = True
            self.pages.changed()
        response = await handler(request)
        if not response.prepared:
            self.access.leave_token(request, response)
        return response

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)

    async def _send_front(self, request: web.Request) -> web.Response:
        known = self._front_files if self.access.is_local(request) else {}
        if known or request.match_info:
            return send(known, request.match_info.get("name", "index.html"))
        return await self._send_table(request)

    async def _join_front(self, request: web.Request) -> web.WebSocketResponse:
        if not (self._front and self.access.is_local(request)):
            raise web.HTTPNotFound
        return await self._front.join(request)

    async def _send_table(self, request: web.Request) -> web.Response:
        return send(self._static.files, "table.html")

    async def _send_phone(self, request: web.Request) -> web.Response:
        response = send(self._static.files, "phone.html")
        give_id(request, response, PHONE_COOKIE)
        return response

    async def _pair(self, request: web.Request) -> web.Response:
        if self.access.is_local(request) or self.access.is_paired(request):
            return await self._send_table(request)
        return pairing_page(request, self.room.asking, self._saved)

    async def _send_state(self, request: web.Request) -> web.Response:
        self.room.open()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.room.pyramid.met.wait(), _FIRST_LOOK_S)
        return web.json_response(self._state(Visitor(Viewer(), is_local=False, is_paired=False)))

    async def _send_code(self, request: web.Request) -> web.Response:
        if not (self.lan.join_url and (self.access.is_local(request) or self.access.is_paired(request))):
            raise web.HTTPNotFound
        picture = io.BytesIO()
        segno.make_qr(self.lan.join_url).save(picture, kind="svg", omitsize=True, light="#fff")
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

    async def _send_review(self, request: web.Request) -> web.Response:
        page = await self.room.review()
        back = b"/phone" if request.query.get("as") == "phone" else b"/table"
        # The page carries its own policy, which allows only its script, but cannot forbid frames.
        headers = {
            "Content-Type": CONTENT_TYPES["html"],
            "Content-Security-Policy": "frame-ancestors 'none'",
        }
        body = page or b"<body>A game's review is here once it is over, until the next one begins."
        body = body.replace(b"<body>", _WAY_BACK % back, 1)
        return web.Response(status=200 if page else 404, body=body, headers=headers)

    async def _close_pages(self, application: web.Application) -> None:
        await self.pages.close()
        if self._front:
            await self._front.close()
