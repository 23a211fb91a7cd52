"""The whole fake board, with its parts and its frame, runs on the WebAssembly build as it does on CPython."""

import json

import pytest

from pyramid_host._simulator import WRAP_US, Simulator, Wiring
from tests.support.micropython import fake_board_sources

UPTIME_US = WRAP_US - 1_000_000
STEPPED = """
import json
from fake_board.board import Board
from fake_board.chip import Chip
from fake_board.clock import Clock
from fake_board.devkit import DevKit
from fake_board.install import install
from fake_board.wiring import Wiring

board = Board(Clock(), bytes(6))
parts = DevKit(board, Wiring(**{wiring}))
install(Chip(board, {uptime_us}), bytes)

from pyramid_device import startup
from pyramid_device.loop import Loop

def wait(duration_ms):
    end_us = board.clock.now_us + duration_ms * 1000
    board.clock.at(end_us, int)
    while board.clock.now_us < end_us:
        loop.step()

startup.start(lambda device: None)
loop = Loop(startup.device)
wait(500)
for key in {keys}:
    board.switches.move(key, True)
    wait(60)
    board.switches.move(key, False)
    wait(1500)
    print(json.dumps([parts.frame("on"), [note.hertz for note in parts.take_notes() if note.duty]]))
assert not board.faults, board.faults
"""


@pytest.mark.parametrize("wiring", [{}, {"display": "ssd1306", "display_answers": False, "layout": 9}])
def test_a_menu_gives_the_simulators_frames_and_a_roll_its_headline(wiring, wasm_micropython):
    keys = ["ok", "right", "back", "capstone"]
    script = STEPPED.format(wiring=wiring, uptime_us=UPTIME_US, keys=keys)
    *browsing, (rolled, rattle) = map(
        json.loads, wasm_micropython.run(script, files=fake_board_sources()).splitlines()
    )
    with Simulator(wiring=Wiring(**wiring), uptime_us=UPTIME_US, urandom=bytes) as simulator:
        parts = simulator.board.parts
        for key, (frame, pitches) in zip(keys, browsing, strict=False):
            simulator.tap(key)
            simulator.wait(1440)
            assert frame == parts.frame("on")
            assert pitches == [note.hertz for note in parts.take_notes() if note.duty]
    # The time of the press stirs the dice, so the two rolls may differ.
    assert rattle and set(rolled["matrix"]) > {"#000000"} and rolled["text"][0][-1] in "123"
