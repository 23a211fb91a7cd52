"""Serves the site from a sub-path on loopback, and plays on it in Chromium."""

import base64
import functools
import mimetypes
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pyramid_host._site.build import site_files

PATH = "/some/club's pyramid/".replace(" ", "%20")
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 1100, "height": 780}, "has_touch": True, "is_mobile": True}
STOPPED_CLOCK = Path(__file__).with_name("clock.js").read_text(encoding="utf-8")
KEYBOARD = {"capstone": " ", "left": "ArrowLeft", "right": "ArrowRight", "ok": "Enter", "back": "Escape"}
PYTHON = """(await (await import(document.querySelector("script[src$='site.js']").src)).started)"""

built = functools.cache(site_files)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix(PATH) or "index.html"
        content = self.server.files.get(name)
        self.send_response(404 if content is None else 200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def served():
    """Its `files` can be replaced, as by an update."""
    server = _Server(("127.0.0.1", 0), _Handler)
    server.files, server.url = built(), f"http://127.0.0.1:{server.server_port}{PATH}"
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield server
    finally:
        server.stop()


class Panel:
    """A page whose clock is stopped, worked by its keyboard keys and read by its text for screen readers."""

    def __init__(self, page):
        self.page = page
        self.await_start()

    def await_start(self):
        self.page.evaluate(f"async () => {{ {PYTHON}; await pass(1000) }}")

    def reload(self):
        self.page.reload()
        self.await_start()

    def wait(self, duration_ms):
        self.page.evaluate("ms => pass(ms)", duration_ms)

    def hold(self, key, duration_ms):
        self.page.evaluate("([key, ms]) => hold(key, ms)", [KEYBOARD.get(key, str(key)), duration_ms])

    def tap(self, key):
        self.hold(key, 60)

    def text(self):
        read = "async () => (await pass(130), document.getElementById('text').textContent)"
        return self.page.evaluate(read).split("\n")

    def python(self, code):
        self.page.evaluate(f"async code => {{ {PYTHON}.runPython(code) }}", code)

    def stored(self):
        """What IndexedDB holds, by path."""
        files = self.page.evaluate(
            """async () => {
                const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
                const [{ name }] = await indexedDB.databases();
                const table = (await done(indexedDB.open(name))).transaction("files").objectStore("files");
                const [keys, values] = await Promise.all([table.getAllKeys(), table.getAll()].map(done));
                const text = (bytes) => (bytes.buffer ? btoa(String.fromCharCode(...bytes)) : "");
                return keys.map((key, at) => [key, text(values[at])]);
            }"""
        )
        return {path: base64.b64decode(data) for path, data in files if "/" in path}

    def journals(self):
        return [data for path, data in sorted(self.stored().items()) if "/games/" in path]

    def save(self, path):
        self.page.get_by_role("button", name="My games", exact=True).click()
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Save my games").click()
        download.value.save_as(path)
        self.page.keyboard.press("Escape")
        return path

    def load(self, path):
        """Returns what the page says of it."""
        self.page.get_by_role("button", name="My games", exact=True).click()
        self.page.set_input_files("#file", path)
        outcome = self.page.locator("#outcome").filter(has_text=".", has_not_text="Loading").inner_text()
        self.page.keyboard.press("Escape")
        self.wait(1000)
        return outcome


class TouchPanel(Panel):
    """The touch board, worked by a finger on the buttons that screen readers are told of."""

    def buttons(self):
        return self.page.locator("#touch-buttons button").evaluate_all(
            """all => all.map((each) => (
                { key: each.dataset.key, label: each.ariaLabel, ...each.getBoundingClientRect().toJSON() }
            ))"""
        )

    def tap(self, key):
        self.wait(400)  # a button that has only just changed takes no touch
        for each in self.buttons():
            if each["key"] == str(key):
                self.page.touchscreen.tap(each["x"] + each["width"] / 2, each["y"] + each["height"] / 2)
        self.wait(300)
