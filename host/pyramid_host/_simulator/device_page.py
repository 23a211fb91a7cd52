"""Joins each open copy of the simulator's page to the one device, over a WebSocket."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from importlib.resources import files
from typing import cast

from aiohttp import WSCloseCode, WSMsgType, web

from pyramid_device.boards.cyd.pins import HEIGHT, WIDTH

from .fake_board.cyd import KEY_NAMES
from .fake_board.devkit import SWITCH_PINS
from .fake_board.parts.piezo import Note
from .live import Live, View

_KEYS = {*SWITCH_PINS, *KEY_NAMES.values()}
_MOST_MESSAGE_BYTES = 1024
_MOST_WAITING_NOTES = 256
_HEARTBEAT_S = 20


class _Viewer:
    """One open page. A slow page skips frames, so it does not delay the others."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.held: set[str | tuple[int, int]] = set()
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


class DevicePage:
    """The server's front page, which it shows to this computer alone."""

    def __init__(self, live: Live) -> None:
        self.live = live
        self.folder = files(__package__) / "page"
        self._viewers: set[_Viewer] = set()
        self._holding_capstone = False  # for the self-test, until the firmware has booted

    def step(self) -> None:
        notes = self.live.advance()
        if self._holding_capstone and any(cast(list[str], self.live.view()["text"])):
            self._holding_capstone = False
            self.live.hold_for_self_test(False)
        if self._viewers:
            view = self.live.view()
            for viewer in self._viewers:
                viewer.offer(view, notes)

    async def join(self, request: web.Request) -> web.WebSocketResponse:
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
            case {"key": str(key), "down": bool(press)} if key in _KEYS:
                self._move(viewer, key, press)
            case {"touch": [int(x), int(y)], "down": bool(press)} if 0 <= x < WIDTH and 0 <= y < HEIGHT:
                self._move(viewer, (x, y), press)
            case {"power": bool(on)}:
                self.live.switch_power(on)
            case {"self_test": True}:
                self.live.switch_power(False)
                self.live.hold_for_self_test(True)
                self.live.switch_power(True)
                self._holding_capstone = True
            case _:
                return False
        return True

    def _move(self, viewer: _Viewer, target: str | tuple[int, int], press: bool) -> None:
        if press != (target in viewer.held):
            viewer.held ^= {target}
            self.live.move(target, press)

    async def close(self) -> None:
        await asyncio.gather(*(viewer.socket.close(code=WSCloseCode.GOING_AWAY) for viewer in self._viewers))
