"""Programs that drive the simulator, by a script or through its page's server, keep working."""

import asyncio
import json
import re

import aiohttp
import pytest
from PIL import Image

from .command_lines import SCRIPT, SYNC
from .compare import assert_kept
from .stored import blank_device, succeed
from .versions import TODAY, at_once

pytestmark = pytest.mark.long

KEYS = ["capstone", *"12345678", "left", "right", "ok", "back", "shake"]
# Three rolls and an undo. Which dice come out is not promised, since each press's microsecond stirs them.
STEPS = """\
wait 1000
TAP Capstone  # a comment
wait 2000
down capstone
wait 60
up capstone
wait 2000
show
cut-power
wait 1000
hold capstone 100
wait 2000
hold back 800
shot pictures/panel.png
show
"""


def shape(value):
    """A JSON value without what the panel happens to show."""
    if isinstance(value, dict):
        return {key: shape(item) for key, item in value.items()}
    return [shape(item) for item in value] if isinstance(value, list) else type(value).__name__


def test_a_script_does_what_it_did(release, tmp_path):
    def outcome(version):
        folder = tmp_path / version.name
        device = blank_device(folder)
        (folder / "steps").write_text(STEPS)
        (folder / "keys").write_text("".join(f"tap {key}\n" for key in KEYS))
        shown = succeed(version, folder, SCRIPT)[0]["text"].splitlines()
        with version.serve(device, serial="socket://") as sim:
            games = succeed(version, folder, [SYNC, "games --json"], sim.port)[1]["json"]
        with Image.open(folder / "pictures" / "panel.png") as picture:
            return {
                "shown": [shape(json.loads(line)) for line in shown],
                "picture": picture.format,
                "played": [[game["game"], game["level"], game["moves"]] for game in games],
            }

    old, new = at_once(outcome, (release, TODAY))
    assert old["played"] == [["camel-up", "pyramid", 2]]
    assert_kept(old, new)


async def fetch_routes(session, paths):
    found = {}
    for path in paths:
        async with session.get(path) as response:
            found[path] = [response.status, response.content_type]
    async with session.get("/", headers={"Origin": "http://elsewhere.invalid"}) as response:
        return found | {"another site's request": response.status}


async def work_the_socket(session):
    async def view_where(wanted):
        while not wanted(view := await socket.receive_json()):
            pass
        return view

    async with session.ws_connect("/device") as socket:
        view = await view_where(lambda view: view["state"] == "on")
        await socket.send_json({"key": "capstone", "down": True})
        note = (await view_where(lambda view: view["notes"]))["notes"][0]
        for down, pressed in ((True, sorted(KEYS)), (False, [])):
            for key in KEYS:
                await socket.send_json({"key": key, "down": down})
            await view_where(lambda view, pressed=pressed: view["pressed"] == pressed)
        for power, state in ((False, "off"), (True, "on")):
            await socket.send_json({"power": power})
            await view_where(lambda view, state=state: view["state"] == state)
        await socket.send_json({"key": "no such key", "down": True})
        async for _ in socket:
            pass
    return {
        "view": shape(view | {"notes": [note]}),
        "colours": all(re.fullmatch(r"#[0-9a-f]{6}", colour) for colour in view["pips"] + view["matrix"]),
        "length of the pixels": len(view["pixels"]),
        "closed after nonsense": int(socket.close_code),
    }


async def visit_page(url, paths):
    async with asyncio.timeout(30), aiohttp.ClientSession(url) as session:
        return {"routes": await fetch_routes(session, paths), "socket": await work_the_socket(session)}


def test_the_page_s_routes_and_socket_answer_as_they_did(release, tmp_path):
    page = next((release.root / "host").rglob("index.html")).parent
    paths = ["/", "/nothing.js", *(f"/{file.name}" for file in page.iterdir())]

    def outcome(version):
        with version.serve(blank_device(tmp_path / version.name)) as sim:
            return asyncio.run(visit_page(sim.url, paths))

    old, new = at_once(outcome, (release, TODAY))
    assert old["routes"]["/"] == [200, "text/html"]
    assert_kept(old, new)
