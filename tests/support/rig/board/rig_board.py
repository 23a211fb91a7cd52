"""Stands in for the ESP32 under the unchanged firmware, and steps its loop with the heap locked in play.

It steps the loop itself because `loop.run` would catch a MemoryError and carry on.
"""

import builtins
import errno
import gc
import json
import os
import random
import sys

import rig_machine
import vfs
from micropython import heap_lock, heap_unlock
from rig_flash import Flash
from rig_time import Time
from rig_wires import Wires

_PASS_US = 300  # about what an idle pass of the loop takes on the board
_OS_NAMES = ("ilistdir", "listdir", "mkdir", "remove", "rename", "stat", "statvfs")
_WASI_ERRORS = {44: errno.ENOENT, 20: errno.EEXIST}
_NOTHING = object()
_MEASURE, _PROFILE = b"MP"
_DREW, _LIT = 4, 8


def stand_in(name, members):
    sys.modules[name] = type(name, (), members)


def with_board_errors(function):
    """The WebAssembly build's files report errors by WASI's numbers."""

    def translated(*arguments):
        try:
            return function(*arguments)
        except OSError as error:
            raise OSError(_WASI_ERRORS.get(error.errno, error.errno))  # noqa: B904 (MicroPython cannot chain)

    return translated


class SilentPort:
    """The WebAssembly build cannot poll its input, so there the host never speaks."""

    def register(self, stream, events):
        pass

    def ipoll(self, timeout_ms):
        return ()


class EmptyLoop:
    @staticmethod
    def step():
        pass


class Board:
    def __init__(self, orders, reports, image, seed, lock):
        self.wires = Wires(open(orders, "rb"), open(reports, "wb"))
        self.loop = self.resident = None
        self.lock = lock
        self.locked_passes = self.locked_moves = 0
        self.wires.mark = lambda: os.unsetenv("CALLGRIND_MARK")  # see tests/support/instructions.py
        self._locked = False
        self._drawn = 0
        random.seed(seed)
        files = {name: getattr(os, name, None) for name in _OS_NAMES}
        files["urandom"] = lambda count: bytes(random.getrandbits(8) for _ in range(count))
        if image:
            flash = Flash(self.wires, open(image, "r+b"))
            vfs.umount("/")
            vfs.mount(vfs.VfsLfs2(flash), "/")
            os.chdir("/")
        else:
            files = {name: with_board_errors(function) for name, function in files.items()}
            builtins.open = with_board_errors(open)
            files["statvfs"] = lambda _: (4096, 4096, 512, 400, 400, 0, 0, 0, 0, 255)
            stand_in("select", {"poll": SilentPort, "POLLIN": 1})
        sys.path[:] = [""]
        stand_in("os", files)
        stand_in("time", Time(self.wires).members())
        stand_in("machine", rig_machine.members(self.wires))
        gc.collect()

    def boot(self, visited):
        """`visited` names modules to load and drop again, which leaves their names in the heap for good."""
        self._heap_of_rig = gc.mem_alloc()
        from pyramid_device import loop, modules
        from pyramid_device.device import Device
        from pyramid_device.link import Link
        from pyramid_device.store import Store

        # Opening a menu or a file, changing screens and answering the host may allocate.
        self._excuse(Device, "open_menu", "drop_extras", "_load_screen")
        self._excuse(Store, "make_room", "again")
        self._excuse(Link, "_answer")
        Device.draw = self._noted(Device.draw, _DREW)
        Device.light = self._noted(Device.light, _LIT)
        self.loop = loop.boot()
        self.resident = modules.loaded()
        for name in visited:
            modules.load(name)
            modules.drop_all_but(self.resident)
        self.loop.start()

    def run(self):
        """Step the loop until the heap is to be measured."""
        wires = self.wires
        while wires.wish != _MEASURE:
            if wires.wish == _PROFILE and not wires.profiling:
                self._start_profiling()
            self._pass(self.loop)
        wires.wish = 0
        gc.collect()

    def report(self):
        """Apart from `run`, since the WebAssembly build collects garbage only between calls."""
        heap_used = gc.mem_alloc() - self._heap_of_rig
        device = self.loop.device
        facts = {
            "heap_used": heap_used,
            "resident": self.resident,
            "game": device.match.game,
            "locked_passes": self.locked_passes,
            "locked_moves": self.locked_moves,
            "clipped": device.text.clipped,
        }
        self.wires.send(b"M", json.dumps(facts).encode())

    def _start_profiling(self):
        """Begin with stretches that tell what the rig's own work costs: a milestone, and an empty pass."""
        wires = self.wires
        wires.profiling = True
        wires.allowed_us += _PASS_US
        wires.milestone(b"c")
        wires.milestone(b"c")
        self._pass(EmptyLoop)

    def _pass(self, loop):
        self.wires.spend(_PASS_US)
        self.wires.milestone(b"s", self._step(loop))

    def _step(self, loop):
        """Returns what the pass did, as the bits that profile.py reads."""
        device = self.loop.device
        count, down, self._drawn = device.match.count, device.keys.down, 0
        in_play = device.screen is device.home or device.screen is device._tumble
        self._locked = self.lock and in_play
        if self._locked:
            heap_lock()
        try:
            loop.step()
            if self._locked:
                self.locked_passes += 1
                self.locked_moves += max(device.match.count - count, 0)
        finally:
            self._unlock()
        return in_play | (device.keys.down & ~down != 0) << 1 | self._drawn

    def _unlock(self):
        if self._locked:
            self._locked = False
            heap_unlock()

    def _noted(self, method, bit):
        def noting(device):
            self._drawn |= bit
            method(device)

        return noting

    def _excuse(self, owner, *names):
        """Make these methods, which take at most one argument, unlock the heap for the rest of the pass."""
        for name in names:
            setattr(owner, name, self._excused(getattr(owner, name)))

    def _excused(self, method):
        def unlocking(instance, argument=_NOTHING):
            self._unlock()
            return method(instance) if argument is _NOTHING else method(instance, argument)

        return unlocking
