"""Stands in for the ESP32 under the unchanged firmware, and steps its loop with the heap locked in play.

It steps the loop itself because the firmware's own recovery would catch a MemoryError and carry on.
"""

import gc
import json
import os
import random
import sys

import vfs
from fake_board.install import install
from fake_board.modules.machine import SoftReset
from micropython import heap_lock, heap_unlock
from rig_flash import Flash
from rig_wires import FarLcd, Wires

_PASS_US = 300  # about what an idle pass of the loop takes on the board
_NOTHING = object()
_MEASURE, _PROFILE = b"MP"
_DREW, _LIT, _BEHIND = 4, 8, 16


class EmptyLoop:
    @staticmethod
    def step():
        pass


class Board:
    def __init__(self, orders, reports, pins, image, seed, lock, before, flat_names):
        """`before` is what the interpreter before this one reported at its soft reset, or None."""
        self.wires = Wires(open(orders, "rb"), open(reports, "wb"), *pins)
        self.device = self.loop = self.cap = None
        self.lock = lock
        self._flat_names = flat_names
        self.totals = {
            "locked_passes": 0,
            "locked_moves": 0,
            "clipped": 0,
            "most_heap_used": {},
            "restarts": 0,
        }
        if before:
            self.wires.carry_on(*before["wires"])
            self.totals = before["totals"]
        self.wires.mark = lambda: os.unsetenv("CALLGRIND_MARK")  # see tests/support/instructions.py
        self._locked = self._stayed_locked = False
        self._drawn = self._heap_of_rig = 0
        random.seed(seed)
        if image:
            self.flash = Flash(self.wires, open(image, "r+b"))
            vfs.umount("/")
            vfs.mount(vfs.VfsLfs2(self.flash), "/")
            os.chdir("/")
        sys.path[:] = [""]
        install(self.wires.chip, lambda count: bytes(random.getrandbits(8) for _ in range(count)))
        gc.collect()

    def load(self):
        """Apart from `boot`, since the garbage of both would not fit a capped heap uncollected."""
        self._heap_of_rig = gc.mem_alloc()
        from pyramid_device.pack import Pack

        Pack().__enter__()
        self._module("device")
        self._check_cap()
        gc.collect()

    def boot(self):
        self._module("startup").start(self._take_over)
        self._check_cap()
        gc.collect()

    def _take_over(self, device):
        # Changing screens, starting a journal and answering the host may allocate.
        self._excuse(type(device.switcher), "open_menu", "fixer", "drop_extras", "show_loading")
        self._excuse(type(device.store), "carry_on")
        self._excuse(self._module("link.listener").Listener, "answer")
        panel = type(device.panel)
        panel.draw = self._noted(panel.draw, _DREW)
        panel.lay_out = self._noted(panel.lay_out, _DREW)
        panel.light = self._noted(panel.light, _LIT)
        panel._cover = self._noted(panel._cover, _LIT)
        self.device = self.wires.device = device
        self.loop = self._module("loop").Loop(device)

    def _module(self, name):
        return __import__(self._flat_names[name])

    def run(self):
        """Step the loop until the heap is to be measured, which under a cap is whenever it has changed."""
        wires = self.wires
        allocated = gc.mem_alloc()
        try:
            while wires.wish != _MEASURE:
                if wires.wish == _PROFILE and not wires.profiling:
                    self._start_profiling()
                self._pass(self.loop)
                if self.cap and not self._stayed_locked and gc.mem_alloc() != allocated:
                    break
        except SoftReset:
            self._check_cap()
            self.totals["restarts"] += 1
            wires.send(b"R", json.dumps({"wires": wires.lasting(), "totals": self.totals}).encode())
            raise
        self._check_cap()
        gc.collect()

    def _check_cap(self):
        if self.cap:
            self.cap.check()

    def report(self):
        """Apart from `run`, since the WebAssembly build collects garbage only between calls."""
        heap_used = gc.mem_alloc() - self._heap_of_rig
        totals = self.totals
        most, game = totals["most_heap_used"], str(self.device.match.game)
        most[game] = max(most.get(game, 0), heap_used)
        if self.cap:
            self.cap.print_figures()
        if self.wires.wish == _MEASURE:
            self.wires.wish = 0
            self.wires.send(
                b"M", json.dumps(dict(totals, heap_used=heap_used, modules=list(sys.modules))).encode()
            )

    def _start_profiling(self):
        """Begin with stretches that tell the rig's costs: a milestone, keeping time, SPI, an empty pass."""
        wires = self.wires
        bus = FarLcd(wires)
        wires.start_profiling()
        wires.next_due_us += _PASS_US
        wires.milestone(b"c")
        wires.milestone(b"c")
        for _ in range(16):
            wires.chip.spend(0)
        wires.milestone(b"c")
        for _ in range(16):
            bus.write(b"\0")
        wires.milestone(b"c")
        self._pass(EmptyLoop)

    def _pass(self, loop):
        self.wires.keep_time_small()
        self.wires.chip.spend(_PASS_US)
        self.wires.milestone(b"s", self._step(loop))

    def _step(self, loop):
        """Returns what the pass did, as the bits that profile.py reads."""
        device = self.device
        count, down, self._drawn = device.match.count, device.keys.down, 0
        in_play = not device.panel.screen.allocates
        self._locked = self.lock and in_play
        if self._locked:
            heap_lock()
        try:
            loop.step()
            self._stayed_locked = self._locked
            if self._locked:
                self.totals["locked_passes"] += 1
                self.totals["locked_moves"] += max(device.match.count - count, 0)
            if device.text.clipped:
                self.totals["clipped"] += device.text.clipped
                device.text.clipped = 0
        finally:
            self._unlock()
        behind = _BEHIND if self.wires.touch and device.display.behind() else 0
        return in_play | (device.keys.down & ~down != 0) << 1 | self._drawn | behind

    def _unlock(self):
        if self._locked:
            self._locked = False
            heap_unlock()

    def _noted(self, method, bit):
        def noting(panel):
            self._drawn |= bit
            method(panel)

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
