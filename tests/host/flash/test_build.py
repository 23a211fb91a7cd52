"""The build changes how the firmware is laid out and named, and never what it does."""

import pytest

from pyramid_host import DeviceError
from pyramid_host._flash.build import build
from pyramid_host._flash.names import in_full
from pyramid_host._system.firmware import firmware_texts
from tests.support.micropython import ScriptFailed

_REAL = ("__init__", "pack", "modules", "ui/text", "ui/pixels")
SOURCES = {
    path: text
    for path, text in firmware_texts().items()
    if path.removeprefix("pyramid_device/").removesuffix(".py") in _REAL or path.endswith("rules/compat.py")
} | {
    "pyramid_device/ui/__init__.py": "",
    "pyramid_device/boards/one/board.py": "WORDS = b'of the first board'",
    "pyramid_device/boards/two/board.py": "WORDS = b'of the second board'",
    "pyramid_device/device.py": """
class Counter:
    def __init__(self, first_number):
        self._total = first_number
    def add_up(self, amount, times=1):
        self._total += sum(map(lambda turn: amount + turn, range(times)))
        return self._total
    def never_called(self):
        return b'for the host'
""",
    "pyramid_device/switcher.py": """
from . import device
class Doubler(device.Counter):
    def __init__(self, amount):
        super().__init__(amount)
        self._factor = 2
    def by_name(self):
        return self.add_up(1, times=3) * self._factor
    def open_menu(self):
        return self.load_rules
""",
    "main.py": """
import sys
from pyramid_device import modules
from pyramid_device.ui.text import Text
made = modules.briefly(lambda: modules.load('switcher').Doubler(10))
print(getattr(made, 'by_name')(), 'add_up', len(modules.loaded()) == len(sys.modules))
text = Text(2).line(0, 2).put(b'A camel ').put(b'camel' if made is None else b'runs to the ').put(b'finish')
print(bytes(text.put(b'').put(b'!' * 2).cells))
""",
}
PRINTED = "32 add_up True\nb'A camel runs to the  finish!!             '\n"


def run(micropython, sources):
    files = build(sources, "one", arch="x64")
    files["pyramid_device/__init__.py"] = b""  # or the unix port would find the sources' package first
    return micropython.run(files["main.py"].decode(), files=files)


def test_the_built_firmware_does_what_the_sources_do(unix_micropython):
    assert unix_micropython.run(SOURCES["main.py"], files=SOURCES) == PRINTED
    assert run(unix_micropython, SOURCES) == PRINTED


def test_a_constructor_marked_once_is_dropped_until_the_next_import(unix_micropython):
    counter = SOURCES["pyramid_device/device.py"].replace("    def __init__", "    @once\n    def __init__")
    main = """
from pyramid_device import modules
for _ in range(2):
    made = modules.briefly(lambda: modules.load('switcher').Doubler(10))
    print(made.by_name(), type(made).__bases__[0].__init__)
"""
    changed = {"pyramid_device/device.py": "from pyramid_rules.compat import once" + counter, "main.py": main}
    assert run(unix_micropython, SOURCES | changed) == "32 None\n" * 2


def test_other_boards_unused_code_and_long_names_are_left_out():
    pack = build(SOURCES, "two")["pyramid_device/pack.bin"]
    assert b"second board" in pack
    assert not [
        left for left in (b"first board", b"for the host", b"first_number", b"_total") if left in pack
    ]
    with pytest.raises(DeviceError, match="no board called 'three'"):
        build(SOURCES, "three")


def test_a_crash_is_told_in_the_names_of_the_sources(unix_micropython):
    with pytest.raises(ScriptFailed) as failure:
        run(unix_micropython, SOURCES | {"main.py": SOURCES["main.py"] + "made.open_menu()"})
    assert "open_menu" not in str(failure.value)
    assert 'File "pyramid_device/switcher.py", in open_menu' in in_full(str(failure.value))


def test_a_crash_that_an_earlier_release_saved_is_left_as_it_is():
    saved = 'Traceback (most recent call last):\n  File "race.py", line 1, in a1b\nKeyError: 3'
    assert in_full(saved) == saved
