"""The README's picture: the simulator's page in Chromium, some way into a game of Camel Up."""

import io
import os
import re
import subprocess
import sys
from tempfile import TemporaryDirectory

from .camel_up.referee import roll, taps
from .menus import new_game


def pictures(folder):
    from PIL import Image
    from playwright.sync_api import sync_playwright

    from pyramid_host._simulator import Simulator
    from tests.support.tools import chromium

    with TemporaryDirectory() as data:
        with Simulator(data, seed=4) as panel:
            new_game(panel, "Camel Up", "Referee", 4)
            for _ in range(13):
                roll(panel)
            taps(panel, "3")
            roll(panel)
        command = [
            sys.executable,
            "-m",
            "pyramid_host",
            "sim",
            "--data",
            data,
            "--no-browser",
            "--http-port=0",
        ]
        with (
            subprocess.Popen(
                command, stdout=subprocess.PIPE, text=True, env=os.environ | {"PYRAMID_STATE": data}
            ) as server,
            sync_playwright() as driver,
        ):
            try:
                browser = driver.chromium.launch(executable_path=chromium())
                page = browser.new_page(viewport={"width": 1200, "height": 770})
                page.goto(re.search(r"http\S+", server.stdout.readline())[0])
                page.get_by_text("next").wait_for()
                picture = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
            finally:
                server.terminate()
    picture.convert("RGB").save(folder / "simulator.png", optimize=True)
