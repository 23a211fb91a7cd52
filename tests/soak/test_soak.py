"""The soak passes on the firmware, repeats itself exactly, and notices each kind of planted fault."""

import pytest

from pyramid_host._system.firmware import firmware_sources
from tests.soak import __main__ as soak

IMPORTS = """
from pyramid_device.boards.devkit import leds
from pyramid_device.storage import journal
from pyramid_device.switcher import Switcher
from pyramid_device.ui.game_screen import GameScreen
from pyramid_device.storage.match import Match
from pyramid_device.boards.devkit.oled import Oled
from pyramid_device.drivers.sound import Sound
"""
BLAZE = """
leds.FRAME_SUM_LIMIT = 99_999
GameScreen.landed = lambda self: setattr(self.device.leds, "raw", bytearray(b"\\xff" * 420))
"""


def test_an_evening_passes_and_its_seed_repeats_it():
    tally, report = soak.play_evening(1, events=150)
    assert report is None and tally["events"] == 150 and tally["journals replayed"]
    assert soak.play_evening(1, events=150) == (tally, None)


@pytest.mark.parametrize(
    ("planted", "event", "symptom"),
    [
        ("GameScreen.undo = lambda self: 1 // 0", "undo", "ZeroDivisionError"),
        ("GameScreen.undo = lambda self: self.device.text.line(0).put(b'x' * 22)", "undo", "did not fit"),
        ("GameScreen.undo = lambda self: any(False for _ in iter(int, 1))", "undo", "never returned"),
        (BLAZE, "pause", "over the limit"),
        ("Switcher.open_menu = lambda self: None", "pause", "the screen is stuck"),
        ("journal.digest = lambda state: 0", "cut_power", "state differs"),
        ("Match.save = lambda self: setattr(self, 'unsaved', 0)", "cut_power", "the device came back with"),
        ("Sound.tick = lambda self, now: self.tone(9)", "leave_alone", "never falls silent"),
        ("Oled.notice_changes = lambda self, now: None", "leave_alone", "the display should show"),
    ],
)
def test_a_planted_fault_is_reported(tmp_path, monkeypatch, planted, event, symptom):
    sources = firmware_sources()
    (tmp_path / "main.py").write_text(f"{IMPORTS}{planted}\n{sources['main.py'].read_text()}")
    # One roll and one kind of event: a sensible player would trip over the fault before the checks did.
    monkeypatch.setattr(soak.Evening, "_play_sensibly", lambda self: self.simulator.hold("capstone", 800))
    monkeypatch.setattr("tests.soak.evening._SHARES", {event: 1})
    monkeypatch.setattr(soak, "_MOST_CPU_S", 1 if symptom == "never returned" else 60)
    _, report = soak.play_evening(1, events=3, sources=sources | {"main.py": tmp_path / "main.py"})
    assert symptom in report and "--seed 1 " in report
