"""A simulated device with its table server, as `pyramid sim` runs them, and pages that need no browser.

The "LAN" is a second address on loopback.
"""

import asyncio
import http.client
import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager
from tempfile import TemporaryDirectory
from unittest.mock import patch
from urllib.parse import urlsplit

import aiohttp

from pyramid_device.storage import saves, settings
from pyramid_device.storage.journal import seal
from pyramid_host._simulator import Simulator
from pyramid_host._simulator.live import Live
from pyramid_host._web.session import open_server
from tests.support.saves import moves_of, stock, write

LAN_ADDRESS = "127.0.0.2"
PATIENCE_S = 30
_STEP_S = 0.008
_IMAGES = {}


def eventually(look, what="it"):
    """The first true thing that `look` returns."""
    give_up = time.monotonic() + PATIENCE_S
    while not (found := look()):
        assert time.monotonic() < give_up, f"{what} never came"
        time.sleep(0.01)
    return found


@contextmanager
def running(*arguments, kill=False):
    """A command that serves a page, as a process. Gives what it said at its start."""
    command = [sys.executable, "-m", "pyramid_host", *map(str, arguments), "--http-port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while "Ctrl-C" not in said:
                line = process.stdout.readline()
                assert line, process.stderr.read()
                said += line
            yield said
        finally:
            process.kill() if kill else process.terminate()
            errors = process.communicate()[1]
    assert (kill or process.returncode == 0) and "Traceback" not in errors, errors


def state_at(url):
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_S)) as connection:
        connection.request("GET", "/api/state")
        return json.load(connection.getresponse())


def _image(record, quick):
    key = repr((record, quick))
    if key not in _IMAGES:
        with Simulator() as sim:
            if quick:
                with sim.edit_flash() as fs:
                    write(fs, saves.SETTINGS, seal(settings.DEFAULTS[: settings.TUMBLE] + b"\0"))
            if record:
                stock(sim, [record])
            _IMAGES[key] = sim.flash.image()
    return _IMAGES[key]


class LiveTable:
    """It runs in real time on a thread of its own, and every method may be called from any other.

    `url` is the host's screen, and `join_url` is what the QR code holds. `record` is the game in hand,
    whose `bots` the device plays; with none it is a new device. `quick` sets the shortest tumble.
    """

    def __init__(self, library, record=None, *, lan=True, seed=1, quick=True, **options):
        self.library = library
        self._set_up = record, LAN_ADDRESS if lan else None, seed, quick, options
        self._pages = []
        self._unplugged = self._stopping = False
        self._ready = Future()
        self._thread = threading.Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        self._ready.result()
        return self

    def __exit__(self, *exception):
        for page in self._pages:
            page.close()
        self._stopping = True
        self._thread.join()
        assert not self.failures

    def _run(self):
        record, _, seed, quick, options = self._set_up
        self.failures = []
        try:
            with ExitStack() as stack:
                image = _image(record, quick)
                sim = self._sim = stack.enter_context(Simulator(seed=seed, image=image, **options))
                self._live = Live(sim, None)
                self._folder = stack.enter_context(TemporaryDirectory())
                asyncio.run(self._serve())
        except BaseException as error:
            self.failures.append(error)
            if not self._ready.done():
                self._ready.set_exception(error)

    async def _serve(self):
        self.loop = asyncio.get_running_loop()
        self.loop.set_exception_handler(lambda _, context: self.failures.append(context))
        live, cable = self._live, self._live.cable
        cut = cable.cut
        cable.cut = lambda fault: cut("the cable is out" if self._unplugged else fault)
        self._sim.crashes = self._sim.board.crashes = _Noted(self.failures)
        while not self._stopping:
            with ExitStack() as stack:
                with patch.dict(os.environ, PYRAMID_STATE=self._folder):
                    opening = open_server("test", cable.connect, self.library, 0, self._set_up[1])
                    self.server = stack.enter_context(opening)
                self.url = self.server.url
                async with self.server.serving():
                    self._ready.set_result(None)
                    while self._ready.done() and not self._stopping:
                        live.advance()
                        await asyncio.sleep(_STEP_S)
                    cut("the server has stopped")

    @property
    def join_url(self):
        return self.server.lan.join_url

    def restart(self):
        """The server alone."""
        self._ready = Future()
        self._ready.result(PATIENCE_S)

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE_S)

    def on_device(self, action):
        """Call `action(simulator)`, which may use any of tests/players/. The link stands still meanwhile."""

        async def act():
            stopwatch, self._sim.board.stopwatch = self._sim.board.stopwatch, None
            try:
                return action(self._sim)
            finally:
                stopwatch()
                self._sim.board.stopwatch = stopwatch

        return self.run(act())

    def tap(self, *keys):
        """As a person would: not in the same moment as a phone's move, which the device would refuse."""

        def tap_all(sim):
            sim.run(600)
            for key in keys:
                sim.tap(key)

        self.on_device(tap_all)

    def undo(self):
        self.on_device(lambda sim: sim.hold("back", 800))

    def text(self):
        return self.on_device(lambda sim: sim.text())

    def moves(self):
        """Those that stand on the device."""
        return self.on_device(lambda sim: moves_of(sim.device.match))

    def power_off(self):
        self.on_device(lambda sim: sim.power_off())

    def power_on(self):
        self.on_device(lambda sim: sim.power_on())

    def pull_cable(self):
        """The device plays on, as it does from a power bank."""
        self._unplugged = True

    def plug_in(self):
        self._unplugged = False

    def get(self, url, body=None, **headers):
        """The status, the headers and the body. With a `body` it is a POST."""

        async def get():
            async with aiohttp.ClientSession() as session:
                async with session.request(
                    "POST" if body else "GET", url, data=body, headers=headers, allow_redirects=False
                ) as response:
                    return response.status, response.headers, await response.read()

        return self.run(get())

    def state(self):
        return state_at(self.url)

    def await_state(self, **wanted):
        """The first state that has all these values."""

        def look():
            state = self.state()
            return state if state | wanted == state else None

        return eventually(look, f"a state with {wanted}")

    def screen(self):
        return self._opened(Page(self, f"{self.url}ws"))

    def phone(self, seat=None):
        url = self.join_url.replace("phone?", "ws?as=phone&") if self.join_url else f"{self.url}ws?as=phone"
        phone = self._opened(Page(self, url))
        if seat is not None:
            assert phone.send(type="sit", seat=seat) == {"type": "done"}
        return phone

    def party(self, *names):
        """A phone for each, joined in that order."""
        phones = [self.phone() for _ in names]
        for phone, name in zip(phones, names, strict=True):
            assert phone.send(type="join", name=name) == {"type": "done"}
        return phones

    def hand_over(self, phone, seat):
        assert phone.send(type="ask", seat=seat) == {"type": "done"}
        assert self.screen().send(type="answer", allow=True) == {"type": "done"}
        return phone.await_state(seat=seat)

    def _opened(self, page):
        self._pages.append(page)
        page.open()
        page.await_state(connected=True)
        return page


class _Noted(list):
    """Keeps a copy of the firmware's crashes, which Live would only print."""

    def __init__(self, copies):
        self._copies = copies

    def append(self, crash):
        self._copies.append(crash)
        super().append(crash)


class Page:
    """A browser's cookies and its WebSocket. `heard` has every message."""

    def __init__(self, table, url, cookies=None):
        self.heard, self.heard_at = [], []
        self.table, self._url, self._cookies = table, url, cookies
        self._session = self.socket = None

    def open(self):
        """Also after `drop`, as a reload does."""

        async def connect():
            jar = aiohttp.CookieJar(unsafe=True)
            self._session = self._session or aiohttp.ClientSession(cookie_jar=jar, cookies=self._cookies)
            self.socket = await self._session.ws_connect(self._url)
            self._hear(await self.socket.receive_json())
            self._reading = asyncio.create_task(self._read())

        self.table.run(connect())

    async def _read(self):
        async for message in self.socket:
            self._hear(message.json())

    def _hear(self, message):
        self.heard_at.append(time.perf_counter())
        self.heard.append(message)

    def drop(self):
        self.table.run(self.socket.close())

    def close(self):
        if self._session:
            self.table.run(self._session.close())

    @property
    def state(self):
        return next(message for message in reversed(self.heard) if message["type"] == "state")

    @property
    def answers(self):
        return [message for message in self.heard if message["type"] in ("done", "refused")]

    def await_state(self, **wanted):
        def look():
            state = self.state
            return state if state | wanted == state else None

        return eventually(look, f"a state with {wanted}")

    def post(self, **message):
        self.table.run(self.socket.send_json(message))

    def send(self, **message):
        """Returns the answer."""
        before = len(self.answers)
        self.post(**message)
        return eventually(lambda: self.answers[before:], "an answer")[0]

    def move_message(self, **parts):
        """For the first choice that has these parts."""
        state = self.state
        choice = next(choice for choice in state["choices"] if choice | parts == choice)
        return {"type": "move", "id": choice["id"], "version": state["version"]}

    def move(self, number=None, **parts):
        return self.send(**self.move_message(**parts), number=number)
