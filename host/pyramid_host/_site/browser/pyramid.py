"""The firmware on the fake board, which the page runs one pass of its loop at a time."""

import builtins
import gc
import json
import os
import sys

import uctypes  # type: ignore[import-not-found]

from ..._simulator.fake_board.board import Board
from ..._simulator.fake_board.chip import Chip
from ..._simulator.fake_board.clock import Clock
from ..._simulator.fake_board.devkit import DevKit
from ..._simulator.fake_board.hand import Hand
from ..._simulator.fake_board.install import install
from ..._simulator.fake_board.modules.machine import SoftReset
from ..._simulator.fake_board.parts import reading
from ..._simulator.fake_board.wiring import Wiring
from .saved_file import Refused
from .slaps import RaceOpened, Slaps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# What `step` returns in place of the milliseconds until the next one.
AT_ONCE = 0
AFTER_SHOWING = -1

_SET_UP = "/rom/touch_board/"  # what its first run would have saved
_LOOP_REST_US = 5000  # a sleep of up to this long is the loop's own, when it has nothing to do
_SHORT_REST_MS = 4  # for a tune, or while a press is being taken
_REST_MS = 20
_LONG_REST_MS = 500
_PRESS_US = 120_000
_LANDING_US = 3000  # until a touch reads firmly
_LONGEST_GAP_MS = 6000  # after the page was hidden, the device carries on from where it was
_LONGEST_LEAD_US = 250_000  # the buses' time is charged to the clock, but nobody need wait for it
_HALF_DRAWN_US = 100_000
_QUIET_POLLS = 64
_POLL_SKIP_US = 10_000
_REPEAT_US = 2_000_000  # an error this soon after another is taken for the same one
_GARBAGE_BYTES = 1 << 20  # this build otherwise collects after every 16 KB

_open = open
# Working this out for each column of a headline would hold up a press on a slow phone.
reading._undoubled = {column: reading._undoubled(column) for column in range(256)}.get  # type: ignore[assignment]


class _RestingChip(Chip):
    wake_us = 0  # when the loop, having found nothing to do, should look again
    judging = False

    def sleep(self, duration_us: int) -> None:
        if duration_us > _LOOP_REST_US:
            super().sleep(duration_us)
        else:
            self.unchanged_reads = 0
            self.wake_us = self.clock.end_of_sleep_us(duration_us, bool(self.board.switches.pressed))

    def levels(self, register: int) -> int:
        """The quiet stretches of a slap race are skipped, or judging one would take seconds."""
        if register == 0 and self.unchanged_reads > _QUIET_POLLS and self.judging:
            clock = self.clock
            clock.advance_to(min(clock.next_due_us, clock.now_us + _POLL_SKIP_US))
        return super().levels(register)


def _write(path: str, data: bytes) -> None:
    with open(path, "wb") as file:
        file.write(data)


def _firmware(name: str) -> "Any":
    __import__("pyramid_device." + name)
    return sys.modules["pyramid_device." + name]


class Pyramid:
    """Its arguments and results are numbers and strings, which cross to JavaScript as copies."""

    def __init__(
        self, chip_id: str, random_hex: "Callable[[int], str]", take_patch: "Any", name: str
    ) -> None:
        """`take_patch` copies a box of the touch board's pixels from an address, as JSON would be slow."""
        self._take_patch = take_patch
        gc.threshold(_GARBAGE_BYTES)  # type: ignore[attr-defined]
        self.device: Any = None
        self._chip_id = bytes.fromhex(chip_id)
        self._urandom = lambda count: bytes.fromhex(random_hex(count))
        self.switch_on(name)

    # Power

    def switch_on(self, name: str) -> None:
        """As a new board of this kind, with the same games."""
        self.switch_off()
        self._name = name
        self._board = board = Board(Clock(), self._chip_id)
        board.switches.bounce_us = 0
        self._screen: Any = None
        self._parts: Any = self._fit_touch_board() if name == "cyd" else DevKit(board, Wiring())
        self._hand = Hand(board, self._screen)
        self._chip = _RestingChip(board)
        builtins.open = _open
        _write("board", name.encode())
        install(self._chip, self._urandom)
        self._offset_us: int | None = None
        self._stepped_ms = 0.0
        self._scanned_us = self._framed_us = 0
        self._moved_us = self._failed_us = -_REPEAT_US
        self._shown: Any = None
        self._boot()

    def _fit_touch_board(self) -> object:
        from ..._simulator.fake_board.cyd import Cyd
        from ..._simulator.fake_board.touch_page import TouchPage

        for name in os.listdir(_SET_UP):
            with open(_SET_UP + name, "rb") as file:
                _write("saves/" + name, file.read())
        parts = Cyd(self._board, Wiring())
        parts.touch._random = lambda below: below // 2  # type: ignore[method-assign]  # glass has no strays
        parts.lcd.on_window = lambda x, y, width, height, pixels: self._take_patch(
            x, y, width, height, uctypes.addressof(pixels)
        )
        self._screen = TouchPage(parts)
        return parts

    def switch_off(self) -> None:
        if self.device:
            self.put_aside()
            self.device.sound.stop()
            self.device.store.release()
            self.device = None
            self._parts.lose_power()

    def _boot(self) -> None:
        """Forgetting the firmware's modules does for a soft reset, since memory is not short here."""
        for name in list(sys.modules):
            if name.startswith("pyramid_device") or name.startswith("pyramid_rules"):
                del sys.modules[name]
        from . import games, names  # only now, since the firmware's storage must be given the fake `os`

        self._games = games
        self._names = names.Names(_firmware)
        startup = _firmware("startup")
        startup.start(lambda device: None)
        self.device = startup.device
        self._loop = _firmware("loop").Loop(self.device)
        self._slaps = Slaps(self._board, self._hand, self._parts.piezo.notes, self.device)

    def put_aside(self) -> None:
        """The page is going out of sight, and may never come back."""
        if self.device and self.device.match.rules:
            self.device.match.note_draft()
            self.device.match.save()

    def wake(self) -> None:
        if self.device:
            self.device.idle.wake()

    # Running

    def order(self, text: str) -> None:
        """One of the messages that the page sends to the simulator."""
        order = json.loads(text)
        if "power" in order:
            self.switch_on(self._name) if order["power"] else self.switch_off()
        elif self.device:
            self._hand.add(order.get("key") or tuple(order["touch"]), order["down"], order["at"])

    def step(self, now_ms: float) -> float:
        if not self.device:
            return _LONG_REST_MS
        clock, slaps, chip = self._board.clock, self._slaps, self._chip
        if self._offset_us is None or now_ms - self._stepped_ms > _LONGEST_GAP_MS:
            self._offset_us = clock.now_us - int(now_ms * 1000)
        self._stepped_ms = now_ms
        now_us = int(now_ms * 1000) + self._offset_us
        if slaps.racers:
            if left_ms := slaps.left_ms(now_ms):
                return left_ms
            chip.judging = True
            self._guarded(slaps.judge)
            chip.judging = False
            return AT_ONCE
        clock.advance_to(now_us)
        if moved := self._hand.move_next(self.device, self._scanned_us):
            clock.advance_to(clock.now_us + _LANDING_US)
            self._moved_us = clock.now_us
        self._scanned_us = clock.now_us
        chip.wake_us = 0
        self._guarded(self._loop.step)
        if slaps.racers:
            slaps.signal_ms = self._hand.last_ms if moved else now_ms
        if moved or slaps.racers:
            return AFTER_SHOWING
        if not chip.wake_us:
            return _SHORT_REST_MS if clock.now_us - now_us > _LONGEST_LEAD_US else AT_ONCE
        if self._hand.waiting or self.device.sound.tune or clock.now_us - self._moved_us < _PRESS_US:
            return _SHORT_REST_MS
        return max((chip.wake_us - now_us) / 1000, _REST_MS)

    def _guarded(self, work: "Callable[[], None]") -> None:
        try:
            work()
        except RaceOpened:
            pass
        except SoftReset:
            self._chip.restart_interpreter(0)
            self._boot()
        except Exception as error:
            sys.print_exception(error)  # type: ignore[attr-defined]
            now_us = self._board.clock.now_us
            _firmware("recovery")._recover(self.device, error, now_us - self._failed_us < _REPEAT_US)
            self._loop = _firmware("loop").Loop(self.device)
            self._failed_us = now_us

    def view(self) -> str:
        """What the page draws, as the simulator sends it, or nothing if that has not changed."""
        device, board = self.device, self._board
        while board.faults:
            print(board.faults.pop())
        shown = self._frame(), bool(device) and self._names.are_asked(device)
        notes = [list(note) for note in self._parts.take_notes()]
        if shown == self._shown and not notes:
            return ""
        self._shown = shown
        return json.dumps(dict(shown[0], spelling=shown[1], notes=notes))

    def _frame(self) -> "Any":
        device, now_us = self.device, self._board.clock.now_us
        state = "on" if device else "off"
        if self._shown and device and device.display.behind() and now_us - self._framed_us < _HALF_DRAWN_US:
            return self._shown[0]  # reading the words off half a picture is slow
        self._framed_us = now_us
        return self._screen.frame(device, state) if self._screen else self._parts.frame(state)

    # Names and files

    def spell(self, full: str, plain: str) -> bool:
        return self._names.spell(self.device, full, plain)

    def seated(self) -> str:
        return json.dumps(self._names.seated(self.device) if self.device else [])

    def rename(self, names: str) -> bool:
        return self._names.rename(self.device, json.loads(names))

    def save_games(self) -> str:
        if not self.device:
            self.switch_on(self._name)
        self.put_aside()
        return self._games.gathered(self.device.store, self._chip_id)

    def load_games(self, text: str) -> str:
        """The counts, or why it is `refused`."""
        if not self.device:
            self.switch_on(self._name)
        self.put_aside()
        try:
            counts = self._games.add(self.device.store, _firmware("storage.state"), text)
        except Refused as reason:
            return json.dumps({"refused": reason.args[0]})
        self.switch_on(self._name)
        return json.dumps(counts)
