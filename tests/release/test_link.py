"""A host and a firmware of different versions work together."""

import asyncio
import base64
import binascii
import json
import re
import time
from itertools import product

import aiohttp
from serial import Serial

from pyramid_host._records.reader import read_record
from pyramid_host._records.record import facts
from tests.support.table import eventually, running, state_at

from .command_lines import SYNC, VISIT
from .compare import assert_kept
from .folders import copy, records
from .stored import RECORDS, blank_device, succeed
from .versions import TODAY, at_once

_RANDOM_END = re.compile(r"\b(a4cf12-\d+)-[0-9a-f]{6}\b")


def visit(host, firmware, folder):
    """The answers and the records that every command for a device leaves, less the random end of each id."""
    copy(RECORDS, folder / "records")
    with firmware.serve(blank_device(folder)) as sim:
        said = succeed(host, folder, VISIT, sim.port)
    answers = {line: answer["json"] for line, answer in zip(VISIT, said, strict=True)}
    for line, answer in answers.items():
        if line.startswith("doctor"):  # its advice depends on which side is the newer
            answer["findings"] = {each["check"]: dict.fromkeys(each) for each in answer["findings"]}
    return json.loads(_RANDOM_END.sub(r"\1", json.dumps(answers | records(folder / "library"))))


def test_device_commands_answer_as_they_did_whichever_side_is_updated(release, tmp_path):
    pairs = {f"host {a.name}, firmware {b.name}": (a, b) for a, b in product((release, TODAY), repeat=2)}
    old, *others = at_once(lambda name: visit(*pairs[name], tmp_path / name), pairs)
    assert len(old[SYNC]["new"]) == len(list(RECORDS.iterdir()))
    updated = dict(zip(list(pairs)[1:], others, strict=True))
    assert_kept(dict.fromkeys(updated, old), updated)


def test_the_released_host_syncs_games_played_on_today_s_firmware(release, stored, tmp_path):
    def listing(host):
        folder = tmp_path / host.name
        with TODAY.serve(copy(played, folder / "device")) as sim:
            games = succeed(host, folder, [SYNC, "games --json"], sim.port)[1]["json"]
        return {game["id"]: game | {"synced": None} for game in games}

    played = blank_device(tmp_path)
    on_flash = set(map(bytes.fromhex, TODAY.run("play_games", tmp_path).values()))
    old, new = at_once(listing, (release, TODAY))
    # Two hosts would agree on a journal that the firmware sent short, so hold their copies against the flash.
    copies = tuple(path.read_bytes() for path in (tmp_path / release.name).rglob("*.journal"))
    sent = {file for file in on_flash if file.startswith(copies)}
    assert sent and sent <= set(copies)
    copy(stored / "as-synced", tmp_path / "library")
    known = {
        (game["game"], game["level"]) for game in succeed(release, tmp_path, ["games --json"])[0]["json"]
    }
    assert old.keys() == {game["id"] for game in new.values() if (game["game"], game["level"]) in known}
    assert_kept(old, new)


def ask(line, tag, words):
    """A request as docs/link.md spells it. Returns the reply's status, and its payload in hex."""
    body = f"#?{tag:x} {words} ".encode()
    line.write(b"%s%08x\n" % (body, binascii.crc32(body)))
    heard = b""
    while not (reply := re.search(rb"(#=%x (\S+) (\S*) )(\w{8})" % tag, heard)):  # past the boot's messages
        heard = line.readline()
        assert heard, f"no reply to {words!r}"
    assert int(reply[4], 16) == binascii.crc32(reply[1])
    payload = base64.b64decode(reply[3])
    if words.startswith("list"):  # how many numbers come at a time is the device's choice
        payload = payload[:4]
    return [reply[2].decode(), payload.hex()]


def test_the_link_s_verbs_answer_as_they_did(release, stored, tmp_path):
    upload = f"{binascii.crc32(b'abcdef'):08x}"
    requests = ["state", "list 0", "list 9999", "read 4 0 64", "read 4 40 1536", "read 9999 0 8"]
    requests += ["read roster 0 200", "read synced 0 200", "read crash 0 8", "clear", "clear"]
    requests += ["put 0 YWJj", "put 3 ZGVm", "put 3 ZGVm", "put 99 ZGVm", "keep roster 00000000"]
    requests += [f"keep game {upload}", f"keep roster {upload}", f"keep roster {upload}", "read roster 2 3"]
    requests += ["read 4", "list x", "no-such-verb"]

    def replies(version):
        with version.serve(copy(stored / "synced-device", tmp_path / version.name)) as sim:
            with Serial(sim.port, timeout=20) as line:
                return {f"{tag} {words}": ask(line, tag, words) for tag, words in enumerate(requests)}

    old, new = at_once(replies, (release, TODAY))
    assert {status for status, _ in old.values()} == {"ok", "missing", "bad", "unknown"}
    assert_kept(old, new)


async def tap_capstone(url):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}device") as socket:
        for down in (True, False):
            await socket.send_json({"key": "capstone", "down": down})


def test_the_table_screen_follows_the_released_firmware_late_and_says_to_flash(release, library, tmp_path):
    with release.serve(blank_device(tmp_path)) as sim, running("table", "--port", sim.port) as said:
        url = re.search(r"http://\S+", said)[0]
        state = state_at(url)
        assert state["connected"] and state["moves"] == 0 and "make flash" in state["notice"]
        tapped_at = time.monotonic()
        asyncio.run(tap_capstone(sim.url))
        state = eventually(lambda: (state := state_at(url))["moves"] and state)
        assert time.monotonic() - tapped_at > 1  # the longest tumble
    record, table = read_record(library.folder / f"{state['id']}.txt")
    assert state | facts(record.game, table) == state and record.played
