"""A program that follows the table, or plays as a phone, gets the same routes, state and answers."""

import asyncio
import re

import aiohttp
import pytest

from .compare import assert_kept
from .inside import LAN_ADDRESS
from .stored import blank_device, copy_inputs, succeed
from .versions import TODAY, address_in, at_once

pytestmark = pytest.mark.long

GAMES = ("camel-up", "camper-damper", "sasquatch", "bikepacking", "any-dice-open", "any-dice", "real-dice")
# A choice's id and a state's version are only handed back. The others are wording, or new in each run.
_OPAQUE = {"id", "version", "label", "notice", "text", "reason", "url"}


def meaning(choice):
    return [str(choice.get(key)) for key in ("group", "pile", "colour", "space", "side", "kind", "player")]


def plain(value):
    if isinstance(value, dict):
        if "choices" in value:  # their order is the page's business
            value = value | {"choices": sorted(value["choices"], key=meaning)}
        return {key: type(item).__name__ if key in _OPAQUE else plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


class Page:
    def __init__(self, socket):
        self.socket, self.state = socket, {}

    async def hear(self, *kinds):
        while True:
            message = await self.socket.receive_json()
            if message["type"] == "state":
                self.state = message
            if message["type"] in kinds:
                return message

    async def state_where(self, wanted):
        while not (self.state and wanted(self.state)):
            await self.hear("state")
        return plain(self.state)

    async def send(self, **message):
        await self.socket.send_json(message)
        return plain(await self.hear("done", "refused"))


def browser():
    return aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))


def settled(state):
    """The odds follow in a later state. The game of six has switched them off."""
    has_odds = state["game"] == "camel-up" and len(state["seats"]) < 6
    return state["connected"] and state["game"] and (state["odds"] or not has_odds)


async def statuses(session, url, paths):
    found = {}
    for path in paths:
        async with session.get(url + path) as response:
            found[path] = [response.status, response.content_type if response.ok else None]
    return found


async def look(url):
    """The game as an onlooker sees it, and as the phone of the seat to move does."""
    async with browser() as session:
        screen = Page(await session.ws_connect(f"{url}/ws"))
        found = {"onlooker": await screen.state_where(settled)}
        async with session.get(f"{url}/api/state") as response:
            found["/api/state"] = plain(await response.json())
        found["routes"] = await statuses(session, url, ["/", "/phone", "/qr.svg", "/review", "/nothing"])
        phone = Page(await session.ws_connect(f"{url}/ws?as=phone"))
        names = [seat["name"] for seat in screen.state["seats"]]
        seat = names.index(screen.state["turn"] or names[0])
        found["sit"] = await phone.send(type="sit", seat=seat)
        found["phone"] = await phone.state_where(settled)
        found["free"] = await screen.send(type="free", seat=seat)
        return found


async def play_over_the_lan(url):
    async with browser() as host, browser() as guest, browser() as rival:
        screen = Page(await host.ws_connect(f"{url}/ws"))
        await screen.state_where(settled)
        join = screen.state["join"]["url"]
        lan, token = address_in(join), re.search(r"token=[^&]+", join)[0]
        paths = ["/", "/phone", "/api/state", "/qr.svg"]
        found = {"no token": await statuses(guest, lan, paths)}
        found["token"] = await statuses(guest, lan, [join.removeprefix(lan)] + paths)
        found["token"] = list(found["token"].values())
        phone = Page(await guest.ws_connect(f"{lan}/ws?as=phone"))
        other = Page(await rival.ws_connect(f"{lan}/ws?as=phone&{token}"))
        found["sit"] = [await page.send(type="sit", seat=2) for page in (phone, other)]
        found["free"] = await other.send(type="free", seat=2)
        found["leave"] = [await other.send(type="sit", seat=0), await other.send(type="leave")]
        await phone.state_where(lambda state: state["choices"])
        card = next(choice for choice in phone.state["choices"] if choice.get("pile"))
        move = {"type": "move", "id": card["id"], "version": phone.state["version"]}
        moves = phone.state["moves"]
        found["move, and again"] = [await phone.send(**move), await phone.send(**move)]
        for name, page in (("phone", phone), ("screen", screen)):
            found[name] = await page.state_where(lambda state: state["moves"] > moves and settled(state))
        found["leave with a card"] = await phone.send(type="leave")
        found["alive"] = await screen.hear("alive")
        return found


def within_time(work):
    return asyncio.run(asyncio.wait_for(work, 60))


def test_the_table_s_routes_states_and_messages(release, tmp_path):
    def outcome(version):
        folder, found = tmp_path / version.name, {}
        copy_inputs(release, folder)
        with version.serve(blank_device(folder)) as sim:
            for game in GAMES:
                succeed(version, folder, [f"push records/{game}.txt --port PORT"], sim.port)
                with version.running(folder, "table", "--port", sim.port, "--lan", LAN_ADDRESS) as said:
                    found[game] = within_time(look(address_in(said)))
                    if game == "real-dice":
                        found["lan"] = within_time(play_over_the_lan(address_in(said)))
        return found

    old, new = at_once(outcome, (release, TODAY))
    assert [answer["type"] for answer in old["lan"]["move, and again"]] == ["done", "refused"]
    assert old["any-dice"]["routes"]["/review"] == [200, "text/html"]
    assert_kept(old, new)


def test_the_simulator_s_table_is_where_its_own_port_leads(release, tmp_path):
    async def follow(url):
        async with browser() as session:
            async with session.get(f"{url}/table") as page:
                socket = await session.ws_connect(page.url.with_path("/ws"))
            return [page.status, await Page(socket).state_where(lambda state: state["game"])]

    def outcome(version):
        with version.serve(blank_device(tmp_path / version.name), "--library", "kept") as sim:
            return within_time(follow(sim.url))

    assert_kept(*at_once(outcome, (release, TODAY)))
