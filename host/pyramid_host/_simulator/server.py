"""Serves the page, and joins each open copy of it to the one device over a WebSocket."""

import asyncio
import json
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib.resources import files
from typing import cast

from aiohttp import WSCloseCode, WSMsgType, web

from .._web.serving import HEADERS, handler_args, is_own_page
from .fake_board.devkit import SWITCH_PINS
from .fake_board.parts.piezo import Note
from .live import Live, View

_PAGE = files(__package__) / "page"
_CONTENT_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_MOST_MESSAGE_BYTES = 1024
_MOST_WAITING_NOTES = 256
_HEARTBEAT_S = 20


@web.middleware
async def _refuse_other_sites(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    if not is_own_page(request):
        raise web.HTTPForbidden(text="The simulator answers only its own page, on this computer.\n")
    return await handler(request)


async def _send_file(request: web.Request) -> web.Response:
    name = request.match_info.get("name", "index.html")
    content_type = _CONTENT_TYPES.get(name.partition(".")[2])
    if not content_type or name not in (file.name for file in _PAGE.iterdir()):
        raise web.HTTPNotFound
    body = (_PAGE / name).read_bytes()
    return web.Response(body=body, content_type=content_type, charset="utf-8", headers=HEADERS)


class _Viewer:
    """One open page. A slow page skips frames, so it does not delay the others."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.held: set[str] = set()
        self._view: View = {}
        self._notes: deque[Note] = deque(maxlen=_MOST_WAITING_NOTES)
        self._changed = asyncio.Event()

    def offer(self, view: View, notes: list[Note]) -> None:
        if notes or view is not self._view:
            self._view = view
            self._notes.extend(notes)
            self._changed.set()

    async def send_updates(self) -> None:
        with suppress(ConnectionError):
            while await self._changed.wait():
                self._changed.clear()
                message = self._view | {"notes": list(self._notes)}
                self._notes.clear()
                await self.socket.send_json(message)


class PageServer:
    def __init__(self, live: Live, table_url: str) -> None:
        self.live = live
        self._table_url = table_url
        self._viewers: set[_Viewer] = set()
        self._holding_capstone = False  # for the self-test, until the firmware has booted
        self.application = web.Application(middlewares=[_refuse_other_sites], handler_args=handler_args())
        self.application.router.add_get("/", _send_file)
        self.application.router.add_get("/device", self._join)
        self.application.router.add_get("/table", self._send_to_table)
        self.application.router.add_get(r"/{name:[a-z]+\.[a-z]+}", _send_file)
        self.application.on_shutdown.append(self._close_viewers)

    def step(self) -> None:
        notes = self.live.advance()
        if self._holding_capstone and any(cast(list[str], self.live.view()["text"])):
            self._holding_capstone = False
            self.live.move("capstone", False)
        if self._viewers:
            view = self.live.view()
            for viewer in self._viewers:
                viewer.offer(view, notes)

    async def _send_to_table(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(self._table_url)

    async def _join(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=_HEARTBEAT_S, compress=False, max_msg_size=_MOST_MESSAGE_BYTES
        )
        await socket.prepare(request)
        viewer = _Viewer(socket)
        self._viewers.add(viewer)
        sender = asyncio.create_task(viewer.send_updates())
        try:
            async for message in socket:
                if message.type != WSMsgType.TEXT or not self._handle_message(viewer, message.data):
                    await socket.close(code=WSCloseCode.UNSUPPORTED_DATA)
        finally:
            sender.cancel()
            self._viewers.remove(viewer)
            for key in viewer.held:
                self.live.move(key, False)
        return socket

    def _handle_message(self, viewer: _Viewer, text: str) -> bool:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            return False
        match message:
            case {"key": str(key), "down": bool(press)} if key in SWITCH_PINS:
                if press != (key in viewer.held):
                    viewer.held ^= {key}
                    self.live.move(key, press)
            case {"power": bool(on)}:
                self.live.switch_power(on)
            case {"self_test": True}:
                self.live.switch_power(False)
                self.live.move("capstone", True)
                self.live.switch_power(True)
                self._holding_capstone = True
            case _:
                return False
        return True

    async def _close_viewers(self, application: web.Application) -> None:
        await asyncio.gather(*(viewer.socket.close(code=WSCloseCode.GOING_AWAY) for viewer in self._viewers))
