"""Serves the table's pages, and joins each open one to the room over a WebSocket."""

import asyncio
import io
import json
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from importlib.resources.abc import Traversable

import segno
from aiohttp import WSCloseCode, WSMsgType, web

from .._table.party import Refused
from .._table.room import REVIEW_URL, Room, Viewer
from . import access as limits
from .access import Allowance, Doors
from .serving import HEADERS, handler_args

_PAGE = files("pyramid_host._table") / "page"
_CONTENT_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "json": "application/json",
    "png": "image/png",
    "woff2": "font/woff2",
}
_HEADERS = HEADERS | {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",  # or any site could show the QR code as an image
    "Referrer-Policy": "same-origin",
}
_PHONE_COOKIE = "pyramid-phone"
_PHONE_ID = re.compile(r"[0-9a-f]{32}")
_COOKIE_S = 7 * 24 * 3600
_ALIVE_S = 2
_IDLE_S = 10  # after which a connection with no request is closed, since they are limited
_HEARTBEAT_S = 20
_FIRST_LOOK_S = 3  # for which /api/state waits to hear from the device


def _page_files(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir() if folder.is_dir() else ():
        if entry.is_dir():
            yield from _page_files(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry


class _Page:
    """One open page. A slow one skips states, so it does not delay the others."""

    def __init__(self, socket: web.WebSocketResponse, room: Room, viewer: Viewer, is_local: bool) -> None:
        self.socket = socket
        self.is_local = is_local
        self.changed = asyncio.Event()
        self._room = room
        self._viewer = viewer
        self._sent: dict[str, object] | None = None

    async def send_updates(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self._send_state()
                await self.changed.wait()

    async def send_signs_of_life(self) -> None:
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(_ALIVE_S)
                await self.socket.send_json({"type": "alive"})

    async def obey(self) -> None:
        allowance = Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
        async for message in self.socket:
            if message.type != WSMsgType.TEXT:
                await self.socket.close(code=WSCloseCode.UNSUPPORTED_DATA)
            elif not allowance.take():
                await self.socket.send_json({"type": "refused", "reason": "Too many taps. Wait a moment."})
                await self.socket.close(code=WSCloseCode.POLICY_VIOLATION)
            else:
                try:
                    await self._carry_out(message.data)
                    answer = {"type": "done"}
                except Refused as refusal:
                    answer = {"type": "refused", "reason": str(refusal)}
                await self._send_state()  # so that a page is never told "done" under its old choices
                await self.socket.send_json(answer)

    async def _send_state(self) -> None:
        self.changed.clear()
        state = self._room.state(self._viewer)
        if state != self._sent:
            self._sent = state
            await self.socket.send_json({"type": "state", **state})

    async def _carry_out(self, text: str) -> None:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = None
        room, viewer = self._room, self._viewer
        match message:
            case {"type": "sit", "seat": seat} if type(seat) is int:
                room.sit(viewer, seat)
            case {"type": "leave"}:
                room.leave(viewer)
            case {"type": "free", "seat": seat} if type(seat) is int:
                room.free(viewer, seat)
            case {"type": "move", "id": str(choice_id), "version": str(version)}:
                number = message.get("number")
                await room.move(viewer, choice_id, version, number if type(number) is int else None)
            case _:
                raise Refused("That message makes no sense.")


class TableServer:
    def __init__(self, room: Room, doors: Doors) -> None:
        self.room = room
        self.doors = doors
        self._files = dict(_page_files(_PAGE))
        self._pages: set[_Page] = set()
        room.join_url = doors.join_url
        room.on_change = self._tell_pages
        self._application = web.Application(middlewares=[self._admit], handler_args=handler_args())
        self._application.add_routes(
            [
                web.get("/", self._send_table),
                web.get("/phone", self._send_phone),
                web.get("/static/{name:.+}", self._send_static),
                web.get("/api/state", self._send_state),
                web.get("/qr.svg", self._send_code),
                web.get(REVIEW_URL, self._send_review),
                web.get("/ws", self._join),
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
        servers = []
        try:
            for listener in filter(None, (self.doors.local, self.doors.lan)):
                servers.append(await limits.serve_at(listener, runner.server))
            yield
        finally:
            for server in servers:
                server.close()
            await self.room.close()
            await runner.cleanup()

    @web.middleware
    async def _admit(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        self.doors.admit(request)
        response = await handler(request)
        if "token" in request.query and not (self.doors.is_local(request) or response.prepared):
            _set_cookie(response, self.doors.token_cookie, self.doors.token)
        return response

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)

    async def _send_table(self, request: web.Request) -> web.Response:
        return self._file("table.html")

    async def _send_phone(self, request: web.Request) -> web.Response:
        response = self._file("phone.html")
        _know_phone(request, response)
        return response

    async def _send_static(self, request: web.Request) -> web.Response:
        return self._file(request.match_info["name"])

    def _file(self, name: str) -> web.Response:
        if name not in self._files:
            raise web.HTTPNotFound
        content_type = _CONTENT_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
        return web.Response(body=self._files[name].read_bytes(), headers={"Content-Type": content_type})

    async def _send_state(self, request: web.Request) -> web.Response:
        self.room.open()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.room.met.wait(), _FIRST_LOOK_S)
        return web.json_response(self.room.state(Viewer()))

    async def _send_code(self, request: web.Request) -> web.Response:
        if not (self.doors.join_url and self.doors.is_local(request)):
            raise web.HTTPNotFound
        picture = io.BytesIO()
        segno.make_qr(self.doors.join_url).save(picture, kind="svg", omitsize=True, light="#fff")
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

    async def _send_review(self, request: web.Request) -> web.Response:
        page = await self.room.review()
        if page is None:
            raise web.HTTPNotFound(
                text="A game's review is here once it is over, until the next one begins.\n"
            )
        # The page carries its own policy, which allows only its script, but cannot forbid frames.
        headers = {
            "Content-Type": _CONTENT_TYPES["html"],
            "Content-Security-Policy": "frame-ancestors 'none'",
        }
        return web.Response(body=page, headers=headers)

    async def _join(self, request: web.Request) -> web.WebSocketResponse:
        is_local = self.doors.is_local(request)
        if sum(page.is_local == is_local for page in self._pages) >= limits.MOST_PAGES:
            raise web.HTTPServiceUnavailable(text="Too many pages are open.\n")
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=_HEARTBEAT_S, compress=False, max_msg_size=limits.MOST_MESSAGE_BYTES
        )
        is_phone = request.query.get("as") == "phone"
        viewer = Viewer(_know_phone(request, socket)) if is_phone else Viewer(is_host=is_local)
        page = _Page(socket, self.room, viewer, is_local)
        self._pages.add(page)
        senders = []
        try:
            await socket.prepare(request)
            self.room.open()
            senders = [asyncio.create_task(each) for each in (page.send_updates(), page.send_signs_of_life())]
            with suppress(ConnectionError):
                await page.obey()
        finally:
            self._pages.remove(page)
            for sender in senders:
                sender.cancel()
        return socket

    def _tell_pages(self) -> None:
        for page in self._pages:
            page.changed.set()

    async def _close_pages(self, application: web.Application) -> None:
        sockets = (page.socket for page in self._pages if page.socket.prepared)
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in sockets))


def _know_phone(request: web.Request, response: web.StreamResponse) -> str:
    """The id in a phone's cookie, which it is given if it has none."""
    cookie = request.cookies.get(_PHONE_COOKIE, "")
    phone = cookie if _PHONE_ID.fullmatch(cookie) else secrets.token_hex(16)
    _set_cookie(response, _PHONE_COOKIE, phone)
    return phone


def _set_cookie(response: web.StreamResponse, name: str, value: str) -> None:
    response.set_cookie(name, value, max_age=_COOKIE_S, httponly=True, samesite="Lax")
